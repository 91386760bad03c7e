//! Money or a thing that is owed.

use qilife_domain::{Direction, Edit, Field, Item, ItemKind, Nature};

use super::amount::Total;
use super::evidence::{CLEAR, Explain, amounts, choice};
use super::{Drafted, Part, payment};
use crate::mention::portion::{self, Proportion};
use crate::mention::when::Lean;
use crate::number::Decimal;
use crate::tagger::{Kind, Role};

/// One for each person.
pub fn debts(part: &Part, before: Option<&Drafted>) -> Vec<Drafted> {
    let is_for_own_use = part.first(Role::For).is_some() && part.first(Role::Thing).is_none();
    let (direction, nature, reason) = match part.kind {
        Kind::Owed => (Direction::OwedToMe, None, "It says that something is owed to you."),
        Kind::Invoiced => (
            Direction::OwedToMe,
            Some(Nature::Invoice),
            "An invoice is owed to you, and becomes income as it is paid.",
        ),
        // Cash that was borrowed is no spending, whatever it then bought.
        Kind::Owe if is_for_own_use => (
            Direction::IOwe,
            Some(Nature::Share),
            "You owe it for something that you had, so it is also spending.",
        ),
        _ => (Direction::IOwe, None, "It says that you owe something."),
    };
    let people = part.debtors(before);
    let total = part.total(Some(1).filter(|_| people.len() > 1));
    let mut item =
        payment::draft(part, ItemKind::Obligation, Some(direction), nature, total.as_ref(), reason);
    take_share(&mut item, part);
    date(&mut item, part);
    let is_joint = if part.first(Role::Each).is_some() {
        part.first(Role::Count).is_some()
    } else {
        !part.is_for_each()
    };
    if let (Ok(heads @ 2..), Some(money), true) = (u16::try_from(people.len()), item.money, is_joint) {
        let reason = "It could be for each person or for all of them.";
        item.doubt(Field::Amount, part.span(), reason, "How much for this person?").choices =
            amounts([money, money.share(heads)]);
    }
    let with = |person| {
        let mut drafted = Drafted::from(item.clone());
        drafted.name_people(person, part.scene);
        doubt_restated(&mut drafted.item, part);
        drafted
    };
    if people.is_empty() { vec![with(None)] } else { people.iter().map(Some).map(with).collect() }
}

/// `Ana still owes me 60` may be the debt that the ledger has already.
fn doubt_restated(item: &mut Item, part: &Part) {
    let mut open = item.people.iter().flat_map(|name| part.scene.context.ledger.debts_with(name));
    let is_open = open
        .any(|debt| Some(debt.direction) == item.direction && debt.money.is_some() == item.money.is_some());
    if is_open
        && part
            .scene
            .words(&part.reach)
            .iter()
            .any(|word| word.spells(&["still", "total", "altogether", "now", "only", "down"]))
        && !part.has_word(&["another", "also"])
        && item.is_complete()
    {
        let choices =
            vec![choice("A new debt", [Edit::Kind(ItemKind::Obligation)]), super::evidence::as_note()];
        item.doubt(
            Field::Kind,
            part.span(),
            "A debt is open already, and this may only say it again.",
            "Is this a new debt?",
        )
        .choices = choices;
    }
}

/// `Ana owes me 40% of 200`, or `I owe Sam half, 30`, where the 30 is the half.
pub fn take_share(item: &mut Item, part: &Part) {
    let Some(share) = part.first(Role::Share) else { return };
    let scene = part.scene;
    let Some(proportion) = portion::proportion(scene.words(&share.tokens), scene.context) else {
        return part
            .amounts(Role::Share)
            .first()
            .into_iter()
            .for_each(|own| Total::stated(own, part).apply(item));
    };
    let whole = item.money.or_else(|| part.amounts(Role::Money).first()?.money());
    let is_object = scene.cursor(share.tokens.start).after_word(&["me", "him", "them"])
        || share.tokens.start.checked_sub(1).and_then(|at| scene.role_at(at)) == Some(Role::Who);
    let follows_whole =
        is_object && part.first(Role::Sum).is_some_and(|sum| sum.tokens.end <= share.tokens.start);
    let Some(whole) = whole.filter(|_| {
        item.money.is_none() || follows_whole || scene.cursor(share.tokens.end).at_word(&["of", "the"])
    }) else {
        return;
    };
    let money = match proportion {
        Proportion::Percent(percent) => {
            Decimal::from(whole).product(Decimal::new(percent.into(), 4), whole.currency())
        }
        Proportion::Fraction(above, below) => Some(portion::fraction_of(whole, above, below)),
        _ => None,
    };
    item.money = money.or(item.money);
    let reason = format!("{} may be a part of the amount.", scene.quote(&share.tokens));
    item.doubt(Field::Amount, part.span(), reason, "How much is it?").choices =
        amounts(money.into_iter().chain([whole]));
}

/// Sets when it is due and when it arose, and asks whether it comes round again.
fn date(item: &mut Item, part: &Part) {
    part.dating(&[Role::On]).inspect(|day| day.incur(item, part.scene));
    let Some(due) = part.dating(&[Role::Due]) else { return };
    if !doubt_repeat(item, part) {
        due.date(item, Lean::Ahead, part.scene);
    }
}

/// A debt or a bill has no repeat of its own. Where its words give one, the owner says whether it is to repeat.
pub fn doubt_repeat(item: &mut Item, part: &Part) -> bool {
    let Some(dating) = part.dating(&[Role::Due, Role::On, Role::Date]).filter(|_| item.money.is_some())
    else {
        return false;
    };
    let (moment, Some((tokens, _))) = (dating.place(Lean::Ahead, part.scene), dating.parts.first()) else {
        return false;
    };
    let Some(rule) = moment.rrule else { return false };
    let label = format!("It repeats {}", rule.in_words());
    let repeating = [item.repeating_edits(), vec![Edit::Date(moment.date), Edit::Rrule(Some(rule))]].concat();
    let choices = vec![choice(label, repeating), choice("Only this once", [Edit::Kind(item.kind)])];
    let reason = format!("{} may mean that it comes round again.", part.scene.quote(tokens));
    item.doubt(Field::Kind, part.scene.span(tokens), reason, "Does it repeat?").choices = choices;
    true
}

/// `Dev owes Ana 25`, `Sam paid Ana back 50`.
pub fn between_others(part: &Part) -> Drafted {
    let (scene, span) = (part.scene, part.span());
    let (kind, reason) = match part.kind {
        Kind::TheyOwe => (ItemKind::Obligation, "It says that one other person owes another."),
        _ => (ItemKind::Repayment, "It says that one other person paid another."),
    };
    let mut drafted =
        Drafted::from(payment::draft(part, kind, None, None, part.total(None).as_ref(), reason));
    let (from, to) = (part.people(Role::Payer), part.people(Role::Who));
    drafted.name_people(from.iter().take(1).chain(&to), scene);
    let item = &mut drafted.item;
    item.people.truncate(2);
    if let [one, other] = &item.people.clone()[..] {
        item.set_sides(Some(one.clone()), Some(other.clone()));
        item.explain(Field::From, span, CLEAR, format!("{one} is the one who owes or pays."));
        item.explain(Field::To, span, CLEAR, format!("It goes to {other}."));
        if from.len() != 1 || to.len() != 1 {
            let sides = |from: &String, to: &String| {
                choice(
                    format!("From {from} to {to}"),
                    [Edit::Kind(kind), Edit::People(vec![from.clone(), to.clone()])],
                )
            };
            item.doubt(
                Field::Kind,
                span,
                "It is not plain who owes or pays whom.",
                "Which way does it go?",
            )
            .choices = vec![sides(one, other), sides(other, one)];
        }
    }
    if kind == ItemKind::Obligation {
        date(item, part);
    }
    drafted
}
