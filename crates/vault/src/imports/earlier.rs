//! What earlier imports said, to hold a later export of the same tool against.

use std::collections::{BTreeSet, HashSet};

use qilife_domain::{Capture, CaptureId, Item};

use crate::tables::read;
use crate::{Result, Vault, captures};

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

    /// The other rows that came in one file with any of `rows`, and that wait or are in the ledger.
    pub fn imported_beside(&self, rows: &HashSet<CaptureId>) -> Result<Vec<Capture>> {
        let clauses = "WHERE import ->> 'id' IN (SELECT value FROM json_each(?1))
                       AND (id IN (SELECT qibit_id FROM import_rows) OR EXISTS (SELECT 1 FROM links WHERE source_id = qibits.id))
                       ORDER BY import ->> 'line'";
        self.read(|db| {
            let mut imports = BTreeSet::new();
            for &row in rows {
                imports.extend(stored(db, row)?.and_then(|capture| capture.import).map(|import| import.id.0));
            }
            let mut beside = read::captures(db, clauses, [serde_json::to_string(&imports)?])?;
            beside.retain(|capture| !rows.contains(&capture.id));
            Ok(beside)
        })
    }
}

fn stored(db: &rusqlite::Connection, row: CaptureId) -> Result<Option<Capture>> {
    Ok(read::captures(db, "WHERE id = ?1", [row.to_string()])?.pop())
}
