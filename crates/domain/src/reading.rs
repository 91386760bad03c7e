use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::{largest_doubts, question};
use crate::{ClockTime, Item, ItemKey, Money, Question, Readiness, Repeat, Span};

/// What an interpreter made of one capture.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// In text order. A bill's shares follow it and have its span, and the new people and threads that
    /// other items name come last.
    pub items: Vec<Item>,
    /// Every date, amount and person found, in text order.
    pub mentions: Vec<Mention>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Mention {
    #[serde(flatten)]
    pub value: MentionValue,
    pub text: String,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum MentionValue {
    Person,
    Money(Money),
    When { date: Option<NaiveDate>, time: Option<ClockTime>, rrule: Option<Repeat> },
}

impl Reading {
    pub fn readiness(&self) -> Readiness {
        Item::readiness_of_all(&self.items)
    }

    pub fn questions(&self) -> Vec<Question> {
        let doubts = largest_doubts((1..).map(ItemKey).zip(&self.items)).into_iter();
        doubts.map(|(key, field)| question(key, &self.items[key.0 as usize - 1], field)).collect()
    }
}
