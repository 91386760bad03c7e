use std::collections::{BTreeMap, HashSet};

use qilife_domain::{
    Capture, Card, Draft, Filing, Finding, FlagReason, Imported, ItemKind, Origin, Record, RecordId,
    RecordKind, likeness,
};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Result, records};

/// A record is compared with this many of those that share a key with it, at most.
const MOST_COMPARED: usize = 20;

/// The record that accepting `card` would write, where that could repeat or contradict another.
pub(crate) fn as_it_would_be(
    db: &Connection,
    capture: &Capture,
    draft: &Draft,
    card: Card<'_>,
) -> Result<Option<Record>> {
    if !card.item.kind.is_money() && card.item.kind != ItemKind::Action {
        return Ok(None);
    }
    let id_of = |kind, name: &String, new: RecordId| {
        Ok(records::by_name(db, kind, name)?.map_or(new, |known| known.id))
    };
    let people = card.item.people.iter().map(|name| id_of(RecordKind::Person, name, draft.id.person(name)));
    let people = people.collect::<Result<Vec<_>>>()?;
    let thread = card.item.thread.as_ref().map(|name| id_of(RecordKind::Thread, name, draft.id.thread(name)));
    let filing = Filing {
        id: draft.id.record(card.key),
        created_at: capture.written_at,
        zone: capture.zone,
        origin: Some(Origin { capture: capture.id, draft: draft.id }),
        split: card.item.split.as_ref().map(|split| {
            split.map(|name| card.item.people.iter().position(|own| own == name).map(|at| people[at]))
        }),
        people,
        thread: thread.transpose()?,
        bucket: None,
        account: card
            .item
            .account
            .as_ref()
            .map(|name| id_of(RecordKind::Account, name, RecordId::account(name, 1)))
            .transpose()?,
        other_account: card
            .item
            .other_account
            .as_ref()
            .map(|name| id_of(RecordKind::Account, name, RecordId::account(name, 1)))
            .transpose()?,
        bill: draft.bill_of(card.key).map(|bill| draft.id.record(bill)),
        implied_by: None,
    };
    Ok(Record::from_item(card.item, filing).ok())
}

/// The first record in the ledger that says what `record` says.
pub(super) fn of(db: &Connection, record: &Record) -> Result<Option<FlagReason>> {
    for key in likeness::keys(record) {
        let sql = "SELECT id FROM likeness WHERE key = ?1 LIMIT ?2";
        let ids = read::all(db, sql, (key, MOST_COMPARED as u32), |row| row.required("id").map(RecordId))?;
        if let Some(of) = first_alike(db, record, &oldest_first(db, ids)?)? {
            return Ok(Some(FlagReason::Duplicate { of }));
        }
    }
    Ok(None)
}

/// Each record that repeats an earlier one, with the earliest that it repeats.
pub(super) fn in_ledger(db: &Connection) -> Result<Vec<Finding>> {
    let mut groups: BTreeMap<String, Vec<RecordId>> = BTreeMap::new();
    let sql = include_str!("shared_keys.sql");
    for (key, id) in read::all(db, sql, [], |row| Ok((row.get("key")?, RecordId(row.required("id")?))))? {
        groups.entry(key).or_default().push(id);
    }
    let (mut findings, mut flagged) = (Vec::new(), HashSet::new());
    for ids in groups.into_values() {
        let group = oldest_first(db, ids)?;
        for (at, later) in group.iter().enumerate() {
            if let Some(of) = first_alike(db, later, &group[..at.min(MOST_COMPARED)])?
                && flagged.insert(later.id)
            {
                findings.push(Finding {
                    subject: later.id,
                    thread: later.thread,
                    reason: FlagReason::Duplicate { of },
                });
            }
        }
    }
    Ok(findings)
}

fn oldest_first(db: &Connection, ids: Vec<RecordId>) -> Result<Vec<Record>> {
    let mut records = ids.into_iter().map(|id| records::existing(db, id)).collect::<Result<Vec<_>>>()?;
    records.sort_by_key(|record| (record.created_at, record.id));
    Ok(records)
}

fn first_alike(db: &Connection, record: &Record, others: &[Record]) -> Result<Option<RecordId>> {
    let names = records::names(db, others)?;
    for other in others.iter().filter(|other| likeness::is_duplicate(record, other, &names)) {
        if !are_listed_apart(db, record, other)? {
            return Ok(Some(other.id));
        }
    }
    Ok(None)
}

/// Two equal rows of one file, or of groups' exports, are two things. A bank's row is left to the matching of payments.
fn are_listed_apart(db: &Connection, a: &Record, b: &Record) -> Result<bool> {
    let import = |record: &Record| {
        let capture = record.origin.map(|origin| origin.capture.to_string());
        Ok::<_, crate::VaultError>(
            read::captures(db, "WHERE id = ?1", [capture])?.pop().and_then(|own| Some((own.id, own.import?))),
        )
    };
    let (a, b) = (import(a)?, import(b)?);
    let is_of_bank = [&a, &b].iter().any(|own| own.as_ref().is_some_and(|(_, own)| own.format.is_of_bank()));
    let are_apart = |((one, a), (other, b)): ((_, Imported), (_, Imported))| {
        one != other
            && (a.id == b.id || (a.format.is_of_group() && a.in_group.is_some() && b.in_group.is_some()))
    };
    Ok(is_of_bank || a.zip(b).is_some_and(are_apart))
}
