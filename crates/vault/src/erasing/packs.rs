//! Which packs in the sync storage may still hold something erased. Sync reads each, and replaces it if so.

use rusqlite::Connection;

use super::is_erased;
use crate::tables::read;
use crate::{Cause, Merger, Piece, PieceId, Result};

pub(crate) fn suspect(db: &Connection, pack: i64) -> Result<()> {
    Ok(db.prepare_cached("UPDATE packs SET suspect = 1 WHERE number = ?1")?.execute([pack]).map(drop)?)
}

/// Nothing tells which packs have a document's earlier versions.
pub(super) fn suspect_all(db: &Connection) -> Result<()> {
    Ok(db.execute("UPDATE packs SET suspect = 1", []).map(drop)?)
}

impl Merger {
    /// For when all that there is has been received. Only then is it known whether an erased file that
    /// came again belongs to a new capture.
    pub fn suspect_packs(&mut self) -> Result<Vec<String>> {
        let names =
            self.read(|db| read::all(db, "SELECT name FROM packs WHERE suspect", [], |row| Ok(row.get(0)?)))?;
        if !names.is_empty() {
            self.0.transact(Cause::Setup, |write| super::erased::remove_files(write.db))?;
        }
        Ok(names)
    }

    /// Whether any of a pack's `pieces` is erased. If none is, the pack is no longer suspect.
    pub fn has_erased(&mut self, pack: &str, pieces: &[Piece]) -> Result<bool> {
        self.0.transact(Cause::Sync, |write| {
            for Piece { id, .. } in pieces {
                let is_attached = matches!(id, PieceId::File(_))
                    && write
                        .db
                        .prepare_cached("SELECT 1 FROM blobs WHERE sha256 = ?1")?
                        .exists([id.to_string()])?;
                if !is_attached && is_erased(write.db, id)? {
                    return Ok(true);
                }
            }
            write.db.execute("UPDATE packs SET suspect = 0 WHERE name = ?1", [pack])?;
            Ok(false)
        })
    }

    /// Scrubs the vault's files of what other devices have erased.
    pub fn finish_erasing(&mut self) {
        self.0.finish_erasing();
    }
}
