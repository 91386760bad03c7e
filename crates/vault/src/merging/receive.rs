//! Taking in other devices' pieces. Nothing that arrives can fail a sync: a document that cannot be
//! merged yet is held, so every document in the vault has all that it refers to.

use rusqlite::Connection;
use uuid::Uuid;

use super::uploads::{self, KnownPack};
use super::{Piece, PieceId};
use crate::backups::EarlierCopies;
use crate::document::{self, Document, Entry};
use crate::tables::{self, read};
use crate::write::Write;
use crate::{Cause, Merger, Result, Setting, VaultError, check, erasing, files, records, settings};

enum Arrival {
    /// Whether it changed anything, and whether it has all that this device has.
    Merged { is_news: bool, is_whole: bool },
    /// For a document or a file, or with neither for a newer version.
    Waits(Option<String>),
    /// It was made from words that are erased.
    Dropped,
}

impl Merger {
    /// Merges a pack, and returns how many documents and files it changed here.
    pub fn receive(&mut self, pack: &KnownPack, pieces: &[Piece]) -> Result<usize> {
        Ok(self.receive_part(pack, pieces)? + self.received_whole(pack, pieces.len())?)
    }

    /// Until [`Self::received_whole`], the pack is still to be read.
    pub fn receive_part(&mut self, pack: &KnownPack, pieces: &[Piece]) -> Result<usize> {
        let (mut changed, mut left) = (0, pieces.iter());
        while left.len() > 0 {
            changed += self.0.chunk(Cause::Sync, |write| {
                let number = uploads::begin(write.db, &pack.name)?;
                write
                    .chunk_of(&mut left)?
                    .map(|piece| take_in(write, piece, Some(number)))
                    .sum::<Result<usize>>()
            })?;
        }
        Ok(changed)
    }

    pub fn received_whole(&mut self, pack: &KnownPack, pieces: usize) -> Result<usize> {
        self.0.chunk(Cause::Sync, |write| {
            uploads::begin(write.db, &pack.name).and_then(|_| uploads::finish(write.db, pack, pieces))
        })?;
        self.release()
    }

    /// Tries again what an earlier version could not read.
    pub fn retry_unreadable(&mut self) -> Result<usize> {
        let rows = self.read(|db| {
            read::all(db, "SELECT rowid FROM held WHERE needs IS NULL", [], |row| Ok(row.get(0)?))
        })?;
        Ok(self.retry(&rows)? + self.release()?)
    }

    /// Ends a sync, however it went. Open windows are told only when there is something to show.
    pub fn conclude(&mut self, outcome: &str, is_news: bool) -> Result<()> {
        self.0.transact(Cause::Setup, |write| {
            if is_news {
                // What came in has marked its own areas.
                write.announce_in([]);
            }
            settings::set(write.db, Setting::SyncOutcome, outcome)
        })
    }

    /// Merges the held documents whose wait is over.
    fn release(&mut self) -> Result<usize> {
        let sql = "SELECT rowid FROM held WHERE EXISTS (SELECT 1 FROM documents WHERE id = needs)
                   OR EXISTS (SELECT 1 FROM blobs WHERE sha256 = needs)
            OR EXISTS (SELECT 1 FROM erased WHERE erased.id = needs AND instr(needs, '-'))";
        let mut changed = 0;
        loop {
            let ready = self.read(|db| read::all(db, sql, [], |row| Ok(row.get(0)?)))?;
            if ready.is_empty() {
                return Ok(changed);
            }
            changed += self.retry(&ready)?;
        }
    }

    fn retry(&mut self, rows: &[i64]) -> Result<usize> {
        let retry = |write: &mut Write<'_>, row: i64| {
            let mut query =
                write.db.prepare_cached("DELETE FROM held WHERE rowid = ?1 RETURNING id, bytes")?;
            let (id, bytes): (String, Vec<u8>) = query.query_row([row], |row| row.try_into())?;
            take_in(write, &Piece { id: id.into(), bytes }, None)
        };
        let (mut changed, mut left) = (0, rows.iter());
        while left.len() > 0 {
            changed += self.0.chunk(Cause::Sync, |write| {
                write.chunk_of(&mut left)?.map(|&row| retry(write, row)).sum::<Result<usize>>()
            })?;
        }
        Ok(changed)
    }
}

/// Returns 1 when it changed the vault. `pack` is unset for one that was held, which is placed as it was.
fn take_in(write: &mut Write<'_>, piece: &Piece, pack: Option<i64>) -> Result<usize> {
    let (db, id) = (write.db, piece.id.to_string());
    if erasing::is_erased(db, &id)? {
        pack.into_iter().try_for_each(|pack| erasing::suspect(db, pack))?;
        // A file may have been attached anew, which the documents after it will tell.
        if matches!(piece.id, PieceId::Document(_)) {
            return Ok(0);
        }
    }
    if piece.damaged_document().is_some() {
        return note_damaged(db, &id).map(|()| 0);
    }
    db.prepare_cached("DELETE FROM held WHERE id = ?1 AND needs = ''")?.execute([&id])?;
    let had_any = document_or_held(db, &id)?;
    let was_placed: Option<i64> =
        read::all(db, "SELECT pack FROM placed WHERE id = ?1", [&id], |row| Ok(row.get(0)?))?.pop().flatten();
    let arrival = match piece.id {
        PieceId::File(_) => Arrival::Merged { is_news: files::store(db, &id, &piece.bytes)?, is_whole: true },
        PieceId::Document(id) => merge_or_wait(write, id, &piece.bytes)?,
    };
    let is_held = || db.prepare_cached("SELECT 1 FROM held WHERE id = ?1")?.exists([&id]);
    let (is_news, is_whole) = match &arrival {
        Arrival::Merged { is_news, is_whole } => (*is_news, *is_whole && !is_held()?),
        Arrival::Dropped => {
            db.prepare_cached("DELETE FROM placed WHERE id = ?1")?.execute([&id])?;
            return pack
                .or(was_placed)
                .into_iter()
                .try_for_each(|pack| erasing::suspect(db, pack))
                .map(|()| 0);
        }
        Arrival::Waits(needs) => {
            let sql = "INSERT INTO held SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM held WHERE id = ?1 AND bytes = ?3)";
            (db.prepare_cached(sql)?.execute((&id, needs, &piece.bytes))? > 0, !had_any)
        }
    };
    let place =
        if is_whole && pack.is_some() { pack } else { was_placed.filter(|_| !is_news || pack.is_none()) };
    db.prepare_cached("INSERT INTO placed VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET pack = ?2")?
        .execute((&id, place))?;
    Ok(usize::from(is_news && matches!(arrival, Arrival::Merged { .. })))
}

/// Its sender's disk damaged it. The note, a held row that needs `''`, stays until a whole copy comes.
/// This device sends the copy that it has, if any, since the storage now lacks one.
fn note_damaged(db: &Connection, id: &str) -> Result<()> {
    db.execute("DELETE FROM held WHERE id = ?1 AND needs = ''", [id])?;
    if document_or_held(db, id)? {
        uploads::mark_pending(db, id)?;
    } else {
        db.execute("DELETE FROM placed WHERE id = ?1", [id])?;
    }
    Ok(db.execute("INSERT INTO held VALUES (?1, '', x'')", [id]).map(drop)?)
}

fn document_or_held(db: &Connection, id: &str) -> Result<bool> {
    Ok(db
        .prepare_cached("SELECT 1 FROM documents WHERE id = ?1 UNION ALL SELECT 1 FROM held WHERE id = ?1")?
        .exists([id])?)
}

fn merge_or_wait(write: &mut Write<'_>, id: Uuid, bytes: &[u8]) -> Result<Arrival> {
    let is_same = "SELECT 1 FROM documents WHERE id = ?1 AND bytes = ?2";
    if write.db.prepare_cached(is_same)?.exists((id.to_string(), bytes))? {
        return Ok(Arrival::Merged { is_news: false, is_whole: true });
    }
    write.db.prepare_cached("SAVEPOINT arrival")?.execute([])?;
    let arrival = match merge(write, id, bytes) {
        // One of this device's own.
        Err(VaultError::DamagedDocument { id: damaged, .. }) => {
            write.db.execute_batch("ROLLBACK TO arrival; RELEASE arrival")?;
            let arrived = Document::load(bytes).ok().filter(|_| damaged == id);
            check::mend::one(write.db, damaged, arrived, &EarlierCopies::of(write.dir))?;
            return merge_or_wait(write, id, bytes);
        }
        Err(error) if is_the_documents_fault(&error) => {
            write.db.execute_batch("ROLLBACK TO arrival")?;
            Arrival::Waits(None)
        }
        other => other?,
    };
    write.db.prepare_cached("RELEASE arrival")?.execute([])?;
    Ok(arrival)
}

fn is_the_documents_fault(error: &VaultError) -> bool {
    match error {
        VaultError::Sqlite(error) => {
            error.sqlite_error_code() == Some(rusqlite::ErrorCode::ConstraintViolation)
        }
        other => matches!(other, VaultError::Unreadable(_) | VaultError::Refused(_)),
    }
}

fn merge(write: &mut Write<'_>, id: Uuid, bytes: &[u8]) -> Result<Arrival> {
    let mut theirs = Document::load(bytes)?;
    let sent = theirs.heads();
    let (mut doc, before) = match document::load(write.db, id)? {
        Some(mut own) => {
            let before = own.heads();
            own.merge(&mut theirs).map(|()| (own, before))?
        }
        None => (theirs, Vec::new()),
    };
    let (heads, state) = (doc.heads(), doc.state()?);
    if heads != before {
        let entry = Entry::from_fields(&state.fields)?;
        if entry.id() != id {
            return Ok(Arrival::Waits(None));
        }
        if erasing::drop_if_derived(write, &entry)? {
            return Ok(Arrival::Dropped);
        }
        if let Some(missing) = first_missing(write.db, &entry)? {
            return Ok(Arrival::Waits(Some(missing)));
        }
        if !before.is_empty() {
            tables::make_way(write.db, &Entry::from_fields(&doc.state_at(&before)?.fields)?, &entry)?;
        }
        settings::set(write.db, Setting::HasMerged, "true")?;
        if matches!(entry, Entry::Record(_)) && !state.live {
            records::note_deletion(write.db, id, &mut doc)?;
        }
        write.save(doc, before.clone(), &entry, state.live)?;
    }
    Ok(Arrival::Merged { is_news: heads != before, is_whole: heads == sent })
}

/// A capture does not wait for the thread that it was typed in, nor a draft for what it changed: either could be circular.
pub(crate) fn first_missing(db: &Connection, entry: &Entry) -> Result<Option<String>> {
    let followed = erasing::follow(db, entry)?;
    let entry = followed.as_ref().unwrap_or(entry);
    let (documents, files): (Vec<Uuid>, Vec<_>) = match entry {
        Entry::Capture(capture) => (Vec::new(), capture.attachments.iter().collect()),
        Entry::Draft(draft) => (vec![draft.capture.0], Vec::new()),
        Entry::Record(record) => (
            record
                .origin
                .map(|origin| origin.draft.0)
                .into_iter()
                .chain(record.references().map(|id| id.0))
                .collect(),
            record
                .job()
                .into_iter()
                .flat_map(|job| &job.proofs)
                .flat_map(|proof| &proof.attachments)
                .collect(),
        ),
        Entry::Dismissal(dismissal) => {
            (Vec::from_iter(dismissal.mute.and_then(|mute| mute.thread).map(|id| id.0)), Vec::new())
        }
        Entry::Erasure(erasure) => (erasing::awaited(db, erasure)?, Vec::new()),
        Entry::Lesson(_)
        | Entry::Category(_)
        | Entry::SavedFilter(_)
        | Entry::Profile(_)
        | Entry::HomeCurrency(_) => {
            return Ok(None);
        }
    };
    for id in documents {
        if !erasing::is_known(db, id)? {
            return Ok(Some(id.to_string()));
        }
    }
    // A phone fetches a large file only when it is looked at.
    for file in files.into_iter().filter(|_| !crate::folder::IS_IN_BROWSER) {
        if !db.prepare_cached("SELECT 1 FROM blobs WHERE sha256 = ?1")?.exists([&file.sha256])? {
            return Ok(Some(file.sha256.clone()));
        }
    }
    Ok(None)
}
