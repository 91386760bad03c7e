//! What has been erased.

use qilife_domain::RecordId;
use rusqlite::Connection;
use uuid::Uuid;

use super::derived;
use crate::document::Erasure;
use crate::tables::read;
use crate::{Result, document};

impl Erasure {
    /// With an id from all that it says, so that two devices which erase the same write the same.
    pub(super) fn sealed(self) -> Result<document::Entry> {
        let id = Uuid::new_v5(&RecordId::fixed("erasure").0, &serde_json::to_vec(&self)?);
        Ok(document::Entry::Erasure(Self { id, ..self }))
    }
}

/// `id` is a document's id or a file's hash.
pub(crate) fn is_erased(db: &Connection, id: impl ToString) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM erased WHERE id = ?1")?.exists([id.to_string()])?)
}

/// Whether the vault has had this document, so that it must be neither made anew nor waited for.
pub(crate) fn is_known(db: &Connection, id: Uuid) -> Result<bool> {
    Ok(document::exists(db, id)? || is_erased(db, id)?)
}

/// The erased files that nothing has any more. One that is attached again later is a new attachment.
pub(super) fn remove_files(db: &Connection) -> Result<()> {
    let sql = "SELECT sha256 FROM erased JOIN blobs ON sha256 = id WHERE sha256 NOT IN (SELECT sha256 FROM attachments)";
    let unused = read::all(db, sql, [], |row| Ok(row.get::<String>(0)?))?;
    let unlisted = if unused.is_empty() { Default::default() } else { derived::unlisted(db)? };
    for hash in unused {
        if unlisted.values().flat_map(derived::attachments).all(|file| file.sha256 != hash) {
            db.execute("DELETE FROM blobs WHERE sha256 = ?1", [&hash])?;
            db.execute("DELETE FROM placed WHERE id = ?1", [&hash])?;
            db.execute("INSERT INTO scrubs DEFAULT VALUES", [])?;
        }
    }
    Ok(())
}
