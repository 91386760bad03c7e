//! Imports. Each row is a capture with its own draft, and the inbox shows the rows of one file as one batch.

mod decide;
mod earlier;
mod replace;

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
pub use decide::{Decided, Selection};
pub use earlier::EarlierRow;
use qilife_domain::{
    Capture, CaptureId, Draft, DraftId, FlagReason, Format, ImportId, Interpreter, Reading, RecordId, Refusal,
};
pub use replace::OtherReading;
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Page, Result, Vault, captures, flags, lookup};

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

#[derive(Debug, Clone, PartialEq)]
pub struct WaitingRow {
    pub line: u32,
    pub draft: Draft,
    /// The record that seems to say the same already.
    pub same_as: Option<RecordId>,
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
                   FROM (SELECT import_id, qibit_id, count(*) AS rows, count(*) FILTER (WHERE state <> 'COMPLETE') AS in_doubt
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

    /// In the file's order.
    pub fn waiting_rows(&self, id: ImportId, page: Page) -> Result<Vec<WaitingRow>> {
        self.read(|db| {
            let matched = bank_matches(db, id)?;
            let row = |(line, draft)| {
                let draft = captures::draft(db, draft)?;
                Ok(WaitingRow { line, same_as: same_as(db, &matched, &draft)?, draft })
            };
            waiting(db, id, page)?.into_iter().map(row).collect()
        })
    }
}

fn waiting(db: &Connection, id: ImportId, page: Page) -> Result<Vec<(u32, DraftId)>> {
    let sql =
        "SELECT line, ai_output_id FROM import_rows WHERE import_id = ?1 ORDER BY line LIMIT ?2 OFFSET ?3";
    read::all(db, sql, (id.0.to_string(), page.limit(), page.offset()), |row| {
        Ok((row.get("line")?, DraftId(row.required("ai_output_id")?)))
    })
}

/// One record stands for one row, so of two equal coffees only the one that was typed is matched.
fn bank_matches(db: &Connection, id: ImportId) -> Result<HashMap<CaptureId, RecordId>> {
    let pair = |row: &crate::tables::Row<'_>| {
        Ok((CaptureId(row.required("qibit_id")?), RecordId(row.required("id")?)))
    };
    let (mut matched, mut used) = (HashMap::new(), HashSet::new());
    for (row, record) in read::all(db, include_str!("matches.sql"), [id.0.to_string()], pair)? {
        if !matched.contains_key(&row) && used.insert(record) {
            matched.insert(row, record);
        }
    }
    Ok(matched)
}

fn same_as(
    db: &Connection,
    matched: &HashMap<CaptureId, RecordId>,
    draft: &Draft,
) -> Result<Option<RecordId>> {
    let capture = captures::capture(db, draft.capture)?;
    if capture.import.is_some_and(|import| import.format == Format::Bank) {
        return Ok(matched.get(&capture.id).copied());
    }
    let mut findings = flags::of_draft(db, &capture, draft)?.into_iter();
    Ok(findings.find_map(|(_, finding)| {
        if let FlagReason::Duplicate { of } | FlagReason::AlreadyRepaid { implied: of } = finding.reason {
            Some(of)
        } else {
            None
        }
    }))
}
