//! Money that moved: an expense, income, a refund or a transfer. It is a repayment when it fits an open debt.

use qilife_domain::{Choice, Direction, Edit, Field, Item, ItemKind, KnownDebt, Nature};

use super::amount::Total;
use super::evidence::{CLEAR, Explain, LIKELY, as_note, choice};
use super::repayment::Repayment;
use super::{Drafted, Part, action, filing, update};
use crate::ledger::{Naming, Who, key_words};
use crate::mention::Person;
use crate::mention::when::Lean;
use crate::tagger::{Kind, Role};
use crate::token::{APOSTROPHE_S, Cursor, Shape};
use crate::vocabulary::Class;

pub fn payment(part: &Part, before: Option<&Drafted>) -> Vec<Drafted> {
    use Direction::*;
    use Kind::*;
    let scene = part.scene;
    let dating = part.dating(&[Role::On, Role::Due]);
    if !part.kind.is_pasted()
        && dating.as_ref().is_some_and(|dating| dating.when.repeats())
        && part.first(Role::Due).is_some()
    {
        return vec![action::action(part)];
    }
    let (direction, nature, reason) = match part.kind {
        Earned => (In, None, "It names money that came in."),
        Credited => (In, None, "The message says that money came in."),
        Debited => (Out, None, "The message says that money went out."),
        Refund => (In, Some(Nature::Refund), "Money back lowers your spending, and is not income."),
        Moved => {
            (Out, Some(Nature::Transfer), "A move between your own accounts is neither spending nor income.")
        }
        Got => (In, None, "It names a payment, and no debt is open."),
        Gave | Unclear => (Out, None, "It names a payment, and no debt is open."),
        _ => (Out, None, "It names something that you paid for."),
    };
    let (total, party) = (part.total(None), other_party(part, before));
    if let Some(person) = party.clone().filter(|_| nature.is_none() && part.kind != Unclear)
        && let Some(repayments) = as_repayment(part, person, direction, total.as_ref())
    {
        return repayments;
    }

    let mut item = draft(part, ItemKind::Transaction, Some(direction), nature, total.as_ref(), reason);
    let is_bare = matches!(part.kind, Gave | Got | Unclear);
    let (span, is_account) =
        (part.span(), |person: &Person| scene.context.ledger.account(person.span.of(scene.text)).is_some());
    let party = party.filter(|person| !is_account(person));
    if part.kind == Unclear {
        let reason = "It names a person and an amount, and not who paid or owes.";
        let has_debt = |&way: &Direction| {
            party
                .clone()
                .is_some_and(|person| !Repayment::new(part, Some(person), Some(way)).debts().is_empty())
        };
        let repayments =
            [In, Out].into_iter().filter(has_debt).filter_map(|way| Some(paid_back(party.as_ref()?, way)));
        item.doubt(Field::Kind, span, reason, "Who paid or owes whom?").choices =
            repayments.chain(readings(party.as_ref(), None)).collect();
        item.doubt(Field::Direction, span, reason, "Which way did it go?");
    } else if is_bare && party.is_some() && part.first(Role::For).is_none() {
        let reason = "Nothing says whether it was a payment, a loan or a repayment.";
        item.doubt(Field::Kind, span, reason, "What was this money?").choices =
            readings(party.as_ref(), Some(direction));
    }
    if let Some(account) = by_card_digits(part) {
        item.account = Some(account.to_owned());
        item.explain(Field::Account, None, LIKELY, "The message has this account's last digits.");
    }
    let completed = update::paid_for(part).map(Drafted::from);
    let mut drafted = Drafted::from(item);
    if !part.kind.is_pasted() {
        drafted.name_people(part.everyone().iter().filter(|person| !is_account(person)), scene);
    }
    [drafted].into_iter().chain(completed).collect()
}

/// What every item of money has.
pub fn draft(
    part: &Part,
    kind: ItemKind,
    direction: Option<Direction>,
    nature: Option<Nature>,
    total: Option<&Total>,
    reason: &str,
) -> Item {
    let (scene, words) = (part.scene, part.span());
    let thing = part.first(Role::Thing).filter(|thing| {
        kind.is_debt() && total.is_none() && !scene.words(&thing.tokens).iter().all(|word| word.is_grammar())
    });
    let title = part.purpose().or_else(|| part.heading()).unwrap_or_else(|| part.telling());
    let mut item = Item { span: Some(scene.span(&part.reach)), direction, nature, ..Item::new(kind, title) };
    item.explain(Field::Kind, words, CLEAR, reason);
    item.explain(Field::Title, words, CLEAR, "What it was for, in your words.");
    if let Some(direction) = direction {
        item.explain(Field::Direction, words, CLEAR, explain_direction(direction));
    }
    if nature.is_some() {
        item.explain(Field::Nature, words, CLEAR, reason);
    }
    total.inspect(|total| total.apply(&mut item));
    if let Some(last) = part.all(Role::Thing).last().filter(|_| thing.is_some()) {
        // `my tent and stove` is one loan.
        let first = thing.map_or(last.tokens.start, |first| first.tokens.start);
        // The tagger may stop short in a name that it has not met: `whipper snipper`.
        let is_noun = |&at: &usize| {
            scene.tokens[at].is_content()
                && scene.tokens[at].shape == Shape::Word
                && !scene.tokens[at].is_listed()
                && scene.role_at(at).is_none()
        };
        let end = last.tokens.end + (last.tokens.end..part.tokens.end).take(2).take_while(is_noun).count();
        let tokens = scene.whole_words(&(if end - first < 10 { first } else { last.tokens.start }..end));
        item.thing = Some(scene.typed(&tokens).trim_end_matches("'s").trim_end_matches("’s").to_owned());
        item.explain(
            Field::Thing,
            scene.span(&tokens),
            CLEAR,
            format!("{} is what changed hands.", scene.quote(&tokens)),
        );
    }
    if kind != ItemKind::Obligation {
        let roles: &[Role] = if kind == ItemKind::Transaction { &[Role::On, Role::Due] } else { &[Role::On] };
        date(&mut item, part, roles);
    }
    filing::file(&mut item, part);
    item
}

/// The day that money moved, which is the day of the capture unless the words give another.
fn date(item: &mut Item, part: &Part, roles: &[Role]) {
    let (scene, today) = (part.scene, part.scene.context.now.date());
    item.date = Some(today);
    item.explain(Field::Date, None, CLEAR, "No day is named, so it is the day of the capture.");
    let Some(dating) = part.dating(roles).filter(|dating| dating.names_day()) else { return };
    dating.date(item, Lean::Back, scene);
    // A bank's clock may be a day ahead of the owner's.
    let last = if part.kind.is_pasted() { today.succ_opt().unwrap_or(today) } else { today };
    if let Some(date) = item.date.filter(|&date| date > last) {
        let to_do = choice("It is still to pay", [Edit::Kind(ItemKind::Action), Edit::Date(Some(date))]);
        let choices = vec![to_do, choice("As suggested", [Edit::Kind(item.kind)]), as_note()];
        item.doubt(Field::Kind, part.span(), "Its day is still to come.", "Has this been paid?").choices =
            choices;
    }
}

/// The person that the money went to or came from, and not one who was only there.
fn other_party(part: &Part, before: Option<&Drafted>) -> Option<Person> {
    let (scene, ledger) = (part.scene, part.scene.context.ledger);
    if part.kind.is_pasted() {
        let mut parties = part.values().iter().filter(|value| matches!(value.role, Role::For | Role::Who));
        return parties.find_map(|value| {
            let mut name = Cursor::new(scene.words(&value.tokens));
            name.skip(Class::Honorific);
            // `Sam's Club` is not Sam.
            let who = ledger.people.find(&mut name).filter(|_| name.peek().is_none())?;
            Some(Person { who, span: scene.span(&value.tokens) })
        });
    }
    if matches!(part.kind, Kind::Gave | Kind::Got | Kind::Unclear) {
        return part.debtors(before).into_iter().next();
    }
    let is_party = |value: &&super::Value| {
        let (start, end) = (scene.cursor(value.tokens.start), scene.cursor(value.tokens.end));
        let is_handed = start.after_word(&["to", "from"])
            || start.after_any(&[Class::Deed])
            || end.at_any(&[Class::Deed]);
        is_handed && !end.at_word(&[APOSTROPHE_S]) && !start.after_word(&["bought", "got"])
    };
    let is_gift = part.words().iter().any(|word| word.is(Class::Gift));
    scene.person(part.all(Role::Who).find(is_party).filter(|_| !is_gift)?)
}

fn as_repayment(
    part: &Part,
    person: Person,
    direction: Direction,
    total: Option<&Total>,
) -> Option<Vec<Drafted>> {
    let repayment = Repayment::new(part, Some(person), Some(direction));
    let (debts, paid, words) = (
        repayment.debts(),
        total.and_then(|total| total.money),
        key_words(&part.purpose().unwrap_or_else(|| part.scene.typed(&part.tokens).to_owned())),
    );
    let is_this_debt = |debt: &&KnownDebt| {
        (paid.is_some() && debt.money == paid)
            || key_words(&debt.title).iter().any(|word| words.contains(word))
    };
    let is_by_surname = matches!(repayment.person.as_ref()?.who, Who::Known { by: Naming::Surname, .. });
    let is_other_deal = !part.kind.is_pasted()
        && part.words().iter().any(|word| word.is(Class::Gift) || word.spells(&["tipped", "won", "sold"]));
    let is_unexplained = !is_by_surname && (part.kind.is_pasted() || part.first(Role::For).is_none());
    let fits = !is_other_deal && (debts.iter().any(is_this_debt) || is_unexplained);
    let mut repayments = Some(repayment.write()).filter(|_| !debts.is_empty())?;
    if let Some(first) = repayments.first_mut().filter(|_| !fits) {
        let choices = readings(repayment.person.as_ref(), Some(direction));
        first
            .item
            .doubt(
                Field::Kind,
                part.span(),
                "A debt is open, and this may be for something else.",
                "What is this?",
            )
            .choices = choices;
    }
    Some(repayments)
}

/// The one account whose last digits a pasted message has.
fn by_card_digits<'a>(part: &Part<'a>) -> Option<&'a str> {
    let scene = part.scene;
    let accounts = &scene.context.ledger.accounts;
    let is_message = part.kind.is_pasted() || matches!(part.kind, Kind::Refund | Kind::Moved);
    let around = part.before.as_ref().map_or(0, |before| before.end)..scene.tokens.len();
    let own = around.take_while(|&at| at < part.tokens.end || scene.kind_at(at).is_none());
    let numbers = own.filter(|&at| {
        is_message
            && !accounts.is_empty()
            && scene.tokens[at].shape == Shape::Number
            && scene.role_at(at).is_none()
    });
    // Three digits are a card's only where the rest is masked.
    let is_masked = |at: Cursor| {
        at.previous_is(|mask| mask.word.chars().all(|c| "x*.•…".contains(c)))
            || at.after_word(&["ending", "in", "with"])
    };
    let numbers = numbers.filter(|&at| scene.tokens[at].word.len() > 3 || is_masked(scene.cursor(at)));
    let numbers: Vec<_> =
        numbers.map(|at| scene.tokens[at].word.split([',', '.', ':']).next().unwrap_or_default()).collect();
    // A bank may show fewer of the digits than the owner wrote down, or more.
    let is_its = |digits: &str| {
        numbers.iter().any(|number| {
            (3..=6).contains(&number.len()) && (number.ends_with(digits) || digits.ends_with(number))
        })
    };
    let mut found = accounts.iter().filter(|account| account.last_digits().is_some_and(is_its));
    found.next().filter(|_| found.next().is_none()).map(|account| account.name.as_str())
}

fn explain_direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Out => "It went from you.",
        Direction::In => "It came to you.",
        Direction::OwedToMe => "It is owed to you.",
        Direction::IOwe => "You owe it.",
    }
}

/// What an amount can be, given who else is named and which way it went, if either is known.
fn readings(person: Option<&Person>, went: Option<Direction>) -> Vec<Choice> {
    use Direction::*;
    use ItemKind::*;
    let way = |label: String, kind, direction| choice(label, [Edit::Kind(kind), Edit::Direction(direction)]);
    let Some(person) = person else {
        return vec![
            way("I spent it".into(), Transaction, Out),
            way("I received it".into(), Transaction, In),
            as_note(),
        ];
    };
    let name = person.who.first_name();
    let (owes_me, i_owe) = (
        way(format!("{name} owes me"), Obligation, OwedToMe),
        way(format!("I owe {name}"), Obligation, IOwe),
    );
    let (i_paid, paid_me) =
        (way(format!("I paid {name}"), Transaction, Out), way(format!("{name} paid me"), Transaction, In));
    match went {
        Some(Out) => vec![i_paid, paid_back(person, Out), owes_me],
        Some(In) => vec![paid_me, paid_back(person, In), i_owe],
        _ => vec![owes_me, i_owe, i_paid, paid_me],
    }
}

fn paid_back(person: &Person, way: Direction) -> Choice {
    let name = person.who.first_name();
    let label =
        if way == Direction::In { format!("{name} paid me back") } else { format!("I paid {name} back") };
    choice(label, [Edit::Kind(ItemKind::Repayment), Edit::Direction(way)])
}
