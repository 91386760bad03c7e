//! Which debts in tabs each repayment paid. A repayment with no tab pays the oldest debts that were open when it
//! was recorded, in a tab or not. What was open depends on the circles that had cancelled by then, and those on
//! the repayments before. So everything is gone through in order.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Utc};

use super::{FromOutside, Tab, open_lines};
use crate::debts::chronology;
use crate::{Body, Debt, Nature, Party, Record, RecordId};

/// The part of a repayment that went to one debt in a tab.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement<'a> {
    pub repayment: &'a Record,
    pub debt: &'a Record,
    pub thread: RecordId,
    /// What it adds to what the owner is owed there.
    pub minor: i128,
    /// Whether the repayment is no part of that tab by itself.
    pub is_from_outside: bool,
}

#[derive(Debug, Default)]
pub struct Replayed<'a> {
    pub placements: Vec<Placement<'a>>,
    /// Nothing recorded after this changes what was forgiven, or paid from outside a tab.
    pub fixed_after: Option<DateTime<Utc>>,
}

/// One person's side of it.
#[derive(Default)]
struct Member<'a> {
    /// By thread. The debts outside any tab have none.
    lines: BTreeMap<Option<RecordId>, Vec<&'a Record>>,
    placed: BTreeMap<RecordId, Vec<FromOutside>>,
    /// Outside any tab, by [`side`]: the debts less the repayments.
    outside: [i128; 2],
    /// The latest repayment from outside, which stands for any that paid too much.
    last_paid: Option<&'a Record>,
}

struct Replay<'a, 'm> {
    in_tabs: &'m BTreeSet<(RecordId, RecordId)>,
    tabs: BTreeMap<RecordId, Tab>,
    members: BTreeMap<RecordId, Member<'a>>,
    placements: Vec<Placement<'a>>,
}

/// An open debt, its thread if it is in a tab, and what is left of it.
type Open<'a> = (&'a Record, Option<RecordId>, i128);

/// `in_tabs` are the threads and people that have a balance of their own. `records` are in one currency: the
/// owner's debts and repayments with those people, and the bills and third-party money of those threads.
pub fn replay<'a>(in_tabs: &BTreeSet<(RecordId, RecordId)>, records: &'a [Record]) -> Replayed<'a> {
    let mut in_order: Vec<_> = records.iter().collect();
    // A settlement nets both sides before it pays the difference.
    let turn = |record: &Record| {
        (matches!(record.body, Body::Repayment(_)), record.nature() != Some(Nature::Netted))
    };
    in_order.sort_by_cached_key(|record| (record.created_at, turn(record), chronology(record)));

    let mut replay =
        Replay { in_tabs, tabs: BTreeMap::new(), members: BTreeMap::new(), placements: Vec::new() };
    let (mut fixed_after, mut overpaid) = (None, Vec::new());
    for record in in_order {
        if replay.take(record) || !overpaid.is_empty() {
            fixed_after = Some(record.created_at);
            overpaid = replay.place_excess();
        }
    }
    Replayed {
        placements: replay.placements,
        fixed_after: if overpaid.is_empty() { fixed_after } else { Some(DateTime::<Utc>::MAX_UTC) },
    }
}

fn side(sign: i128) -> usize {
    usize::from(sign < 0)
}

impl<'a> Replay<'a, '_> {
    /// Says whether what it did depends on what came before.
    fn take(&mut self, record: &'a Record) -> bool {
        let Some(&person) = record.claim().and(record.people.first()) else {
            for (Debt { debtor, creditor, minor }, thread) in
                record.debts().into_iter().filter_map(|debt| Some((debt, record.thread?)))
            {
                if let (Party::Person(debtor), Party::Person(creditor)) = (debtor, creditor) {
                    self.tabs.entry(thread).or_default().add_between(debtor, creditor, minor.into());
                }
            }
            return false;
        };
        let (minor, thread) =
            (record.toward_owner(), record.thread.filter(|&thread| self.in_tabs.contains(&(thread, person))));
        match (&record.body, thread) {
            (Body::Repayment(_), Some(thread)) => {
                let open = self.open(person, -minor.signum(), Some(thread));
                self.pay(person, record, open, minor, false);
            }
            (Body::Repayment(own), None) => {
                self.pay_from_outside(person, record, own.in_tab);
                return true;
            }
            (_, None) => self.members.entry(person).or_default().outside[side(minor)] += minor.abs(),
            _ => {}
        }
        self.members.entry(person).or_default().lines.entry(thread).or_default().push(record);
        thread.into_iter().for_each(|thread| self.add_direct(thread, person, minor));
        record.nature() == Some(Nature::Forgiven)
    }

    fn add_direct(&mut self, thread: RecordId, person: RecordId, minor: i128) {
        *self.tabs.entry(thread).or_default().direct.entry(person).or_default() += minor;
    }

    fn pay_from_outside(&mut self, person: RecordId, repayment: &'a Record, is_of_other_tab: bool) {
        let minor = repayment.toward_owner();
        let open = if is_of_other_tab { Vec::new() } else { self.open(person, -minor.signum(), None) };
        let placed = self.pay(person, repayment, open, minor, true);
        let member = self.members.entry(person).or_default();
        member.outside[side(-minor)] -= (minor - placed).abs();
        member.last_paid = Some(repayment).filter(|_| !is_of_other_tab);
        if repayment.nature() == Some(Nature::Netted) {
            return;
        }
        // Paying the difference settles both sides, wherever they are.
        let outside = member.outside[0] - member.outside[1];
        let balances = self.balances(person);
        if !is_of_other_tab && outside + balances.iter().map(|(_, balance)| balance).sum::<i128>() == 0 {
            for (thread, balance) in balances {
                let open = self.open(person, balance.signum(), Some(thread));
                self.pay(person, repayment, open, -balance, true);
            }
        } else if outside != 0 {
            return;
        }
        self.members.entry(person).or_default().outside = [0; 2];
    }

    /// A debt that is recorded after its repayment is still paid by it. Returns those who remain overpaid.
    fn place_excess(&mut self) -> Vec<RecordId> {
        let excess = |(&person, member): (&RecordId, &Member<'a>)| {
            let minor = member.outside[0].min(0) - member.outside[1].min(0);
            Some((person, member.last_paid.filter(|_| minor != 0)?, minor))
        };
        let mut overpaid = Vec::new();
        for (person, repayment, minor) in self.members.iter().filter_map(excess).collect::<Vec<_>>() {
            let open = self.open(person, -minor.signum(), None);
            let placed = self.pay(person, repayment, open, minor, true);
            self.members.entry(person).or_default().outside[side(-minor)] += placed.abs();
            overpaid.extend((placed != minor).then_some(person));
        }
        overpaid
    }

    /// In each of the person's tabs, where it is not zero.
    fn balances(&self, person: RecordId) -> Vec<(RecordId, i128)> {
        let own =
            self.tabs.iter().filter(|(_, tab)| tab.direct.get(&person).is_some_and(|&direct| direct != 0));
        own.map(|(&thread, tab)| (thread, tab.balances()[&person]))
            .filter(|&(_, balance)| balance != 0)
            .collect()
    }

    /// The debts on the side with `sign`, oldest first: in one tab, or everywhere.
    fn open(&self, person: RecordId, sign: i128, only: Option<RecordId>) -> Vec<Open<'a>> {
        let Some(member) = self.members.get(&person) else { return Vec::new() };
        let in_tabs = self.balances(person).into_iter().map(|(thread, balance)| (Some(thread), balance));
        let mut open = Vec::new();
        for (thread, balance) in in_tabs.chain([(None, member.outside[side(sign)].max(0) * sign)]) {
            if let Some(lines) = member
                .lines
                .get(&thread)
                .filter(|_| balance.signum() == sign && (only.is_none() || only == thread))
            {
                let placed =
                    thread.and_then(|thread| member.placed.get(&thread)).map_or(&[][..], Vec::as_slice);
                open.extend(
                    open_lines(lines, placed, balance).into_iter().map(|(debt, left)| (debt, thread, left)),
                );
            }
        }
        open.sort_by_cached_key(|(debt, ..)| chronology(debt));
        open
    }

    /// Spends `minor` of a repayment on `open`, and returns how much of that went to tabs.
    fn pay(
        &mut self,
        person: RecordId,
        repayment: &'a Record,
        mut open: Vec<Open<'a>>,
        minor: i128,
        is_from_outside: bool,
    ) -> i128 {
        let named = repayment.repayment().and_then(|own| own.toward);
        open.sort_by_key(|(debt, ..)| Some(debt.id) != named);
        let (mut left, mut placed) = (minor.abs(), 0);
        for (debt, thread, owed) in open {
            let part = owed.min(left) * minor.signum();
            left -= part.abs();
            let Some(thread) = thread.filter(|_| part != 0) else { continue };
            self.placements.push(Placement { repayment, debt, thread, minor: part, is_from_outside });
            placed += part;
            if is_from_outside {
                self.add_direct(thread, person, part);
                self.members.entry(person).or_default().placed.entry(thread).or_default().push((part, named));
            }
        }
        placed
    }
}
