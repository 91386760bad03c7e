//! Which pack holds each piece. A piece is placed in a pack only if that has all that this device has
//! of it, so when a pack goes missing, exactly its pieces need sending again.

use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use crate::tables::read;
use crate::{Cause, Merger, Result, Setting, Vault, settings};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownPack {
    pub name: String,
    pub size: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct Backlog {
    /// Changed here, and not yet sent.
    pub pending: u32,
    /// Arrived, and waiting for something that they refer to.
    pub waiting: u32,
    /// Arrived, and only a newer version can read them.
    pub unreadable: u32,
    /// Arrived damaged, and no whole copy has come since.
    pub damaged: u32,
}

/// A vault that does not sync keeps no such list.
pub(crate) fn mark_pending(db: &Connection, id: &str) -> Result<()> {
    let sql = "INSERT INTO placed SELECT ?1, NULL FROM local_settings WHERE name = ?2 AND value <> ''
               ON CONFLICT (id) DO UPDATE SET pack = NULL";
    db.prepare_cached(sql)?.execute([id, Setting::SyncLink.into()])?;
    Ok(())
}

/// Forgets the storage. In a vault that `syncs`, everything is then still to be sent.
pub(crate) fn start_afresh(db: &Connection, syncs: bool) -> Result<()> {
    db.execute_batch("DELETE FROM packs; DELETE FROM placed; DELETE FROM held WHERE needs = ''")?;
    if syncs {
        db.execute_batch(
            "INSERT INTO placed (id) SELECT sha256 FROM blobs;
             INSERT INTO placed (id) SELECT id FROM documents ORDER BY number;
             INSERT OR IGNORE INTO placed (id) SELECT id FROM held",
        )?;
    }
    Ok(())
}

pub(super) fn mark_uploaded(db: &Connection, id: &str, pack: i64) -> Result<()> {
    db.prepare_cached("UPDATE placed SET pack = ?2 WHERE id = ?1")?.execute((id, pack))?;
    Ok(())
}

/// Returns its number. Until [`finish`] its size is 0, so a kill leaves it to be read or written again.
pub(super) fn begin(db: &Connection, name: &str) -> Result<i64> {
    let sql = "INSERT INTO packs (name, size, pieces) VALUES (?1, 0, 0) ON CONFLICT (name) DO UPDATE SET size = 0 RETURNING number";
    Ok(db.prepare_cached(sql)?.query_row([name], |row| row.get(0))?)
}

pub(super) fn finish(db: &Connection, pack: &KnownPack, pieces: usize) -> Result<()> {
    let sql = "UPDATE packs SET size = ?2, pieces = ?3 WHERE name = ?1";
    db.prepare_cached(sql)?.execute((&pack.name, pack.size as i64, pieces as i64))?;
    Ok(())
}

impl Vault {
    pub fn backlog(&self) -> Result<Backlog> {
        let sql = "SELECT (SELECT count(*) FROM placed WHERE pack IS NULL),
                          (SELECT count(*) FROM held WHERE needs > ''), (SELECT count(*) FROM held WHERE needs IS NULL),
                          (SELECT count(*) FROM held WHERE needs = '')";
        let (pending, waiting, unreadable, damaged) =
            self.read(|db| Ok(db.prepare_cached(sql)?.query_row([], |row| row.try_into())?))?;
        Ok(Backlog { pending, waiting, unreadable, damaged })
    }
}

impl Merger {
    /// Starts afresh with another storage, to which everything is still to be sent, or with none.
    pub fn link(&mut self, link: Option<&str>) -> Result<()> {
        self.0.transact(Cause::Setup, |write| {
            write.announce();
            start_afresh(write.db, link.is_some())?;
            settings::set(write.db, Setting::SyncOutcome, "")?;
            settings::set(write.db, Setting::SyncLink, link.unwrap_or_default())
        })?;
        self.remember_machine();
        Ok(())
    }

    /// Keeps a changed link to the same storage.
    pub fn relink(&mut self, link: &str) -> Result<()> {
        self.0.transact(Cause::Setup, |write| settings::set(write.db, Setting::SyncLink, link))?;
        self.remember_machine();
        Ok(())
    }

    pub fn known_packs(&self) -> Result<Vec<KnownPack>> {
        let pack = |row: &crate::tables::Row<'_>| {
            Ok(KnownPack { name: row.get(0)?, size: row.get::<i64>(1)? as u64 })
        };
        self.read(|db| read::all(db, "SELECT name, size FROM packs ORDER BY name", [], pack))
    }

    /// The packs of which over half the pieces have newer versions elsewhere.
    pub fn outdated_packs(&self) -> Result<Vec<String>> {
        let sql =
            "SELECT name FROM packs WHERE 2 * (SELECT count(*) FROM placed WHERE pack = number) < pieces";
        self.read(|db| read::all(db, sql, [], |row| Ok(row.get(0)?)))
    }

    /// Forgets packs that the storage no longer has whole. What was placed in them is pending again.
    pub fn forget_packs(&mut self, names: &[String]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        self.0.transact(Cause::Sync, |write| {
            for name in names {
                write.db.execute(
                    "UPDATE placed SET pack = NULL WHERE pack = (SELECT number FROM packs WHERE name = ?1)",
                    [name],
                )?;
                write.db.execute("DELETE FROM packs WHERE name = ?1", [name])?;
            }
            Ok(())
        })
    }
}
