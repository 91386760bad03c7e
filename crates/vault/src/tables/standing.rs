//! Whether a record is shown. After a merge that can depend on other documents: a record waits while
//! another reading of its capture counts, and a deleted person, thread or bucket stays while it is used.
//! This is derived and never written, so that no two devices repair one thing differently.

use qilife_domain::{Body, CaptureId, Job, Obligation, Origin, Record};
use rusqlite::Connection;
use uuid::Uuid;

use super::{Source, legs, read, write_rows};
use crate::document::{self, Document, Entry};
use crate::{Result, erasing};

/// In `disputes`, for a record that is deleted and still referred to.
pub(crate) const STILL_USED: &str = "(used)";
/// For a record that lives though the accept that made it was undone, or given up for another reading.
pub(crate) const WITHDRAWN: &str = "(withdrawn)";
/// For an expense from version 0.1.0 whose shares do not fit it, or a bill that has such shares beside its own.
pub(crate) const SHARES: &str = "(shares)";

/// For a job whose price, or whose being done, does not fit its escrow.
pub(crate) const MISFIT_ESCROW: &str = "(escrow)";
/// For an action that was changed on one device and ticked off on another.
pub(crate) const TICKED: &str = "(ticked)";

/// Makes the derived tables agree with a document. The order in which documents are projected does not matter.
pub(crate) fn project(db: &Connection, doc: &mut Document, source: Source<'_>) -> Result<()> {
    let followed = erasing::follow(db, source.entry)?;
    let source = Source { entry: followed.as_ref().unwrap_or(source.entry), ..source };
    let Source { entry, live, is_new, .. } = source;
    let id = entry.id().to_string();
    source.clear(db, "disputes", "id = ?1")?;
    let shown = match entry {
        Entry::Record(record) => project_record(db, record, source)?,
        Entry::Capture(_) if !live => {
            write_rows(db, Source { live: is_source(db, &id)?, ..source }).map(|()| false)?
        }
        _ => write_rows(db, source).map(|()| live)?,
    };
    let fields = match (shown, live) {
        (true, true) => disputes(doc, entry)?,
        (true, false) => vec![STILL_USED.into()],
        (false, _) => Vec::new(),
    };
    for field in fields {
        db.prepare_cached("INSERT INTO disputes VALUES (?1, ?2)")?.execute([&id, &field])?;
    }
    follow_source(db, entry)?;
    match entry {
        Entry::Record(record) => note_misfits(db, record, shown && live),
        // Records come after their draft, and it comes after its capture.
        Entry::Capture(capture) if !is_new => recount(db, capture.id),
        Entry::Draft(draft) if !is_new || draft.has_accepted() => recount(db, draft.capture),
        _ => Ok(()),
    }
}

/// Fields with two values and, once there are none, fields that each make sense alone and not together.
fn disputes(doc: &mut Document, entry: &Entry) -> Result<Vec<String>> {
    let mut fields = doc.disputes(entry)?;
    let Entry::Record(record) = entry else { return Ok(fields) };
    let Some(action) = record.action().filter(|_| fields.is_empty()) else { return Ok(fields) };
    let escrow = record.job().and_then(Job::binding_escrow);
    if escrow.is_some_and(|escrow| action.money != Some(escrow.amount) || (action.done && escrow.is_held())) {
        fields.push(MISFIT_ESCROW.into());
    } else if action.done && escrow.is_none() && doc.missed_by_tick()?.is_some() {
        fields.push(TICKED.into());
    }
    Ok(fields)
}

/// Whether a draft or a record that is shown comes from this capture.
fn is_source(db: &Connection, capture: &str) -> Result<bool> {
    let sql =
        "SELECT 1 FROM ai_outputs WHERE qibit_id = ?1 UNION ALL SELECT 1 FROM links WHERE source_id = ?1";
    Ok(db.prepare_cached(sql)?.exists([capture])?)
}

/// A withdrawn capture stays, and keeps its records private, while another device's change keeps what came of it.
fn follow_source(db: &Connection, entry: &Entry) -> Result<()> {
    let capture = match entry {
        Entry::Draft(draft) => draft.capture,
        Entry::Record(Record { origin: Some(origin), .. }) => origin.capture,
        _ => return Ok(()),
    };
    let sql = "SELECT EXISTS (SELECT 1 FROM qibits WHERE id = ?1) FROM documents WHERE id = ?1 AND NOT live";
    match read::all(db, sql, [capture.to_string()], |row| Ok(row.get::<bool>(0)?))?.pop() {
        Some(is_shown) if is_shown != is_source(db, &capture.to_string())? => project_again(db, capture.0),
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

/// Takes out every row of a document that is about to be erased.
pub(crate) fn remove(db: &Connection, number: i64, entry: &Entry) -> Result<()> {
    let source = Source { number, entry, live: false, is_new: false };
    let mut unshown = unshown_references(db, &entry.id().to_string())?;
    write_rows(db, source)?;
    if let Entry::Record(record) = entry {
        for other in legs::note_join(db, record, false)?.1 {
            unshown.extend(legs::misjoined(db, &other)?);
        }
    }
    source.clear(db, "links", "relationship = 'changed_from' AND document_id = ?1")?;
    ["disputes", "set_aside", "stray_shares"]
        .iter()
        .try_for_each(|table| source.clear(db, table, "id = ?1"))?;
    unshown.into_iter().try_for_each(|other| project_again(db, other))?;
    if let Entry::Record(record) = entry { note_misfits(db, record, false) } else { Ok(()) }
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
    source.clear(db, "stray_shares", "id = ?1")?;
    if let Some(bill) = record.filing(chrono_tz::UTC).bill.filter(|_| counts) {
        let sql = "INSERT INTO stray_shares SELECT ?1, id FROM bills WHERE id = ?2";
        counts = db.prepare_cached(sql)?.execute([&id, &bill.to_string()])? == 0;
    }
    let (is_joined, touched) = legs::note_join(db, record, counts)?;
    counts &= !is_joined;
    let is_used = || db.prepare_cached("SELECT 1 FROM refs WHERE target_id = ?1")?.exists([&id]);
    let shown = counts || (record.kind().is_named() && is_used()?);

    let mut unshown = if source.is_new { Vec::new() } else { unshown_references(db, &id)? };
    write_rows(db, Source { live: shown, ..source })?;
    if let Some((origin, join)) = record.origin.zip(record.joins).filter(|_| is_joined) {
        super::links::note_joined(db, record.id, origin, join.record)?;
    }
    for other in &touched {
        unshown.extend(legs::misjoined(db, other)?);
    }
    unshown.extend(unshown_references(db, &id)?);
    if matches!(record.body, Body::Bill(_) | Body::Transaction(_)) {
        unshown.extend(misplaced_shares(db, &id)?);
    }
    // Nothing leads back from a bucket or a share, and a join changes no other record that is joined, so this ends.
    unshown.into_iter().try_for_each(|other| project_again(db, other))?;
    Ok(shown)
}

/// The shares with documents of their own that count though their expense is a bill, or are stray though it is not.
fn misplaced_shares(db: &Connection, bill: &str) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM obligations WHERE bill_id = ?1 AND NOT of_bill AND EXISTS (SELECT 1 FROM bills WHERE id = ?1)
               UNION ALL SELECT id FROM stray_shares WHERE bill_id = ?1 AND NOT EXISTS (SELECT 1 FROM bills WHERE id = ?1)";
    read::all(db, sql, [bill], |row| row.required("id"))
}

fn note_misfits(db: &Connection, record: &Record, counts: bool) -> Result<()> {
    let is_accepted =
        |origin: &Origin| counts && !record.kind().is_named() && record.id != origin.capture.note();
    if let Some(origin) = record.origin.filter(is_accepted) {
        let sql = "INSERT INTO disputes SELECT ?1, ?2 FROM ai_outputs WHERE id = ?3 AND closed IS NOT NULL AND NOT taken";
        db.prepare_cached(sql)?.execute([&record.id.to_string(), WITHDRAWN, &origin.draft.to_string()])?;
    }
    let bill = match &record.body {
        Body::Transaction(_) | Body::Bill(_) => record.id,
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
               UNION SELECT document_id FROM links WHERE source_id = ?1 AND relationship = 'joined_from'
               AND (SELECT count(*) FROM ai_outputs WHERE qibit_id = ?1 AND taken) > 1
               UNION SELECT target_id FROM ai_outputs CROSS JOIN links ON source_id = id AND relationship = 'created_from'
               WHERE qibit_id = ?1 AND ((closed IS NOT NULL AND NOT taken) OR EXISTS (SELECT 1 FROM disputes WHERE disputes.id = target_id))";
    let records: Vec<Uuid> = read::all(db, sql, [capture.to_string()], |row| row.required("id"))?;
    records.into_iter().try_for_each(|record| project_again(db, record))
}

pub(crate) fn project_again(db: &Connection, id: Uuid) -> Result<()> {
    let mut query = db.prepare_cached("SELECT number, bytes FROM documents WHERE id = ?1")?;
    let (number, bytes): (i64, Vec<u8>) = query.query_row([id.to_string()], |row| row.try_into())?;
    let mut doc = document::parse(db, id, &bytes)?;
    let state = doc.state()?;
    project(
        db,
        &mut doc,
        Source { number, entry: &Entry::from_fields(&state.fields)?, live: state.live, is_new: false },
    )
}
