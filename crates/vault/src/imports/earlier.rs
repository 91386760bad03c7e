//! What earlier imports said, to hold a later export of the same tool against.

use std::collections::{BTreeSet, HashSet};

use qilife_domain::{Capture, CaptureId, Item};

use crate::tables::read;
use crate::{Result, Vault, captures};

impl Vault {
    /// A row, with its items as its file gave them.
    pub fn as_imported(&self, row: CaptureId) -> Result<(Capture, Vec<Item>)> {
        self.read(|db| {
            let first = captures::drafts(db, row)?.into_iter().take(1);
            Ok((
                captures::capture(db, row)?,
                first.flat_map(|draft| draft.proposed.items.into_values()).collect(),
            ))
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
                imports.extend(captures::capture(db, row)?.import.map(|import| import.id.0));
            }
            let mut beside = read::captures(db, clauses, [serde_json::to_string(&imports)?])?;
            beside.retain(|capture| !rows.contains(&capture.id));
            Ok(beside)
        })
    }
}
