//! Opening a vault that cannot be written, as on a snapshot or a failing disk, to read and export it.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use url::Url;

use crate::{Result, VaultError, backups, database, migrate};

/// Nothing in the folder is made or changed, and every write through the connection is refused.
pub(crate) fn connect(dir: &Path) -> Result<Connection> {
    let read_only = || VaultError::ReadOnly(dir.into());
    let path = dir.join(database::DATABASE).canonicalize().map_err(|_| read_only())?;
    let mut uri = file_url(&path).ok_or_else(read_only)?;
    // SQLite would otherwise have to make whichever of its two side files is missing.
    let [_, has_log, has_index] = database::files(&path).map(|file| file.exists());
    uri.set_query(match (has_log, has_index) {
        (true, true) => None,
        (true, false) => Some(if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" }),
        (false, _) => Some("immutable=1"),
    });
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let mut db = Connection::open_with_flags(uri.as_str(), flags)?;
    if has_log && !has_index {
        db.pragma_update(None, "locking_mode", "exclusive")?;
    }
    database::configure(&mut db)?;

    match migrate::format(&db, &path)? {
        0 => return Err(database::emptied(dir)),
        migrate::FORMAT => {}
        _ => {
            db = backups::scratch_copy(&db)?;
            migrate::migrate(&mut db)?;
        }
    }
    db.pragma_update(None, "query_only", true)?;
    Ok(db)
}

#[cfg(not(target_family = "wasm"))]
fn file_url(path: &Path) -> Option<Url> {
    Url::from_file_path(path).ok()
}

/// A browser has no such addresses, and no vault that is read-only.
#[cfg(target_family = "wasm")]
fn file_url(_: &Path) -> Option<Url> {
    None
}
