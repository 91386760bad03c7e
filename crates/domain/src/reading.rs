use chrono::NaiveDate;
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::{largest_doubts, question};
use crate::{
    Categories, ClockTime, Confidence, Evidence, Field, Item, ItemKey, Money, Question, Readiness, Record,
    RecordKind, Repeat, Span, excerpt,
};

/// What an interpreter made of one capture.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// In text order. The new people and threads that other items name come last.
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
    /// As the words have it, in `zone` if they name one.
    When {
        date: Option<NaiveDate>,
        time: Option<ClockTime>,
        rrule: Option<Repeat>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(as = "Option<String>", optional)]
        zone: Option<Tz>,
    },
}

impl Reading {
    pub fn readiness(&self) -> Readiness {
        Item::readiness_of_all(&self.items)
    }

    /// Files in a thread or bucket whatever the words themselves do not file in another.
    pub fn file_in(&mut self, place: &Record) {
        let field = if place.kind() == RecordKind::Bucket { Field::Bucket } else { Field::Thread };
        for item in self.items.iter_mut().filter(|item| item.kind.has(field) && !item.kind.is_named()) {
            // A bucket is mostly a guess from the words, so the place goes before it.
            if field == Field::Bucket
                || item.evidence.get(&field).is_none_or(|evidence| evidence.span.is_none())
            {
                let reason = format!("You wrote this inside “{}”.", excerpt(&place.title));
                *(if field == Field::Bucket { &mut item.bucket } else { &mut item.thread }) =
                    Some(place.title.clone());
                item.evidence.insert(field, Evidence::new(None, Confidence::new(95), reason));
            }
        }
    }

    /// Has its categories follow what the owner has renamed.
    pub fn rename_categories(&mut self, categories: &Categories) {
        for name in self.items.iter_mut().filter_map(|item| item.category.as_mut()) {
            *name = categories.current(name).to_owned();
        }
    }

    pub fn questions(&self) -> Vec<Question> {
        let doubts = largest_doubts((1..).map(ItemKey).zip(&self.items)).into_iter();
        doubts.map(|(key, field)| question(key, &self.items[key.0 as usize - 1], field)).collect()
    }
}
