use rusqlite::Connection;

use super::{Problem, ProblemKind, mend};
use crate::backups::EarlierCopies;
use crate::document::{Document, Entry};
use crate::tables::Source;
use crate::{Cause, Owner, Result, VaultError, tables};

impl Owner {
    /// Mends what is damaged, and derives every table afresh from the documents. Returns what it mended.
    pub fn rebuild(&mut self) -> Result<Vec<Problem>> {
        self.transact(Cause::Setup, |write| {
            write.announce();
            let mended = mend::all(write.db, &EarlierCopies::of(write.dir))?;
            derive_tables(write.db).map(|()| mended)
        })
    }
}

/// Damaged documents are to be mended first, because their rows are their last copies.
pub(crate) fn derive_tables(db: &Connection) -> Result<()> {
    for table in tables::derived() {
        db.execute(&format!("DELETE FROM {table}"), [])?;
    }
    project_all(db)?.pop().map_or(Ok(()), |problem| Err(VaultError::Unreadable(problem.message)))
}

/// Fills the derived tables, and reports the documents that cannot be read.
pub(super) fn project_all(db: &Connection) -> Result<Vec<Problem>> {
    crate::erasing::note_all(db)?;
    let mut problems = Vec::new();
    let mut documents = db.prepare("SELECT number, id, bytes FROM documents ORDER BY number")?;
    for row in documents.query_map([], |row| <(i64, String, Vec<u8>)>::try_from(row))? {
        let (number, id, bytes) = row?;
        let read = Document::load(&bytes).and_then(|mut doc| {
            let state = doc.state()?;
            Ok((doc, Entry::from_fields(&state.fields)?, state.live))
        });
        match read {
            Ok((mut doc, entry, live)) => {
                tables::project(db, &mut doc, Source { number, entry: &entry, live, is_new: false })?
            }
            Err(error) => problems
                .push(Problem { kind: ProblemKind::Document, message: format!("Document {id}: {error}") }),
        }
    }
    tables::open_debts::refresh(db)?;
    Ok(problems)
}
