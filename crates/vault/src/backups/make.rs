//! Making a backup.

use std::fs;
use std::path::Path;

use chrono::{DateTime, Utc};
use rusqlite::Connection;

use super::copy::{copy_whole, verify};
use super::listing::{self, Backup, FOLDER, Occasion, UNFINISHED};
use crate::{Result, Vault, VaultError, check};

pub(super) const LOCK: &str = "qilife.backup.lock";

impl Vault {
    pub fn back_up(&self, occasion: Occasion) -> Result<Backup> {
        make(&self.db, &self.dir, occasion, self.now()).map_err(|error| error.diagnose(&self.dir))
    }
}

/// It gets its name, and older ones are thinned, only once it has passed SQLite's integrity check. One
/// with a damaged document or file is still worth having for the rest, and its name says so.
pub(crate) fn make(db: &Connection, dir: &Path, occasion: Occasion, at: DateTime<Utc>) -> Result<Backup> {
    let (folder, in_folder) = (dir.join(FOLDER), |source| VaultError::in_folder(dir, source));
    let _lock = lock(dir)?;

    let file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &folder).map_err(in_folder)?;
    let mut copy = Connection::open(std::path::absolute(file.path()).map_err(in_folder)?)?;
    copy_whole(db, &mut copy)?;
    // So that it is one file, which opens anywhere.
    copy.pragma_update(None, "journal_mode", "delete")?;
    verify(&copy)?;
    let verified = check::damage(&copy)?.is_empty();
    drop(copy);

    let number = Vault::backups_in(dir).first().map_or(0, |newest| newest.number).saturating_add(1);
    let path = folder.join(Backup::name(at, number, occasion, verified));
    let bytes = file
        .persist(&path)
        .map_err(|failed| failed.error)
        .and_then(|file| file.metadata())
        .map_err(in_folder)?
        .len();
    for old in listing::surplus(&Vault::backups_in(dir), at) {
        fs::remove_file(&old.path).map_err(in_folder)?;
    }
    Ok(Backup { path, at, occasion, bytes, verified, number })
}

/// Waits for the turn to write in the backups' folder.
pub(crate) fn lock(dir: &Path) -> Result<crate::folder::File> {
    let (folder, in_folder) = (dir.join(FOLDER), |source| VaultError::in_folder(dir, source));
    crate::folder::create_private(&folder).map_err(in_folder)?;
    let lock = crate::folder::lock(&dir.join(LOCK)).map_err(in_folder)?;
    // Only the lock's holder writes here, so any unfinished copy was left by a process that was killed.
    for entry in fs::read_dir(&folder).map_err(in_folder)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            fs::remove_file(entry.path()).map_err(in_folder)?;
        }
    }
    Ok(lock)
}
