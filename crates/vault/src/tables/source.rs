use rusqlite::Connection;

use crate::Result;
use crate::document::Entry;

/// What one document's rows are derived from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub number: i64,
    pub entry: &'a Entry,
    pub live: bool,
    /// The vault did not have the document before, so there are no rows of it to take out.
    pub is_new: bool,
}

impl Source<'_> {
    /// Takes out the rows of `table` that meet `condition`, in which `?1` is the document's id.
    pub(super) fn clear(self, db: &Connection, table: &str, condition: &str) -> Result<()> {
        if !self.is_new {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE {condition}"))?
                .execute([self.entry.id().to_string()])?;
        }
        Ok(())
    }
}
