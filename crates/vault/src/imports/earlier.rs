//! What earlier imports said, to hold a later export of the same tool against.

use qilife_domain::{Capture, CaptureId, Decision, Format, Item, Record, RecordId};

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, captures, records};

/// A row of an earlier export of some group, or of some tasks.
#[derive(Debug, Clone)]
pub struct EarlierRow {
    pub capture: Capture,
    /// As its file gave them.
    pub items: Vec<Item>,
    pub decision: Decision,
    /// What accepting it wrote or changed, if that is still in the ledger.
    pub record: Option<RecordId>,
}

impl Vault {
    /// Oldest first.
    pub fn rows_of(&self, formats: &[Format]) -> Result<Vec<EarlierRow>> {
        let clauses = "JOIN documents USING (id) WHERE import ->> 'format' IN (SELECT value FROM json_each(?1)) ORDER BY number";
        self.read(|db| {
            let mut rows = Vec::new();
            for capture in read::captures(db, clauses, [serde_json::to_string(formats)?])? {
                let Some(draft) = captures::current_draft(db, &capture)? else { continue };
                let mut record = None;
                for &id in draft.reviews.values().filter_map(|review| review.records.first()) {
                    record = record.or(records::live(db, id)?.map(|_| id));
                }
                rows.push(EarlierRow {
                    capture,
                    decision: draft.decision(),
                    items: draft.proposed.items.into_values().collect(),
                    record,
                });
            }
            Ok(rows)
        })
    }

    pub fn open_occurrence(&self, action: RecordId) -> Result<Record> {
        self.read(|db| records::open_occurrence(db, action))
    }
}

impl Owner {
    /// Takes waiting rows out of the inbox, because a later export has other versions of them or none.
    pub fn supersede_rows(&mut self, rows: &[CaptureId]) -> Result<()> {
        let mut left = rows.iter();
        while left.len() > 0 {
            self.chunk(Cause::Read, |write| {
                for &row in write.chunk_of(&mut left)? {
                    if let Some(mut draft) =
                        captures::current_draft(write.db, &captures::capture(write.db, row)?)?
                        && draft.reject().is_ok()
                    {
                        write.put(Entry::Draft(draft))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
