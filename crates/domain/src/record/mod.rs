//! The ledger's records. Each top-level field is one field of the record's document, so values
//! that belong together are nested and merge as one.

mod account;
mod action;
mod bill;
mod budget;
mod from_item;
mod join;
mod occurrences;
mod offer;
mod reschedule;
mod series;
mod to_item;

use std::ops::Not;

pub use account::{Account, AccountType, Opening};
pub use action::Action;
pub use bill::{Between, Bill, SplitTotal, ThirdParty};
pub use budget::{Budget, first_of_month};
use chrono::{DateTime, NaiveDate, Utc};
pub use from_item::Filing;
pub use join::{Join, Leg};
pub use reschedule::Reach;
use serde::{Deserialize, Serialize};
pub use series::Series;
use strum::{EnumIter, EnumString, IntoStaticStr};
pub use to_item::Names;
use ts_rs::TS;

use crate::{CaptureId, CategoryPart, Direction, DraftId, Job, Money, Nature, Rate, RecordId, Stage, When};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: RecordId,
    pub title: String,
    /// For an accepted record this is its capture's time, so that it is equal on every device.
    pub created_at: DateTime<Utc>,
    /// Absent when it was made by hand.
    pub origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<RecordId>,
    pub thread: Option<RecordId>,
    pub bucket: Option<RecordId>,
    /// Where its money moved or, for an action, will move.
    pub account: Option<RecordId>,
    /// Set when another record tells of the same payment. It is then not shown, for as long as that one is.
    pub joins: Option<Join>,
    /// Only money and threads have any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rates: Vec<Rate>,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub capture: CaptureId,
    pub draft: DraftId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "actions are among the commonest records")]
pub enum Body {
    Action(Action),
    Transaction(Transaction),
    Obligation(Obligation),
    Repayment(Repayment),
    Bill(Bill),
    /// Kinds of their own, so that version 0.1.0 does not take them for the owner's.
    ThirdPartyDebt(ThirdParty),
    ThirdPartyRepayment(ThirdParty),
    Note,
    Person(Person),
    Thread(Thread),
    Bucket(Bucket),
    Account(Account),
    Budget(Budget),
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, EnumIter, EnumString, IntoStaticStr, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RecordKind {
    Action,
    Transaction,
    Obligation,
    Repayment,
    Bill,
    ThirdPartyDebt,
    ThirdPartyRepayment,
    Note,
    Person,
    Thread,
    Bucket,
    Account,
    Budget,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Open,
    Done,
    Settled,
    Recorded,
    Active,
    Paused,
    Deleted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Transaction {
    pub claim: Claim<Money>,
    pub when: When,
    pub category: Option<String>,
    pub nature: Option<Nature>,
    /// For a transfer, the account at its far end.
    pub other_account: Option<RecordId>,
    /// What `category` does not cover.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<CategoryPart>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Obligation {
    pub claim: Claim<Owed>,
    pub due: Option<When>,
    /// The day of the loan or bill.
    pub incurred: Option<NaiveDate>,
    pub category: Option<String>,
    pub nature: Option<Nature>,
    pub share: Option<Share>,
    /// For a debt that was written only because this repayment had none to settle.
    pub implied_by: Option<RecordId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Repayment {
    pub claim: Claim<Owed>,
    pub when: When,
    pub nature: Option<Nature>,
    /// What the owner said was left of the debt.
    pub remainder: Option<Money>,
    /// The debt to pay before any other. Unset, the oldest is paid first.
    pub toward: Option<RecordId>,
    /// Whether it pays only its thread's tab. One from version 0.1.0 paid the oldest debt, whatever its thread.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub in_tab: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    pub notes: Option<String>,
    /// Set only as they are deleted by a merge.
    pub merged_into: Option<RecordId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thread {
    #[serde(default)]
    pub stage: Stage,
    /// Whether its money is kept out of the owner's totals.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub apart: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub pinned: bool,
    pub notes: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bucket {
    pub purpose: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub apart: bool,
}

/// How much, and which way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Claim<T> {
    pub direction: Direction,
    pub value: T,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owed {
    Money(Money),
    Thing(String),
}

/// The bill that a debt is a part of. An expense from version 0.1.0 may have been left out or deleted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub bill: RecordId,
    /// Absent for an unequal share.
    pub ways: Option<u16>,
}

impl Owed {
    pub fn money(&self) -> Option<Money> {
        match self {
            Self::Money(money) => Some(*money),
            Self::Thing(_) => None,
        }
    }

    pub fn thing(&self) -> Option<&str> {
        match self {
            Self::Money(_) => None,
            Self::Thing(thing) => Some(thing),
        }
    }
}

impl Record {
    pub fn kind(&self) -> RecordKind {
        match self.body {
            Body::Action(_) => RecordKind::Action,
            Body::Transaction(_) => RecordKind::Transaction,
            Body::Obligation(_) => RecordKind::Obligation,
            Body::Repayment(_) => RecordKind::Repayment,
            Body::Bill(_) => RecordKind::Bill,
            Body::ThirdPartyDebt(_) => RecordKind::ThirdPartyDebt,
            Body::ThirdPartyRepayment(_) => RecordKind::ThirdPartyRepayment,
            Body::Note => RecordKind::Note,
            Body::Person(_) => RecordKind::Person,
            Body::Thread(_) => RecordKind::Thread,
            Body::Bucket(_) => RecordKind::Bucket,
            Body::Account(_) => RecordKind::Account,
            Body::Budget(_) => RecordKind::Budget,
        }
    }

    pub fn action(&self) -> Option<&Action> {
        match &self.body {
            Body::Action(action) => Some(action),
            _ => None,
        }
    }

    pub fn transaction(&self) -> Option<&Transaction> {
        if let Body::Transaction(transaction) = &self.body { Some(transaction) } else { None }
    }

    pub fn repayment(&self) -> Option<&Repayment> {
        if let Body::Repayment(repayment) = &self.body { Some(repayment) } else { None }
    }

    pub fn job(&self) -> Option<&Job> {
        self.action()?.job.as_deref()
    }

    /// Its title, and any aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let aliases = match &self.body {
            Body::Person(Person { aliases, .. }) | Body::Account(Account { aliases, .. }) => &aliases[..],
            _ => &[],
        };
        [&self.title].into_iter().chain(aliases).map(String::as_str)
    }

    /// The records that this one cannot be shown without.
    pub fn references(&self) -> impl Iterator<Item = RecordId> + '_ {
        self.people
            .iter()
            .copied()
            .chain(self.thread)
            .chain(self.bucket)
            .chain(self.account)
            .chain(self.other_account())
    }

    /// Whether it is a repayment that closed a debt or a balance by hand. Only those have a derived id and no capture.
    pub fn is_settlement(&self) -> bool {
        self.kind().shown() == RecordKind::Repayment
            && self.origin.is_none()
            && self.id.0.get_version_num() == 5
    }

    /// What a debt or a repayment is of.
    pub fn claim(&self) -> Option<&Claim<Owed>> {
        match &self.body {
            Body::Obligation(Obligation { claim, .. }) | Body::Repayment(Repayment { claim, .. }) => {
                Some(claim)
            }
            _ => None,
        }
    }

    pub fn nature(&self) -> Option<Nature> {
        match &self.body {
            Body::Transaction(Transaction { nature, .. })
            | Body::Obligation(Obligation { nature, .. })
            | Body::Repayment(Repayment { nature, .. }) => *nature,
            _ => None,
        }
    }

    /// What a debt or a repayment of money adds to what the owner is owed, in minor units.
    pub fn toward_owner(&self) -> i128 {
        let signed = |claim: &Claim<Owed>| {
            Some(claim.direction.toward_owner() * i128::from(claim.value.money()?.minor()))
        };
        self.claim().and_then(signed).unwrap_or(0)
    }

    /// The day that it happened or was done, and failing that the day that it was recorded.
    pub fn day(&self) -> NaiveDate {
        match &self.body {
            Body::Transaction(Transaction { when, .. })
            | Body::Repayment(Repayment { when, .. })
            | Body::Bill(Bill { when, .. }) => when.date,
            Body::ThirdPartyDebt(own) | Body::ThirdPartyRepayment(own) => own.day,
            Body::Obligation(Obligation { incurred: Some(day), .. })
            | Body::Action(Action { done_on: Some(day), .. }) => *day,
            _ => self.created_at.date_naive(),
        }
    }
}

impl RecordKind {
    pub fn has_rates(self) -> bool {
        self.is_money() || self == Self::Thread
    }

    pub fn has_account(self) -> bool {
        matches!(self, Self::Action | Self::Transaction | Self::Obligation | Self::Repayment | Self::Bill)
    }

    pub fn is_money(self) -> bool {
        matches!(self.shown(), Self::Transaction | Self::Obligation | Self::Repayment | Self::Bill)
    }

    /// The kind that the owner and scripts know it by.
    pub fn shown(self) -> Self {
        match self {
            Self::ThirdPartyDebt => Self::Obligation,
            Self::ThirdPartyRepayment => Self::Repayment,
            own => own,
        }
    }

    /// Whether its title is a name that other records refer to it by.
    pub fn is_named(self) -> bool {
        matches!(self, Self::Person | Self::Thread | Self::Bucket | Self::Account)
    }
}
