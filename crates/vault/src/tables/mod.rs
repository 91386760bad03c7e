//! The typed tables, links and search index: all derived from the documents, by [`project`] alone.

mod cell;
mod details;
mod links;
pub(crate) mod read;
mod row;

use qilife_domain::{Body, CaptureId, Record, RecordKind};
use rusqlite::{Connection, params_from_iter};
use strum::IntoEnumIterator;

pub(crate) use cell::{Cells, instant};
pub(crate) use row::name_key;

use crate::Result;
use crate::document::{Entry, Kind};

/// Every table that [`project`] fills.
pub(crate) fn derived() -> impl Iterator<Item = &'static str> {
    let kinds =
        [Kind::Capture, Kind::Draft, Kind::Lesson].into_iter().chain(RecordKind::iter().map(Kind::Record));
    kinds.map(Kind::table).chain(details::TABLES).chain(["inbox", "links", "refs", "search"])
}

/// Makes the derived tables agree with the document numbered `number`. The order in which
/// documents are projected does not matter.
pub(crate) fn project(db: &Connection, number: i64, entry: &Entry, live: bool) -> Result<()> {
    let id = entry.id().to_string();
    let table = entry.kind().table();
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
        db.prepare_cached(&format!("DELETE FROM {table} WHERE id = ?1"))?.execute([&id])?;
    }
    links::project(db, entry, live)?;
    details::project(db, entry, live)?;
    match entry {
        Entry::Capture(capture) => {
            index(db, number, Some(&capture.text))?;
            place_in_inbox(db, capture.id)
        }
        Entry::Draft(draft) => place_in_inbox(db, draft.capture),
        Entry::Record(record) => index(db, number, words(record).filter(|_| live).as_deref()),
        Entry::Lesson(_) => Ok(()),
    }
}

fn words(record: &Record) -> Option<String> {
    let more = match &record.body {
        Body::Bucket { .. } => return None,
        Body::Person(person) => Some(person.aliases.join(" ")),
        Body::Transaction(transaction) => transaction.category.clone(),
        Body::Obligation(debt) => debt.claim.value.thing().map(str::to_owned),
        _ => None,
    };
    Some(format!("{} {}", record.title, more.unwrap_or_default()))
}

fn index(db: &Connection, number: i64, words: Option<&str>) -> Result<()> {
    let unchanged = "SELECT 1 FROM search WHERE rowid = ?1 AND words = ?2";
    if !db.prepare_cached(unchanged)?.exists((number, words))? {
        db.prepare_cached("DELETE FROM search WHERE rowid = ?1")?.execute([number])?;
        if let Some(words) = words {
            db.prepare_cached("INSERT INTO search (rowid, words) VALUES (?1, ?2)")?
                .execute((number, words))?;
        }
    }
    Ok(())
}

fn place_in_inbox(db: &Connection, capture: CaptureId) -> Result<()> {
    let id = capture.to_string();
    db.prepare_cached("DELETE FROM inbox WHERE qibit_id = ?1")?.execute([&id])?;
    db.prepare_cached(include_str!("place_in_inbox.sql"))?.execute([&id])?;
    Ok(())
}
