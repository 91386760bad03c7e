//! Ids. Whatever two devices can both create has an id derived from what they share.

use std::fmt;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::{ClockTime, Field, ItemKey};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct CaptureId(pub Uuid);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct DraftId(pub Uuid);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct RecordId(pub Uuid);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct QuestionId(pub Uuid);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RunId(pub Uuid);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ImportId(pub Uuid);

/// A flag or a reminder. It is derived from what it is about, so that every device finds the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct NoticeId(pub Uuid);

/// The namespace of ids that are the same in every vault.
const FIXED: Uuid = Uuid::from_u128(0x5c0e_6a1f_93b7_4d52_8a41_71f0_c2d9_be36);

fn derive(parent: Uuid, name: &str) -> Uuid {
    Uuid::new_v5(&parent, name.as_bytes())
}

impl CaptureId {
    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }

    /// For an imported row or a dropped file, so that it is captured once on however many devices.
    pub fn of_content(content: &str) -> Self {
        Self(derive(FIXED, &format!("content:{content}")))
    }

    /// The same in every draft of the capture, since the capture has one round of questions.
    pub fn question(self, item: ItemKey, field: Field) -> QuestionId {
        QuestionId(derive(self.0, &format!("question:{item}:{field}")))
    }

    /// The run of the task that this capture describes.
    pub fn task(self) -> RunId {
        RunId(derive(self.0, "task"))
    }

    /// The note that keeps its words beside its other records.
    pub fn note(self) -> RecordId {
        RecordId(derive(self.0, "note"))
    }

    pub fn draft(self, attempt: u32) -> DraftId {
        DraftId(derive(self.0, &format!("draft:{attempt}")))
    }
}

impl DraftId {
    pub fn record(self, item: ItemKey) -> RecordId {
        RecordId(derive(self.0, &format!("item:{item}")))
    }

    /// The draft that holds one reading in particular.
    pub fn of_reading(self, fingerprint: Uuid) -> Self {
        Self(derive(self.0, &format!("reading:{fingerprint}")))
    }

    /// The new draft that stands in its place once it is erased.
    pub fn successor(self) -> Self {
        Self(derive(self.0, "successor"))
    }

    /// The debt written beside a repayment that the ledger knew no debt for.
    pub fn settled_debt(self, item: ItemKey) -> RecordId {
        RecordId(derive(self.0, &format!("debt:{item}")))
    }

    pub fn person(self, name: &str) -> RecordId {
        RecordId(derive(self.0, &format!("person:{}", name.to_lowercase())))
    }

    pub fn thread(self, name: &str) -> RecordId {
        RecordId(derive(self.0, &format!("thread:{}", name.to_lowercase())))
    }
}

impl RecordId {
    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }

    pub fn fixed(name: &str) -> Self {
        Self(derive(FIXED, name))
    }

    /// Accounts of one name that are made on two devices are one. `turn` counts from 1, since an account can be
    /// renamed and its name used again.
    pub fn account(name: &str, turn: u32) -> Self {
        Self::fixed(&format!("account:{}:{turn}", name.trim().to_lowercase()))
    }

    pub fn question(self, term: Field) -> QuestionId {
        QuestionId(derive(self.0, &format!("question:{term}")))
    }

    /// The debt between the owner and one person that follows from this bill. No document has this id.
    pub fn share(self, person: Self) -> Self {
        Self(derive(self.0, &format!("part:{person}")))
    }

    /// What closes the debts that begin with `first`, a capture or a record, so that closing them on two
    /// devices is one record. `turn` counts from 1, since a debt that is raised can be closed again.
    pub fn settlement(first: Uuid, what: &str, turn: u32) -> Self {
        Self(derive(first, &format!("settlement:{what}:{turn}")))
    }

    /// The debt that the owner adds because this repayment was more than the ledger knew of.
    pub fn missing_debt(self, turn: u32) -> Self {
        Self(derive(self.0, &format!("missing debt:{turn}")))
    }

    /// The new record that stands in its place once it is erased.
    pub fn successor(self) -> Self {
        Self(derive(self.0, "successor"))
    }

    /// The repayment that this row of a bank's turned out to be.
    pub fn repayment(self, turn: u32) -> Self {
        Self(derive(self.0, &format!("repayment:{turn}")))
    }

    /// The expense that a job ends in.
    pub fn payment(self) -> Self {
        Self(derive(self.0, "payment"))
    }

    /// The suggestion that ticking off this payment makes.
    pub fn offer(self) -> CaptureId {
        CaptureId(derive(self.0, "offer"))
    }

    pub fn occurrence(self, date: NaiveDate) -> Self {
        Self(derive(self.0, &format!("on:{date}")))
    }

    /// For a repeat that comes round more than once a day.
    pub fn occurrence_at(self, date: NaiveDate, time: ClockTime) -> Self {
        Self(derive(self.0, &format!("on:{date}T{time}")))
    }

    /// The series that this action begins, after it has left another.
    pub fn new_series(self) -> Self {
        Self(derive(self.0, "series"))
    }
}

/// What a run makes has an id from the run, so that a retry makes nothing twice.
impl RunId {
    pub fn random() -> Self {
        Self(Uuid::new_v4())
    }

    pub fn draft(self) -> DraftId {
        DraftId(derive(self.0, "draft"))
    }

    pub fn capture(self, what: &str) -> CaptureId {
        CaptureId(derive(self.0, &format!("capture:{what}")))
    }
}

impl ImportId {
    /// Enough to tell the imports of one vault apart, where each row has to name some.
    pub fn short(self) -> u32 {
        self.0.as_fields().0
    }

    /// The same file again is the same import, so one that was cancelled goes on where it stopped.
    pub fn of_file(bytes: &[u8], account: Option<&str>) -> Self {
        let file = Uuid::new_v5(&FIXED, bytes);
        Self(account.map_or(file, |account| Uuid::new_v5(&file, account.to_lowercase().as_bytes())))
    }
}

impl NoticeId {
    /// That two records may be one thing. It is the same whichever is looked at.
    pub fn of_pair(one: RecordId, other: RecordId) -> Self {
        Self::about(one.min(other), &format!("duplicate:{}", one.max(other)))
    }

    pub fn about(record: RecordId, what: &str) -> Self {
        Self(derive(record.0, what))
    }
}

impl fmt::Display for CaptureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for DraftId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
