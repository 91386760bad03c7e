//! The `documents` table.

use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::{Document, Entry};
use crate::Result;
use crate::merging::placed;

pub(crate) fn exists(db: &Connection, id: Uuid) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM documents WHERE id = ?1")?.exists([id.to_string()])?)
}

pub(crate) fn load(db: &Connection, id: Uuid) -> Result<Option<Document>> {
    let mut query = db.prepare_cached("SELECT bytes FROM documents WHERE id = ?1")?;
    let bytes: Option<Vec<u8>> = query.query_row([id.to_string()], |row| row.get(0)).optional()?;
    bytes.map(|bytes| Document::load(&bytes)).transpose()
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
    placed::unplace(db, &entry.id().to_string())?;
    let values = (entry.id().to_string(), entry.kind().name(), live, bytes);
    Ok(upsert.query_row(values, |row| row.get(0))?)
}
