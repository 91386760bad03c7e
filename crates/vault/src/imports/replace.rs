//! The same file, read another way: with day and month swapped, say. Its rows then have other ids.

use std::collections::HashSet;

use qilife_domain::{CaptureId, Decision, ImportId};

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, captures};

/// What is left of the other ways in which a file was read.
#[derive(Debug, Default)]
pub struct OtherReading {
    /// How many of their rows are in the ledger.
    pub accepted: usize,
    pub waiting: Vec<CaptureId>,
    /// Rows of this reading, which one of those replaced.
    pub replaced: Vec<CaptureId>,
}

impl Vault {
    /// `rows` are the file's, as it is read now.
    pub fn other_reading(&self, id: ImportId, rows: &HashSet<CaptureId>) -> Result<OtherReading> {
        let sql = "SELECT id, ai_output_id IS NOT NULL AS accepted,
                          EXISTS (SELECT 1 FROM import_rows WHERE qibit_id = qibits.id) AS waits
                   FROM qibits WHERE import ->> 'id' = ?1";
        let earlier = self.read(|db| {
            read::all(db, sql, [id.0.to_string()], |row| {
                Ok((CaptureId(row.required("id")?), row.get("accepted")?, row.get("waits")?))
            })
        })?;
        let mut other = OtherReading::default();
        for (row, is_accepted, waits) in earlier {
            match (rows.contains(&row), is_accepted, waits) {
                (false, true, _) => other.accepted += 1,
                (false, false, true) => other.waiting.push(row),
                (true, false, false) => other.replaced.push(row),
                _ => {}
            }
        }
        // With nothing of another reading left, it was the owner who rejected them.
        other.replaced.retain(|_| other.accepted + other.waiting.len() > 0);
        Ok(other)
    }
}

impl Owner {
    /// It is no undo step: importing the file the other way again is the way back.
    pub fn replace_reading(&mut self, other: &OtherReading) -> Result<()> {
        let mut left = other.replaced.iter().chain(&other.waiting).peekable();
        while left.peek().is_some() {
            self.chunk(Cause::Read, |write| {
                for &row in write.chunk_of(&mut left)? {
                    let capture = captures::capture(write.db, row)?;
                    let Some(mut draft) = captures::current_draft(write.db, &capture)? else { continue };
                    match draft.decision() {
                        Decision::Pending => draft.reject()?,
                        Decision::Rejected => draft = draft.again(captures::next_attempt(write.db, row)?),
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
