//! The database file, and the settings of each connection to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::trace::{TraceEvent, TraceEventCodes};

use crate::{Result, VaultError};

pub(crate) const DATABASE: &str = "qilife.db";

/// A writer looks for its turn this often, so that it gets in between two chunks of a long job.
pub(crate) const BUSY_PAUSE: Duration = Duration::from_millis(1);

const MOST_PAUSES: i32 = 30_000;

/// A database, its log, and the log's index.
pub(crate) fn files(database: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|ending| {
        let mut path = database.as_os_str().to_owned();
        path.push(ending);
        path.into()
    })
}

pub(crate) fn configure(db: &mut Connection) -> Result<()> {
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
    Ok(())
}

/// Without its values, which are the owner's.
fn log_statement(event: TraceEvent<'_>) {
    if let TraceEvent::Stmt(_, sql) = event {
        tracing::trace!(target: "sql", sql);
    }
}

pub(crate) fn emptied(dir: &Path) -> VaultError {
    VaultError::Damaged { dir: dir.into(), detail: format!("{DATABASE} has been emptied") }
}
