//! Spending and income. The view `flows` says what counts.

use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::{Currency, RecordId};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

use crate::tables::read;
use crate::{Result, Vault};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString, IntoStaticStr, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FlowKind {
    Spending,
    Income,
}

/// What one record adds to spending or to income.
#[derive(Debug, Clone, PartialEq)]
pub struct Flow {
    pub record: RecordId,
    pub kind: FlowKind,
    pub date: NaiveDate,
    pub title: String,
    pub category: Option<String>,
    pub currency: Currency,
    /// Negative for a refund.
    pub minor: i64,
    pub account: Option<RecordId>,
    pub thread: Option<RecordId>,
}

impl Vault {
    /// Newest first: those of one thread, bucket or person or, without one, all that are not kept apart.
    pub fn flows(&self, days: RangeInclusive<NaiveDate>, within: Option<RecordId>) -> Result<Vec<Flow>> {
        let params = (days.start(), days.end(), within.map(|id| id.to_string()));
        self.read(|db| {
            let categories = crate::categories::all(db)?;
            read::all(db, include_str!("flows.sql"), params, |row| {
                Ok(Flow {
                    record: RecordId(row.required("record_id")?),
                    kind: row.required("flow")?,
                    date: row.required("date")?,
                    title: row.get("title")?,
                    // Another device may have used a name that this one had changed.
                    category: row.text("category")?.map(|name| categories.current(name).into()),
                    account: row.optional("account_id")?.map(RecordId),
                    thread: row.optional("thread_id")?.map(RecordId),
                    currency: row.required("currency")?,
                    minor: row.get("amount_minor")?,
                })
            })
        })
    }

    /// Each share that the owner forgave: the repayment, the share's category, and how much of it.
    pub fn forgiven_shares(&self) -> Result<Vec<(RecordId, Option<String>, i64)>> {
        let row = |row: &crate::tables::Row<'_>| {
            Ok((RecordId(row.required("id")?), row.get("category")?, row.get("minor")?))
        };
        self.read(|db| read::all(db, "SELECT id, category, minor FROM forgiven_shares", [], row))
    }
}
