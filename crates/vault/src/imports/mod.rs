//! Imports. Each row is a capture with its own draft, and the inbox shows the rows of one file as one batch.

mod bank_rows;
mod decide;
mod earlier;
mod history;
mod waiting;

use std::collections::HashSet;

pub use bank_rows::{EarlierBankRow, RowState};
use chrono::{DateTime, Utc};
pub use decide::{Decided, Selection};
pub use earlier::EarlierRow;
pub use history::PastImport;
use qilife_domain::{Capture, CaptureId, Draft, Format, ImportId, Interpreter, Reading, Refusal};
use serde::Serialize;
use ts_rs::TS;
pub use waiting::{RowChoice, WaitingRow};

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Result, Vault, captures, lookup};

/// What is still waiting of one import.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Batch {
    pub id: ImportId,
    /// The file's.
    pub name: String,
    pub format: Format,
    pub written_at: DateTime<Utc>,
    pub rows: u32,
    pub in_doubt: u32,
}

impl Vault {
    /// Takes one chunk from `left`, and stores and stages those of its rows whose ids are new.
    pub fn stage_rows(
        &mut self,
        left: impl Iterator<Item = Result<(Capture, Reading), Refusal>>,
    ) -> Result<()> {
        self.chunk(Cause::Capture, |write| {
            for row in write.chunk_of(left)? {
                let (capture, reading) = row?;
                if !captures::is_captured(write.db, capture.id)? {
                    let draft = Draft {
                        interpreter: Interpreter::Import,
                        ..Draft::first(&capture, reading, Vec::new())
                    };
                    write.put(Entry::Capture(Capture { counts: None, ..capture }))?;
                    write.put(Entry::Draft(draft))?;
                }
            }
            Ok(())
        })
    }

    /// Those of `ids` that have been captured.
    pub fn captured(&self, ids: impl IntoIterator<Item = CaptureId>) -> Result<HashSet<CaptureId>> {
        self.read(|db| {
            ids.into_iter()
                .filter_map(|id| captures::is_captured(db, id).map(|is| is.then_some(id)).transpose())
                .collect()
        })
    }

    /// Newest first.
    pub fn batches(&self) -> Result<Vec<Batch>> {
        let sql = "SELECT import_id, rows, in_doubt, author, import ->> 'format' AS format, written_at
                   FROM (SELECT import_id, qibit_id, count(*) FILTER (WHERE line > 0) AS rows, count(*) FILTER (WHERE state <> 'COMPLETE') AS in_doubt
                         FROM import_rows GROUP BY import_id)
                   JOIN qibits ON id = qibit_id ORDER BY written_at DESC";
        self.read(|db| {
            read::all(db, sql, [], |row| {
                Ok(Batch {
                    id: ImportId(row.required("import_id")?),
                    name: row.get::<Option<String>>("author")?.unwrap_or_default(),
                    format: row.required("format")?,
                    written_at: row.required("written_at")?,
                    rows: row.get("rows")?,
                    in_doubt: row.get("in_doubt")?,
                })
            })
        })
    }

    /// The import whose id has `part` in it, also once none of its rows waits.
    pub fn find_import(&self, part: &str) -> Result<ImportId> {
        let (part, matches) = lookup::matching(part);
        let sql = format!(
            "SELECT id FROM (SELECT DISTINCT import ->> 'id' AS id FROM qibits WHERE import IS NOT NULL) WHERE {matches} LIMIT 2"
        );
        lookup::only(
            self.read(|db| read::all(db, &sql, [&part], |row| row.required("id").map(ImportId)))?,
            "import",
            part,
        )
    }
}
