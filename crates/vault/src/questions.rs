//! Finding questions, and all that can be done to them short of answering.

use chrono::{DateTime, Utc};
use qilife_domain::{CaptureId, DraftId, Field, ItemKey, QuestionType, RecordId};

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Result, Vault, captures, lookup};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AskedOf {
    Item(CaptureId, ItemKey),
    Job(RecordId),
}

impl Vault {
    /// What the question with `part` in its id is about.
    pub fn question(&self, part: &str) -> Result<(AskedOf, Field)> {
        let (part, matches) = lookup::matching(part);
        let sql = format!(
            "SELECT document_id, item, field, (SELECT qibit_id FROM ai_outputs WHERE id = document_id) AS qibit_id
             FROM task_ai_questions WHERE {matches} GROUP BY id LIMIT 2"
        );
        let found = self.read(|db| {
            read::all(db, &sql, [&part], |row| {
                let of = match row.get("item")? {
                    Some(item) => AskedOf::Item(CaptureId(row.required("qibit_id")?), ItemKey(item)),
                    None => AskedOf::Job(RecordId(row.required("document_id")?)),
                };
                Ok((of, row.required("field")?))
            })
        })?;
        lookup::only(found, "question", part)
    }

    /// Starts the five minutes of drafts whose questions the owner is now seeing for the first time.
    pub fn mark_shown(&mut self, drafts: &[DraftId], now: DateTime<Utc>) -> Result<()> {
        self.transact_lightly(Cause::Read, |write| {
            for &id in drafts {
                let mut draft = captures::draft(write.db, id)?;
                if !draft.questions().is_empty() {
                    draft.mark_shown(now);
                    write.put(Entry::Draft(draft))?;
                }
            }
            Ok(())
        })
    }

    /// Takes a model's or an agent's wording for an open question, if it passes the voice check.
    pub fn reword(&mut self, id: DraftId, item: ItemKey, kind: QuestionType, wording: String) -> Result<()> {
        self.transact(Cause::Read, |write| {
            let mut draft = captures::draft(write.db, id)?;
            let capture = captures::capture(write.db, draft.capture)?;
            draft.reword(item, kind, wording, &capture.text)?;
            write.put(Entry::Draft(draft))
        })
    }
}
