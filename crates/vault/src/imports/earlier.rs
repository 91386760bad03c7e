//! What earlier imports said, to hold a later export of the same tool against.

use qilife_domain::{Capture, CaptureId, Decision, Item, RecordId};

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, captures, records};

/// A row of an earlier export of some group.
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
    /// A row, with its items as its file gave them. Nothing when it was erased.
    pub fn as_imported(&self, row: CaptureId) -> Result<Option<(Capture, Vec<Item>)>> {
        self.read(|db| {
            let first = captures::drafts(db, row)?.into_iter().take(1);
            Ok(stored(db, row)?.map(|capture| {
                (capture, first.flat_map(|draft| draft.proposed.items.into_values()).collect())
            }))
        })
    }

    /// Oldest first.
    pub fn rows_of_groups(&self) -> Result<Vec<EarlierRow>> {
        let clauses =
            "JOIN documents USING (id) WHERE import ->> 'format' IN ('splitwise', 'spliit') ORDER BY number";
        self.read(|db| {
            let mut rows = Vec::new();
            for capture in read::captures(db, clauses, [])? {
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

fn stored(db: &rusqlite::Connection, row: CaptureId) -> Result<Option<Capture>> {
    Ok(read::captures(db, "WHERE id = ?1", [row.to_string()])?.pop())
}
