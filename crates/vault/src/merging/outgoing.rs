//! Pieces on their way out.

use std::collections::HashSet;

use rusqlite::Connection;

use super::uploads::{self, KnownPack};
use super::{Piece, PieceId};
use crate::backups::EarlierCopies;
use crate::tables::read;
use crate::{Cause, Merger, Result, check, erasing};

impl Merger {
    /// What is still to be sent, in the order that it was made, so that little has to wait on arrival.
    pub fn pending(&self) -> Result<Vec<PieceId>> {
        let sql = "SELECT id FROM placed WHERE pack IS NULL ORDER BY rowid";
        self.read(|db| read::all(db, sql, [], |row| Ok(row.get::<String>(0)?.into())))
    }

    pub fn uploaded_in(&self, pack: &str) -> Result<Vec<PieceId>> {
        let sql =
            "SELECT id FROM placed WHERE pack = (SELECT number FROM packs WHERE name = ?1) ORDER BY rowid";
        self.read(|db| read::all(db, sql, [pack], |row| Ok(row.get::<String>(0)?.into())))
    }

    /// All that this device has under the first of `ids`, as many as make about `bytes`. Takes those from `ids`.
    /// A damaged document is mended first, so that no other device gets it.
    pub fn gather(&mut self, ids: &mut impl Iterator<Item = PieceId>, bytes: usize) -> Result<Vec<Piece>> {
        let mut gathered = self.read(|db| {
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
        })?;
        let damaged: HashSet<_> = gathered.iter().filter_map(Piece::damaged_document).collect();
        for id in damaged {
            let (piece_id, copies) = (PieceId::Document(id), EarlierCopies::of(&self.dir));
            gathered.retain(|piece| piece.id != piece_id);
            gathered.extend(self.0.transact(Cause::Setup, |write| {
                check::mend::one(write.db, id, None, &copies)?;
                pieces(write.db, &piece_id)
            })?);
        }
        Ok(gathered)
    }

    /// Notes that the storage has `sent`, as [`Self::gather`] gave it. What has changed since stays pending.
    pub fn published(&mut self, pack: &KnownPack, sent: &[Piece]) -> Result<()> {
        self.0.transact(Cause::Sync, |write| {
            let number = uploads::begin(write.db, &pack.name)?;
            for group in sent.chunk_by(|a, b| a.id == b.id) {
                if erasing::is_erased(write.db, &group[0].id)? {
                    erasing::suspect(write.db, number)?;
                }
                if matches!(group[0].id, PieceId::File(_)) || pieces(write.db, &group[0].id)? == group {
                    uploads::mark_uploaded(write.db, &group[0].id.to_string(), number)?;
                }
            }
            uploads::finish(write.db, pack, sent.len())
        })
    }
}

fn pieces(db: &Connection, id: &PieceId) -> Result<Vec<Piece>> {
    let sql = match id {
        PieceId::File(_) => "SELECT bytes FROM blobs WHERE sha256 = ?1",
        PieceId::Document(_) => {
            "SELECT bytes FROM documents WHERE id = ?1 UNION ALL SELECT bytes FROM held WHERE id = ?1 AND needs IS NOT ''"
        }
    };
    read::all(db, sql, [id.to_string()], |row| Ok(Piece { id: id.clone(), bytes: row.get(0)? }))
}
