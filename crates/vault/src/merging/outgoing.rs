//! Pieces on their way out.

use rusqlite::Connection;

use super::placed::{self, KnownPack};
use super::{Piece, PieceId};
use crate::tables::read;
use crate::{Cause, Merger, Result};

impl Merger {
    /// What is still to be sent, in the order that it was made, so that little has to wait on arrival.
    pub fn pending(&self) -> Result<Vec<PieceId>> {
        let sql = "SELECT id FROM placed WHERE pack IS NULL ORDER BY rowid";
        self.read(|db| read::all(db, sql, [], |row| Ok(row.get::<String>(0)?.into())))
    }

    pub fn placed_in(&self, pack: &str) -> Result<Vec<PieceId>> {
        let sql =
            "SELECT id FROM placed WHERE pack = (SELECT number FROM packs WHERE name = ?1) ORDER BY rowid";
        self.read(|db| read::all(db, sql, [pack], |row| Ok(row.get::<String>(0)?.into())))
    }

    /// All that this device has under the first of `ids`, as many as make about `bytes`. Takes those from `ids`.
    pub fn gather(&self, ids: &mut impl Iterator<Item = PieceId>, bytes: usize) -> Result<Vec<Piece>> {
        self.read(|db| {
            let (mut gathered, mut size) = (Vec::new(), 0);
            while size < bytes
                && let Some(id) = ids.next()
            {
                for piece in pieces(db, &id)? {
                    size += piece.bytes.len();
                    gathered.push(piece);
                }
            }
            Ok(gathered)
        })
    }

    /// Notes that the storage has `sent`, as [`Self::gather`] gave it. What has changed since stays pending.
    pub fn published(&mut self, pack: &KnownPack, sent: &[Piece]) -> Result<()> {
        self.0.transact(Cause::Sync, |write| {
            let number = placed::begin(write.db, &pack.name)?;
            for group in sent.chunk_by(|a, b| a.id == b.id) {
                if matches!(group[0].id, PieceId::File(_)) || pieces(write.db, &group[0].id)? == group {
                    placed::place(write.db, &group[0].id.to_string(), number)?;
                }
            }
            placed::finish(write.db, pack, sent.len())
        })
    }
}

fn pieces(db: &Connection, id: &PieceId) -> Result<Vec<Piece>> {
    let sql = match id {
        PieceId::File(_) => "SELECT bytes FROM blobs WHERE sha256 = ?1",
        PieceId::Document(_) => {
            "SELECT bytes FROM documents WHERE id = ?1 UNION ALL SELECT bytes FROM held WHERE id = ?1"
        }
    };
    read::all(db, sql, [id.to_string()], |row| Ok(Piece { id: id.clone(), bytes: row.get(0)? }))
}
