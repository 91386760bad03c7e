//! An amount with no verb: `lunch 12.50`, `salary 3200`, `Sam 40`.

use super::spending::is_transfer;
use super::{Account, Deal, Figure, Flow, Sense, roles};
use crate::clause::{Break, Clause};
use crate::item::Scene;
use crate::item::dating::Dating;
use crate::mention::Term;
use crate::mention::money::{Mark, compound_before};
use crate::mention::when::{Cue, Lean};
use crate::token::{Case, Cursor};
use crate::vocabulary::Class;

pub fn account(
    clause: &Clause,
    figure: Figure,
    day: Option<&Dating>,
    earlier: Option<&Deal>,
    scene: Scene,
) -> Option<Account> {
    if let Some(owed @ Sense::Owed(_)) = scene.listed {
        let named = Some(roles::people_in(clause.terms)).filter(|named| !named.is_empty());
        let first_word =
            || roles::as_person(roles::noun(Cursor::new(clause.body())), scene).into_iter().collect();
        return Some(owed.with(named.unwrap_or_else(first_word)));
    }
    if let Some(account) = personal(clause, figure, earlier) {
        return Some(account);
    }
    let is_known = clause.mentions_any(&[Class::Category, Class::Bill])
        || (figure.mark > Mark::BeforeNoun && compound_before(figure.at).is_some());

    let is_reading = clause.mentions(Class::Reading)
        && (names_reading(clause) || !is_known)
        && figure.mark < Mark::Currency;
    if is_reading
        || figure.is_rate()
        || clause.mentions(Class::Estimate)
        || is_still_to_pay(clause, day, scene)
    {
        return None;
    }
    let continues_income = earlier.is_some_and(|earlier| earlier.account.sense == Sense::Earned)
        && shares_verb(clause)
        && !is_known;
    let sense = if clause.mentions(Class::Refund) {
        Sense::Refunded
    } else if is_transfer(clause) {
        Sense::Moved
    } else if continues_income || scene.listed == Some(Sense::Earned) || is_income(clause, figure) {
        Sense::Earned
    } else {
        Sense::Spent
    };
    let is_money = figure.mark >= Mark::Price
        || is_known
        || sense != Sense::Spent
        || earlier.is_some_and(Deal::is_expense)
        || clause.mentions(Class::Means)
        || figure.at.after_word(&["total"])
        || (shares_verb(clause) && figure.at.ahead(1).at_word(&["on", "for", "at"]));
    // `milestone 2` and `taxes 2025` are names.
    let is_year = figure.mark < Mark::Price
        && figure
            .term
            .digits(4)
            .is_some_and(|number| (if is_known { 2020 } else { 1900 }..2035).contains(&number));
    if is_year
        || (!is_money
            && (figure.term.digits(1).is_some() || figure.mark == Mark::BeforeNoun || scene.is_narrative))
    {
        return None;
    }
    let could_open_with_name = figure.mark < Mark::Price
        && clause.body().first().is_some_and(|first| first.is_content() && !first.is_listed())
        && figure.at.position() == clause.gist.body + 1 + usize::from(figure.at.after_word(&[",", "-"]))
        && figure.at.ahead(1).peek().is_some();
    // `Delphine $65`
    let is_lone_name = !is_known
        && sense == Sense::Spent
        && scene.clause_count == 1
        && figure.money.is_some_and(|money| money.minor() % 100 == 0)
        && matches!(clause.body(), [word, _] if word.is_content() && !word.is_listed() && word.case == Case::Capitalised);
    let could_be_hour = figure.mark < Mark::Currency
        && is_like_time(figure.term)
        && !figure.at.after_any(&[Class::Bill])
        && clause.mentions(Class::Appointment)
        && !clause.mentions(Class::Meal);
    let account = (sense.alone())
        .doubted_unless(clause.has(Term::is_content), "Nothing says what the amount is.")
        .doubted_unless(
            is_known || sense != Sense::Spent || !clause.has(Term::is_person),
            "It names a person and an amount, and not who paid or owes.",
        )
        .doubted_unless(
            is_known
                || sense != Sense::Spent
                || figure.mark == Mark::Currency
                || figure.at.ahead(1).peek().is_none()
                || shares_verb(clause)
                || is_written_as_price(figure),
            "Nothing says that the number is money.",
        )
        .doubted_unless(!could_open_with_name && !is_lone_name, "The first word could be a person or a shop.")
        .doubted_unless(is_money, "Nothing says that the number is money.")
        .doubted_unless(
            !could_be_hour && !could_be_time_on_day(figure, day),
            "The number could be a time of day.",
        );
    Some(account)
}

/// `blood sugar` is a reading, though sugar is bought.
pub fn names_reading(clause: &Clause) -> bool {
    clause.cursors().any(|mut at| {
        at.entry(Class::Reading).is_some_and(|entry| !entry.rest.is_empty()) && !at.after_word(&["to"])
    })
}

/// `lumberyard 412.66, cedar`. A small figure with two places is as often a reading.
fn is_written_as_price(figure: Figure) -> bool {
    let next = figure.at.ahead(1);
    figure.mark == Mark::Price
        && figure.money.is_some_and(|money| money.minor() >= 1000)
        && (next.at_word(&[",", "for", "on", "at"]) || next.at_any(&[Class::Filler]))
}

/// `3` or `8.30`.
fn is_like_time(number: &Term) -> bool {
    let (hour, minutes) = number.word.split_once('.').unwrap_or((&number.word, "00"));
    hour.parse().is_ok_and(|hour: u8| hour <= 12) && ["00", "15", "30", "45"].contains(&minutes)
}

/// `school trip thurs 10.30`.
fn could_be_time_on_day(figure: Figure, day: Option<&Dating>) -> bool {
    let is_round = figure.money.is_some_and(|money| {
        money.minor() < 2400 && money.minor() % 100 % 15 == 0 && money.minor() % 100 < 60
    });
    is_round
        && figure.mark < Mark::Currency
        && figure.at.previous_is(Term::is_when)
        && day.is_some_and(|day| day.when.is_weekday())
}

/// A label that has a person as one side: `20 to Sam`, `Sam 40`.
fn personal(clause: &Clause, figure: Figure, earlier: Option<&Deal>) -> Option<Account> {
    let company =
        clause.terms.iter().position(|term| term.spells(&["with", "for", "between"])).unwrap_or(usize::MAX);
    let is_side = |at: &Cursor<Term>| at.position() < company || at.after_word(&["to", "from"]);
    let named = clause
        .cursors()
        .filter(is_side)
        .find(|at| at.peek().and_then(Term::person).is_some_and(|person| !person.is_possessive));
    // `Raj paid me 20 for pizza, 10 for the cab`
    let is_parallel = figure.at.ahead(1).at_word(&["for"])
        && earlier.is_some_and(|earlier| roles::has_purpose(earlier.clause));
    let currency = |figure: Figure| figure.money.map(|money| money.currency());
    let is_same_currency = earlier
        .and_then(|earlier| earlier.figure)
        .is_none_or(|first| figure.mark >= Mark::Currency || currency(first) == currency(figure));
    let earlier = earlier
        .filter(|earlier| clause.after <= Break::Comma && !earlier.account.people.is_empty())
        .map(|earlier| &earlier.account);
    let Some(at) = named else {
        // `Sam owes me 20 for lunch and 5 for parking`
        let continued = earlier.filter(|_| shares_verb(clause)).filter(|earlier| match earlier.sense {
            Sense::Owed(_) => clause.after == Break::And || is_parallel,
            Sense::Repaid(Some(_)) | Sense::Handed(_) => is_parallel && !earlier.is_forgiven,
            _ => false,
        })?;
        let account = continued.sense.with(continued.people.clone());
        return Some(
            account
                .doubted_unless(
                    clause.after == Break::And,
                    "It may be a part of the sum before it, or an expense of yours.",
                )
                .doubted_unless(
                    is_same_currency,
                    "It names no currency, and the sum before it names another.",
                ),
        );
    };
    if !figure.is_money() || clause.has_when(|when| when.repeats() || when.has_clock()) {
        return None;
    }
    let flow = if at.after_word(&["to"]) {
        Some(Flow::Out)
    } else {
        at.after_word(&["from", "off"]).then_some(Flow::In)
    };
    if flow.is_none() && clause.has_when(|when| when.cue == Cue::By) {
        return None;
    }
    let sense = match (flow, earlier) {
        (Some(flow), _) if clause.mentions(Class::Deadline) => Sense::Owed(flow),
        (Some(flow), _) if roles::is_return(clause) => Sense::Repaid(Some(flow)),
        (Some(flow), _) if clause.mentions(Class::Loan) => Sense::Owed(flow.reversed()),
        (_, Some(earlier)) if earlier.sense.is_personal() || matches!(earlier.sense, Sense::Handed(_)) => {
            earlier.sense
        }
        (Some(flow), _) => Sense::Handed(flow),
        // `Alfie haircut 12` is Alfie's haircut.
        (None, _)
            if at.ahead(1).at_any(&[Class::Appointment, Class::Gift])
                && !at.ahead(1).at_any(&[Class::Meal]) =>
        {
            return None;
        }
        (None, _) => Sense::Unclear,
    };
    Some(sense.with(roles::listed(at)))
}

/// The `5 for coffee` of `spent 20 on lunch and 5 for coffee`.
fn shares_verb(clause: &Clause) -> bool {
    clause.body().iter().find(|term| !term.spells(&["another"])).is_some_and(Term::is_amount)
}

fn is_still_to_pay(clause: &Clause, day: Option<&Dating>, scene: Scene) -> bool {
    let is_due = clause.mentions(Class::Deadline)
        || clause.has_when(|when| when.cue == Cue::By || (when.repeats() && when.cue != Cue::Topic));
    // A bare weekday is the coming one for a bill or a booking, and the last one for a purchase.
    let is_booked = || {
        clause.mentions(Class::Bill) || (clause.mentions(Class::Appointment) && !clause.mentions(Class::Meal))
    };
    let is_ahead = |day: &Dating| {
        day.own_lean(scene).map_or_else(
            || !day.is_today(scene) && (day.when.has_clock() || is_booked()),
            |lean| lean == Lean::Ahead,
        )
    };
    is_due || day.is_some_and(|day| day.when.cue != Cue::Topic && is_ahead(day))
}

fn is_income(clause: &Clause, figure: Figure) -> bool {
    let next = figure.at.ahead(1);
    let follows_in = figure.at.behind(figure.at.after_word(&[",", ":", "-"]).into()).after_word(&["in"]);
    let comes_in = figure.at.after_word(&["+"])
        || (follows_in
            && (!clause.mentions(Class::Category)
                || clause.has_word(&["cheque", "check", "payment", "money"])))
        || (next.at_word(&["in"]) && next.ahead(1).peek().is_none());
    let has_role = clause.mentions(Class::Role);
    let is_paid_to_staff = has_role && clause.has_word(&["salary", "wages", "pay"]);
    comes_in || (has_role && next.at_word(&["from"])) || (clause.mentions(Class::Income) && !is_paid_to_staff)
}
