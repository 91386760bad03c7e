//! What a filter sees of each record.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use chrono::NaiveDate;
use qilife_domain::{Currency, Direction, Nature, Priority, RecordId, RecordKind};
use rusqlite::{Connection, params_from_iter};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};
use ts_rs::TS;

use super::Filter;
use crate::lists::in_all_zones;
use crate::tables::{Row, read};
use crate::{Flow, FlowKind, Result};

const COLUMNS: &str =
    "kind, id, about, counts_as, day, created_at, title, minor, size, stated, currency, category,
    thread_id, bucket_id, account_id, other_account_id, nature, direction, is_shared, done, priority";

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantNames,
    TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MoneyKind {
    Spending,
    Income,
    /// Loans and repayments.
    Debt,
    Transfer,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FoundRow {
    pub record: RecordId,
    /// The record itself or, for an invoice that was paid or a share that was forgiven, that invoice or bill.
    pub about: RecordId,
    pub kind: RecordKind,
    /// Only money counts.
    pub counts_as: Option<MoneyKind>,
    pub day: NaiveDate,
    pub title: String,
    /// Negative for what left the owner. Of a bill it is their share.
    pub amount: Option<(i64, Currency)>,
    pub category: Option<String>,
    pub thread: Option<RecordId>,
    pub account: Option<RecordId>,
    pub nature: Option<Nature>,
    /// Whether it is the owner's part of a bill.
    pub is_shared: bool,
    pub(super) bucket: Option<RecordId>,
    pub(super) other_account: Option<RecordId>,
    pub(super) size: Option<i64>,
    pub(super) stated: Option<i64>,
    pub(super) direction: Option<Direction>,
    pub(super) done: bool,
    pub(super) priority: Option<Priority>,
    /// Its stored day, and when it was recorded.
    pub(super) moment: (NaiveDate, String),
}

impl FoundRow {
    fn new(row: &Row<'_>) -> Result<Self> {
        let id = |column| Ok::<_, crate::VaultError>(row.optional(column)?.map(RecordId));
        let day = row.required("day")?;
        Ok(Self {
            record: RecordId(row.required("id")?),
            about: RecordId(row.required("about")?),
            kind: row.required("kind")?,
            counts_as: row.optional("counts_as")?,
            day,
            title: row.get("title")?,
            amount: row.get::<Option<i64>>("minor")?.zip(row.optional("currency")?),
            category: row.get("category")?,
            thread: id("thread_id")?,
            account: id("account_id")?,
            nature: row.optional("nature")?,
            is_shared: row.get("is_shared")?,
            bucket: id("bucket_id")?,
            other_account: id("other_account_id")?,
            size: row.get("size")?,
            stated: row.get("stated")?,
            direction: row.optional("direction")?,
            done: row.get("done")?,
            priority: row.optional("priority")?,
            moment: (day, row.get("created_at")?),
        })
    }

    /// One for each record. What is spending or income is shown as that, and not as the repayment that it also is.
    pub fn by_record(parts: Vec<Self>) -> Vec<Self> {
        let (mut rows, mut places) = (Vec::<Self>::new(), HashMap::new());
        for part in parts {
            match places.entry(part.record) {
                Entry::Vacant(place) => {
                    place.insert(rows.len());
                    rows.push(part);
                }
                Entry::Occupied(place) => match &mut rows[*place.get()] {
                    row if row.counts_as == part.counts_as => {
                        let more = part.amount.map_or(0, |(minor, _)| minor);
                        row.amount =
                            row.amount.map(|(minor, currency)| (minor.saturating_add(more), currency));
                    }
                    row if part.counts_as < row.counts_as => *row = part,
                    _ => {}
                },
            }
        }
        rows
    }

    /// What it adds to spending or to income.
    pub fn flow(&self) -> Option<Flow> {
        let (kind, sign) = match self.counts_as? {
            MoneyKind::Spending => (FlowKind::Spending, -1),
            MoneyKind::Income => (FlowKind::Income, 1),
            MoneyKind::Debt | MoneyKind::Transfer => return None,
        };
        let ((minor, currency), Self { title, category, .. }) = (self.amount?, self.clone());
        let (record, date, account, thread) = (self.record, self.day, self.account, self.thread);
        Some(Flow { record, kind, date, title, category, currency, minor: sign * minor, account, thread })
    }
}

/// Gives `take` the rows that `filter` could let through, by day, until it has enough.
pub(super) fn each(
    db: &Connection,
    filter: &Filter,
    among: Option<&HashSet<RecordId>>,
    is_rising: bool,
    mut take: impl FnMut(FoundRow) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let kind = |source: &str| source.split_once("SELECT '")?.1.split_once('\'')?.0.parse().ok();
    let sources = include_str!("sources.sql").split(";\n").enumerate();
    let sources: Vec<_> =
        sources.filter(|(_, source)| kind(source).is_some_and(|kind| filter.admits(kind))).collect();
    if sources.is_empty() {
        return Ok(());
    }
    let (condition, values) = match (among, filter.days()) {
        (Some(ids), _) => (
            "id IN (SELECT value FROM json_each(?1)) OR about IN (SELECT value FROM json_each(?1))",
            vec![serde_json::to_string(ids)?],
        ),
        (None, days) => {
            // A year outside these is written with a sign, and would not sort.
            let stored = |day: NaiveDate, or: &str| {
                Some(day.to_string()).filter(|day| day.len() == 10).unwrap_or(or.into())
            };
            let [first, last] =
                days.map_or([NaiveDate::MIN, NaiveDate::MAX], |(first, last)| in_all_zones(first..=last));
            ("day BETWEEN ?1 AND ?2", vec![stored(first, ""), stored(last, "~")])
        }
    };
    // Each source is asked by itself, so that SQLite merges their indexes and reads no further than it is asked to.
    let (tables, queries): (Vec<_>, Vec<_>) = sources
        .into_iter()
        .map(|(at, source)| {
            (
                format!("source{at} ({COLUMNS}) AS ({source})"),
                format!("SELECT * FROM source{at} WHERE {condition}"),
            )
        })
        .unzip();
    let way = if is_rising { "ASC" } else { "DESC" };
    let sql = format!(
        "WITH {} {} ORDER BY day {way}, created_at {way}",
        tables.join(", "),
        queries.join(" UNION ALL ")
    );
    read::each(db, &sql, params_from_iter(values), |row| take(FoundRow::new(row)?))
}
