//! Making one payment of two records. Both documents stay, each with its capture.

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{
    Dismissal, Edit, Item, ItemKind, Join, NoticeId, Record, RecordId, RecordKind, Refusal, excerpt,
};
use rusqlite::Connection;

use super::{by_hand, existing, names, stored};
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Owner, Result, Vault, tabs};

impl Vault {
    /// The record that is shown for `id`: itself, unless it is joined to another.
    pub fn shown_for(&self, id: RecordId) -> Result<RecordId> {
        self.read(|db| shown_for(db, id))
    }
}

impl Owner {
    pub fn join(&mut self, one: RecordId, other: RecordId) -> Result<String> {
        self.transact(Cause::Merge, |write| {
            let kept = join(write, one, other)?;
            let label = format!("Joined two records of “{}”", excerpt(&existing(write.db, kept)?.title));
            write.undoable_on(kept.0, label.clone());
            Ok(label)
        })
    }

    /// Records a bank's row as a repayment between the owner and `person`.
    pub fn join_as_repayment(
        &mut self,
        row: RecordId,
        person: RecordId,
        now: DateTime<Tz>,
    ) -> Result<String> {
        self.transact(Cause::Merge, |write| {
            let (record, name) = (existing(write.db, row)?, existing(write.db, person)?.title);
            let mut item: Item = record.to_item(&names(write.db, std::slice::from_ref(&record))?);
            [Edit::Kind(ItemKind::Repayment), Edit::People(vec![name.clone()])]
                .into_iter()
                .for_each(|edit| item.edit(edit));
            let filing =
                by_hand(now).file(write, &item, super::unused(write.db, |turn| row.repayment(turn))?)?;
            let repayment = tabs::filed_in_its_tab(write.db, Record::from_item(&item, filing)?)?;
            let (id, label) = (
                repayment.id,
                format!("Took “{}” as a repayment with {}", excerpt(&record.title), excerpt(&name)),
            );
            write.undoable_on(id.0, label.clone());
            write.put(Entry::Record(repayment))?;
            join(write, row, id).map(|_| label)
        })
    }

    /// Makes the records that are joined to `id` payments of their own again, for good.
    pub fn part(&mut self, id: RecordId) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            let (mut kept, rows) = (existing(write.db, id)?, joined_to(write.db, id)?);
            if rows.is_empty() {
                return Err(Refusal::NothingJoined(excerpt(&kept.title)).into());
            }
            let (mut other, is_one) =
                (if rows.len() == 1 { "the other record" } else { "the other records" }, rows.len() == 1);
            for row in rows {
                // Or the account would count the payment twice.
                let is_of_bank = is_banks(write.db, &row)?;
                kept.accounts_mut()
                    .filter(|own| is_of_bank && **own == row.account)
                    .for_each(|own| *own = None);
                other = if is_of_bank && is_one { "the bank’s row" } else { other };
                write.put(Entry::Dismissal(Dismissal {
                    id: NoticeId::of_pair(id, row.id),
                    until: None,
                    mute: None,
                }))?;
                write.put(Entry::Record(Record { joins: None, ..row }))?;
            }
            let label = format!("Parted “{}” from {other}", excerpt(&kept.title));
            write.undoable_on(id.0, label.clone());
            write.put(Entry::Record(kept)).map(|()| label)
        })
    }
}

pub(crate) fn shown_for(db: &Connection, id: RecordId) -> Result<RecordId> {
    let sql = "SELECT record_id FROM joins WHERE id = ?1 AND joined";
    Ok(read::all(db, sql, [id.to_string()], |row| row.required("record_id").map(RecordId))?
        .pop()
        .unwrap_or(id))
}

pub(crate) fn joined_to(db: &Connection, id: RecordId) -> Result<Vec<Record>> {
    let sql = "SELECT id FROM joins WHERE record_id = ?1 AND joined ORDER BY date, id";
    read::all(db, sql, [id.to_string()], |row| stored(db, RecordId(row.required("id")?)))
}

fn is_banks(db: &Connection, record: &Record) -> Result<bool> {
    let sql = "SELECT 1 FROM qibits WHERE id = ?1 AND import ->> 'format' IN ('bank', 'ofx', 'qif', 'camt')";
    Ok(db.prepare_cached(sql)?.exists([record.origin.map(|origin| origin.capture.to_string())])?)
}

pub(crate) fn has_file(db: &Connection, record: &Record) -> Result<bool> {
    let sql = "SELECT 1 FROM links CROSS JOIN attachments ON attachments.document_id = source_id WHERE target_id = ?1";
    Ok(db.prepare_cached(sql)?.exists([record.id.to_string()])?)
}

fn is_cleared(db: &Connection, record: RecordId, is_in: bool) -> Result<bool> {
    let sql = "SELECT 1 FROM movements WHERE record_id = ?1 AND is_in = ?2 AND cleared_by IS NOT NULL";
    Ok(db.prepare_cached(sql)?.exists((record.to_string(), is_in))?)
}

/// Returns the one that is shown. That is the one that says more: a bill or a debt before a plain expense, and
/// the owner's words before the bank's. Of two that say as much, `one` gives way.
pub(crate) fn join(write: &mut Write<'_>, one: RecordId, other: RecordId) -> Result<RecordId> {
    let (one, other) = (existing(write.db, one)?, existing(write.db, other)?);
    let worth = |record: &Record| {
        is_banks(write.db, record).map(|is_banks| (record.kind() != RecordKind::Transaction, !is_banks))
    };
    let (row, kept) = if worth(&one)? > worth(&other)? { (other, one) } else { (one, other) };
    let (leg, own) = row.leg().zip(kept.leg()).filter(|_| row.id != kept.id).ok_or(Refusal::NotOnePayment)?;
    let is_transfer = [&row, &kept].iter().all(|own| own.kind() == RecordKind::Transaction);
    let (is_banks, has_bank) = (is_banks(write.db, &row)?, is_cleared(write.db, kept.id, own.is_in)?);
    let is_elsewhere = leg.account.is_none() || leg.account != own.account;
    let is_receipt = row.kind() == RecordKind::Transaction
        && (leg.money, leg.is_in) == (own.money, own.is_in)
        && (has_file(write.db, &row)? || has_file(write.db, &kept)?);
    if !(is_banks || has_bank || is_receipt) || (leg.is_in != own.is_in && !(is_transfer && is_elsewhere)) {
        return Err(Refusal::NotOnePayment.into());
    }
    let again = !is_banks || is_cleared(write.db, kept.id, leg.is_in)?;
    let (mut joined, mut rows) = (kept.joined_by(&row), joined_to(write.db, row.id)?);
    // Only a bank knows better than the owner which account paid.
    if !is_banks
        && kept.account.is_some()
        && (has_bank || kept.account != crate::accounts::default_id(write.db)?)
    {
        joined.account = kept.account;
    }
    if leg.is_in != own.is_in && joined.other_account() == joined.account {
        joined.accounts_mut().skip(1).for_each(|far| *far = None);
    }
    write.put(Entry::Record(joined))?;
    // What had joined the row goes with it.
    for earlier in &mut rows {
        let is_in = earlier.leg().is_some_and(|leg| leg.is_in);
        let again = earlier.joins.is_some_and(|join| join.again) || is_cleared(write.db, kept.id, is_in)?;
        earlier.joins = Some(Join { record: kept.id, again });
        write.put(Entry::Record(earlier.clone()))?;
    }
    write.put(Entry::Record(Record { joins: Some(Join { record: kept.id, again }), ..row }))?;
    Ok(kept.id)
}
