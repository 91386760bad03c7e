//! What a vault has that a backup has not.

use std::collections::BTreeSet;

use qilife_domain::excerpt;
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use super::Restoration;
use crate::document::{self, Document, Entry};
use crate::tables::read;
use crate::{Result, Vault};

/// A capture or a record that is not as the backup has it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct LaterChange {
    pub id: Uuid,
    /// `capture`, or the kind of record.
    pub kind: &'static str,
    pub title: String,
    pub change: Difference,
    /// Whether the sync storage has it. If so, a restore without a roll-back leaves it in force.
    pub stays: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difference {
    Added,
    Changed,
    Deleted,
}

impl Vault {
    /// Records and then captures, each newest first.
    pub fn changes_since(&self, backup: &Restoration) -> Result<Vec<LaterChange>> {
        self.read(|db| {
            let (mut changes, mut seen) = (Vec::new(), BTreeSet::new());
            for id in differing(db, &backup.db)?.into_iter().rev() {
                changes.extend(describe(db, &backup.db, id)?.filter(|change| seen.insert(change.id)));
            }
            changes.sort_by_key(|change| change.kind == "capture");
            Ok(changes)
        })
    }
}

/// The documents of `one` that `other` lacks or has otherwise, in the order that they were made.
pub(super) fn differing(one: &Connection, other: &Connection) -> Result<Vec<Uuid>> {
    let mut same = other.prepare("SELECT 1 FROM documents WHERE id = ?1 AND bytes = ?2")?;
    let ids = read::all(one, "SELECT id, bytes FROM documents ORDER BY number", [], |row| {
        let is_same = same.exists(row.whole::<(String, Vec<u8>)>()?)?;
        row.required("id").map(|id| (!is_same).then_some(id))
    })?;
    Ok(ids.into_iter().flatten().collect())
}

fn describe(db: &Connection, backup: &Connection, id: Uuid) -> Result<Option<LaterChange>> {
    let state = |db| document::load(db, id)?.as_mut().map(Document::state).transpose();
    // A damaged document must not stand in the way of the restore that would replace it.
    let Ok(Some(now)) = state(db) else { return Ok(None) };
    let then = state(backup)?.unwrap_or_default();
    if now == then || (!now.live && !then.live) {
        return Ok(None);
    }
    // A draft is told of as its capture.
    let subject = match Entry::from_fields(&now.fields)? {
        Entry::Draft(draft) => {
            document::load_entry(db, draft.capture.0).ok().flatten().map(|(entry, _)| entry)
        }
        other => Some(other),
    };
    let (subject, title) = match &subject {
        Some(entry @ Entry::Capture(capture)) => (entry, excerpt(&capture.text)),
        Some(entry @ Entry::Record(record)) => (entry, excerpt(&record.title)),
        _ => return Ok(None),
    };
    let change = match (document::is_live(backup, subject.id())?, document::is_live(db, subject.id())?) {
        (false, _) => Difference::Added,
        (true, true) => Difference::Changed,
        (true, false) => Difference::Deleted,
    };
    let sql = "SELECT pack IS NOT NULL FROM placed WHERE id = ?1";
    let stays = db.prepare_cached(sql)?.query_row([id.to_string()], |row| row.get(0)).optional()?;
    Ok(Some(LaterChange {
        id: subject.id(),
        kind: subject.kind().name(),
        title,
        change,
        stays: stays == Some(true),
    }))
}
