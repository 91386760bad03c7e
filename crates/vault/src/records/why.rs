//! "Why is this here?": where a record came from, and what has happened to it since.

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, Draft, ItemKey, Record, RecordId};
use rusqlite::Connection;

use super::not_found;
use crate::document::{self, Entry};
use crate::tables::read;
use crate::{Cause, Result, Vault, captures};

#[derive(Debug, Clone, PartialEq)]
pub struct Provenance {
    /// Absent for a record made by hand.
    pub source: Option<(Capture, Draft)>,
    /// Whether it has no source because that was erased.
    pub is_erased: bool,
    /// The item of that draft which wrote it.
    pub item: Option<ItemKey>,
    /// Later captures that changed it.
    pub changed_by: Vec<Capture>,
    /// The captures that told of the same payment, such as a bank's row.
    pub joined: Vec<Capture>,
    /// Oldest first.
    pub history: Vec<Revision>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Revision {
    pub at: DateTime<Utc>,
    pub cause: Cause,
    pub record: Record,
    /// What the device had before, where that is not the revision above, because devices worked apart.
    pub before: Option<Record>,
    pub live: bool,
}

impl Vault {
    pub fn provenance(&self, id: RecordId) -> Result<Provenance> {
        self.read(|db| provenance(db, super::bill_behind(db, id)?.unwrap_or(id)))
    }
}

fn provenance(db: &Connection, id: RecordId) -> Result<Provenance> {
    let (mut history, mut above) = (Vec::new(), None);
    let mut doc = document::load(db, id.0)?.ok_or_else(|| not_found(id))?;
    for change in doc.history()? {
        let follows = change.parents.is_empty() || change.parents == above.as_slice();
        above = Some(change.hash);
        let Entry::Record(record) = Entry::from_fields(&change.state.fields)? else {
            return Err(not_found(id));
        };
        let at = match change.at {
            Some(at) => at,
            None => accepted_at(db, &record)?.unwrap_or(record.created_at),
        };
        // Choosing between duplicates writes the one that stays, and changes nothing in it.
        if change.cause == Some(Cause::Delete)
            && change.state.live
            && history.last().is_some_and(|last: &Revision| last.live && last.record == record)
        {
            continue;
        }
        let before =
            if follows { None } else { Some(Entry::from_fields(&doc.state_at(&change.parents)?.fields)?) };
        let first_cause = if record.origin.is_some() { Cause::Accept } else { Cause::Create };
        history.push(Revision {
            at,
            cause: change.cause.unwrap_or(first_cause),
            before: if let Some(Entry::Record(before)) = before { Some(before) } else { None },
            record,
            live: change.state.live,
        });
    }

    let source = match super::stored(db, id)?.origin {
        // From the documents, since a roll-back withdraws a capture and its drafts, which then have no rows.
        Some(origin) => {
            match (document::load_entry(db, origin.capture.0)?, document::load_entry(db, origin.draft.0)?) {
                (Some((Entry::Capture(capture), _)), Some((Entry::Draft(draft), _))) => {
                    Some((capture, draft))
                }
                _ => None,
            }
        }
        None => None,
    };
    let linked = |relationship: &str| {
        let sql = "SELECT source_id FROM links WHERE target_id = ?1 AND source_type = 'qibits' AND relationship = ?2
                   ORDER BY (SELECT written_at FROM qibits WHERE id = source_id), source_id";
        read::all(db, sql, [&id.to_string(), relationship], |row| {
            captures::capture(db, CaptureId(row.required("source_id")?))
        })
    };
    let (changed_by, joined) = (linked("changed_from")?, linked("joined_from")?);
    let item = source.as_ref().and_then(|(_, draft)| item_that_wrote(draft, id));
    let is_successor =
        db.prepare_cached("SELECT 1 FROM erased WHERE successor = ?1")?.exists([id.to_string()])?;
    let is_erased =
        source.is_none() && (is_successor || history.iter().any(|revision| revision.record.origin.is_some()));
    Ok(Provenance { source, is_erased, item, changed_by, joined, history })
}

fn item_that_wrote(draft: &Draft, id: RecordId) -> Option<ItemKey> {
    draft.reviews.iter().find(|(_, review)| review.records.contains(&id)).map(|(&key, _)| key)
}

/// A record's first change holds no clock value, but its draft's history says when it was accepted.
fn accepted_at(db: &Connection, record: &Record) -> Result<Option<DateTime<Utc>>> {
    let Some(origin) = record.origin else { return Ok(None) };
    let Some(mut doc) = document::load(db, origin.draft.0)? else { return Ok(None) };
    for change in doc.history()? {
        if let Entry::Draft(draft) = Entry::from_fields(&change.state.fields)?
            && item_that_wrote(&draft, record.id).is_some()
        {
            return Ok(change.at);
        }
    }
    Ok(None)
}
