//! Deleted rows stay in the file's free pages, in the search index, in the log and in the backups. A scrub
//! writes all of those anew. The table `scrubs` has a row from an erasure's commit until its scrub has ended.

use rusqlite::Connection;

use super::copies::reindex;
use crate::folder::File;
use crate::{Cause, Result, Vault, VaultError, folder};

const LOCK: &str = "qilife.scrub.lock";

impl Vault {
    /// Waits for any other process that is scrubbing.
    pub(crate) fn scrub(&mut self) -> Result<()> {
        let lock =
            folder::lock(&self.dir.join(LOCK)).map_err(|source| VaultError::in_folder(&self.dir, source))?;
        self.scrub_holding(lock).map_err(|error| error.diagnose(&self.dir))
    }

    /// Ends a scrub that was cut off, unless another process is at it. The vault works without, so a
    /// failure is only logged, and `check` tells of it.
    pub(crate) fn finish_erasing(&mut self) {
        if self.read(last_due).is_ok_and(|due| due.is_some())
            && let Ok(lock) = folder::open_private(&self.dir.join(LOCK))
            && lock.try_lock().is_ok()
            && let Err(error) = self.scrub_holding(lock)
        {
            tracing::warn!(code = %error.diagnose(&self.dir).code(), "erased words are still in the vault's files");
        }
    }

    fn scrub_holding(&mut self, _lock: File) -> Result<()> {
        let Some(due) = self.read(last_due)? else { return Ok(()) };
        self.transact(Cause::Setup, |write| reindex(write.db))?;
        // In a file, since a vault with its attachments can be larger than memory.
        let vacuumed = self.db.execute_batch("PRAGMA temp_store = FILE; VACUUM");
        self.db.execute_batch("PRAGMA temp_store = MEMORY").and(vacuumed)?;
        if self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
            return Err(VaultError::Busy);
        }
        if !folder::IS_IN_BROWSER {
            super::scrub_backups(&self.db, &self.dir)?;
        }
        self.transact(Cause::Setup, |write| {
            Ok(write.db.execute("DELETE FROM scrubs WHERE number <= ?1", [due]).map(drop)?)
        })
    }
}

fn last_due(db: &Connection) -> Result<Option<i64>> {
    Ok(db.prepare_cached("SELECT max(number) FROM scrubs")?.query_row([], |row| row.get(0))?)
}
