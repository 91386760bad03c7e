//! Putting a backup or an export in place of what a vault has, even one that no longer opens.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::Path;

use chrono::{DateTime, Utc};
use rusqlite::{Connection, OpenFlags};
use serde::Serialize;
use strum::IntoEnumIterator;
use ts_rs::TS;

use super::export::Export;
use super::{FOLDER, Occasion, copy_whole, verify};
use crate::tables::read;
use crate::{Merger, Result, SYNC_LOCK, Setting, Vault, VaultError, folder, open, settings};

/// A backup or an export that has been read, checked and brought up to today's format, in a scratch database.
pub struct Restoration(Connection);

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Contents {
    pub captures: u32,
    pub records: u32,
    pub last_capture: Option<DateTime<Utc>>,
}

impl Vault {
    pub fn contents(&self) -> Result<Contents> {
        self.read(contents)
    }
}

fn contents(db: &Connection) -> Result<Contents> {
    let sql = "SELECT count(*), max(written_at) AS last, (SELECT count(*) FROM documents
               WHERE live AND kind NOT IN ('capture', 'draft', 'lesson', 'hush', 'profile', 'bucket')) FROM qibits";
    Ok(read::all(db, sql, [], |row| {
        Ok(Contents { captures: row.get(0)?, last_capture: row.optional("last")?, records: row.get(2)? })
    })?
    .swap_remove(0))
}

impl Restoration {
    pub fn read(path: &Path) -> Result<Self> {
        Self::try_read(path).map_err(|error| match error {
            VaultError::Newer { .. } => error,
            VaultError::Unreadable(why) => VaultError::NotRestorable { path: path.into(), why },
            VaultError::Sqlite(error) => {
                VaultError::NotRestorable { path: path.into(), why: error.to_string() }
            }
            _ => VaultError::NotRestorable { path: path.into(), why: "it is not QiLife’s".into() },
        })
    }

    fn try_read(path: &Path) -> Result<Self> {
        let unreadable = |error: std::io::Error| VaultError::Unreadable(error.to_string());
        let (mut opening, mut scratch) = (Vec::new(), Connection::open("")?);
        File::open(path).and_then(|file| file.take(6).read_to_end(&mut opening)).map_err(unreadable)?;
        if opening == b"SQLite" {
            let backup = Connection::open_with_flags(
                std::path::absolute(path).map_err(unreadable)?,
                OpenFlags::SQLITE_OPEN_READ_ONLY,
            )?;
            if open::format(&backup, path)? == 0 {
                return Err(VaultError::Foreign(path.into()));
            }
            copy_whole(&backup, &mut scratch)?;
            verify(&scratch)?;
            open::migrate(&mut scratch)?;
        } else {
            let export: Export =
                serde_json::from_reader(BufReader::new(File::open(path).map_err(unreadable)?))?;
            open::migrate(&mut scratch)?;
            let filling = scratch.transaction()?;
            export.fill(&filling)?;
            filling.commit()?;
        }
        Ok(Self(scratch))
    }

    pub fn contents(&self) -> Result<Contents> {
        contents(&self.0)
    }

    /// Returns where what it replaced was saved. The machine keeps its own settings, such as its sync
    /// storage and what agents may read, unless they were in a vault that is damaged.
    pub fn apply(self, dir: &Path) -> Result<std::path::PathBuf> {
        // A sync that went on into the new database would take its first packs for merged.
        let _no_sync = folder::create_private(dir)
            .and_then(|()| folder::lock(&dir.join(SYNC_LOCK)))
            .map_err(|source| VaultError::in_folder(dir, source))?;
        let keep_own = |old: Vault| {
            // Or a capture made meanwhile would be in neither copy.
            let locks = old.hold_still()?;
            let saved = old.back_up(Occasion::Restore)?.path;
            for setting in Setting::iter().filter(|setting| !setting.is_exported()) {
                self.0.execute("DELETE FROM local_settings WHERE name = ?1", [<&str>::from(setting)])?;
                old.setting(setting)?
                    .into_iter()
                    .try_for_each(|value| settings::set(&self.0, setting, &value))?;
            }
            Ok((saved, old, locks))
        };
        let (saved, mut vault, locks) = match Vault::open(dir).and_then(keep_own) {
            Err(VaultError::Damaged { .. }) => (set_aside(dir)?, Vault::open(dir)?, Vec::new()),
            other => other?,
        };
        copy_whole(&self.0, &mut vault.db).map_err(|error| error.diagnose(dir))?;
        drop(locks);
        // What the backup knew of the storage is out of date. This also has open windows refresh.
        let link = vault.setting(Setting::SyncLink)?.filter(|link| !link.is_empty());
        Merger(vault).link(link.as_deref()).map(|()| saved)
    }
}

/// A damaged database cannot be backed up, so its files are moved as they are.
fn set_aside(dir: &Path) -> Result<std::path::PathBuf> {
    let aside = dir.join(FOLDER).join(format!("damaged-{}", Utc::now().format(super::STAMP)));
    let moved = folder::create_private(&aside).and_then(|()| {
        let names = ["-wal", "-shm", ""].map(|ending| format!("{}{ending}", open::DATABASE));
        names
            .iter()
            .filter(|name| dir.join(name).exists())
            .try_for_each(|name| fs::rename(dir.join(name), aside.join(name)))
    });
    moved.map(|()| aside).map_err(|source| VaultError::in_folder(dir, source))
}
