use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use ts_rs::TS;

use crate::{Edit, Span};

/// The values of an item that can be edited or doubted, in the order that doubts are asked.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, EnumString, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Kind,
    Target,
    People,
    Direction,
    Amount,
    Currency,
    Thing,
    Title,
    Job,
    Date,
    Time,
    EndDate,
    EndTime,
    Zone,
    Rrule,
    AfterDone,
    Start,
    Remind,
    Incurred,
    Duration,
    Place,
    Scope,
    Proof,
    Waiting,
    Someday,
    Shared,
    Steps,
    Notes,
    Done,
    Priority,
    Category,
    Thread,
    Section,
    #[serde(alias = "label")]
    #[strum(to_string = "labels", serialize = "label")]
    Labels,
    Pinned,
    Bucket,
    Nature,
    Parts,
    Account,
    #[strum(to_string = "other_account", serialize = "to_account")]
    OtherAccount,
    #[strum(to_string = "account_type", serialize = "type")]
    AccountType,
    Digits,
    Opening,
    #[strum(to_string = "carries", serialize = "carry")]
    Carries,
    From,
    To,
    Paid,
    Shares,
    MyShare,
    /// For a bill, when its shares are to be paid. For anything else it is `Date`.
    Due,
    DraftsItself,
    WriteDebt,
    Remainder,
    Aliases,
    Groups,
    #[strum(to_string = "stage", serialize = "status")]
    Stage,
    Apart,
    #[serde(alias = "rates")]
    #[strum(to_string = "rate", serialize = "rates")]
    Rate,
    /// Named only so that an attempt to set it can be refused.
    #[serde(alias = "state", alias = "score", alias = "confidence")]
    #[strum(to_string = "readiness", serialize = "state", serialize = "score", serialize = "confidence")]
    Readiness,
}

/// From 0 to 100.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Confidence(u8);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Evidence {
    /// Absent for a value that no words gave, such as the day of capture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    pub confidence: Confidence,
    /// One neutral sentence, shown to the owner.
    pub reason: String,
    /// How to ask about it when it is in doubt, if there is better wording than the field's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// The possible answers to a doubt or, for a sure value, the other readings on offer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub choices: Vec<Choice>,
}

/// One answer, and what picking it does to the item.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub label: String,
    #[ts(skip)]
    pub edits: Vec<Edit>,
}

impl Confidence {
    pub const NONE: Self = Self(0);
    /// At this or above a value is filled in; below it, it is asked.
    pub const THRESHOLD: Self = Self(85);
    /// Kept for what the owner typed or answered.
    pub const CERTAIN: Self = Self(100);

    pub const fn new(percent: u8) -> Self {
        Self(if percent > 100 { 100 } else { percent })
    }

    pub const fn percent(self) -> u8 {
        self.0
    }

    pub fn is_sure(self) -> bool {
        self >= Self::THRESHOLD
    }
}

impl Evidence {
    /// Whether the value was filled in for the owner: sure enough not to ask, and not from their words.
    pub fn is_auto_filled(&self) -> bool {
        self.span.is_none() && self.confidence.is_sure() && self.confidence < Confidence::CERTAIN
    }

    pub(crate) fn by_owner(span: Option<Span>) -> Self {
        Self::new(span, Confidence::CERTAIN, "You set this.")
    }

    pub fn new(span: Option<Span>, confidence: Confidence, reason: impl Into<String>) -> Self {
        Self { span, confidence, reason: reason.into(), question: None, choices: Vec::new() }
    }
}

impl Field {
    /// The end of the sentence "It needs …".
    pub fn wanted(self) -> String {
        match self {
            Self::People => "a person".into(),
            Self::Amount => "an amount".into(),
            Self::Shares => "its shares, such as “me, Ana and Raj”".into(),
            Self::Target => "an open record to change".into(),
            other => format!("a {other}"),
        }
    }
}
