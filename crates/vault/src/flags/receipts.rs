//! A receipt and a bill of one purchase, where they cannot be joined: someone else paid, or both have shares.

use chrono::NaiveDate;
use qilife_domain::matching::TYPED_AFTER_RECEIPT;
use qilife_domain::{Attachment, Capture, Finding, FlagReason, Money, Record, RecordId, RecordKind};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Result, records};

/// The purchases of a size that lie within ?3 days of a day.
const NEAR: &str = "
    SELECT id FROM bills INDEXED BY bills_by_date
    WHERE amount_minor = ?1 AND date BETWEEN date(?2, -?3 || ' days') AND date(?2, ?3 || ' days')
    UNION ALL SELECT id FROM transactions INDEXED BY transactions_of_no_bill
    WHERE amount_minor = ?1 AND date BETWEEN date(?2, -?3 || ' days') AND date(?2, ?3 || ' days') AND NOT of_bill";

/// Of the last 1,000 files, so that AI Flags stays quick. A draft is checked against receipts of any age.
const WITH_RECEIPTS: &str = "
    SELECT DISTINCT target_id AS id, coalesce(bills.amount_minor, transactions.amount_minor) AS minor,
        coalesce(bills.date, transactions.date) AS date
    FROM attachments CROSS JOIN links ON source_id = attachments.document_id
    LEFT JOIN bills ON bills.id = target_id LEFT JOIN transactions ON transactions.id = target_id
    WHERE attachments.rowid > (SELECT max(rowid) FROM attachments) - 1000 AND minor IS NOT NULL";

fn near(db: &Connection, minor: i64, day: NaiveDate) -> Result<Vec<RecordId>> {
    read::all(db, NEAR, (minor, day, TYPED_AFTER_RECEIPT), |row| row.required("id").map(RecordId))
}

fn total(record: &Record) -> Option<Money> {
    record.to_item(&Default::default()).money
}

fn is_its_receipt(paper: &Record, typed: &Record) -> bool {
    let capture = |own: &Record| own.origin.map(|origin| origin.capture);
    let is_bill = |own: &Record| own.kind() == RecordKind::Bill;
    let is_paid_by_others = |own: &Record| is_bill(own) && own.leg().map(|leg| leg.money) != total(own);
    let both = [paper, typed];
    (both.into_iter().all(is_bill) || both.into_iter().any(is_paid_by_others))
        && total(paper) == total(typed)
        && capture(paper) != capture(typed)
        && (0..=TYPED_AFTER_RECEIPT).contains(&(typed.day() - paper.day()).num_days())
}

/// For the record that an item of `capture` would be.
pub(super) fn of(db: &Connection, capture: &Capture, record: &Record) -> Result<Option<FlagReason>> {
    let is_purchase =
        matches!(record.kind(), RecordKind::Transaction | RecordKind::Bill) && capture.import.is_none();
    let Some(money) = total(record).filter(|_| is_purchase) else { return Ok(None) };
    for id in near(db, money.minor(), record.day())? {
        let other = records::existing(db, id)?;
        if (capture.attachments.iter().any(Attachment::is_document) && is_its_receipt(record, &other))
            || (is_its_receipt(&other, record) && records::has_file(db, &other)?)
        {
            return Ok(Some(FlagReason::Duplicate { of: id }));
        }
    }
    Ok(None)
}

pub(super) fn in_ledger(db: &Connection) -> Result<Vec<Finding>> {
    let papers = read::all(db, WITH_RECEIPTS, [], |row| {
        Ok((RecordId(row.required("id")?), row.get("minor")?, row.required("date")?))
    })?;
    let mut findings = Vec::new();
    for (id, minor, day) in papers {
        for other in near(db, minor, day)?.into_iter().filter(|&other| other != id) {
            let mut both = [records::existing(db, id)?, records::existing(db, other)?];
            if is_its_receipt(&both[0], &both[1]) {
                both.sort_by_key(|own| (own.created_at, own.id));
                let [earlier, later] = both;
                findings.push(Finding {
                    subject: later.id,
                    thread: later.thread,
                    reason: FlagReason::Duplicate { of: earlier.id },
                });
            }
        }
    }
    Ok(findings)
}
