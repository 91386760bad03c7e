//! The queries behind the views. Each reads one page through an index, however large the vault is.

mod actions;
mod flows;
mod reminders;
mod timeline;
mod today;

use std::collections::HashSet;
use std::ops::RangeInclusive;

pub(crate) use actions::labels;
pub use actions::{ActionFilter, ActionTab};
use chrono::{Days, NaiveDate};
pub use flows::{Flow, FlowKind};
use qilife_domain::{Record, RecordId, RecordKind};
pub use reminders::{Due, DueSubject};
use rusqlite::{Connection, Params};
use serde::Deserialize;
pub use timeline::{TimelineEntry, TimelineTab};
pub use today::Agenda;
pub(crate) use today::drafts_due;
use ts_rs::TS;

use crate::tables::read;
use crate::{Result, Vault, records};

/// A pinned time is stored on the clock that it was written on, and no two clocks are more days apart than this.
const ZONES_APART: Days = Days::new(2);

/// The latest stored day that can be `day` where the owner now is.
pub(crate) fn in_any_zone(day: NaiveDate) -> NaiveDate {
    day.checked_add_days(ZONES_APART).unwrap_or(day)
}

/// The first and last stored days that can be among `days` where the owner now is.
pub(crate) fn in_all_zones(days: RangeInclusive<NaiveDate>) -> [NaiveDate; 2] {
    [days.start().checked_sub_days(ZONES_APART).unwrap_or(*days.start()), in_any_zone(*days.end())]
}

/// A stretch of a list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Page {
    pub offset: Option<u32>,
    /// Unset, all the rest.
    pub limit: Option<u32>,
}

impl Page {
    pub const ALL: Self = Self { offset: None, limit: None };

    pub const fn first(count: u32) -> Self {
        Self { offset: None, limit: Some(count) }
    }

    pub fn of<T>(self, all: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        all.skip(self.offset() as usize).take(self.limit.map_or(usize::MAX, |limit| limit as usize))
    }

    /// As SQL's `LIMIT` takes it.
    pub(crate) fn limit(self) -> i64 {
        self.limit.map_or(-1, i64::from)
    }

    pub(crate) fn offset(self) -> u32 {
        self.offset.unwrap_or(0)
    }
}

impl Vault {
    /// Live records: actions by what is due first, money and notes by what is newest, the rest by name.
    pub fn records(&self, kind: RecordKind, page: Page) -> Result<Vec<Record>> {
        let order = match kind {
            RecordKind::Action => "done, someday, turn",
            RecordKind::Transaction | RecordKind::Repayment | RecordKind::Bill => {
                "date DESC, created_at DESC"
            }
            RecordKind::Obligation | RecordKind::ThirdPartyDebt | RecordKind::ThirdPartyRepayment => {
                "day DESC, created_at DESC"
            }
            RecordKind::Note => "created_at DESC",
            RecordKind::Thread => "stage = 'done', stage, name_key",
            RecordKind::Person | RecordKind::Bucket | RecordKind::Account => "name_key",
            RecordKind::Budget => "title COLLATE NOCASE, first_month, created_at, id",
        };
        let clauses = format!("ORDER BY {order} LIMIT ?1 OFFSET ?2");
        self.read(|db| read::records(db, kind, &clauses, (page.limit(), page.offset())))
    }

    /// As `records`, with what is stored as another kind and shown as this one.
    pub fn listed(&self, kind: RecordKind, page: Page) -> Result<Vec<Record>> {
        let both = match kind {
            RecordKind::Obligation => {
                "SELECT id, day, created_at FROM obligations UNION ALL SELECT id, day, created_at FROM third_party_debts"
            }
            RecordKind::Repayment => {
                "SELECT id, date, created_at FROM repayments UNION ALL SELECT id, day, created_at FROM third_party_repayments"
            }
            RecordKind::Bill => include_str!("bills.sql"),
            _ => return self.records(kind, page),
        };
        let sql = format!("{both} ORDER BY 2 DESC, 3 DESC LIMIT ?1 OFFSET ?2");
        let all = self.read(|db| by_ids(db, &sql, (page.limit(), page.offset())))?.into_iter();
        all.map(|record| self.as_bill(record))
            .filter(|record| !record.as_ref().is_ok_and(|own| own.kind().shown() != kind))
            .collect()
    }

    /// As `records`, without what only follows from a bill.
    pub fn stored_records(&self, kind: RecordKind) -> Result<Vec<Record>> {
        let bills: HashSet<String> = self
            .read(|db| read::all(db, "SELECT id FROM bills", [], |row| Ok(row.get(0)?)))?
            .into_iter()
            .collect();
        let is_effect = |record: &Record| {
            kind != RecordKind::Bill
                && bills.contains(&record.filing(chrono_tz::UTC).bill.unwrap_or(record.id).to_string())
        };
        Ok(self.records(kind, Page::ALL)?.into_iter().filter(|record| !is_effect(record)).collect())
    }

    /// The records that refer to a person, a thread or a bucket, newest first.
    pub fn related(&self, id: RecordId, page: Page) -> Result<Vec<Record>> {
        let sql = "SELECT record_id AS id FROM refs WHERE target_id = ?1 ORDER BY day DESC, created_at DESC LIMIT ?2 OFFSET ?3";
        self.read(|db| by_ids(db, sql, (id.to_string(), page.limit(), page.offset())))
    }

    /// The open actions that have an amount and a day.
    pub fn payments_to_come(&self) -> Result<Vec<Record>> {
        let clauses = "WHERE done = 0 AND NOT someday AND amount_minor > 0 AND date IS NOT NULL";
        self.read(|db| read::records(db, RecordKind::Action, clauses, []))
    }

    /// The debts between the owner and others that are part of a bill.
    pub fn shares(&self, bill: RecordId) -> Result<Vec<Record>> {
        self.read(|db| records::shares(db, bill))
    }
}

/// The live records whose ids `sql` selects, in its order.
fn by_ids(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<Record>> {
    let ids = read::all(db, sql, params, |row| row.required("id"))?;
    ids.into_iter().filter_map(|id| records::live(db, RecordId(id)).transpose()).collect()
}
