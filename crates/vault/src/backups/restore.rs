//! Putting a backup or an export in place of what a vault has, even one that no longer opens.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use qilife_authority::Authority;
use qilife_domain::Capture;
use rusqlite::{Connection, OpenFlags};
use serde::Serialize;
use ts_rs::TS;

use super::machine::MachineSettings;
use super::{EarlierCopies, FOLDER, Occasion, copy_whole, export, listing, scratch_copy, verify};
use crate::document::Entry;
use crate::merging::uploads;
use crate::tables::read;
use crate::{
    Cause, Problem, Result, SYNC_LOCK, Setting, Vault, VaultError, check, database, erasing, folder, migrate,
    runs, settings,
};

/// A backup or an export that has been read, checked and brought up to today's format, in a scratch database.
pub struct Restoration {
    pub(super) db: Connection,
    /// What was damaged in it, and what became of that.
    pub damaged: Vec<Problem>,
}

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

    /// Whether its database passes the check that a backup of it must, as the one before a roll-back.
    pub fn is_sound(&self) -> bool {
        self.read(verify).is_ok()
    }

    /// Whether the vault in `dir` syncs, also when it is damaged.
    pub fn syncs_in(dir: &Path) -> bool {
        let own = Self::open(dir).and_then(|vault| vault.read(MachineSettings::of));
        own.ok().or_else(|| MachineSettings::remembered(dir)).is_some_and(|machine| machine.syncs())
    }
}

fn contents(db: &Connection) -> Result<Contents> {
    let sql = "SELECT count(*), max(written_at) AS last, (SELECT count(*) FROM documents
               WHERE live AND kind NOT IN ('capture', 'draft', 'lesson', 'category', 'hush', 'profile', 'home_currency', 'erasure', 'bucket')) FROM qibits";
    Ok(read::all(db, sql, [], |row| {
        Ok(Contents { captures: row.get(0)?, last_capture: row.optional("last")?, records: row.get(2)? })
    })?
    .swap_remove(0))
}

impl Restoration {
    /// What is damaged in it is mended, with the help of the backups of the vault in `dir`. What that
    /// vault has erased is dropped.
    pub fn read(path: &Path, dir: &Path) -> Result<Self> {
        let Self { db, damaged } =
            Self::try_read(path, &EarlierCopies::of(dir)).map_err(|error| match error {
                VaultError::Newer { .. } => error,
                VaultError::Unreadable(why) => VaultError::NotRestorable { path: path.into(), why },
                VaultError::Sqlite(error) => {
                    VaultError::NotRestorable { path: path.into(), why: error.to_string() }
                }
                _ => VaultError::NotRestorable { path: path.into(), why: "it is not QiLife’s".into() },
            })?;
        Ok(Self { db: without_erased(db, dir)?, damaged })
    }

    fn try_read(path: &Path, copies: &EarlierCopies) -> Result<Self> {
        let unreadable = |error: std::io::Error| VaultError::Unreadable(error.to_string());
        let mut opening = Vec::new();
        File::open(path).and_then(|file| file.take(6).read_to_end(&mut opening)).map_err(unreadable)?;
        let (mut db, export) = if opening == b"SQLite" {
            let backup = Connection::open_with_flags(
                std::path::absolute(path).map_err(unreadable)?,
                OpenFlags::SQLITE_OPEN_READ_ONLY,
            )?;
            if migrate::format(&backup, path)? == 0 {
                return Err(VaultError::Foreign(path.into()));
            }
            let db = scratch_copy(&backup)?;
            verify(&db).map(|()| (db, None))?
        } else {
            (Connection::open("")?, Some(fs::read(path).map_err(unreadable)?))
        };
        let mut damaged = migrate::migrate_with(&mut db, copies.clone())?;

        let filling = db.transaction()?;
        if let Some(bytes) = export {
            // An editor may have saved it with a byte-order mark, or as UTF-16.
            damaged.extend(export::fill(&filling, &encoding_rs::UTF_8.decode(&bytes).0)?);
        }
        let mended = check::mend::all(&filling, copies)?;
        if !mended.is_empty() {
            check::derive_tables(&filling)?;
        }
        damaged.extend(mended.into_iter().chain(check::damage(&filling)?));
        filling.commit()?;
        Ok(Self { db, damaged })
    }

    pub fn contents(&self) -> Result<Contents> {
        contents(&self.db)
    }

    /// Returns where what it replaced was saved. The machine keeps what is its own, such as its sync
    /// storage, its models and what agents may read.
    pub fn apply(mut self, dir: &Path, _: Authority) -> Result<PathBuf> {
        // A sync that went on into the new database would take its first packs for merged.
        let _no_sync = folder::create_private(dir)
            .and_then(|()| folder::lock(&dir.join(SYNC_LOCK)))
            .map_err(|source| VaultError::in_folder(dir, source))?;
        let save = |old: Vault| {
            // Or a capture made meanwhile would be in neither copy.
            let locks = old.hold_still()?;
            Ok((old.back_up(Occasion::Restore)?.path, old.read(MachineSettings::of)?, old, locks))
        };
        let mut private = Vec::new();
        let (saved, mut vault) = match Vault::open(dir).and_then(save) {
            Ok((saved, machine, mut vault, _locks)) => {
                self.db = erasing::carry(&vault.db, self.db)?;
                self.settle_on(&machine)?;
                private = vault.read(|db| read::captures(db, "WHERE private", []))?;
                copy_whole(&self.db, &mut vault.db).map_err(|error| error.diagnose(dir))?;
                (saved, vault)
            }
            Err(VaultError::Damaged { .. }) => {
                self.settle_on(
                    &MachineSettings::remembered(dir).map_or_else(|| MachineSettings::of(&self.db), Ok)?,
                )?;
                let saved = set_aside(dir)?;
                super::copy(&self.db, dir).map_err(|error| error.diagnose(dir))?;
                (saved, Vault::open(dir)?)
            }
            Err(other) => return Err(other),
        };
        vault.transact(Cause::Setup, |write| {
            write.announce();
            // Going back must never open a capture to models again.
            for id in private.iter().map(|capture| capture.id.0) {
                if let Some(open) =
                    read::captures(write.db, "WHERE id = ?1 AND NOT private", [id.to_string()])?.pop()
                {
                    write.put(Entry::Capture(Capture { private: true, ..open }))?;
                    runs::cancel_all(write, id)?;
                }
            }
            // What it replaced is now a backup, and may have words that were erased in this one.
            Ok(write.db.execute("INSERT INTO scrubs SELECT NULL FROM erasures LIMIT 1", [])?)
        })?;
        vault.finish_erasing();
        Ok(saved)
    }

    fn settle_on(&self, machine: &MachineSettings) -> Result<()> {
        machine.put_in(&self.db)?;
        settings::set(&self.db, Setting::SyncOutcome, "")?;
        // What the backup knew of the storage is out of date.
        uploads::start_afresh(&self.db, machine.syncs())
    }
}

/// A vault that is damaged goes by its backups, since every erasure is also made in those.
fn without_erased(copy: Connection, dir: &Path) -> Result<Connection> {
    if Vault::exists_in(dir)
        && let Ok(vault) = Vault::open(dir)
        && vault
            .db
            .prepare("SELECT count(*) FROM documents WHERE kind = 'erasure'")
            .and_then(|mut all| all.exists([]))
            .is_ok()
    {
        return erasing::carry(&vault.db, copy);
    }
    let copies = EarlierCopies::of(dir);
    let mut backups = copies
        .databases()
        .filter(|db| db.prepare("SELECT 1 FROM erasures").and_then(|mut all| all.exists([])) == Ok(true));
    match backups.next() {
        Some(newest) => erasing::carry(&newest, copy),
        None => Ok(copy),
    }
}

/// A damaged database cannot be backed up, so its files are moved as they are.
fn set_aside(dir: &Path) -> Result<PathBuf> {
    let aside = dir.join(FOLDER).join(format!("{}{}", listing::SET_ASIDE, Utc::now().format(listing::STAMP)));
    let moved = folder::create_private(&aside).and_then(|()| {
        let names = database::files(Path::new(database::DATABASE));
        let mut present = names.iter().rev().filter(|name| dir.join(name).symlink_metadata().is_ok());
        present.try_for_each(|name| fs::rename(dir.join(name), aside.join(name)))
    });
    moved.map(|()| aside).map_err(|source| VaultError::in_folder(dir, source))
}
