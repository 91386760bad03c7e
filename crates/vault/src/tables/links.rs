//! Provenance links, and the references between records.

use qilife_domain::{Decision, ItemKind, Origin};
use rusqlite::Connection;

use super::instant;
use crate::document::{Entry, Kind};
use crate::{RecordRef, Result, records};

pub(super) fn project(db: &Connection, entry: &Entry, live: bool) -> Result<()> {
    let id = entry.id().to_string();
    match entry {
        Entry::Record(record) => {
            db.prepare_cached("DELETE FROM links WHERE document_id = ?1")?.execute([&id])?;
            db.prepare_cached("DELETE FROM refs WHERE record_id = ?1")?.execute([&id])?;
            for target in record.references().filter(|_| live) {
                let to_do = record.action().is_some_and(|action| !action.done);
                let row = (&id, target.to_string(), to_do, record.day(), instant(record.created_at));
                db.prepare_cached("INSERT OR IGNORE INTO refs VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
            }
            if let Some(origin) = record.origin.filter(|_| live) {
                link(db, &id, origin, record.into(), "created_from")?;
            }
        }
        Entry::Draft(draft) => {
            db.prepare_cached("DELETE FROM links WHERE document_id = ?1")?.execute([&id])?;
            let cards = draft.cards();
            let updates = cards
                .filter(|card| card.decision == Decision::Accepted && card.item.kind == ItemKind::Update);
            for &target in updates.filter_map(|card| card.records.first()) {
                if let Some(kind) = records::kind_of(db, target)? {
                    let origin = Origin { capture: draft.capture, draft: draft.id };
                    link(db, &id, origin, RecordRef { kind, id: target }, "changed_from")?;
                }
            }
        }
        Entry::Capture(_) | Entry::Lesson(_) | Entry::Hush(_) | Entry::Profile(_) => {}
    }
    Ok(())
}

fn link(
    db: &Connection,
    document: &str,
    origin: Origin,
    target: RecordRef,
    relationship: &str,
) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6)")?;
    let (target_type, target_id) = (Kind::Record(target.kind).table(), target.id.to_string());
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
