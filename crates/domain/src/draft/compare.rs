//! Two readings of one capture, side by side.

use serde::Serialize;
use ts_rs::TS;

use super::{Card, Decision, Draft, ItemKey};
use crate::{Field, Item, likeness};

/// One of a rival's items, and how it stands to the capture's own draft.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Pairing {
    pub item: ItemKey,
    /// The item of the own draft that it is another reading of. Unset, only the rival has it.
    pub against: Option<ItemKey>,
    pub differs: Vec<Field>,
}

impl Draft {
    /// This rival as it stands once some of `own`'s items are accepted. It can no longer count by itself, but
    /// its items can be taken, except those that are in the ledger already under the other reading.
    pub fn beside_accepted(mut self, own: &Self) -> Self {
        self.closed = None;
        let stands = |card: &Card<'_>| {
            !card.supporting && matches!(card.decision, Decision::Pending | Decision::Accepted)
        };
        let is_accepted = |key| own.card(key).is_ok_and(|card| card.decision == Decision::Accepted);
        for pairing in self.pair(&own.cards().filter(stands).collect::<Vec<_>>()) {
            if pairing.against.is_some_and(is_accepted) {
                self.reviews.entry(pairing.item).or_default().decision = Decision::Superseded;
            }
        }
        self
    }

    /// The items of `own` that this rival broke off before reading. Taking the rival whole keeps them.
    pub fn unread<'a>(&self, own: &'a Self) -> Vec<Card<'a>> {
        let read: Vec<_> = self.compare(own).into_iter().filter_map(|pairing| pairing.against).collect();
        let is_read = |key| read.contains(&key) || own.bill_of(key).is_some_and(|bill| read.contains(&bill));
        own.pending().filter(|card| self.proposed.is_partial && !is_read(card.key)).collect()
    }

    /// Pairs each of this rival's items with the likest of `own`'s, and none of those twice.
    pub fn compare(&self, own: &Self) -> Vec<Pairing> {
        self.pair(&own.pending().collect::<Vec<_>>())
    }

    fn pair(&self, others: &[Card<'_>]) -> Vec<Pairing> {
        let mut pairs: Vec<_> = self
            .pending()
            .flat_map(|a| others.iter().map(move |&b| (likeness(a.item, b.item), a, b)))
            .collect();
        pairs.retain(|(score, ..)| *score > 1);
        pairs.sort_by_key(|(score, ..)| std::cmp::Reverse(*score));
        let mut chosen: Vec<(Card<'_>, Card<'_>)> = Vec::new();
        for (_, a, b) in pairs {
            if chosen.iter().all(|(one, other)| one.key != a.key && other.key != b.key) {
                chosen.push((a, b));
            }
        }
        let pairing = |card: Card<'_>| {
            let against = chosen.iter().find(|(one, _)| one.key == card.key).map(|(_, other)| other);
            let differs = against.map(|other| differences(card.item, other.item)).unwrap_or_default();
            Pairing { item: card.key, against: against.map(|other| other.key), differs }
        };
        self.pending().map(pairing).collect()
    }
}

/// The same sum, the same words or a word of the title make two items one thing read twice.
fn likeness(a: &Item, b: &Item) -> u8 {
    let is_same_sum = a.owed().is_some() && a.owed() == b.owed();
    let is_same_words = a.span.zip(b.span).is_some_and(|(a, b)| a.overlaps(b));
    let shares_a_word =
        likeness::words(&a.title).any(|word| likeness::words(&b.title).any(|other| other == word));
    let is_same_people = !a.people.is_empty() && a.people == b.people;
    [(is_same_sum, 4), (is_same_words, 2), (shares_a_word, 2), (is_same_people, 1), (a.kind == b.kind, 1)]
        .map(|(is, worth)| u8::from(is) * worth)
        .iter()
        .sum()
}

/// Wording and filing are left out: they differ often, and change no balance or day.
fn differences(a: &Item, b: &Item) -> Vec<Field> {
    let all = [
        (Field::Kind, a.kind != b.kind),
        (Field::Direction, a.direction != b.direction),
        (Field::People, a.people != b.people),
        (Field::Amount, a.money != b.money),
        (Field::Thing, a.thing != b.thing),
        (Field::Shares, a.amounts().map(|all| all.debts()) != b.amounts().map(|all| all.debts())),
        (Field::Date, (a.date, a.end_date) != (b.date, b.end_date)),
        (Field::Time, (a.time, a.end_time) != (b.time, b.end_time)),
        (Field::Rrule, a.rrule != b.rrule),
        (Field::Waiting, a.waiting != b.waiting),
        (Field::Nature, a.nature != b.nature),
        (Field::Steps, a.steps != b.steps),
    ];
    all.into_iter().filter(|(_, differs)| *differs).map(|(field, _)| field).collect()
}
