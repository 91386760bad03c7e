//! Whole copies of the database.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup as Copying, StepResult};

use crate::{Result, Vault, VaultError, database};

/// As a new vault in `dir`. The copy gets its name only once it is whole.
pub(crate) fn copy(db: &Connection, dir: &Path) -> Result<()> {
    let in_folder = |source| VaultError::in_folder(dir, source);
    crate::folder::create_private(dir).map_err(in_folder)?;
    let file = tempfile::NamedTempFile::new_in(dir).map_err(in_folder)?;
    copy_whole(db, &mut Connection::open(file.path())?)?;
    file.persist_noclobber(dir.join(database::DATABASE)).map(drop).map_err(|failed| in_folder(failed.error))
}

/// In a temporary database, which spills to disk when it is large.
pub(crate) fn scratch_copy(db: &Connection) -> Result<Connection> {
    let mut scratch = Connection::open("")?;
    copy_whole(db, &mut scratch).map(|()| scratch)
}

/// In one step, since a copy made in many starts again whenever another process writes.
pub(super) fn copy_whole(from: &Connection, to: &mut Connection) -> Result<()> {
    match Copying::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(VaultError::Busy),
    }
}

pub(super) fn verify(db: &Connection) -> Result<()> {
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        verdict => Err(VaultError::Unreadable(verdict)),
    }
}

impl Vault {
    /// Writes a whole copy into `dir`, which must not hold a vault yet.
    pub fn copy_to(&self, dir: &Path) -> Result<()> {
        copy(&self.db, dir).map_err(|error| error.diagnose(dir))
    }
}
