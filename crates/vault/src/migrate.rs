//! Bringing a database's format up to date.

use std::path::Path;

use rusqlite::Connection;
use rusqlite_migration::{HookError, M, Migrations};

use crate::backups::EarlierCopies;
use crate::{Problem, Result, VaultError, check};

const APPLICATION_ID: i64 = i32::from_be_bytes(*b"QiLf") as i64;

const MIGRATIONS: [&str; 13] = [
    include_str!("../../../migrations/001_vault.sql"),
    include_str!("../../../migrations/002_ledger.sql"),
    include_str!("../../../migrations/003_models.sql"),
    include_str!("../../../migrations/004_sync.sql"),
    include_str!("../../../migrations/005_imports.sql"),
    include_str!("../../../migrations/006_times.sql"),
    include_str!("../../../migrations/007_erasing.sql"),
    include_str!("../../../migrations/008_changes.sql"),
    include_str!("../../../migrations/009_currencies.sql"),
    include_str!("../../../migrations/010_bills.sql"),
    include_str!("../../../migrations/011_accounts.sql"),
    include_str!("../../../migrations/012_reminders.sql"),
    include_str!("../../../migrations/013_planning.sql"),
];

pub(crate) const FORMAT: i64 = MIGRATIONS.len() as i64;

pub(crate) fn migrate(db: &mut Connection) -> Result<()> {
    migrate_with(db, EarlierCopies::default()).map(drop)
}

/// Damaged documents are mended on the way, with the help of `copies`. Returns what became of them.
pub(crate) fn migrate_with(db: &mut Connection, copies: EarlierCopies) -> Result<Vec<Problem>> {
    let (tell, mended) = std::sync::mpsc::channel();
    // Only the latest tables can be derived, so that is done once, in the last step's transaction.
    let [earlier @ .., last] = MIGRATIONS;
    let last = M::up_with_hook(last, move |db| {
        let mended = check::mend::all(db, &copies).map(|mended| drop(tell.send(mended)));
        mended.and_then(|()| check::derive_tables(db)).map_err(|error| match error {
            VaultError::Sqlite(error) => error.into(),
            other => HookError::Hook(other.to_string()),
        })
    });
    Migrations::new(earlier.into_iter().map(M::up).chain([last]).collect()).to_latest(db).map_err(
        |error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => VaultError::Unreadable(other.to_string()),
        },
    )?;
    Ok(mended.try_iter().flatten().collect())
}

/// The format version on disk. A file that is not ours to change is refused before any write.
pub(crate) fn format(db: &Connection, path: &Path) -> Result<i64> {
    let (found, application, tables): (i64, i64, i64) = db.query_row(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_user_version, pragma_application_id",
        [],
        |row| row.try_into(),
    )?;
    if application != APPLICATION_ID && tables > 0 {
        Err(VaultError::Foreign(path.into()))
    } else if found > FORMAT {
        Err(VaultError::Newer { found, supported: FORMAT })
    } else {
        Ok(found)
    }
}
