//! The people of an item, who may also be named in its split, or as its two sides.

use super::{Direction, Item, ItemKind};
use crate::{Amounts, Claim, Debt, Edit, Money, Nature, Owed, Part, Party, Split, same_name};

impl Item {
    pub fn is_third_party(&self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    /// Whether version 0.1.0, or another processor, could have read the same words as other items.
    pub(crate) fn may_read_otherwise(&self) -> bool {
        self.is_close_call
            || self.kind == ItemKind::Bill
            || self.is_third_party()
            || self.becomes.is_some()
            || self.deletes
    }

    /// Nothing unless it has a split that adds up.
    pub fn amounts(&self) -> Option<Amounts<String>> {
        self.split.as_ref()?.amounts(self.money?).ok()
    }

    /// What it would add to the owner's spending, in minor units. Nothing when it is no spending.
    pub fn spending(&self) -> Option<i64> {
        let minor = self.money?.minor();
        match (self.kind, self.direction, self.nature) {
            (ItemKind::Bill, _, nature) => {
                Some(self.amounts()?.share_of(&Party::Me) * if nature.is_some() { -1 } else { 1 })
            }
            (ItemKind::Transaction, Some(Direction::Out), None)
            | (ItemKind::Obligation, Some(Direction::IOwe), Some(Nature::Share)) => Some(minor),
            (ItemKind::Transaction, Some(Direction::In), Some(Nature::Refund)) => Some(-minor),
            _ => None,
        }
    }

    /// What a debt or a bill would leave owing between the owner and one person.
    pub fn debts_with(&self, name: &str) -> Vec<Claim<Owed>> {
        let is_them = |party: &Party<String>| party.person().is_some_and(|own| same_name(own, name));
        if self.kind == ItemKind::Obligation && matches!(&self.people[..], [own] if same_name(own, name)) {
            return Vec::from_iter(
                self.direction.zip(self.owed()).map(|(direction, value)| Claim { direction, value }),
            );
        }
        let Some((amounts, total)) = self.amounts().zip(self.money).filter(|_| self.kind == ItemKind::Bill)
        else {
            return Vec::new();
        };
        let theirs = amounts.debts().into_iter().filter(|debt| {
            (is_them(&debt.debtor) && debt.creditor == Party::Me)
                || (is_them(&debt.creditor) && debt.debtor == Party::Me)
        });
        let claim = |debt: Debt<String>| Claim {
            direction: if (debt.creditor == Party::Me) == self.nature.is_none() {
                Direction::OwedToMe
            } else {
                Direction::IOwe
            },
            value: Owed::Money(Money::clamped(debt.minor.into(), total.currency())),
        };
        theirs.map(claim).collect()
    }

    /// Every mention of a person, for when one gets another name.
    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let in_split = self.split.iter_mut().flat_map(Split::people_mut);
        self.people.iter_mut().chain(in_split).chain(&mut self.from).chain(&mut self.to)
    }

    pub fn set_split(&mut self, split: Split<String>) {
        self.shared = self.kind == ItemKind::Action;
        (self.people, self.split) = (split.people(), Some(split));
    }

    /// An action that is only `shared` has the split that this stands for.
    pub(super) fn change_split(&mut self, change: impl FnOnce(&mut Split<String>)) {
        let implied = || if self.shared { Split::equally_with(&self.people) } else { Split::default() };
        let mut split = self.split.clone().unwrap_or_else(implied);
        change(&mut split);
        self.set_split(Split { is_my_share_unknown: false, ..split });
    }

    /// Those who stay keep their parts. One newcomer takes the part of one who goes, and others get equal parts.
    pub(super) fn set_people(&mut self, people: Vec<String>) {
        if let Some(mut split) = self.split.take() {
            let (was, mut new) = (split.people(), people.clone());
            let gone: Vec<_> = was.iter().filter(|name| !people.contains(name)).collect();
            new.retain(|name| !was.contains(name));
            if let ([gone], [new]) = (&gone[..], &new[..]) {
                split.people_mut().filter(|name| name == gone).for_each(|name| name.clone_from(new));
            } else {
                let stays = |part: &Part<String>| part.who.person().is_none_or(|name| people.contains(name));
                split.paid.retain(stays);
                split.shares.retain(stays);
                if split.shares.is_empty() {
                    split.shares.push(Part::equal(Party::Me));
                }
                for name in new {
                    match split.shares.iter_mut().find(|part| part.who == Party::Others) {
                        Some(unnamed) => unnamed.who = Party::Person(name),
                        None => split.shares.push(Part::equal(Party::Person(name))),
                    }
                }
            }
            return self.set_split(split);
        }
        (self.from, self.to) = match &people[..] {
            [from, to] if self.is_third_party() => (Some(from.clone()), Some(to.clone())),
            _ => (None, None),
        };
        self.people = people;
    }

    /// Who owes or pays, and whom. `None` is the owner, or nobody yet.
    pub fn sides(&self) -> (Option<String>, Option<String>) {
        let person = self.people.first().cloned();
        match self.direction {
            _ if self.is_third_party() => (self.from.clone(), self.to.clone()),
            Some(Direction::OwedToMe | Direction::In) => (person, None),
            Some(Direction::IOwe | Direction::Out) => (None, person),
            None => (None, None),
        }
    }

    pub fn set_sides(&mut self, from: Option<String>, to: Option<String>) {
        self.people = from.iter().chain(&to).cloned().collect();
        let way = if from.is_some() { Direction::In } else { Direction::Out };
        (self.from, self.to) = from.zip(to).unzip();
        self.direction = way.for_kind(self.kind).filter(|_| !self.is_third_party());
    }

    /// What makes this money an action that drafts it whenever it falls due.
    pub fn repeating_edits(&self) -> Vec<Edit> {
        let only = |name: &String| vec![Part::equal(Party::Person(name.clone()))];
        // What one owes another again and again is a bill that the other pays for them.
        let between = self.from.as_ref().zip(self.to.as_ref()).map(|(from, to)| {
            Edit::Split(Split { paid: only(to), shares: only(from), is_my_share_unknown: false })
        });
        [Edit::Kind(ItemKind::Action), Edit::DraftsItself(true)]
            .into_iter()
            .chain(self.direction.map(Edit::Direction))
            .chain(between)
            .collect()
    }

    /// What it says of who paid and who shares, for when it becomes a bill.
    pub(super) fn implied_split(&self) -> Split<String> {
        let mut split =
            if self.people.is_empty() { Split::default() } else { Split::equally_with(&self.people) };
        if let (Some(Direction::IOwe), [payer]) = (self.direction, &self.people[..]) {
            split.paid = vec![Part::equal(Party::Person(payer.clone()))];
        }
        split
    }
}
