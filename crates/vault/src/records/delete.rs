//! Deleting records and bringing them back. A document stays, so a record returns whole.

use qilife_domain::{Body, Escrow, Obligation, Record, RecordId, RecordKind, Refusal, excerpt};
use rusqlite::Connection;
use uuid::Uuid;

use super::edit::label;
use super::{any, bill, by_hand, dependants, existing, live, loose_shares, merge, netting, offer, revise};
use crate::document::{self, Document, Entry};
use crate::tables::{instant, read};
use crate::write::Write;
use crate::{Cause, Owner, Result, VaultError, captures, undo};

impl Owner {
    /// Deletes all of `ids` as one step, or none. A share of a bill falls to its payer, and what a thread or
    /// bucket held stays, unfiled.
    pub fn delete(&mut self, ids: &[RecordId]) -> Result<String> {
        self.transact(Cause::Delete, |write| {
            let records = ids.iter().map(|&id| existing(write.db, id)).collect::<Result<Vec<_>>>()?;
            records.iter().try_for_each(|record| delete(write, record))?;
            Ok(label(write, "Deleted", &records))
        })
    }

    /// Deletes one of two duplicates. The other is written too, so that the opposite choice on another
    /// device meets this one as a conflict, and does not leave neither.
    pub fn keep_one(&mut self, kept: RecordId, gone: RecordId) -> Result<String> {
        self.transact(Cause::Delete, |write| {
            let (kept, gone) = (existing(write.db, kept)?, existing(write.db, gone)?);
            write.unrecorded(|write| write.decide(Entry::Record(kept), &[]))?;
            delete(write, &gone)?;
            Ok(label(write, "Deleted", &[gone]))
        })
    }

    /// Brings back a deleted record with what went with it, and the people, thread and bucket that it names.
    pub fn restore(&mut self, id: RecordId) -> Result<String> {
        self.transact(Cause::Restore, |write| {
            let (record, _) = any(write.db, id)?;
            if let Some(origin) = record.origin.filter(|origin| origin.capture.note() != id)
                && !record.kind().is_named()
                && captures::capture(write.db, origin.capture)?.counts != Some(origin.draft)
            {
                return Err(Refusal::Withdrawn(excerpt(&record.title)).into());
            }
            if record
                .filing(chrono_tz::UTC)
                .bill
                .map(|bill| super::kind_of(write.db, bill))
                .transpose()?
                .flatten()
                == Some(RecordKind::Bill)
            {
                return Err(Refusal::EditTheBill.into());
            }
            let title = free_name(write.db, &record)?;
            let debts = debts_deleted_with(write.db, &record)?;
            let mut merged = Vec::new();
            for returning in debts.iter().chain([&record]) {
                merged.extend(merge::since(write.db, returning)?);
            }
            let sql = "SELECT 1 FROM deleted_elsewhere WHERE id = ?1";
            if write.db.prepare_cached(sql)?.exists([id.to_string()])?
                || debts.iter().any(|other| netting::are_halves(&record, other))
            {
                debts.iter().try_for_each(|debt| write.set_live(debt.id.0, true))?;
            }
            undo::undelete(write, id)?;
            for needed in record.references().chain([id]) {
                write.set_live(needed.0, true)?;
            }
            let mut back = Record { title, ..record.clone() };
            loose_shares::catch_up(write.db, &mut back, None)?;
            if back != record {
                write.put(Entry::Record(back.clone()))?;
            }
            merged.into_iter().try_for_each(|(from, into)| merge::hand_over(write, from, into))?;
            Ok(label(write, "Restored", &[back]))
        })
    }
}

/// Its own or, when another has taken that since, the same with a number.
fn free_name(db: &Connection, record: &Record) -> Result<String> {
    let (mut name, mut number) = (record.title.clone(), 1);
    while record.kind().is_named()
        && super::by_name(db, record.kind(), &name)?.is_some_and(|other| other.id != record.id)
    {
        number += 1;
        name = format!("{} {number}", record.title);
    }
    Ok(name)
}

pub(crate) fn delete(write: &mut Write<'_>, record: &Record) -> Result<()> {
    if let Some((bill, edits)) = bill::through_debt(write.db, record, None)? {
        return revise(write, &mut by_hand(write.now.with_timezone(&chrono_tz::UTC)), &bill, edits).map(drop);
    }
    let title = excerpt(&record.title);
    if record.job().and_then(|job| job.escrow).is_some_and(Escrow::is_held) {
        return Err(Refusal::EscrowHeld(title).into());
    }
    write.part = Some(record.id.0);
    let held = dependants(write.db, record.id)?;
    if record.kind() == RecordKind::Person && !held.is_empty() {
        return Err(VaultError::InUse { title, count: held.len() });
    }
    for id in held {
        let Some(inside) = live(write.db, id)? else { continue };
        let unless_deleted = |place: Option<RecordId>| place.filter(|&place| place != record.id);
        let mut inside =
            Record { thread: unless_deleted(inside.thread), bucket: unless_deleted(inside.bucket), ..inside };
        inside.accounts_mut().for_each(|account| *account = unless_deleted(*account));
        match inside.kind() {
            RecordKind::Budget => write.set_live(id.0, false)?,
            _ => write.put(Entry::Record(inside))?,
        }
    }
    // They are the same payment, and would otherwise take its place.
    for row in super::joined_to(write.db, record.id)? {
        write.set_live(row.id.0, false)?;
    }
    for gone in
        bill::loose(write.db, record)?.iter().chain(&netting::other_half(write.db, record)?).chain([record])
    {
        write.set_live(gone.id.0, false)?;
    }
    offer::follow(write, record, false)?;
    super::implied::follow(write, record, None)
}

/// Brings back the shares, the implied debt or the half of a netting that were deleted with `record`.
pub(crate) fn restore_debts_of(write: &mut Write<'_>, record: &Record) -> Result<()> {
    debts_deleted_with(write.db, record)?.iter().try_for_each(|debt| write.set_live(debt.id.0, true))
}

/// It goes by their histories, since no step here tells of what another device did.
fn debts_deleted_with(db: &Connection, record: &Record) -> Result<Vec<Record>> {
    let deleted_at = document::load(db, record.id.0)?.map(deletion).transpose()?.flatten();
    let can_have_debts = matches!(record.kind(), RecordKind::Transaction | RecordKind::Repayment);
    let sql = "SELECT id, bytes FROM documents WHERE kind IN ('obligation', 'repayment') AND NOT live AND ?1";
    let mut debts = Vec::new();
    for mut doc in read::all(db, sql, [can_have_debts], |row| {
        document::parse(db, row.required("id")?, &row.get::<Vec<u8>>(1)?)
    })? {
        if let Entry::Record(debt) = Entry::from_fields(&doc.state()?.fields)?
            && match debt.body {
                Body::Obligation(Obligation { share, implied_by, .. }) => {
                    share.map(|share| share.bill).or(implied_by) == Some(record.id)
                }
                _ => netting::are_halves(record, &debt),
            }
            && deletion(doc)? == deleted_at
        {
            debts.push(debt);
        }
    }
    Ok(debts)
}

/// For a deletion that no step here tells of, so that it can be restored here too. A record that was
/// withdrawn with its accept is no deletion.
pub(crate) fn note_deletion(db: &Connection, id: Uuid, doc: &mut Document) -> Result<()> {
    let last = doc.history()?.pop().filter(|last| matches!(last.cause, Some(Cause::Delete | Cause::Redo)));
    if let Some(last) = last {
        let sql = "INSERT OR REPLACE INTO deleted_elsewhere SELECT id, ?2 FROM (SELECT ?1 AS id)
                   WHERE NOT EXISTS (SELECT 1 FROM documents WHERE id = ?1 AND NOT live)";
        db.prepare_cached(sql)?.execute([id.to_string(), instant(last.at.unwrap_or_default())])?;
    }
    Ok(())
}

/// When it was last deleted, and why. What one step deleted has the same.
type Deletion = (Option<chrono::DateTime<chrono::Utc>>, Option<Cause>);

fn deletion(mut doc: Document) -> Result<Option<Deletion>> {
    Ok(doc.history()?.into_iter().rfind(|change| !change.state.live).map(|change| (change.at, change.cause)))
}
