//! Questions close gaps and never chat. Each names the field that it fills, and is of one of four types.

mod voice;
mod wording;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};
use ts_rs::TS;
pub use voice::is_neutral;

use crate::{Confidence, Field, Item, ItemKey, ItemKind, QuestionId, Refusal};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, EnumIter, EnumString, IntoStaticStr, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum QuestionType {
    LocationClarity,
    TimeConstraints,
    TaskScope,
    ProofExpectation,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct Question {
    /// Absent from a reading that is not stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<QuestionId>,
    #[serde(rename = "type")]
    pub kind: QuestionType,
    /// Absent from a job's question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<ItemKey>,
    pub field: Field,
    pub question: String,
    pub options: Vec<String>,
    pub free_text: bool,
}

/// What the owner said to a question. It joins the draft or the job, never the capture's text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: String,
    pub text: String,
    pub at: DateTime<Utc>,
    /// The item's or job's confidence on either side of it.
    pub before: Confidence,
    pub after: Confidence,
}

/// A question that has been put, open or not, as the vault lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct Asked<'a> {
    pub question: Question,
    pub at: Option<DateTime<Utc>>,
    pub answer: Option<&'a Answer>,
}

impl QuestionType {
    /// A type named from outside the engine.
    pub fn named(name: &str) -> Result<Self, Refusal> {
        name.parse().map_err(|_| Refusal::InvalidQuestionType)
    }

    pub fn weight(self) -> u32 {
        match self {
            Self::LocationClarity | Self::TaskScope => 30,
            Self::TimeConstraints => 25,
            Self::ProofExpectation => 15,
        }
    }

    pub fn for_field(field: Field) -> Self {
        match field {
            Field::Place => Self::LocationClarity,
            Field::Date | Field::Time | Field::Rrule => Self::TimeConstraints,
            Field::Proof => Self::ProofExpectation,
            _ => Self::TaskScope,
        }
    }

    /// Filing (category, thread, bucket, priority) is never worth a question, and nor is a field
    /// that the item's kind does not write. A job's terms are judged by the job, not by its draft.
    pub(crate) fn bearing_on(item: &Item, field: Field) -> Option<Self> {
        let bears = match field {
            _ if item.required().contains(&field) => true,
            _ if !item.kind.has(field) || item.kind == ItemKind::Note => false,
            Field::Place | Field::Date | Field::Time => item.job.is_none(),
            Field::Rrule | Field::People | Field::Amount | Field::Currency => true,
            Field::Thing | Field::Waiting | Field::Done | Field::Paid | Field::Shares => true,
            _ => false,
        };
        bears.then(|| Self::for_field(field))
    }

    /// The weighted mean over the types that apply, each as sure as its weakest field.
    pub(crate) fn score(judged: &[(Field, Confidence)]) -> Confidence {
        let (mut sum, mut weights) = (0, 0);
        for kind in Self::iter() {
            let of_kind = judged.iter().filter(|(field, _)| Self::for_field(*field) == kind);
            if let Some(weakest) = of_kind.map(|&(_, confidence)| confidence).min() {
                sum += kind.weight() * u32::from(weakest.percent());
                weights += kind.weight();
            }
        }
        u8::try_from(sum / weights.max(1)).map_or(Confidence::CERTAIN, Confidence::new)
    }

    /// How much a doubt in `field` takes off a score. The largest is asked first.
    pub(crate) fn size_of_doubt(field: Field, confidence: Confidence) -> u32 {
        Self::for_field(field).weight() * u32::from(100_u8.saturating_sub(confidence.percent()))
    }
}
