//! The undo history on disk: one line of steps, of which the last few may be undone.

use automerge::ChangeHash;
use chrono::{DateTime, Utc};
use qilife_domain::{CaptureId, DraftId};
use rusqlite::{Connection, Params};
use uuid::Uuid;

use crate::document::Heads;
use crate::tables::{Row, instant, read};
use crate::{Cause, Result, VaultError};

pub(crate) type StepId = i64;

pub(crate) struct Step {
    pub id: StepId,
    pub cause: Cause,
    pub label: String,
}

/// What the owner did, in words, and the capture or record that it was done to.
#[derive(Debug, Clone)]
pub(crate) struct StepLabel {
    pub label: String,
    pub subject: Option<Uuid>,
}

/// One document's part in a step.
#[derive(Debug, Clone)]
pub(crate) struct Change {
    /// The capture whose accept made it, or the record whose deletion did.
    pub part: Option<Uuid>,
    pub document: Uuid,
    pub before: Heads,
    pub after: Heads,
}

/// Adds a step, or adds to the one `joined`. After that nothing is left to redo.
pub(crate) fn record(
    db: &Connection,
    joined: Option<StepId>,
    cause: Cause,
    at: DateTime<Utc>,
    step_label: &StepLabel,
    changes: &[Change],
) -> Result<StepId> {
    db.prepare_cached("DELETE FROM undo_steps WHERE undone = 1")?.execute([])?;
    let (cause, subject) = (<&str>::from(cause), step_label.subject.map(|id| id.to_string()));
    let step = match joined {
        Some(step) => db
            .prepare_cached("UPDATE undo_steps SET label = ?2, subject_id = ?3 WHERE id = ?1 RETURNING id")?
            .query_one((step, &step_label.label, subject), |row| row.get(0))?,
        None => db
            .prepare_cached("INSERT INTO undo_steps (cause, label, at, subject_id) VALUES (?1, ?2, ?3, ?4)")?
            .insert((cause, &step_label.label, instant(at), subject))?,
    };
    let mut insert = db.prepare_cached(
        "INSERT INTO undo_changes (step_id, part_id, document_id, heads_before, heads_after)
         VALUES (?1, ?2, ?3, ?4, ?5)",
    )?;
    let pack = |heads: &Heads| heads.iter().flat_map(|hash| hash.0).collect::<Vec<u8>>();
    for Change { part, document, before, after } in changes {
        insert.execute((
            step,
            part.map(|id| id.to_string()),
            document.to_string(),
            pack(before),
            pack(after),
        ))?;
    }
    Ok(step)
}

pub(crate) fn make_newest(db: &Connection, step: StepId) -> Result<()> {
    let copy = "INSERT INTO undo_steps (cause, label, at, subject_id)
                SELECT cause, label, at, subject_id FROM undo_steps WHERE id = ?1 AND id < (SELECT max(id) FROM undo_steps)";
    if db.execute(copy, [step])? > 0 {
        db.execute(
            "UPDATE undo_changes SET step_id = ?2 WHERE step_id = ?1",
            [step, db.last_insert_rowid()],
        )?;
        db.execute("DELETE FROM undo_steps WHERE id = ?1", [step])?;
    }
    Ok(())
}

pub(super) fn next_to_undo(db: &Connection) -> Result<Option<Step>> {
    step(db, "undone = 0 ORDER BY id DESC")
}

pub(super) fn next_to_redo(db: &Connection) -> Result<Option<Step>> {
    step(db, "undone = 1 ORDER BY id")
}

/// The steps that decided on the rows of an import, newest first.
pub(crate) fn steps_on(db: &Connection, subject: Uuid) -> Result<Vec<Step>> {
    let sql =
        "SELECT * FROM undo_steps WHERE undone = 0 AND subject_id = ?1 AND cause = 'accept' ORDER BY id DESC";
    read::all(db, sql, [subject.to_string()], step_from)
}

/// Drops the steps that could bring back rows of an import: its rejections, and all that waits to be redone.
pub(crate) fn forget_on(db: &Connection, import: Uuid) -> Result<()> {
    let sql = "DELETE FROM undo_steps WHERE undone = 1 OR (subject_id = ?1 AND cause = 'review')";
    Ok(db.execute(sql, [import.to_string()]).map(drop)?)
}

pub(super) fn set_undone(db: &Connection, step: &Step, undone: bool) -> Result<()> {
    db.prepare_cached("UPDATE undo_steps SET undone = ?2 WHERE id = ?1")?.execute((step.id, undone))?;
    Ok(())
}

pub(super) fn changes_of_step(db: &Connection, step: &Step) -> Result<Vec<Change>> {
    changes(db, "step_id = ?1", [step.id])
}

/// What accepting one draft changed, leaving out the steps that were undone.
pub(super) fn changes_of_accepts(db: &Connection, capture: CaptureId, draft: DraftId) -> Result<Vec<Change>> {
    let which = "part_id = ?1
        AND step_id IN (SELECT step_id FROM undo_changes WHERE part_id = ?1 AND document_id = ?2)
        AND NOT (SELECT undone FROM undo_steps WHERE id = step_id)";
    changes(db, which, [capture.to_string(), draft.to_string()])
}

/// What the last deletion of a record on this device changed.
pub(super) fn changes_of_deletion(db: &Connection, record: Uuid) -> Result<Vec<Change>> {
    let which = "part_id = ?1 AND step_id = (SELECT max(step_id) FROM undo_changes WHERE part_id = ?1)
        AND NOT (SELECT undone FROM undo_steps WHERE id = step_id)";
    changes(db, which, [record.to_string()])
}

fn step(db: &Connection, which: &str) -> Result<Option<Step>> {
    Ok(read::all(db, &format!("SELECT * FROM undo_steps WHERE {which} LIMIT 1"), [], step_from)?.pop())
}

fn step_from(row: &Row<'_>) -> Result<Step> {
    Ok(Step { id: row.get("id")?, cause: row.required("cause")?, label: row.get("label")? })
}

fn changes(db: &Connection, which: &str, params: impl Params) -> Result<Vec<Change>> {
    let unpack = |bytes: Vec<u8>| {
        let heads: Result<Heads, _> = bytes.chunks(32).map(ChangeHash::try_from).collect();
        heads.map_err(|error| VaultError::Unreadable(error.to_string()))
    };
    read::all(db, &format!("SELECT * FROM undo_changes WHERE {which} ORDER BY id"), params, |row| {
        Ok(Change {
            part: row.optional("part_id")?,
            document: row.required("document_id")?,
            before: unpack(row.get("heads_before")?)?,
            after: unpack(row.get("heads_after")?)?,
        })
    })
}
