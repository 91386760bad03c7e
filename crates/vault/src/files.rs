//! The bytes of attachments, kept once under their hash.

use qilife_domain::{Attachment, Capture, CaptureId, File, FileText, Refusal};
use rusqlite::Connection;

use crate::document::Entry;
use crate::merging::uploads;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Result, Vault, captures, check, lookup};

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
    /// The captures in the inbox that have a PDF or a picture still to be read, newest first.
    pub fn with_unread_files(&self) -> Result<Vec<Capture>> {
        let clauses = "JOIN inbox ON id = qibit_id WHERE attachments <> '[]' ORDER BY qibits.written_at DESC";
        let mut all = self.read(|db| read::captures(db, clauses, []))?;
        all.retain(|capture| capture.is_typed() && capture.attachments.iter().any(Attachment::is_unread));
        Ok(all)
    }

    /// It is kept with the capture, so it syncs, stays private and is erased with that.
    pub fn keep_file_text(&mut self, id: CaptureId, sha256: &str, text: &FileText) -> Result<Capture> {
        self.transact(Cause::Read, |write| {
            let mut capture = captures::capture(write.db, id)?;
            let own = capture.attachments.iter_mut().filter(|file| file.sha256 == sha256);
            own.for_each(|file| file.read = Some(text.clone()));
            write.put(Entry::Capture(capture.clone()))?;
            Ok(capture)
        })
    }

    /// For a change that is outside the vault, and that its views show.
    pub fn refresh_views(&mut self) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            write.announce();
            Ok(())
        })
    }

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
