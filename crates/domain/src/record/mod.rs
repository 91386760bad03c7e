//! The ledger's records. Each top-level field is one field of the record's document, so values
//! that belong together are nested and merge as one.

mod from_item;
mod to_item;

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr};
use ts_rs::TS;

pub use from_item::Filing;
pub use to_item::Names;

use crate::{CaptureId, Direction, DraftId, Job, Money, Nature, Priority, RecordId, Repeat, When};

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
pub enum Body {
    Action(Action),
    Transaction(Transaction),
    Obligation(Obligation),
    Repayment(Repayment),
    Note,
    Person(Person),
    Thread,
    Bucket { purpose: String },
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
    Note,
    Person,
    Thread,
    Bucket,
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
    Deleted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub due: Option<When>,
    pub rrule: Option<Repeat>,
    /// Set from the second occurrence of a repeat on.
    pub series: Option<Series>,
    /// For a payment still to make.
    pub money: Option<Money>,
    pub priority: Option<Priority>,
    /// In minutes.
    pub duration: Option<u32>,
    pub place: Option<String>,
    pub job: Option<Box<Job>>,
    pub waiting: bool,
    pub done: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub first: RecordId,
    pub start: NaiveDate,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Transaction {
    pub claim: Claim<Money>,
    pub when: When,
    pub category: Option<String>,
    pub nature: Option<Nature>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Obligation {
    pub claim: Claim<Owed>,
    pub due: Option<When>,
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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub aliases: Vec<String>,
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

/// The bill that a debt is a part of. The bill may have been left out or deleted.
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
            Body::Note => RecordKind::Note,
            Body::Person(_) => RecordKind::Person,
            Body::Thread => RecordKind::Thread,
            Body::Bucket { .. } => RecordKind::Bucket,
        }
    }

    pub fn action(&self) -> Option<&Action> {
        match &self.body {
            Body::Action(action) => Some(action),
            _ => None,
        }
    }

    pub fn job(&self) -> Option<&Job> {
        self.action()?.job.as_deref()
    }

    /// The records that this one cannot be shown without.
    pub fn references(&self) -> impl Iterator<Item = RecordId> + '_ {
        self.people.iter().copied().chain(self.thread).chain(self.bucket)
    }

    /// The series that this repeating action belongs to.
    pub fn series(&self) -> Option<Series> {
        let action = self.action().filter(|action| action.rrule.is_some())?;
        Some(action.series.unwrap_or(Series { first: self.id, start: action.due?.date }))
    }

    /// The open occurrences that follow this one of a repeating action. Missed days are passed
    /// over, so that three missed bin days make one overdue action.
    pub fn next_occurrences(&self, today: NaiveDate) -> impl Iterator<Item = Self> + '_ {
        let after = |date: NaiveDate| self.action()?.rrule.as_ref()?.next(self.series()?.start, date);
        let first = self.action().and_then(|action| after(action.due?.date.max(today)));
        std::iter::successors(first, move |&date| after(date)).filter_map(|date| self.occurrence_on(date))
    }

    pub fn occurrence_on(&self, date: NaiveDate) -> Option<Self> {
        let (action, series) = (self.action()?, self.series()?);
        let job = action
            .job
            .as_ref()
            .map(|job| Job::default().with_terms(job.terms.clone(), self.created_at).into());
        let next = Action {
            due: Some(When { date, ..action.due? }),
            series: Some(series),
            done: false,
            job,
            ..action.clone()
        };
        Some(Self { id: series.first.occurrence(date), body: Body::Action(next), ..self.clone() })
    }
}
