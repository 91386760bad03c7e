//! A shared cost is read and judged as its effect on the owner: an expense and debts, or one debt. This makes one bill of those.

use qilife_domain::{
    Confidence, Direction, Edit, Evidence, Field, Item, ItemKind, Money, Nature, Part, Party, Split,
};

use super::evidence::{CLEAR, Explain, as_note, choice};
use super::{Drafted, Scene};
use crate::mention::Person;

pub(super) struct Shared {
    pub total: Option<Money>,
    pub split: Split<String>,
    /// Those that it names.
    pub people: Vec<Person>,
}

pub(super) fn join(drafts: Vec<Drafted>, scene: Scene) -> Vec<Drafted> {
    let (mut joined, mut left) = (Vec::new(), drafts.into_iter().peekable());
    while let Some(mut first) = left.next() {
        let Some(shared) = first.bill.take() else {
            joined.push(first);
            continue;
        };
        let is_share = |next: &Drafted| {
            next.bill.is_none()
                && next.item.kind == ItemKind::Obligation
                && next.item.span.zip(first.item.span).is_some_and(|(a, b)| a.start == b.start)
        };
        let debts: Vec<_> = match first.item.kind {
            ItemKind::Transaction => {
                std::iter::from_fn(|| left.next_if(is_share)).map(|share| share.item).collect()
            }
            _ => vec![first.item.clone()],
        };
        let mut bill = bill(first.item, &debts, shared, scene);
        let payers = bill.item.evidence.get(&Field::Paid).and_then(|doubt| doubt.span);
        let is_of_payers = |other: &Drafted| {
            other.bill.is_none()
                && other.item.span.zip(payers).is_some_and(|(own, words)| own.overlaps(words))
        };
        let other = joined.pop_if(|last| is_of_payers(last) && payment(&last.item, &bill.item).is_some());
        if let Some(other) = other
            .or_else(|| left.next_if(|next| is_of_payers(next) && payment(&next.item, &bill.item).is_some()))
        {
            add_payer(&mut bill, other);
        }
        offer_answers(&mut bill.item);
        joined.push(bill);
    }
    joined
}

fn bill(first: Item, debts: &[Item], Shared { total, split, people }: Shared, scene: Scene) -> Drafted {
    let mut item = Item {
        kind: ItemKind::Bill,
        money: total,
        direction: None,
        nature: None,
        ways: None,
        incurred: None,
        people: Vec::new(),
        ..first.clone()
    };
    item.evidence.retain(|field, _| {
        ![Field::Direction, Field::Nature, Field::People, Field::Incurred].contains(field)
    });
    if first.kind == ItemKind::Obligation {
        (item.date, item.time) = (first.incurred.or(Some(scene.context.now.date())), None);
        item.explain(Field::Date, None, CLEAR, "No day is named, so it is the day of the capture.");
        item.explain(Field::Amount, first.span, CLEAR, "It is the whole bill.");
        item.evidence.extend(
            first
                .evidence
                .get(&Field::Incurred)
                .map(|own| (Field::Date, Evidence { choices: Vec::new(), ..own.clone() })),
        );
    }
    item.due = debts.iter().find_map(|debt| debt.date);
    item.span = debts.iter().filter_map(|debt| debt.span).chain(first.span).reduce(|a, b| a.join(b));

    // A choice names one person for another, so every name is there before any is explained.
    item.set_split(split.clone());
    let mut drafted = Drafted { item, people: Vec::new(), bill: None };
    drafted.name_sharers(&people, scene);
    let item = &mut drafted.item;
    item.explain(
        Field::Shares,
        item.span,
        CLEAR,
        split.ways().map_or("It follows from the shares that you gave.".into(), |ways| {
            format!("It is split equally, {ways} ways.")
        }),
    );
    item.evidence.extend(first.evidence.get(&Field::Shares).map(|own| (Field::Shares, own.clone())));
    for (debt, (from, to)) in debts.iter().flat_map(|debt| DOUBTS.map(|fields| (debt, fields))) {
        let is_sure = |item: &Item| item.evidence.get(&to).is_none_or(|own| own.confidence.is_sure());
        if let Some(doubt) = debt.evidence.get(&from).filter(|own| !own.confidence.is_sure() && is_sure(item))
        {
            item.evidence.insert(to, Evidence { question: None, choices: Vec::new(), ..doubt.clone() });
        }
    }

    drafted
}

/// Who paid `item` and how much, if that could be a part of `bill`.
fn payment(item: &Item, bill: &Item) -> Option<(Party<String>, i64)> {
    let money =
        item.money.filter(|own| bill.money.is_some_and(|total| total.currency() == own.currency()))?;
    match (item.direction?, item.nature, &item.people[..]) {
        (Direction::Out, None, _) if item.kind == ItemKind::Transaction => Some((Party::Me, money.minor())),
        (Direction::IOwe, Some(Nature::Share), [payer]) => {
            Some((Party::Person(payer.clone()), money.minor()))
        }
        _ => None,
    }
}

/// A second payment must not stay beside its bill, where it would count again.
fn add_payer(bill: &mut Drafted, other: Drafted) {
    let (Some((who, minor)), Some(total), Some(mut split)) =
        (payment(&other.item, &bill.item), bill.item.money, bill.item.split.clone())
    else {
        return;
    };
    split.paid.iter_mut().for_each(|part| *part = Part::exact(part.who.clone(), total.minor()));
    if split.shares.iter().all(|part| part.who != who) {
        split.shares.retain(|part| part.who != Party::Others);
        split.shares.push(Part::equal(who.clone()));
    }
    split.paid.push(Part::exact(who, minor));
    bill.item.set_split(split);
    bill.item.money = Some(Money::clamped(i128::from(total.minor()) + i128::from(minor), total.currency()));
    bill.item.span = bill.item.span.zip(other.item.span).map(|(a, b)| a.join(b));
    bill.people.extend(other.people);
}

/// What a doubt about a debt is for its bill.
const DOUBTS: [(Field, Field); 4] = [
    (Field::Amount, Field::Shares),
    (Field::Direction, Field::Paid),
    (Field::Kind, Field::Kind),
    (Field::Date, Field::Date),
];

/// The answers that were worded for an expense or a debt would not fit a bill.
fn offer_answers(item: &mut Item) {
    let split = item.split.clone().unwrap_or_default();
    let (adds_up, payers) = (
        item.amounts().is_some(),
        [Party::Me].into_iter().chain(split.people().into_iter().map(Party::Person)),
    );
    let paid = |who: Party<String>| {
        let label = who.person().map_or("I paid the whole bill".into(), |name| format!("{name} paid"));
        choice(label, [Edit::Kind(ItemKind::Bill), Edit::Paid(vec![Part::equal(who)])])
    };
    let payers: Vec<_> = payers.take(MOST_PAYERS).map(paid).collect();
    for (field, evidence) in
        item.evidence.iter_mut().filter(|(_, own)| own.confidence < Confidence::THRESHOLD)
    {
        match field {
            Field::Kind if evidence.question.as_deref() == Some("Who paid?") => {
                evidence.choices = [payers.clone(), vec![as_note()]].concat()
            }
            Field::Kind => evidence.choices.clear(),
            Field::Paid if split.paid.len() > 1 => {
                evidence.choices = vec![choice("As shown", [Edit::Paid(split.paid.clone())])]
            }
            Field::Paid => evidence.choices.clone_from(&payers),
            Field::Shares if adds_up => {
                evidence.choices = vec![choice("As shown", [Edit::Split(split.clone())])]
            }
            _ => {}
        }
    }
}

/// More would not fit on a card.
const MOST_PAYERS: usize = 5;
