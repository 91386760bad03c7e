//! The typed tables, links and search index: all derived from the documents, by [`project`] alone.

pub(crate) mod accounts;
mod cell;
mod details;
mod likeness;
mod links;
pub(crate) mod read;
mod row;
mod standing;

use qilife_domain::{CaptureId, Names, Record, RecordKind};
use rusqlite::{Connection, params_from_iter};
use strum::IntoEnumIterator;

pub(crate) use cell::{Row, instant};
pub(crate) use row::name_key;
pub(crate) use standing::{SHARES, STILL_USED, WITHDRAWN, make_way, project};

use crate::Result;
use crate::document::{Entry, Kind};

/// Every table that [`project`] fills.
pub(crate) fn derived() -> impl Iterator<Item = &'static str> {
    let kinds = [Kind::Capture, Kind::Draft, Kind::Lesson, Kind::Hush, Kind::Profile]
        .into_iter()
        .chain(RecordKind::iter().map(Kind::Record));
    kinds.map(Kind::table).chain(details::TABLES).chain(accounts::TABLES).chain([
        "disputes",
        "set_aside",
        "import_rows",
        "inbox",
        "likeness",
        "links",
        "refs",
        "search",
        "search_names",
    ])
}

/// What one document's rows are derived from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub number: i64,
    pub entry: &'a Entry,
    pub live: bool,
    /// The vault did not have the document before, so there are no rows of it to take out.
    pub is_new: bool,
}

impl Source<'_> {
    /// Takes out the rows of `table` that meet `condition`, in which `?1` is the document's id.
    fn clear(self, db: &Connection, table: &str, condition: &str) -> Result<()> {
        if !self.is_new {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE {condition}"))?
                .execute([self.entry.id().to_string()])?;
        }
        Ok(())
    }
}

/// Writes a document's rows, or takes them out.
fn write_rows(db: &Connection, source: Source<'_>) -> Result<()> {
    let Source { entry, live, .. } = source;
    let id = entry.id().to_string();
    let table = entry.kind().table();
    let is_owed = matches!(entry, Entry::Record(record) if record.claim().is_some());
    let mark_stale = || if is_owed { accounts::mark_stale(db, table, &id) } else { Ok(()) };
    // Before and after, since a debt can move from one person to another.
    if !source.is_new {
        mark_stale()?;
    }
    if live {
        let (columns, values): (Vec<_>, Vec<_>) = row::of(entry)?.into_iter().unzip();
        let updates = columns.iter().skip(1).map(|column| format!("{column} = excluded.{column}"));
        let upsert = format!(
            "INSERT INTO {table} ({}) VALUES ({}) ON CONFLICT (id) DO UPDATE SET {}",
            columns.join(", "),
            vec!["?"; columns.len()].join(", "),
            updates.collect::<Vec<_>>().join(", "),
        );
        db.prepare_cached(&upsert)?.execute(params_from_iter(values))?;
    } else {
        source.clear(db, table, "id = ?1")?;
    }
    mark_stale()?;
    links::project(db, source)?;
    details::project(db, source)?;
    match entry {
        Entry::Capture(capture) => {
            index(db, "search", source, &capture.text)?;
            place_in_inbox(db, capture.id)
        }
        Entry::Draft(draft) => place_in_inbox(db, draft.capture),
        Entry::Record(record) => {
            likeness::project(db, record, source)?;
            let table = if record.kind().is_named() { "search_names" } else { "search" };
            index(db, table, source, &words(record))
        }
        Entry::Lesson(_) | Entry::Hush(_) | Entry::Profile(_) => Ok(()),
    }
}

fn words(record: &Record) -> String {
    let item = record.to_item(&Names::new());
    let steps = item.steps.into_iter().map(|step| step.title);
    let more = [item.thing, item.category, item.place, item.notes].into_iter().flatten();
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
