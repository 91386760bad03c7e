//! Where two devices did different things. Each waits for the owner's choice, which is an ordinary change.

mod follow;
mod resolve;

use qilife_domain::{Capture, CaptureId, Closed, Decision, Draft, ItemKey, NoticeId, Record, RecordId};
use rusqlite::Connection;
use uuid::Uuid;

use crate::document::{self, Entry, LIFE};
use crate::tables::{SHARES, STILL_USED, WITHDRAWN, read};
use crate::{Result, Vault, captures, records};

const ESCROW: &str = "job.escrow";

#[derive(Debug, Clone, PartialEq)]
pub struct Conflict {
    pub id: NoticeId,
    pub clash: Clash,
}

/// Of each list, the first is what every device shows until the owner chooses.
#[derive(Debug, Clone, PartialEq)]
pub enum Clash {
    /// The record with each value of one field.
    Values { field: String, versions: Vec<Record> },
    /// Changed on one device and deleted on another. The choices are to keep it, and to delete it.
    Deleted(Record),
    /// Deleted or merged away, while other records came to use it. The choices are the same.
    StillUsed(Record),
    /// A bill, and shares that do not fit it. The choices are to split it again, and to leave them.
    Shares(Record, Vec<Record>),
    /// The accepted readings of one capture.
    Readings(Capture, Vec<Draft>),
    /// One draft with each thing that was done to it, or to one of its items.
    Decisions(Capture, Option<ItemKey>, Vec<Draft>),
}

impl Vault {
    pub fn conflicts(&self) -> Result<Vec<Conflict>> {
        self.read(all)
    }

    /// The records whose money, or whose place in the ledger, is not agreed.
    pub fn disputed_money(&self) -> Result<Vec<Record>> {
        self.read(|db| {
            let mut disputed = Vec::new();
            for Conflict { clash, .. } in all(db)? {
                match clash {
                    Clash::Values { field, versions } if field == ESCROW => {
                        disputed.extend(records::live(db, versions[0].id.payment())?);
                    }
                    Clash::Values { field, versions } => {
                        let moves_money =
                            ["claim", "kind", "nature", "people", "when"].contains(&field.as_str());
                        if field == "claim" {
                            disputed.extend(records::shares(db, versions[0].id)?);
                        }
                        disputed.extend(versions.into_iter().filter(|_| moves_money));
                    }
                    Clash::Shares(bill, shares) => disputed.extend(shares.into_iter().chain([bill])),
                    Clash::Deleted(record) => disputed.push(record),
                    Clash::Readings(_, drafts) | Clash::Decisions(_, _, drafts) => {
                        for &id in drafts[0].reviews.values().flat_map(|review| &review.records) {
                            disputed.extend(records::live(db, id)?);
                        }
                    }
                    Clash::StillUsed(_) => {}
                }
            }
            Ok(disputed)
        })
    }
}

fn all(db: &Connection) -> Result<Vec<Conflict>> {
    let mut conflicts = Vec::new();
    let mut add = |about: Uuid, what: &str, clash| {
        conflicts.push(Conflict { id: NoticeId::about(RecordId(about), &format!("conflict:{what}")), clash })
    };
    for (id, field) in read::all(db, include_str!("disputes.sql"), [WITHDRAWN, LIFE], |row| {
        Ok((row.required::<Uuid>("id")?, row.get::<String>("field")?))
    })? {
        disputed(db, id, &field)?.into_iter().for_each(|clash| add(id, &field, clash));
    }
    let sql = "SELECT qibit_id FROM set_aside
               UNION SELECT qibit_id FROM ai_outputs INDEXED BY ai_outputs_overruled WHERE taken AND closed IS NOT NULL";
    for id in read::all(db, sql, [], |row| row.required("qibit_id").map(CaptureId))? {
        overruled(db, id)?.into_iter().for_each(|clash| add(id.0, "reading", clash));
    }
    Ok(conflicts)
}

fn disputed(db: &Connection, id: Uuid, field: &str) -> Result<Option<Clash>> {
    let record = || records::existing(db, RecordId(id));
    match field {
        LIFE | WITHDRAWN => return Ok(Some(Clash::Deleted(record()?))),
        STILL_USED => return Ok(Some(Clash::StillUsed(record()?))),
        SHARES => return Ok(Some(Clash::Shares(record()?, records::shares(db, RecordId(id))?))),
        _ => {}
    }
    let (mut versions, mut drafts) = (Vec::new(), Vec::new());
    for entry in document::load(db, id)?.map(|mut doc| doc.versions(field)).transpose()?.unwrap_or_default() {
        match entry {
            Entry::Record(record) if has_arrived(db, &record)? && !versions.contains(&record) => {
                versions.push(record)
            }
            Entry::Draft(draft) => drafts.push(draft),
            _ => {}
        }
    }
    let key = field.strip_prefix("reviews.").and_then(|key| key.parse().ok()).map(ItemKey);
    match key.zip(drafts.first().map(|draft| draft.capture)) {
        Some((key, capture)) => decisions(db, capture, key, drafts),
        None => Ok((versions.len() > 1).then(|| Clash::Values { field: field.into(), versions })),
    }
}

/// A value that is not shown can name a person whose pack is still on its way.
fn has_arrived(db: &Connection, version: &Record) -> Result<bool> {
    version.references().try_fold(true, |all, id| Ok(all && document::exists(db, id.0)?))
}

/// Nothing when the draft no longer stands, or the versions differ only in when they were made.
fn decisions(db: &Connection, capture: CaptureId, key: ItemKey, all: Vec<Draft>) -> Result<Option<Clash>> {
    let Some(capture) = read::captures(db, "WHERE id = ?1", [capture.to_string()])?.pop() else {
        return Ok(None);
    };
    let stands = captures::current_draft(db, &capture)?
        .is_some_and(|own| own.id == all[0].id && own.decision() != Decision::Rejected);
    let gist =
        |draft: &Draft| draft.card(key).ok().map(|card| (card.decision, crate::review::values(card.item)));
    let mut versions: Vec<Draft> = Vec::new();
    for draft in all {
        versions.extend(versions.iter().all(|other| gist(other) != gist(&draft)).then_some(draft));
    }
    Ok((stands && versions.len() > 1).then_some(Clash::Decisions(capture, Some(key), versions)))
}

/// For a capture whose accepted draft another device closed.
fn overruled(db: &Connection, id: CaptureId) -> Result<Option<Clash>> {
    let Some(capture) = read::captures(db, "WHERE id = ?1", [id.to_string()])?.pop() else { return Ok(None) };
    let Some(counting) = captures::current_draft(db, &capture)?.filter(Draft::has_accepted) else {
        return Ok(None);
    };
    let mut others = captures::drafts(db, id)?;
    others.retain(|draft| draft.has_accepted() && draft.id != counting.id);
    if !others.is_empty() {
        return Ok(Some(Clash::Readings(capture, [vec![counting], others].concat())));
    }
    let mut rejected = counting.clone();
    rejected.reviews.values_mut().for_each(resolve::take_back);
    let versions = vec![Draft { closed: None, ..counting }, rejected];
    Ok((versions[1].closed == Some(Closed::Rejected)).then_some(Clash::Decisions(capture, None, versions)))
}
