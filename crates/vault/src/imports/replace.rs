//! The same file, read another way: with day and month swapped, say. Its rows then have other ids.

use std::collections::HashSet;

use qilife_domain::{CaptureId, Decision, Draft, ImportId};
use rusqlite::Connection;

use crate::document::{self, Entry};
use crate::tables::read;
use crate::undo::journal;
use crate::{Cause, Owner, Result, Vault, captures};

/// What is left of the other ways in which a file was read.
#[derive(Debug, Default)]
pub struct OtherReading {
    rows: Vec<CaptureId>,
    /// How many of those are in the ledger, and how many in the inbox.
    pub accepted: usize,
    pub waiting: usize,
    /// Rows of this reading that went out with another, and would come back.
    pub replaced: Vec<CaptureId>,
}

impl Vault {
    /// `known` are the rows of the file, as it is read now, that were imported before.
    pub fn other_reading(
        &self,
        id: ImportId,
        known: &HashSet<CaptureId>,
        has_new: bool,
    ) -> Result<OtherReading> {
        let sql = "SELECT id, ai_output_id IS NOT NULL AS accepted,
                          EXISTS (SELECT 1 FROM import_rows WHERE qibit_id = qibits.id) AS waits
                   FROM qibits WHERE import ->> 'id' = ?1";
        self.read(|db| {
            let earlier = read::all(db, sql, [id.0.to_string()], |row| {
                Ok((CaptureId(row.required("id")?), row.get::<bool>("accepted")?, row.get::<bool>("waits")?))
            })?;
            let (mut other, mut rejected) = (OtherReading::default(), Vec::new());
            for &(row, is_accepted, waits) in &earlier {
                if !known.contains(&row) {
                    other.rows.push(row);
                    other.accepted += usize::from(is_accepted);
                    other.waiting += usize::from(waits);
                } else if !is_accepted && !waits {
                    rejected.push(row);
                }
            }
            for &row in rejected.iter().filter(|_| !other.rows.is_empty()) {
                other.replaced.extend(was_replaced(db, row)?.then_some(row));
            }
            // A reading that was rejected whole says nothing against the rows that this one shares with it.
            let is_all_rejected = earlier.iter().all(|&(_, is_accepted, waits)| !is_accepted && !waits);
            if is_all_rejected && !other.rows.is_empty() && (has_new || !other.replaced.is_empty()) {
                other.replaced = rejected;
            }
            Ok(other)
        })
    }
}

impl Owner {
    /// It is no undo step: importing the file the other way again is the way back.
    pub fn replace_reading(&mut self, id: ImportId, other: &OtherReading) -> Result<()> {
        let returning = other.replaced.iter().map(|&row| (row, true));
        let mut left = returning.chain(other.rows.iter().map(|&row| (row, false))).peekable();
        while left.peek().is_some() {
            self.chunk(Cause::Read, |write| {
                journal::forget_on(write.db, id.0)?;
                for (row, returns) in write.chunk_of(&mut left)? {
                    let Some(mut draft) = standing(write.db, row)? else { continue };
                    match (draft.decision(), returns) {
                        (Decision::Rejected, true) => {
                            draft = draft.again(captures::next_attempt(write.db, row)?)
                        }
                        (Decision::Pending, false) => draft.reject()?,
                        _ => continue,
                    }
                    write.put(Entry::Draft(draft))?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

fn standing(db: &Connection, row: CaptureId) -> Result<Option<Draft>> {
    captures::current_draft(db, &captures::capture(db, row)?)
}

/// Whether a rejected row was rejected by another reading, and not by the owner.
fn was_replaced(db: &Connection, row: CaptureId) -> Result<bool> {
    let doc = standing(db, row)?.map(|draft| document::load(db, draft.id.0)).transpose()?.flatten();
    let history = doc.map(|mut doc| doc.history()).transpose()?.unwrap_or_default();
    Ok(history.last().is_some_and(|change| change.cause == Some(Cause::Read)))
}
