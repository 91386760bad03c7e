//! The bytes of attachments, kept once under their hash.

use qilife_domain::{File, Refusal};
use rusqlite::Connection;

use crate::merging::uploads;
use crate::tables::read;
use crate::write::Write;
use crate::{Result, Vault, check, lookup};

pub(crate) fn keep(write: &mut Write<'_>, files: &[File]) -> Result<()> {
    if files.len() > File::MOST_AT_ONCE {
        return Err(Refusal::TooManyFiles.into());
    }
    for file in files {
        if store(write.db, &file.attachment().sha256, file.bytes())? {
            uploads::mark_pending(write.db, &file.attachment().sha256)?;
        }
    }
    Ok(())
}

/// Returns whether that changed anything. Whole bytes replace a damaged copy, and never the other way round.
pub(crate) fn store(db: &Connection, hash: &str, bytes: &[u8]) -> Result<bool> {
    let sql =
        "INSERT INTO blobs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2 WHERE ?3 AND bytes <> ?2";
    Ok(db.prepare_cached(sql)?.execute((hash, bytes, check::has_hash(bytes.into(), hash)))? > 0)
}

impl Vault {
    /// The file whose hash has `part` in it, and no other's has.
    pub fn file(&self, part: &str) -> Result<File> {
        let (part, matches) = lookup::matching(part);
        let sql = format!(
            "SELECT name, bytes FROM (SELECT sha256 AS id, min(name) AS name FROM attachments GROUP BY sha256)
             JOIN blobs ON sha256 = id WHERE {matches} LIMIT 2"
        );
        let found =
            self.read(|db| read::all(db, &sql, [&part], |row| Ok(File::new(row.get(0)?, row.get(1)?)?)))?;
        lookup::only(found, "attachment", part)
    }
}
