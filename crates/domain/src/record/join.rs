//! One payment that two records tell of. The record that joins is kept, and the other is the one shown.

use serde::{Deserialize, Serialize};

use super::{Body, Obligation, Record, Repayment};
use crate::{Direction, Money, Nature, RecordId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub record: RecordId,
    /// Whether the bank had told of that payment already. If not, this record's day and amount are the bank's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub again: bool,
}

/// Money that left or reached the owner. A transfer has two legs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leg {
    pub is_in: bool,
    pub money: Money,
    pub account: Option<RecordId>,
}

impl Leg {
    pub fn minor(self) -> i64 {
        if self.is_in { self.money.minor() } else { -self.money.minor() }
    }
}

impl Record {
    /// In its own account. A loan has one, and a share that somebody else paid has none.
    pub fn leg(&self) -> Option<Leg> {
        let (direction, money) = match &self.body {
            Body::Transaction(own) => (own.claim.direction, own.claim.value),
            Body::Bill(_) => return self.my_payment()?.leg(),
            Body::Repayment(Repayment { claim, nature: None, .. })
            | Body::Obligation(Obligation { claim, nature: None, implied_by: None, share: None, .. }) => {
                (claim.direction, claim.value.money()?)
            }
            _ => return None,
        };
        Some(Leg { is_in: direction.toward_owner() < 0, money, account: self.account })
    }

    /// Its own leg first.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + use<> {
        let far = self.leg().filter(|_| self.nature() == Some(Nature::Transfer));
        let far = far.map(|own| Leg { is_in: !own.is_in, account: self.other_account(), ..own });
        self.leg().into_iter().chain(far)
    }

    /// This record with what `row` adds to it. Its words stay, and so does whatever else it says itself.
    pub fn joined_by(&self, row: &Self) -> Self {
        let mut kept =
            Self { thread: self.thread.or(row.thread.filter(|_| !self.is_owed())), ..self.clone() };
        let Some((own, theirs)) = self.leg().zip(row.leg()) else { return kept };
        let is_same_side = own.is_in == theirs.is_in;
        let (near, far) = if is_same_side {
            (row.account, row.other_account())
        } else {
            (row.other_account(), row.account)
        };
        kept.account = if is_same_side { near.or(self.account) } else { self.account.or(near) };
        if self.rates.is_empty() && own.money.currency() != theirs.money.currency() {
            kept.rates.extend(crate::Rate::implied(own.money, theirs.money));
        }
        let category = row.transaction().and_then(|row| row.category.clone());
        match &mut kept.body {
            Body::Transaction(own) if !is_same_side || row.nature() == Some(Nature::Transfer) => {
                (own.nature, own.category, own.parts) = (Some(Nature::Transfer), None, Vec::new());
                own.other_account = far.or(own.other_account);
            }
            Body::Transaction(own) if own.nature != Some(Nature::Transfer) => {
                own.category = own.category.take().or(category.filter(|_| own.nature == row.nature()));
                // What was paid is what the bank says, as when a tip was added.
                if own.claim.value.currency() == theirs.money.currency() && own.parts.is_empty() {
                    own.claim.value = theirs.money;
                }
            }
            Body::Bill(own) => own.category = own.category.take().or(category),
            _ => {}
        }
        kept
    }
}

impl Direction {
    pub fn of_signed(minor: i64) -> Self {
        if minor < 0 { Self::Out } else { Self::In }
    }
}
