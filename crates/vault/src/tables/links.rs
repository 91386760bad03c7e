//! Provenance links, and the references between records.

use std::collections::BTreeSet;

use qilife_domain::{Decision, ItemKind, Origin, RecordId};
use rusqlite::Connection;

use super::{Source, instant};
use crate::document::{Entry, Kind};
use crate::{Result, records};

pub(super) fn project(db: &Connection, source: Source<'_>) -> Result<()> {
    let Source { entry, live, .. } = source;
    let id = entry.id().to_string();
    match entry {
        Entry::Record(record) => {
            source.clear(db, "links", "relationship = 'created_from' AND target_id = ?1")?;
            source.clear(db, "links", "relationship = 'joined_from' AND document_id = ?1")?;
            source.clear(db, "refs", "record_id = ?1")?;
            for target in record.references().filter(|_| live) {
                let to_do = record.action().is_some_and(|action| !action.done);
                let row = (&id, target.to_string(), to_do, record.day(), instant(record.created_at));
                db.prepare_cached("INSERT OR IGNORE INTO refs VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
            }
            if let Some(origin) = record.origin.filter(|_| live) {
                link(db, &id, origin, (entry.kind().table(), record.id), "created_from")?;
            }
            // A draft that changed it may have come from another device before it did.
            let typed = "UPDATE links SET target_type = ?2 WHERE target_id = ?1 AND target_type <> ?2";
            db.prepare_cached(typed)?.execute([&id, entry.kind().table()])?;
        }
        Entry::Draft(draft) => {
            source.clear(db, "links", "relationship = 'changed_from' AND document_id = ?1")?;
            let cards = draft.cards().filter(|_| live);
            let updates = cards
                .filter(|card| card.decision == Decision::Accepted && card.item.kind == ItemKind::Update);
            for &target in updates.filter_map(|card| card.records.first()).collect::<BTreeSet<_>>() {
                let origin = Origin { capture: draft.capture, draft: draft.id };
                let table = records::kind_of(db, target)?.map_or("", |kind| Kind::Record(kind).table());
                link(db, &id, origin, (table, target), "changed_from")?;
            }
        }
        Entry::Capture(_)
        | Entry::Lesson(_)
        | Entry::Category(_)
        | Entry::SavedFilter(_)
        | Entry::Dismissal(_)
        | Entry::Profile(_)
        | Entry::HomeCurrency(_)
        | Entry::Erasure(_) => {}
    }
    Ok(())
}

/// The record that is shown comes from the captures of those that have joined it too.
pub(super) fn note_joined(db: &Connection, joined: RecordId, origin: Origin, shown: RecordId) -> Result<()> {
    let table = records::kind_of(db, shown)?.map_or("", |kind| Kind::Record(kind).table());
    link(db, &joined.to_string(), origin, (table, shown), "joined_from")
}

fn link(
    db: &Connection,
    document: &str,
    origin: Origin,
    (target_type, target): (&str, RecordId),
    relationship: &str,
) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?;
    let target_id = target.to_string();
    for (kind, source) in [(Kind::Capture, origin.capture.0), (Kind::Draft, origin.draft.0)] {
        insert.execute([
            kind.table(),
            &source.to_string(),
            target_type,
            &target_id,
            relationship,
            document,
        ])?;
    }
    Ok(())
}
