//! Writing one document's rows.

use qilife_domain::{CaptureId, Names, Record};
use rusqlite::Connection;

use super::{Source, bills, details, legs, likeness, links, open_debts, row};
use crate::Result;
use crate::document::Entry;

/// Writes a document's rows, or takes them out.
pub(super) fn write_rows(db: &Connection, source: Source<'_>) -> Result<()> {
    let Source { entry, live, .. } = source;
    let id = entry.id().to_string();
    let table = entry.kind().table();
    let is_owed = matches!(entry, Entry::Record(record) if record.claim().is_some());
    let mark_stale = || if is_owed { open_debts::mark_stale(db, table, &id) } else { Ok(()) };
    // Before and after, since a debt can move from one person to another.
    if !source.is_new {
        mark_stale()?;
        bills::take_out(db, entry)?;
    }
    if live {
        row::upsert(db, table, row::of(entry)?)?;
        bills::put_in(db, entry)?;
    } else {
        source.clear(db, table, "id = ?1")?;
    }
    mark_stale()?;
    links::project(db, source)?;
    details::project(db, source)?;
    match entry {
        Entry::Capture(capture) => {
            let rows = capture.attachments.iter().flat_map(|file| file.rows()).map(|row| row.text.as_str());
            index(
                db,
                "search",
                source,
                &Vec::from_iter([capture.text.as_str()].into_iter().chain(rows)).join("\n"),
            )?;
            legs::follow_capture(db, capture, source)?;
            if !live {
                source.clear(db, "import_rows", "qibit_id = ?1")?;
            }
            place_in_inbox(db, capture.id)
        }
        Entry::Draft(draft) => place_in_inbox(db, draft.capture),
        Entry::Record(record) => {
            likeness::project(db, record, source)?;
            legs::project(db, record, source)?;
            let table = if record.kind().is_named() { "search_names" } else { "search" };
            index(db, table, source, &words(record))
        }
        Entry::Lesson(_)
        | Entry::Category(_)
        | Entry::SavedFilter(_)
        | Entry::Dismissal(_)
        | Entry::Profile(_)
        | Entry::HomeCurrency(_)
        | Entry::Erasure(_) => Ok(()),
    }
}

fn words(record: &Record) -> String {
    let item = record.to_item(&Names::new());
    let steps = item.steps.into_iter().map(|step| step.title);
    let more = [item.thing, item.category, item.place, item.notes].into_iter().flatten().chain(item.labels);
    let words: Vec<_> =
        [item.title].into_iter().chain(item.aliases).chain(item.groups).chain(more).chain(steps).collect();
    words.join(" ")
}

fn index(db: &Connection, table: &str, source: Source<'_>, words: &str) -> Result<()> {
    let row = (source.number, words);
    if !source.is_new {
        let unchanged = format!("SELECT 1 FROM {table} WHERE rowid = ?1 AND words = ?2");
        if source.live && db.prepare_cached(&unchanged)?.exists(row)? {
            return Ok(());
        }
        db.prepare_cached(&format!("DELETE FROM {table} WHERE rowid = ?1"))?.execute([source.number])?;
    }
    if source.live {
        db.prepare_cached(&format!("INSERT INTO {table} (rowid, words) VALUES (?1, ?2)"))?.execute(row)?;
    }
    Ok(())
}

fn place_in_inbox(db: &Connection, capture: CaptureId) -> Result<()> {
    let id = capture.to_string();
    db.prepare_cached("DELETE FROM inbox WHERE qibit_id = ?1")?.execute([&id])?;
    db.prepare_cached(include_str!("place_in_inbox.sql"))?.execute([&id])?;
    if db.prepare_cached("SELECT 1 FROM qibits WHERE id = ?1 AND import IS NOT NULL")?.exists([&id])? {
        db.prepare_cached("DELETE FROM import_rows WHERE qibit_id = ?1")?.execute([&id])?;
        db.prepare_cached(include_str!("place_in_import.sql"))?.execute([&id])?;
        db.prepare_cached("DELETE FROM inbox WHERE qibit_id = ?1")?.execute([&id])?;
    }
    Ok(())
}
