//! The money between the owner and one person, in one currency.
//!
//! Each side is repaid by itself, oldest debt first. A repayment that brings the balance to zero
//! also settles whatever is left on both sides, which is how paying the difference nets them.

use super::{Disagreement, OpenDebt, Payment, Standing, chronology};
use crate::{Claim, Direction, ItemKind, Money, Nature, Owed, Record, Repayment};

const SIDES: [Direction; 2] = [Direction::OwedToMe, Direction::IOwe];

#[derive(Clone, Copy)]
struct Line<'a> {
    record: &'a Record,
    direction: Direction,
    money: Money,
}

/// Debts and repayments, as they were recorded.
#[derive(Default)]
pub(super) struct Account<'a>(Vec<Line<'a>>);

/// What is left of one side once its repayments are set against its debts.
struct Leftover<'a> {
    debts: Vec<Line<'a>>,
    repayments: Vec<Line<'a>>,
}

impl<'a> Line<'a> {
    fn repayment(self) -> Option<&'a Repayment> {
        self.record.repayment()
    }

    fn side(self) -> Option<Direction> {
        self.direction.for_kind(ItemKind::Obligation)
    }

    fn signed(self) -> i128 {
        self.direction.toward_owner() * i128::from(self.money.minor())
    }

    fn spend_on(&mut self, debt: &mut Self, standing: &mut Standing<'a>) {
        let used = if debt.money.minor() < self.money.minor() { debt.money } else { self.money };
        self.pay(*debt, used, standing);
        if self.is_forgiven() && used.minor() > 0 {
            standing.forgiven.push(Payment { debt: debt.record, repayment: self.record, money: used });
        }
        (debt.money, self.money) = (debt.money.less(used.minor()), self.money.less(used.minor()));
    }

    fn is_forgiven(self) -> bool {
        self.record.nature() == Some(Nature::Forgiven)
    }

    fn pay(self, debt: Self, money: Money, standing: &mut Standing<'a>) {
        if !self.is_forgiven() && money.minor() > 0 {
            standing.payments.push(Payment { debt: debt.record, repayment: self.record, money });
        }
    }
}

impl<'a> Account<'a> {
    pub fn push(&mut self, record: &'a Record, direction: Direction, money: Money) {
        self.0.push(Line { record, direction, money });
    }

    pub fn report(&self, standing: &mut Standing<'a>) {
        let (mut balance, mut netted, mut start) = (0, 0, 0);
        for (at, &line) in self.0.iter().enumerate() {
            balance += line.signed();
            // Between the halves of a netting, a balance of zero means nothing.
            let is_half = line.repayment().is_some_and(|own| own.nature == Some(Nature::Netted));
            netted += if is_half { line.signed() } else { 0 };
            if balance == 0 && (netted == 0 || !is_half) && line.repayment().is_some() {
                for side in SIDES {
                    let netted = set_against(&self.0[start..=at], side, standing).debts;
                    netted.into_iter().for_each(|debt| line.pay(debt, debt.money, standing));
                }
                (start, netted) = (at + 1, 0);
                let instant = line.record.created_at;
                let is_last = self.0.get(start).is_none_or(|next| next.record.created_at > instant);
                standing.settled_at.extend(is_last.then_some(instant));
            }
        }
        report_open(&self.0[start..], standing);
        standing.since_settled.push(self.0[start..].iter().map(|line| line.record).collect());
        standing.disagreements.extend(self.disagreement(start));
    }

    /// Only the last repayment is judged: once another follows, what was said is out of date.
    fn disagreement(&self, open_from: usize) -> Option<Disagreement<'a>> {
        let at = self.0.iter().rposition(|line| line.repayment().is_some())?;
        let last = self.0[at];
        let stated = last.repayment()?.remainder.filter(|said| said.currency() == last.money.currency())?;
        let owed = |lines: &[Line], counts: &dyn Fn(&Line) -> bool| {
            let total: i128 = lines.iter().filter(|line| counts(line)).map(|line| line.signed()).sum();
            (total * -last.direction.toward_owner()).max(0)
        };
        // People state one side or the balance, and may record a missing debt afterwards.
        let (then, now) = (&self.0[open_from..at + 1], &self.0[open_from..]);
        let on_its_side = |line: &Line| line.side() == last.side();
        let readings = [then, now].map(|lines| [owed(lines, &on_its_side), owed(lines, &|_| true)]);
        let found = Money::clamped(readings[0][0], stated.currency());
        let agrees = readings.as_flattened().contains(&stated.minor().into());
        (!agrees).then_some(Disagreement { repayment: last.record, stated, found })
    }
}

fn set_against<'a>(lines: &[Line<'a>], side: Direction, standing: &mut Standing<'a>) -> Leftover<'a> {
    let (mut repayments, mut debts): (Vec<_>, Vec<_>) = (lines.iter().copied())
        .filter(|line| line.side() == Some(side))
        .partition(|line| line.repayment().is_some());
    debts.sort_by_key(|debt| chronology(debt.record));
    repayments.sort_by_key(|repayment| chronology(repayment.record));
    for repayment in &mut repayments {
        let named = repayment.repayment().and_then(|own| own.toward);
        if let Some(debt) = named.and_then(|id| debts.iter_mut().find(|debt| debt.record.id == id)) {
            repayment.spend_on(debt, standing);
        }
    }
    let (mut next_debt, mut next_repayment) = (0, 0);
    while let (Some(debt), Some(repayment)) = (debts.get_mut(next_debt), repayments.get_mut(next_repayment)) {
        repayment.spend_on(debt, standing);
        next_debt += usize::from(debt.money.minor() == 0);
        next_repayment += usize::from(repayment.money.minor() == 0);
    }
    debts.retain(|debt| debt.money.minor() > 0);
    repayments.retain(|repayment| repayment.money.minor() > 0);
    Leftover { debts, repayments }
}

fn report_open<'a>(lines: &[Line<'a>], standing: &mut Standing<'a>) {
    let mut excess = Vec::new();
    for side in SIDES {
        let Leftover { debts, repayments } = set_against(lines, side, standing);
        let last_paid = lines.iter().rfind(|line| line.side() == Some(side) && line.repayment().is_some());
        standing.open.extend(debts.into_iter().map(|Line { record, direction, money }| OpenDebt {
            record,
            remaining: Claim { direction, value: Owed::Money(money) },
            touched: record.day().max(last_paid.map_or(record.day(), |line| line.record.day())),
        }));
        excess.extend(repayments);
    }

    // What was overpaid is owed back, less what has gone back already. It stays with the latest
    // repayments that make it up.
    let overpaid: i128 = excess.iter().map(|line| line.signed()).sum();
    let direction = if overpaid > 0 { Direction::OwedToMe } else { Direction::IOwe };
    let mut left = overpaid.abs();
    for line in excess.iter().rev().filter(|line| line.signed().signum() == overpaid.signum()) {
        let part = Money::clamped(left.min(line.money.minor().into()), line.money.currency());
        left -= i128::from(part.minor());
        let remaining = Claim { direction, value: Owed::Money(part) };
        let open = OpenDebt { record: line.record, remaining, touched: line.record.day() };
        standing.open.extend((part.minor() > 0).then_some(open));
    }
}
