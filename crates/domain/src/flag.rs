use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use ts_rs::TS;

use crate::matching::{Certainty, Relation};
use crate::{Money, NoticeId, RecordId};

/// One thing that looks wrong or forgotten. It changes nothing by itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Finding {
    /// For a draft's item, the id that its record will have, so that a dismissal outlives the accept.
    pub subject: RecordId,
    pub thread: Option<RecordId>,
    pub reason: FlagReason,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FlagReason {
    Duplicate {
        of: RecordId,
    },
    /// This debt may be the one for which `implied` was written, to match a repayment.
    AlreadyRepaid {
        implied: RecordId,
    },
    /// One of the two is a bank's row, and they could be joined.
    SamePayment {
        other: RecordId,
        relation: Relation,
        certainty: Certainty,
    },
    /// This row of a bank's names someone who has a debt of its amount.
    MayRepay {
        person: RecordId,
    },
    /// The bank's row that it is joined to has another amount.
    OtherAmount {
        banks: Money,
    },
    Overdue {
        since: NaiveDate,
    },
    LongWait {
        since: NaiveDate,
    },
    StaleDebt {
        since: NaiveDate,
    },
    IdleThread {
        since: NaiveDate,
    },
    Overpaid {
        by: Money,
    },
    Remainder {
        stated: Money,
        found: Money,
    },
    /// An imported bill gives only what each paid less their share.
    ShareUnknown,
}

/// What can be muted.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    Duplicate,
    Contradiction,
    Overdue,
    LongWait,
    StaleDebt,
    IdleThread,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    Duplicate,
    Contradiction,
    OpenLoop,
    /// Two devices did different things.
    Conflict,
}

/// How many days pass before each open loop is flagged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct FlagAfterDays {
    pub overdue: u16,
    pub waiting: u16,
    pub debt: u16,
    pub thread: u16,
}

impl Default for FlagAfterDays {
    fn default() -> Self {
        Self { overdue: 7, waiting: 14, debt: 60, thread: 7 }
    }
}

impl Finding {
    /// The same for as long as the trouble is the same. A deadline that is missed anew is new trouble.
    pub fn id(&self) -> NoticeId {
        let about = |what: String| NoticeId::about(self.subject, &what);
        match self.reason {
            FlagReason::Duplicate { of }
            | FlagReason::AlreadyRepaid { implied: of }
            | FlagReason::SamePayment { other: of, .. }
            | FlagReason::MayRepay { person: of } => NoticeId::of_pair(self.subject, of),
            FlagReason::Overdue { since }
            | FlagReason::LongWait { since }
            | FlagReason::StaleDebt { since }
            | FlagReason::IdleThread { since } => about(format!("{}:{since}", self.topic())),
            FlagReason::Overpaid { .. } => about("overpaid".into()),
            FlagReason::ShareUnknown => about("share".into()),
            FlagReason::OtherAmount { banks } => about(format!("bank:{}", banks.minor())),
            FlagReason::Remainder { .. } => about("remainder".into()),
        }
    }

    pub fn topic(&self) -> Topic {
        match self.reason {
            FlagReason::Duplicate { .. }
            | FlagReason::AlreadyRepaid { .. }
            | FlagReason::SamePayment { .. }
            | FlagReason::MayRepay { .. } => Topic::Duplicate,
            FlagReason::Overdue { .. } => Topic::Overdue,
            FlagReason::LongWait { .. } => Topic::LongWait,
            FlagReason::StaleDebt { .. } => Topic::StaleDebt,
            FlagReason::IdleThread { .. } => Topic::IdleThread,
            FlagReason::OtherAmount { .. }
            | FlagReason::Overpaid { .. }
            | FlagReason::Remainder { .. }
            | FlagReason::ShareUnknown => Topic::Contradiction,
        }
    }
}

impl Topic {
    pub fn kind(self) -> FlagKind {
        match self {
            Self::Duplicate => FlagKind::Duplicate,
            Self::Contradiction => FlagKind::Contradiction,
            Self::Overdue | Self::LongWait | Self::StaleDebt | Self::IdleThread => FlagKind::OpenLoop,
        }
    }
}
