//! A job is an action that is handed to someone else for a price. Its place, deadline and price are
//! the action's own; the rest is here.

mod brief;
mod escrow;
mod live;
mod terms;

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

pub use escrow::{Escrow, EscrowState, JobMove, Proof, Verdict};
pub use live::{Checklist, Live};
pub use terms::Terms;

use crate::{Act, Answer, Asked, Field, Question, Readiness, RecordId, Refusal};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Absent when one device stopped its being a job while another funded it.
    #[serde(default)]
    pub terms: Terms,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<Field, Answer>,
    pub completed_at: Option<DateTime<Utc>>,
    pub escrow: Option<Escrow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proofs: Vec<Proof>,
    pub live: Option<Live>,
}

impl Job {
    /// This job with new terms as of `now`.
    pub fn with_terms(self, terms: Terms, now: DateTime<Utc>) -> Self {
        let completed_at = terms.is_complete().then(|| self.completed_at.unwrap_or(now));
        Self { terms, completed_at, ..self }
    }

    /// Its escrow, unless that was refunded, which leaves the job as if it had never been funded.
    pub fn binding_escrow(&self) -> Option<Escrow> {
        self.escrow.filter(|escrow| escrow.state != EscrowState::Refunded)
    }

    pub fn readiness(&self) -> Readiness {
        match self.binding_escrow() {
            Some(_) => Readiness::Locked,
            None if self.terms.is_complete() => Readiness::Complete,
            None => Readiness::Incomplete,
        }
    }

    /// A job is asked one question at a time, the largest doubt first, and none of them twice.
    pub fn next_question(&self, id: RecordId) -> Option<Question> {
        let field = self.terms.doubts().into_iter().find(|field| !self.answers.contains_key(field));
        field.filter(|_| self.readiness() == Readiness::Incomplete).map(|field| self.question(id, field))
    }

    /// Every term that is in doubt or was answered.
    pub fn asked(&self, id: RecordId) -> Vec<Asked<'_>> {
        let doubts = self.terms.doubts();
        let fields = Terms::FIELDS
            .into_iter()
            .filter(|field| doubts.contains(field) || self.answers.contains_key(field));
        fields
            .map(|field| Asked {
                question: self.question(id, field),
                at: None,
                answer: self.answers.get(&field),
            })
            .collect()
    }

    /// The open question about `field`, or why there is none.
    pub fn open_question(&self, id: RecordId, field: Field, title: &str) -> Result<Question, Refusal> {
        self.readiness().permit(Act::Ask, title)?;
        let is_open = self.terms.doubts().contains(&field) && !self.answers.contains_key(&field);
        is_open.then(|| self.question(id, field)).ok_or(Refusal::QuestionClosed)
    }

    fn question(&self, id: RecordId, field: Field) -> Question {
        let question = Question::about(field, self.terms.evidence.get(&field), self.terms.choices(field));
        Question { id: Some(id.question(field)), ..question }
    }
}
