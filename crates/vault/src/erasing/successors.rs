//! Other documents may still name an erased one, as when another device wrote them meanwhile. They are
//! read as naming its successor. That is derived and never written, so every device reads the same.

use qilife_domain::{Body, DraftId, Origin, Record, RecordId};
use rusqlite::{Connection, OptionalExtension};
use uuid::Uuid;

use super::{Erasure, is_erased};
use crate::Result;
use crate::document::Entry;

/// What stands for `id` now, which is `id` itself unless it was erased and something took its place.
pub(crate) fn successor(db: &Connection, id: Uuid) -> Result<Uuid> {
    let mut query =
        db.prepare_cached("SELECT successor FROM erased WHERE id = ?1 AND successor IS NOT NULL")?;
    let mut seen = vec![id];
    while let Some(next) =
        query.query_row([seen[seen.len() - 1].to_string()], |row| row.get::<_, String>(0)).optional()?
        && let Some(next) = next.parse().ok().filter(|next| !seen.contains(next))
    {
        seen.push(next);
    }
    Ok(seen[seen.len() - 1])
}

/// `entry` as it is to be read. Nothing when that is as it stands.
pub(crate) fn follow(db: &Connection, entry: &Entry) -> Result<Option<Entry>> {
    if !db.prepare_cached("SELECT 1 FROM erased LIMIT 1")?.exists([])? {
        return Ok(None);
    }
    let mut followed = entry.clone();
    match &mut followed {
        Entry::Capture(capture) => {
            capture.counts = capture.counts.map(|draft| successor(db, draft.0).map(DraftId)).transpose()?;
        }
        Entry::Record(record) => {
            record.origin = match record.origin {
                Some(Origin { capture, draft }) if !is_erased(db, capture)? => {
                    Some(Origin { capture, draft: DraftId(successor(db, draft.0)?) })
                }
                _ => None,
            };
            for id in record.people_mut() {
                id.0 = successor(db, id.0)?;
            }
            for id in named_ids(record) {
                id.0 = successor(db, id.0)?;
            }
        }
        _ => {}
    }
    Ok(Some(followed).filter(|followed| followed != entry))
}

/// The successors that must be here before an erasure is applied: those of documents that this device has.
/// Waiting for any other could be circular, as that may name a person whose capture is erased.
pub(crate) fn awaited(db: &Connection, erasure: &Erasure) -> Result<Vec<Uuid>> {
    let mut is_needed = db.prepare_cached(
        "SELECT 1 FROM documents WHERE id = ?1 AND (?2 OR kind IN ('draft', 'person', 'thread', 'bucket', 'account'))",
    )?;
    let mut awaited = Vec::new();
    for (old, new) in &erasure.successors {
        awaited.extend(
            is_needed
                .exists((old.to_string(), erasure.seen.iter().any(|(kept, _)| kept == old)))?
                .then_some(new),
        );
    }
    Ok(awaited)
}

/// Every other record that this one names, but for people.
pub(super) fn named_ids(record: &mut Record) -> Vec<&mut RecordId> {
    let own = match &mut record.body {
        Body::Action(action) => Vec::from_iter(action.series.as_mut().map(|series| &mut series.first)),
        Body::Obligation(debt) => {
            debt.share.as_mut().map(|share| &mut share.bill).into_iter().chain(&mut debt.implied_by).collect()
        }
        Body::Repayment(repayment) => Vec::from_iter(&mut repayment.toward),
        Body::Person(person) => Vec::from_iter(&mut person.merged_into),
        Body::Account(account) => Vec::from_iter(&mut account.merged_into),
        Body::Transaction(own) => Vec::from_iter(&mut own.other_account),
        Body::Bill(_)
        | Body::Budget(_)
        | Body::ThirdPartyDebt(_)
        | Body::ThirdPartyRepayment(_)
        | Body::Note
        | Body::Thread(_)
        | Body::Bucket(_) => Vec::new(),
    };
    record
        .thread
        .iter_mut()
        .chain(&mut record.bucket)
        .chain(&mut record.account)
        .chain(record.joins.as_mut().map(|join| &mut join.record))
        .chain(own)
        .collect()
}
