//! Putting whole documents and files in place of damaged ones. No value that the owner sees changes: a
//! document's values come from its row, and its history from another copy where there is one.

use chrono::Utc;
use rusqlite::Connection;
use uuid::Uuid;

use super::{Problem, ProblemKind, damage, rows};
use crate::backups::EarlierCopies;
use crate::document::{self, Document, Entry, Stamp, State};
use crate::merging::uploads;
use crate::tables::{self, Source, read};
use crate::{Cause, Result};

/// Says what became of each. The tables are to be derived afresh afterwards.
pub(crate) fn all(db: &Connection, copies: &EarlierCopies) -> Result<Vec<Problem>> {
    let mut mended = Vec::new();
    for id in damage::documents(db)? {
        mended.push(replace(db, id, copies)?);
    }
    for (hash, name) in damage::files(db)? {
        if let Some(bytes) = copies.file(&hash) {
            db.execute("INSERT OR REPLACE INTO blobs VALUES (?1, ?2)", (&hash, bytes))?;
            uploads::mark_pending(db, &hash)?;
            let message =
                format!("The attached file “{name}” was damaged, and is whole again from a backup.");
            mended.push(Problem { kind: ProblemKind::Integrity, message });
        }
    }
    Ok(mended)
}

/// For a sync that meets a damaged document. `arrived` is another device's copy of it.
pub(crate) fn one(
    db: &Connection,
    id: Uuid,
    arrived: Option<Document>,
    copies: &EarlierCopies,
) -> Result<()> {
    match arrived.map(|copy| if_it_has_all(db, id, copy)).transpose()?.flatten() {
        Some(copy) => store(db, id, copy)?,
        None => drop(replace(db, id, copies)?),
    }
    tracing::warn!(%id, "a damaged document was mended");
    let Some(mut doc) = document::load(db, id)? else { return Ok(()) };
    let state = doc.state()?;
    let number =
        db.query_row("SELECT number FROM documents WHERE id = ?1", [id.to_string()], |row| row.get(0))?;
    let entry = Entry::from_fields(&state.fields)?;
    tables::project(db, &mut doc, Source { number, entry: &entry, live: state.live, is_new: false })
}

/// Another device's copy has all that this one had when nothing was left to send, and it passed through the row's values.
fn if_it_has_all(db: &Connection, id: Uuid, mut copy: Document) -> Result<Option<Document>> {
    let is_sent =
        db.prepare("SELECT 1 FROM placed WHERE id = ?1 AND pack IS NOT NULL")?.exists([id.to_string()])?;
    let Some(shown) = rows::entry(db, id).filter(|_| is_sent) else { return Ok(None) };
    let fields = shown.to_fields()?;
    // Only up to there, so that what came later is merged like any other change.
    let point =
        copy.history()?.into_iter().rfind(|change| change.state.live && change.state.fields == fields);
    point.map(|change| copy.up_to(change.hash)).transpose()
}

fn replace(db: &Connection, id: Uuid, copies: &EarlierCopies) -> Result<Problem> {
    let name = super::name(db, id);
    let outcome = match replacement(db, id, copies)? {
        Some(mut doc) => {
            keep_deletion(db, id, &mut doc, copies)?;
            store(db, id, doc).map(|()| "has been mended. Some of its history may be missing")?
        }
        None => drop_lost(db, id).map(|()| "no copy of it was found. It counted in no list or total")?,
    };
    Ok(Problem { kind: ProblemKind::Document, message: format!("{name} was damaged, and {outcome}.") })
}

/// A whole document that says what the damaged one said, as far as that is known.
pub(crate) fn replacement(db: &Connection, id: Uuid, copies: &EarlierCopies) -> Result<Option<Document>> {
    let live = document::is_live(db, id)?;
    let shown = rows::entry(db, id).map(|entry| entry.to_fields()).transpose()?;
    let mut doc = match (copies.document(id), &shown) {
        (Some(copy), _) => copy,
        (None, Some(fields)) => Document::create(id, fields)?,
        (None, None) => return Ok(None),
    };
    let state = doc.state()?;
    // Compared as this version reads them, so that fields it does not know are not cleared.
    let known = Entry::from_fields(&state.fields)?.to_fields()?;
    let wanted = State { fields: shown.unwrap_or_else(|| known.clone()), live };
    if (&wanted.fields, live) != (&known, state.live) {
        doc.change(&known, &wanted, Stamp::new(Cause::Setup, Utc::now()))?;
    }
    Ok(Some(doc))
}

/// A copy from before a deletion has been deleted anew. The owner's step is pointed at that change, since
/// the step is what lists the record as deleted, and what brings it back with all that went with it.
fn keep_deletion(db: &Connection, id: Uuid, doc: &mut Document, copies: &EarlierCopies) -> Result<()> {
    let sql = "SELECT undo_changes.id, cause = 'delete', heads_after
               FROM undo_changes JOIN undo_steps ON undo_steps.id = step_id
               WHERE document_id = ?1 AND undone = 0 ORDER BY step_id DESC, undo_changes.id DESC LIMIT 1";
    let last = read::all(db, sql, [id.to_string()], |row| row.whole::<(i64, bool, Vec<u8>)>())?.pop();
    let Some((change, true, after)) = last else { return Ok(()) };
    let Some(mut copy) = copies.document(id) else { return Ok(()) };
    if doc.state()?.live || doc.has_changes(&after) {
        return Ok(());
    }
    let before = match copy.state()?.live {
        true => copy.heads(),
        false => {
            copy.history()?.into_iter().rfind(|old| old.state.live).map(|old| old.hash).into_iter().collect()
        }
    };
    let [before, after] =
        [before, doc.heads()].map(|heads| heads.iter().flat_map(|hash| hash.0).collect::<Vec<u8>>());
    db.execute(
        "UPDATE undo_changes SET heads_before = ?2, heads_after = ?3 WHERE id = ?1",
        (change, before, after),
    )?;
    Ok(())
}

fn store(db: &Connection, id: Uuid, mut doc: Document) -> Result<()> {
    forget_what_is_missing(db, id, Some(&mut doc))?;
    let state = doc.state()?;
    document::save(db, &mut doc, &Entry::from_fields(&state.fields)?, state.live).map(drop)
}

fn drop_lost(db: &Connection, id: Uuid) -> Result<()> {
    forget_what_is_missing(db, id, None)?;
    for table in ["documents", "placed", "deleted_elsewhere"] {
        db.execute(&format!("DELETE FROM {table} WHERE id = ?1"), [id.to_string()])?;
    }
    Ok(())
}

/// Drops the undo steps that name history which has gone, and has the next sync read the pack that may still hold it.
fn forget_what_is_missing(db: &Connection, id: Uuid, mut left: Option<&mut Document>) -> Result<()> {
    let key = [id.to_string()];
    db.execute(
        "UPDATE packs SET size = 0 WHERE number = (SELECT pack FROM placed WHERE id = ?1)",
        key.clone(),
    )?;
    let sql = "SELECT id, step_id, heads_after FROM undo_changes WHERE document_id = ?1";
    for (change, step, heads) in read::all(db, sql, key, |row| row.whole::<(i64, i64, Vec<u8>)>())? {
        if !left.as_mut().is_some_and(|doc| doc.has_changes(&heads)) {
            // A deletion keeps its other parts, or the records that went with this one could not be found again.
            db.execute(
                "DELETE FROM undo_changes WHERE step_id = ?1 AND (id = ?2
                 OR NOT EXISTS (SELECT 1 FROM undo_steps WHERE id = ?1 AND cause = 'delete' AND undone = 0))",
                [step, change],
            )?;
            db.execute(
                "DELETE FROM undo_steps WHERE id = ?1
                 AND NOT EXISTS (SELECT 1 FROM undo_changes WHERE step_id = ?1)",
                [step],
            )?;
        }
    }
    Ok(())
}
