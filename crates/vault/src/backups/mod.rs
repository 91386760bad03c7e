//! Backups: whole, verified copies of the database, thinned as they age.

mod export;
mod restore;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use rusqlite::Connection;
use rusqlite::backup::{Backup as Copying, StepResult};
use serde::Serialize;
use strum::{Display, EnumString};
use ts_rs::TS;

pub use restore::{Contents, Restoration};

use crate::{Result, Vault, VaultError, open};

pub(crate) const FOLDER: &str = "backups";
const LOCK: &str = "qilife.backup.lock";
const UNFINISHED: &str = ".unfinished-";
const STAMP: &str = "%Y-%m-%d-%H%M%S%3f";
const NEWEST_KEPT: usize = 5;
/// Within so many days, the newest of each such period is kept: each day, week, month and year.
const PERIODS: [(i64, &str); 4] = [(7, "%F"), (35, "%G-%V"), (366, "%Y-%m"), (i32::MAX as i64, "%Y")];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, EnumString, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Occasion {
    Daily,
    /// These three are made just before it.
    Migration,
    Import,
    /// Never thinned, since it may be the only copy of what was replaced.
    Restore,
    /// Never thinned.
    Manual,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Backup {
    pub path: PathBuf,
    pub at: DateTime<Utc>,
    pub occasion: Occasion,
    pub bytes: u64,
}

impl Vault {
    pub fn back_up(&self, occasion: Occasion) -> Result<Backup> {
        make(&self.db, &self.dir, occasion, self.now()).map_err(|error| error.diagnose(&self.dir))
    }

    /// Newest first. It needs no vault that opens.
    pub fn backups_in(dir: &Path) -> Vec<Backup> {
        let backup = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let (stamp, occasion) = name.strip_prefix("qilife-")?.strip_suffix(".db")?.rsplit_once('-')?;
            let at = NaiveDateTime::parse_from_str(stamp, STAMP).ok()?.and_utc();
            Some(Backup {
                path: entry.path(),
                at,
                occasion: occasion.parse().ok()?,
                bytes: entry.metadata().ok()?.len(),
            })
        };
        let mut all: Vec<_> =
            fs::read_dir(dir.join(FOLDER)).into_iter().flatten().flatten().filter_map(backup).collect();
        all.sort_by_key(|backup| std::cmp::Reverse(backup.at));
        all
    }
}

/// It gets its name, and older ones are thinned, only once it has passed SQLite's integrity check.
pub(crate) fn make(db: &Connection, dir: &Path, occasion: Occasion, at: DateTime<Utc>) -> Result<Backup> {
    let (folder, in_folder) = (dir.join(FOLDER), |source| VaultError::in_folder(dir, source));
    crate::folder::create_private(&folder).map_err(in_folder)?;
    // Only the lock's holder writes here, so any unfinished copy was left by a process that was killed.
    let _lock = crate::folder::lock(&dir.join(LOCK)).map_err(in_folder)?;
    for entry in fs::read_dir(&folder).map_err(in_folder)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            fs::remove_file(entry.path()).map_err(in_folder)?;
        }
    }
    let file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &folder).map_err(in_folder)?;
    let mut copy = Connection::open(std::path::absolute(file.path()).map_err(in_folder)?)?;
    copy_whole(db, &mut copy)?;
    // So that it is one file, which opens anywhere.
    copy.pragma_update(None, "journal_mode", "delete")?;
    verify(&copy)?;
    drop(copy);

    let path = folder.join(format!("qilife-{}-{occasion}.db", at.format(STAMP)));
    let bytes = file
        .persist(&path)
        .map_err(|failed| failed.error)
        .and_then(|file| file.metadata())
        .map_err(in_folder)?
        .len();
    for old in surplus(&Vault::backups_in(dir), at) {
        fs::remove_file(&old.path).map_err(in_folder)?;
    }
    Ok(Backup { path, at, occasion, bytes })
}

/// As a new vault in `dir`. The copy gets its name only once it is whole.
pub(crate) fn copy(db: &Connection, dir: &Path) -> Result<()> {
    let in_folder = |source| VaultError::in_folder(dir, source);
    crate::folder::create_private(dir).map_err(in_folder)?;
    let file = tempfile::NamedTempFile::new_in(dir).map_err(in_folder)?;
    copy_whole(db, &mut Connection::open(file.path())?)?;
    file.persist_noclobber(dir.join(open::DATABASE)).map(drop).map_err(|failed| in_folder(failed.error))
}

/// In one step, since a copy made in many starts again whenever another process writes.
fn copy_whole(from: &Connection, to: &mut Connection) -> Result<()> {
    match Copying::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(VaultError::Busy),
    }
}

fn verify(db: &Connection) -> Result<()> {
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        verdict => Err(VaultError::Unreadable(verdict)),
    }
}

fn surplus(newest_first: &[Backup], now: DateTime<Utc>) -> Vec<&Backup> {
    let mut seen = HashSet::new();
    let automatic = newest_first
        .iter()
        .filter(|backup| ![Occasion::Manual, Occasion::Restore].contains(&backup.occasion))
        .enumerate();
    let is_surplus = |(place, backup): &(usize, &Backup)| {
        let periods = PERIODS.iter().filter(|(days, _)| now - backup.at < TimeDelta::days(*days));
        periods.filter(|(_, period)| seen.insert((period, backup.at.format(period).to_string()))).count() == 0
            && *place >= NEWEST_KEPT
    };
    automatic.filter(is_surplus).map(|(_, backup)| backup).collect()
}
