use qilife_domain::{Capture, Currency, Draft, ItemKey, Lesson, NoticeId, Profile, Record, Split};

use super::{JobChoice, TickConflict};

pub(super) const ESCROW: &str = "job.escrow";

#[derive(Debug, Clone, PartialEq)]
pub struct Conflict {
    pub id: NoticeId,
    pub kind: ConflictKind,
}

/// Of each list, the first is what every device shows until the owner chooses.
#[derive(Debug, Clone, PartialEq)]
pub enum ConflictKind {
    /// The record with each value of one field.
    Values {
        field: String,
        versions: Vec<Record>,
    },
    /// Changed on one device and deleted on another. The choices are to keep it, and to delete it.
    Deleted(Record),
    /// Deleted or merged away, while other records came to use it. The choices are the same.
    StillUsed(Record),
    /// Two people, each merged into the other. The choice is whose name stays.
    MergedBothWays(Box<[Record; 2]>),
    /// A bill, and shares that do not fit it. The choices are to split it again, and to leave them.
    Shares(Record, Vec<Record>),
    /// A job whose price, or whose being done, does not fit the money that was set aside for it.
    Escrow(Record, Vec<JobChoice>),
    Ticked(Box<TickConflict>),
    /// One lesson with each of its meanings.
    Lessons(Vec<Lesson>),
    /// One profile with each wording of one field.
    Profiles {
        field: String,
        versions: Vec<Profile>,
    },
    /// Each device's home currency.
    HomeCurrencies(Vec<Currency>),
    /// The accepted readings of one capture.
    Readings(Capture, Vec<Draft>),
    /// One draft with each thing that was done to it, or to one of its items.
    Decisions(Capture, Option<ItemKey>, Vec<Draft>),
}

impl ConflictKind {
    /// The choices of [`Self::Shares`]. For an expense: an equal bill among its people, or as it is. For a bill:
    /// as it is, or with the other device's shares.
    pub fn bills(record: &Record, shares: &[Record]) -> Vec<Record> {
        let Some(expense) = record.as_expense() else {
            let mut people: Vec<_> = shares.iter().flat_map(|share| share.people.clone()).collect();
            people.sort_unstable();
            people.dedup();
            return record.split(Split::equally_with(&people)).into_iter().chain([record.clone()]).collect();
        };
        [record.clone()].into_iter().chain(expense.with_shares(shares)).collect()
    }
}
