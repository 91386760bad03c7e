//! Accounts: what moved in each, and what its bank has said of it.

mod statements;

use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::{CaptureId, Currency, Record, RecordId};
use rusqlite::Connection;
pub(crate) use statements::{adopt, after_merges};

use crate::tables::read;
use crate::{Result, Setting, Vault, records};

/// Money that left or reached an account, on the bank's day if the bank has told of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Movement {
    pub record: RecordId,
    pub day: NaiveDate,
    /// Negative when it left.
    pub minor: i64,
    pub currency: Currency,
    /// The bank's row that has told of it.
    pub cleared_by: Option<CaptureId>,
}

/// Money that was moved to another account.
#[derive(Debug, Clone, PartialEq)]
pub struct TransferOut {
    pub record: RecordId,
    pub day: NaiveDate,
    pub minor: i64,
    pub currency: Currency,
    pub to: Option<RecordId>,
    /// Its title, and the bank's text.
    pub words: String,
}

/// The id that a new account of this name gets, on any device.
pub(crate) fn new_id(db: &Connection, name: &str) -> Result<RecordId> {
    records::unused(db, |turn| RecordId::account(name, turn))
}

impl Vault {
    /// That of the account called `name`, whether or not it has been made yet.
    pub fn account_id(&self, name: &str) -> Result<RecordId> {
        self.read(|db| {
            records::by_name(db, qilife_domain::RecordKind::Account, name)?
                .map_or_else(|| new_id(db, name), |own| Ok(own.id))
        })
    }

    /// The account that typed money is drafted in.
    pub fn default_account(&self) -> Result<Option<Record>> {
        self.read(default)
    }

    /// Oldest first. Without an account, those on `days` that are in none.
    pub fn movements(
        &self,
        account: Option<RecordId>,
        days: RangeInclusive<NaiveDate>,
    ) -> Result<Vec<Movement>> {
        let which = if account.is_some() {
            "account_id = ?1"
        } else {
            "account_id IS ?1 AND NOT is_far AND told_on BETWEEN ?2 AND ?3"
        };
        let sql = format!(
            "SELECT * FROM movements WHERE {which} AND date BETWEEN ?2 AND ?3 ORDER BY date, is_in DESC, record_id"
        );
        self.read(|db| {
            read::all(db, &sql, (account.map(|id| id.to_string()), days.start(), days.end()), |row| {
                Ok(Movement {
                    record: RecordId(row.required("record_id")?),
                    day: row.required("date")?,
                    minor: row.get("amount_minor")?,
                    currency: row.required("currency")?,
                    cleared_by: row.optional("cleared_by")?.map(CaptureId),
                })
            })
        })
    }

    /// The day that the bank gave a row.
    pub fn booked_on(&self, row: CaptureId) -> Result<Option<NaiveDate>> {
        let sql = "SELECT proposed ->> '$.items.\"1\".date' AS day FROM qibits CROSS JOIN ai_outputs ON ai_outputs.id = ai_output_id WHERE qibits.id = ?1";
        self.read(|db| Ok(read::all(db, sql, [row.to_string()], |row| row.optional("day"))?.pop().flatten()))
    }

    pub fn is_cleared(&self, record: RecordId) -> Result<bool> {
        let sql = "SELECT 1 FROM movements WHERE record_id = ?1 AND cleared_by IS NOT NULL";
        self.read(|db| Ok(db.prepare_cached(sql)?.exists([record.to_string()])?))
    }

    /// Whether anything was spent from `account` on `days`.
    pub fn has_spending(&self, account: RecordId, days: RangeInclusive<NaiveDate>) -> Result<bool> {
        let sql = "SELECT 1 FROM legs INDEXED BY legs_by_date WHERE account_id = ?1 AND date BETWEEN ?2 AND ?3 AND NOT is_in AND NOT is_far";
        self.read(|db| Ok(db.prepare_cached(sql)?.exists((account.to_string(), days.start(), days.end()))?))
    }

    /// The transfers out on `days`, but for those whose far end is in a file that was imported without an account.
    pub fn transfers_out(&self, days: RangeInclusive<NaiveDate>) -> Result<Vec<TransferOut>> {
        let sql = "SELECT transactions.id, out.date, -out.amount_minor AS minor, out.currency, far.account_id,
                          title || ' ' || coalesce((SELECT text FROM qibits WHERE id = out.cleared_by), '') AS words
                   FROM transactions INDEXED BY transactions_that_transfer
                   CROSS JOIN movements AS out ON out.record_id = transactions.id AND NOT out.is_in
                   CROSS JOIN movements AS far ON far.record_id = transactions.id AND far.is_in
                   WHERE nature = 'transfer' AND transactions.date BETWEEN ?1 AND ?2
                     AND (far.account_id IS NOT NULL OR far.cleared_by IS NULL) ORDER BY out.date DESC";
        self.read(|db| {
            read::all(db, sql, (days.start(), days.end()), |row| {
                Ok(TransferOut {
                    record: RecordId(row.required("id")?),
                    day: row.required("date")?,
                    minor: row.get("minor")?,
                    currency: row.required("currency")?,
                    to: row.optional("account_id")?.map(RecordId),
                    words: row.get("words")?,
                })
            })
        })
    }
}

pub(crate) fn default(db: &Connection) -> Result<Option<Record>> {
    Ok(default_id(db)?.map(|id| records::live(db, id)).transpose()?.flatten())
}

/// As it was set, whether or not that account is still there.
pub(crate) fn default_id(db: &Connection) -> Result<Option<RecordId>> {
    Ok(crate::settings::get(db, Setting::DefaultAccount)?.and_then(|id| id.parse().ok()).map(RecordId))
}
