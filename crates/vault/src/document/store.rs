//! The `documents` table.

use rusqlite::{Connection, OptionalExtension};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{Document, Entry};
use crate::merging::uploads;
use crate::{Result, VaultError, check};

const AUTOMERGE_MAGIC: [u8; 4] = [0x85, 0x6f, 0x4a, 0x83];

pub(crate) fn exists(db: &Connection, id: Uuid) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM documents WHERE id = ?1")?.exists([id.to_string()])?)
}

pub(crate) fn is_live(db: &Connection, id: Uuid) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM documents WHERE id = ?1 AND live")?.exists([id.to_string()])?)
}

/// Whether the bytes are as they were saved. Automerge starts them with a checksum of the rest, and
/// testing that alone costs a small part of loading them.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    let Some((header, rest)) = bytes.split_at_checked(8) else { return false };
    header[..4] == AUTOMERGE_MAGIC && header[4..] == Sha256::digest(rest)[..4]
}

/// Loads the bytes that `db` has for `id`.
pub(crate) fn parse(db: &Connection, id: Uuid, bytes: &[u8]) -> Result<Document> {
    match is_whole(bytes) {
        true => Document::load(bytes),
        false => Err(VaultError::DamagedDocument { id, name: check::name(db, id) }),
    }
}

pub(crate) fn load(db: &Connection, id: Uuid) -> Result<Option<Document>> {
    let mut query = db.prepare_cached("SELECT bytes FROM documents WHERE id = ?1")?;
    let bytes: Option<Vec<u8>> = query.query_row([id.to_string()], |row| row.get(0)).optional()?;
    bytes.map(|bytes| parse(db, id, &bytes)).transpose()
}

/// What a document holds, deleted or not, and whether it is live.
pub(crate) fn load_entry(db: &Connection, id: Uuid) -> Result<Option<(Entry, bool)>> {
    let Some(mut doc) = load(db, id)? else { return Ok(None) };
    let state = doc.state()?;
    Ok(Some((Entry::from_fields(&state.fields)?, state.live)))
}

/// Returns the document's number.
pub(crate) fn save(db: &Connection, doc: &mut Document, entry: &Entry, live: bool) -> Result<i64> {
    save_bytes(db, &doc.save(), entry, live)
}

pub(crate) fn save_bytes(db: &Connection, bytes: &[u8], entry: &Entry, live: bool) -> Result<i64> {
    let mut upsert = db.prepare_cached(
        "INSERT INTO documents (id, kind, live, bytes) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT (id) DO UPDATE SET kind = ?2, live = ?3, bytes = ?4
         RETURNING number",
    )?;
    uploads::mark_pending(db, &entry.id().to_string())?;
    let values = (entry.id().to_string(), entry.kind().name(), live, bytes);
    Ok(upsert.query_row(values, |row| row.get(0))?)
}
