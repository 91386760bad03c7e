//! Taking what an erasure names out of one database. It is the same whether the owner decided it here,
//! or it came by sync or with a backup.

use std::collections::BTreeSet;

use qilife_domain::RecordId;
use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::erased::remove_files;
use super::{Erasure, derived, is_erased, keep, packs, quotes, successor};
use crate::document::{self, Entry};
use crate::privacy::Secrets;
use crate::tables::{self, read};
use crate::write::Write;
use crate::{Result, Setting, records};

pub(crate) fn apply(write: &mut Write<'_>, erasure: &Erasure) -> Result<()> {
    let db = write.db;
    let mut found = derived::with_derived(db, erasure.documents.iter().copied())?;
    let was_private =
        if found.values().any(Option::is_some) { Secrets::load(db)?.all(db)? } else { Vec::new() };
    keep::carry_changes(write, erasure)?;
    let kept = keep::made_meanwhile(write, erasure, &found)?;
    // This device may have made more from the words than the one that erased them knew of.
    for (lesson, stays) in derived::lessons(db, &found)? {
        if !stays && !erasure.spared.contains(&lesson.id().0) {
            found.insert(lesson.id().0, Some(Entry::Lesson(lesson)));
        }
    }
    note(db, erasure)?;
    let mut more =
        Erasure { successors: kept.iter().map(|(old, new)| (old.0, new.0)).collect(), ..Erasure::default() };
    for (&id, entry) in &found {
        if let Some(entry) = entry.as_ref().filter(|_| !erasure.documents.contains(&id)) {
            more.documents.push(id);
            more.files.extend(derived::attachments(entry).into_iter().map(|file| file.sha256.clone()));
        }
    }

    note(db, &more)?;
    if found.values().any(Option::is_some) {
        let phrases = quotes::phrases(db, &found)?;
        remove(db, &found)?;
        forget_traces(db, &found, &phrases)?;
        packs::suspect_all(db)?;
        db.execute("INSERT INTO scrubs DEFAULT VALUES", [])?;
    }
    for &id in found.keys() {
        for user in read::all(db, include_str!("users.sql"), [id.to_string()], |row| row.required("id"))? {
            tables::project_again(db, user)?;
        }
    }
    remove_files(db)?;
    write.announce();
    let secrets = if was_private.is_empty() { Secrets::default() } else { Secrets::load(db)? };
    for id in was_private {
        let id = RecordId(successor(db, id.0)?);
        if records::kind_of(db, id)?.is_some() && !secrets.has(&records::any(db, id)?.0) {
            more.private.push(id);
        }
    }
    if more.documents.is_empty() && more.private.is_empty() { Ok(()) } else { write.put(more.sealed()?) }
}

/// For a document that has just arrived. One that was made from erased words is erased in turn, and true is returned.
pub(crate) fn drop_if_derived(write: &mut Write<'_>, entry: &Entry) -> Result<bool> {
    for source in derived::sources(entry) {
        if is_erased(write.db, source)? {
            let offer = if let Entry::Record(record) = entry {
                record.action().map(|_| record.id.offer().0)
            } else {
                None
            };
            let files = derived::attachments(entry).into_iter().map(|file| file.sha256.clone()).collect();
            let erasure = Erasure {
                documents: [entry.id()].into_iter().chain(offer).collect(),
                files,
                ..Erasure::default()
            };
            return write.put(erasure.sealed()?).map(|()| true);
        }
    }
    Ok(false)
}

/// Fills `erased` from the documents. It comes before all else is derived, since that reads it.
pub(crate) fn note_all(db: &Connection) -> Result<()> {
    for id in read::all(db, "SELECT id FROM documents WHERE kind = 'erasure'", [], |row| row.required("id"))?
    {
        if let Ok(Some((Entry::Erasure(erasure), _))) = document::load_entry(db, id) {
            note(db, &erasure)?;
        }
    }
    Ok(())
}

fn note(db: &Connection, erasure: &Erasure) -> Result<()> {
    let mut insert = db.prepare_cached(
        "INSERT INTO erased VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET successor = coalesce(max(successor, ?2), successor, ?2)",
    )?;
    for id in erasure.documents.iter().map(Uuid::to_string).chain(erasure.files.iter().cloned()) {
        insert.execute((id, None::<String>))?;
    }
    for (old, new) in &erasure.successors {
        insert.execute((old.to_string(), new.to_string()))?;
    }
    Ok(())
}

fn remove(db: &Connection, found: &derived::Found) -> Result<()> {
    // Rows go in the opposite order to that in which they came, as each refers to earlier ones.
    let mut stored = Vec::new();
    for (id, entry) in found.iter().filter_map(|(id, entry)| Some((id.to_string(), entry.as_ref()?))) {
        let number: Option<i64> =
            db.query_row("SELECT number FROM documents WHERE id = ?1", [&id], |row| row.get(0)).optional()?;
        stored.push((number, id, entry));
    }
    stored.sort_by_key(|&(number, ..)| std::cmp::Reverse(number));
    for (number, id, entry) in stored {
        number.map_or(Ok(()), |number| tables::remove(db, number, entry))?;
        for table in ["documents", "held", "placed", "deleted_elsewhere"] {
            db.execute(&format!("DELETE FROM {table} WHERE id = ?1"), [&id])?;
        }
    }
    Ok(())
}

/// What only this device has: undo steps, runs with their requests, and the capture box.
fn forget_traces(db: &Connection, found: &derived::Found, phrases: &BTreeSet<String>) -> Result<()> {
    let ids = serde_json::to_string(&Vec::from_iter(found.keys()))?;
    let escaped = phrases.iter().map(|phrase| quotes::in_json(phrase));
    let words = serde_json::to_string(&BTreeSet::from_iter(phrases.iter().cloned().chain(escaped)))?;
    for statement in include_str!("traces.sql").split(';').filter(|statement| !statement.trim().is_empty()) {
        let given = format!(
            "WITH gone AS (SELECT value FROM json_each(?1)), words AS (SELECT value FROM json_each(?2)), unsent AS (SELECT ?3) {statement}"
        );
        db.execute(&given, [&ids, &words, <&str>::from(Setting::UnsentText)])?;
    }
    Ok(())
}
