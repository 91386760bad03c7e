//! Opening the database, and bringing its format up to date.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::trace::{TraceEvent, TraceEventCodes};
use rusqlite_migration::{HookError, M, Migrations};

use crate::{Occasion, Result, VaultError, backups, check, folder};

pub(crate) const DATABASE: &str = "qilife.db";
const SETUP_LOCK: &str = "qilife.lock";
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"QiLf") as i64;
/// A writer looks for its turn this often, so that it gets in between two chunks of a long job.
pub(crate) const BUSY_PAUSE: Duration = Duration::from_millis(1);
const MOST_PAUSES: i32 = 30_000;
const MIGRATIONS: [&str; 5] = [
    include_str!("../../../migrations/001_vault.sql"),
    include_str!("../../../migrations/002_ledger.sql"),
    include_str!("../../../migrations/003_models.sql"),
    include_str!("../../../migrations/004_sync.sql"),
    include_str!("../../../migrations/005_imports.sql"),
];
const FORMAT: i64 = MIGRATIONS.len() as i64;

pub(crate) fn connect(dir: &Path) -> Result<Connection> {
    folder::create_private(dir).map_err(|source| VaultError::in_folder(dir, source))?;
    // An absolute path, because SQLite would take a folder called `file:…` for a URI.
    let path =
        std::path::absolute(dir.join(DATABASE)).map_err(|source| VaultError::in_folder(dir, source))?;
    let mut db = Connection::open(&path)?;
    db.busy_handler(Some(|pauses| {
        std::thread::sleep(BUSY_PAUSE);
        pauses < MOST_PAUSES
    }))?;
    db.set_prepared_statement_cache_capacity(256);
    // Or SQLite plans many statements again whenever their values change.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    if tracing::enabled!(target: "sql", tracing::Level::TRACE) {
        db.trace_v2(TraceEventCodes::SQLITE_TRACE_STMT, Some(log_statement))?;
    }
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
         PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 67108864",
    )?;

    let is_wal = db.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0))? == "wal";
    if format(&db, &path)? < FORMAT || !is_wal {
        // Neither the switch to WAL nor the migration library waits its turn, so processes that
        // start together take turns here.
        let _lock =
            folder::lock(&dir.join(SETUP_LOCK)).map_err(|source| VaultError::in_folder(dir, source))?;
        if (1..FORMAT).contains(&format(&db, &path)?) {
            backups::make(&db, dir, Occasion::Migration, chrono::Utc::now())?;
        }
        db.pragma_update(None, "journal_mode", "wal")?;
        migrate(&mut db)?;
    }
    Ok(db)
}

pub(crate) fn migrate(db: &mut Connection) -> Result<()> {
    // Only the latest tables can be derived, so that is done once, in the last step's transaction.
    let [earlier @ .., last] = MIGRATIONS;
    let last = M::up_with_hook(last, |db| {
        check::derive_tables(db).map_err(|error| match error {
            VaultError::Sqlite(error) => error.into(),
            other => HookError::Hook(other.to_string()),
        })
    });
    Migrations::new(earlier.into_iter().map(M::up).chain([last]).collect()).to_latest(db).map_err(|error| {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => VaultError::Unreadable(other.to_string()),
        }
    })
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

/// Without its values, which are the owner's.
fn log_statement(event: TraceEvent<'_>) {
    if let TraceEvent::Stmt(_, sql) = event {
        tracing::trace!(target: "sql", sql);
    }
}
