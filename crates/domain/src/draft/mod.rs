//! A draft is what an interpreter proposed and what the owner has done about it. The two are kept
//! in separate fields, so a new reading never overwrites a decision, here or in a merge.

mod card;
mod compare;
mod decide;
mod revise;
mod round;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

pub use card::Card;
pub use compare::Pairing;
pub use round::Round;
pub(crate) use round::{largest_doubts, question};

use crate::{Answer, CaptureId, DraftId, Field, Item, Mention, RecordId, Span};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: DraftId,
    pub capture: CaptureId,
    pub captured_at: DateTime<Utc>,
    pub attempt: u32,
    pub interpreter: Interpreter,
    /// The model or agent that wrote it.
    pub author: Option<String>,
    /// Whether it is a second reading, which stands beside the capture's own draft.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rival: bool,
    /// What its author had to say, once that has passed the voice check.
    pub remark: Option<String>,
    pub proposed: Proposal,
    #[serde(default)]
    pub reviews: BTreeMap<ItemKey, Review>,
    pub round: Option<Round>,
    pub closed: Option<Closed>,
    pub snoozed_until: Option<DateTime<Utc>>,
    /// Words that the owner said are not a date, an amount or a person.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub literal: Vec<Span>,
}

/// An item's number in its draft, from 1. It survives edits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct ItemKey(pub u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Interpreter {
    BuiltIn,
    Model,
    Agent,
    Import,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub items: BTreeMap<ItemKey, Item>,
    /// The new people and threads that are proposed only because another item names them.
    pub supporting: BTreeSet<ItemKey>,
    pub mentions: Vec<Mention>,
    /// A model's reply broke off, so an item that is not here may still be in the words.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_partial: bool,
}

/// What the owner did with one item.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub decision: Decision,
    /// The owner's version, when they changed or added it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edited: Option<Item>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<Field, Answer>,
    /// When an answer or an edit made it complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completed_at: Option<DateTime<Utc>>,
    /// What accepting it wrote or changed, its own record first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<RecordId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Decision {
    #[default]
    Pending,
    Accepted,
    Rejected,
    Superseded,
    Undone,
}

/// The end of a draft as a whole, which is also the end of every item still pending in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Closed {
    Rejected,
    Superseded,
    Undone,
}

impl From<Closed> for Decision {
    fn from(closed: Closed) -> Self {
        match closed {
            Closed::Rejected => Self::Rejected,
            Closed::Superseded => Self::Superseded,
            Closed::Undone => Self::Undone,
        }
    }
}

impl fmt::Display for ItemKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
