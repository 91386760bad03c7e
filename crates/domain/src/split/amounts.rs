//! A split in figures, and the debts that follow from it.

use std::ops::RangeInclusive;

use super::{Part, Party};

/// In minor units. Each side adds up to the total, names each party once, and lists nobody with zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Amounts<P> {
    pub paid: Vec<(Party<P>, i64)>,
    pub shares: Vec<(Party<P>, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Debt<P> {
    pub debtor: Party<P>,
    pub creditor: Party<P>,
    pub minor: i64,
}

pub(super) fn by_party<P: Clone + PartialEq>(parts: &[Part<P>], amounts: Vec<i64>) -> Vec<(Party<P>, i64)> {
    let mut all: Vec<(Party<P>, i64)> = Vec::new();
    for (part, minor) in parts.iter().zip(amounts).filter(|&(_, minor)| minor > 0) {
        match all.iter_mut().find(|(who, _)| *who == part.who) {
            Some((_, sum)) => *sum += minor,
            None => all.push((part.who.clone(), minor)),
        }
    }
    all
}

pub(super) fn of<P: PartialEq>(all: &[(Party<P>, i64)], who: &Party<P>) -> i64 {
    all.iter().find(|(own, _)| own == who).map_or(0, |&(_, minor)| minor)
}

impl<P: Clone + PartialEq> Amounts<P> {
    pub fn paid_by(&self, who: &Party<P>) -> i64 {
        of(&self.paid, who)
    }

    pub fn share_of(&self, who: &Party<P>) -> i64 {
        of(&self.shares, who)
    }

    /// What the owner's share can be without changing anyone's net.
    pub fn my_possible_shares(&self) -> RangeInclusive<i64> {
        let covered = |who| self.paid_by(&who).min(self.share_of(&who));
        let mine = self.share_of(&Party::Me);
        mine - covered(Party::Me)..=mine + covered(Party::Others)
    }

    /// Whoever paid less than their share owes those who paid more, in proportion and to the last unit.
    pub fn debts(&self) -> Vec<Debt<P>> {
        let ahead = |one: &[(Party<P>, i64)], other| {
            let nets = one.iter().map(|(who, minor)| (who.clone(), i128::from(minor - of(other, who))));
            nets.filter(|&(_, net)| net > 0).collect::<Vec<_>>()
        };
        let (mut creditors, mut debts) = (ahead(&self.paid, &self.shares), Vec::new());
        for (debtor, mut left) in ahead(&self.shares, &self.paid) {
            let mut credit: i128 = creditors.iter().map(|&(_, owed)| owed).sum();
            for (creditor, owed) in creditors.iter_mut().filter(|(_, owed)| *owed > 0) {
                let part = left * *owed / credit;
                (left, credit, *owed) = (left - part, credit - *owed, *owed - part);
                debts.extend((part > 0).then(|| Debt {
                    debtor: debtor.clone(),
                    creditor: creditor.clone(),
                    minor: part as i64,
                }));
            }
        }
        debts
    }
}
