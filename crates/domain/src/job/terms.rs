use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Choice, Confidence, Evidence, Field, QuestionType};

/// What was agreed, and how sure each of the four terms is. A term is a suggestion until it is certain.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Terms {
    pub scope: Option<String>,
    pub proof: Option<String>,
    pub evidence: BTreeMap<Field, Evidence>,
}

impl Terms {
    pub const FIELDS: [Field; 4] = [Field::Place, Field::Date, Field::Scope, Field::Proof];

    pub fn judged(&self) -> [(Field, Confidence); 4] {
        Self::FIELDS.map(|field| {
            (field, self.evidence.get(&field).map_or(Confidence::NONE, |evidence| evidence.confidence))
        })
    }

    pub fn confidence(&self) -> Confidence {
        QuestionType::score(&self.judged())
    }

    /// All four are required, so when each reaches the threshold their mean does too.
    pub fn is_complete(&self) -> bool {
        self.doubts().is_empty()
    }

    /// The terms under the threshold, largest doubt first.
    pub fn doubts(&self) -> Vec<Field> {
        let mut doubts: Vec<_> =
            self.judged().into_iter().filter(|(_, confidence)| !confidence.is_sure()).collect();
        doubts.sort_by_key(|&(field, confidence)| Reverse(QuestionType::size_of_doubt(field, confidence)));
        doubts.into_iter().map(|(field, _)| field).collect()
    }

    pub fn choices(&self, field: Field) -> Vec<Choice> {
        self.evidence.get(&field).map(|evidence| evidence.choices.clone()).unwrap_or_default()
    }

    /// The owner has set a term, or emptied it.
    pub(crate) fn settle(&mut self, field: Field, has_value: bool) {
        if has_value {
            self.evidence.insert(field, Evidence::by_owner(None));
        } else {
            self.evidence.remove(&field);
        }
    }

    pub(super) fn confirm_all(&mut self) {
        for evidence in
            self.evidence.values_mut().filter(|evidence| evidence.confidence < Confidence::CERTAIN)
        {
            *evidence = Evidence::new(None, Confidence::CERTAIN, "You confirmed this by funding the job.");
        }
    }
}
