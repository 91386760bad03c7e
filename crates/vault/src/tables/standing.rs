//! Whether a record is shown. After a merge that can depend on other documents: a record waits while
//! another reading of its capture counts, and a deleted person, thread or bucket stays while it is used.
//! This is derived and never written, so that no two devices repair one thing differently.

use qilife_domain::{Body, CaptureId, Obligation, Origin, Record};
use rusqlite::Connection;
use uuid::Uuid;

use super::{Source, read, write_rows};
use crate::Result;
use crate::document::{Document, Entry};

/// In `disputes`, for a record that is deleted and still referred to.
pub(crate) const STILL_USED: &str = "(used)";
/// For a record that lives though the accept that made it was undone.
pub(crate) const WITHDRAWN: &str = "(withdrawn)";
/// For a bill whose equal shares do not fit it.
pub(crate) const SHARES: &str = "(shares)";

/// Makes the derived tables agree with a document. The order in which documents are projected does not matter.
pub(crate) fn project(db: &Connection, doc: &mut Document, source: Source<'_>) -> Result<()> {
    let Source { entry, live, is_new, .. } = source;
    let id = entry.id().to_string();
    source.clear(db, "disputes", "id = ?1")?;
    let shown = match entry {
        Entry::Record(record) => project_record(db, record, source)?,
        _ => write_rows(db, source).map(|()| live)?,
    };
    let fields = match (shown, live) {
        (true, true) => doc.disputes(entry)?,
        (true, false) => vec![STILL_USED.into()],
        (false, _) => Vec::new(),
    };
    for field in fields {
        db.prepare_cached("INSERT INTO disputes VALUES (?1, ?2)")?.execute([&id, &field])?;
    }
    match entry {
        Entry::Record(record) => note_misfits(db, record, shown && live),
        // Records come after their draft, and it comes after its capture.
        Entry::Capture(capture) if !is_new => recount(db, capture.id),
        Entry::Draft(draft) if !is_new || draft.has_accepted() => recount(db, draft.capture),
        _ => Ok(()),
    }
}

/// Takes out a row that `new` could not simply replace. Two devices can give one id different kinds,
/// or different words for the same ticked payment.
pub(crate) fn make_way(db: &Connection, old: &Entry, new: &Entry) -> Result<()> {
    let id = old.id().to_string();
    match (old, new) {
        (Entry::Capture(was), Entry::Capture(is)) if was.text != is.text => {
            db.execute("DELETE FROM qibits WHERE id = ?1", [&id])?;
        }
        _ if old.kind() != new.kind() => {
            let number =
                db.query_row("SELECT number FROM documents WHERE id = ?1", [&id], |row| row.get(0))?;
            let unshown = unshown_references(db, &id)?;
            write_rows(db, Source { number, entry: old, live: false, is_new: false })?;
            unshown.into_iter().try_for_each(|other| project_again(db, other))?;
        }
        _ => {}
    }
    Ok(())
}

/// Returns whether it is shown.
fn project_record(db: &Connection, record: &Record, source: Source<'_>) -> Result<bool> {
    let (id, live) = (record.id.to_string(), source.live);
    source.clear(db, "set_aside", "id = ?1")?;
    if live {
        source.clear(db, "deleted_elsewhere", "id = ?1")?;
    }
    let mut counts = live;
    if let Some(origin) = record.origin.filter(|origin| live && record.id != origin.capture.note())
        && is_overruled(db, origin)?
    {
        db.prepare_cached("INSERT INTO set_aside VALUES (?1, ?2)")?
            .execute([&id, &origin.capture.to_string()])?;
        counts = false;
    }
    let is_used = || db.prepare_cached("SELECT 1 FROM refs WHERE target_id = ?1")?.exists([&id]);
    let shown = counts || (record.kind().is_named() && is_used()?);

    let mut unshown = if source.is_new { Vec::new() } else { unshown_references(db, &id)? };
    write_rows(db, Source { live: shown, ..source })?;
    unshown.extend(unshown_references(db, &id)?);
    // A bucket refers to nothing, so this ends.
    unshown.into_iter().try_for_each(|other| project_again(db, other))?;
    Ok(shown)
}

fn note_misfits(db: &Connection, record: &Record, counts: bool) -> Result<()> {
    let is_accepted =
        |origin: &Origin| counts && !record.kind().is_named() && record.id != origin.capture.note();
    if let Some(origin) = record.origin.filter(is_accepted) {
        let sql = "INSERT INTO disputes SELECT ?1, ?2 FROM ai_outputs WHERE id = ?3 AND closed = 'undone' AND NOT taken";
        db.prepare_cached(sql)?.execute([&record.id.to_string(), WITHDRAWN, &origin.draft.to_string()])?;
    }
    let bill = match &record.body {
        Body::Transaction(_) => record.id,
        Body::Obligation(Obligation { share: Some(share), .. }) => share.bill,
        _ => return Ok(()),
    };
    db.prepare_cached("DELETE FROM disputes WHERE id = ?1 AND field = ?2")?
        .execute([&bill.to_string(), SHARES])?;
    db.prepare_cached(include_str!("misfit_shares.sql"))?.execute([&bill.to_string(), SHARES])?;
    Ok(())
}

/// What a record refers to that is shown only for as long as something does.
fn unshown_references(db: &Connection, record: &str) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM refs CROSS JOIN documents ON id = target_id
               WHERE record_id = ?1 AND (NOT live OR EXISTS (SELECT 1 FROM set_aside WHERE id = target_id))";
    read::all(db, sql, [record], |row| row.required("id"))
}

/// By the same order as `captures::current_draft`.
fn is_overruled(db: &Connection, origin: Origin) -> Result<bool> {
    let sql = "SELECT id FROM ai_outputs WHERE qibit_id = ?1 AND taken
               ORDER BY id IS (SELECT ai_output_id FROM qibits WHERE id = ?1) DESC, rival, attempt DESC, id DESC";
    let taken: Vec<Uuid> = read::all(db, sql, [origin.capture.to_string()], |row| row.required("id"))?;
    Ok(taken.iter().skip(1).any(|&draft| draft == origin.draft.0))
}

/// Looks again at a capture's records, where they are or were in doubt.
fn recount(db: &Connection, capture: CaptureId) -> Result<()> {
    let sql = "SELECT id FROM set_aside WHERE qibit_id = ?1
               UNION SELECT target_id FROM links WHERE source_id = ?1 AND relationship = 'created_from'
               AND (SELECT count(*) FROM ai_outputs WHERE qibit_id = ?1 AND taken) > 1
               UNION SELECT target_id FROM ai_outputs CROSS JOIN links ON source_id = id AND relationship = 'created_from'
               WHERE qibit_id = ?1 AND (closed = 'undone' OR EXISTS (SELECT 1 FROM disputes WHERE disputes.id = target_id))";
    let records: Vec<Uuid> = read::all(db, sql, [capture.to_string()], |row| row.required("id"))?;
    records.into_iter().try_for_each(|record| project_again(db, record))
}

fn project_again(db: &Connection, id: Uuid) -> Result<()> {
    let mut query = db.prepare_cached("SELECT number, bytes FROM documents WHERE id = ?1")?;
    let (number, bytes): (i64, Vec<u8>) = query.query_row([id.to_string()], |row| row.try_into())?;
    let mut doc = Document::load(&bytes)?;
    let state = doc.state()?;
    project(
        db,
        &mut doc,
        Source { number, entry: &Entry::from_fields(&state.fields)?, live: state.live, is_new: false },
    )
}
