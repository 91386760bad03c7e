//! The records that a filter lets through.
//!
//! The SQL here is fixed, and only narrows what is read. Each row is then tested in Rust, so nothing that the
//! owner types becomes SQL.

mod check;
mod filter;
mod members;
mod row;

use std::collections::HashMap;
use std::ops::ControlFlow;

use check::Checker;
use chrono::DateTime;
use chrono_tz::Tz;
pub use filter::{Amounts, Facet, Filter, Test, Trait};
use qilife_domain::{Direction, RecordId, RecordKind};
pub use row::{FoundRow, MoneyKind};
use serde::Deserialize;
use strum::{EnumString, VariantNames};
use ts_rs::TS;

use crate::{Page, Result, Vault};

/// Up to this many records are looked up by their ids. With more, a page comes sooner from going through the days.
const FEW: usize = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, EnumString, VariantNames, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SortBy {
    #[default]
    Date,
    Title,
    /// By its size, whichever way it went.
    Amount,
    Category,
    Account,
    Thread,
}

/// Among equals, the newest is first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Order {
    pub by: SortBy,
    pub is_rising: bool,
}

impl Vault {
    /// Every part that `filter` lets through, newest first. A divided purchase has one for each category.
    pub fn filtered_parts(&self, filter: &Filter, now: DateTime<Tz>) -> Result<Vec<FoundRow>> {
        self.parts(filter, now, false, None)
    }

    /// One row for each record, with the amount of those of its parts that were let through.
    pub fn filtered(
        &self,
        filter: &Filter,
        order: Order,
        page: Page,
        now: DateTime<Tz>,
    ) -> Result<Vec<FoundRow>> {
        let is_by_date = order.by == SortBy::Date;
        let enough = page.limit.filter(|_| is_by_date).map(|limit| page.offset() as usize + limit as usize);
        let mut rows = FoundRow::by_record(self.parts(filter, now, is_by_date && order.is_rising, enough)?);
        let names = |kind| -> Result<HashMap<RecordId, String>> {
            Ok(self.records(kind, Page::ALL)?.into_iter().map(|record| (record.id, record.title)).collect())
        };
        let lower = |text: Option<&String>| text.map(|text| text.to_lowercase());
        match order.by {
            SortBy::Date => {}
            SortBy::Title => sort(&mut rows, order, |row| lower(Some(&row.title))),
            SortBy::Amount => sort(&mut rows, order, |row| {
                row.amount.map(|(minor, currency)| Amounts::size(minor, currency))
            }),
            SortBy::Category => sort(&mut rows, order, |row| lower(row.category.as_ref())),
            SortBy::Account => {
                let names = names(RecordKind::Account)?;
                sort(&mut rows, order, |row| lower(names.get(&row.account?)));
            }
            SortBy::Thread => {
                let names = names(RecordKind::Thread)?;
                sort(&mut rows, order, |row| lower(names.get(&row.thread?)));
            }
        }
        Ok(page.of(rows.into_iter()).collect())
    }

    /// By day. It stops once it has all the parts of `enough` records.
    fn parts(
        &self,
        filter: &Filter,
        now: DateTime<Tz>,
        is_rising: bool,
        enough: Option<usize>,
    ) -> Result<Vec<FoundRow>> {
        self.read(|db| {
            let checker = Checker::new(db, now, if enough.is_some() { FEW } else { usize::MAX })?;
            let (check, account) = (checker.prepare(filter)?, filter.account());
            let is_by_category = filter.requires(&|test| matches!(test, Test::Category(_)));
            let (mut found, mut records) = (Vec::<FoundRow>::new(), std::collections::HashSet::new());
            row::each(db, filter, check.among.as_ref(), is_rising, |mut row| {
                // The parts of one record are among the rows of one moment.
                let is_later = found.last().is_none_or(|last| last.moment != row.moment);
                if is_later && enough.is_some_and(|enough| records.len() >= enough) {
                    return Ok(ControlFlow::Break(()));
                }
                checker.complete(&mut row);
                // Seen from the account at its far end, a transfer goes the other way.
                if account.is_some() && account == row.other_account {
                    row.amount = row.amount.map(|(minor, currency)| (-minor, currency));
                    row.direction = row
                        .direction
                        .map(|own| if own == Direction::In { Direction::Out } else { Direction::In });
                }
                // Within a category, a divided purchase is as large as its part.
                if is_by_category && row.kind == RecordKind::Transaction {
                    row.size = row.amount.map(|(minor, _)| minor.abs());
                }
                if (check.holds)(&row)? {
                    records.insert(row.record);
                    found.push(row);
                }
                Ok(ControlFlow::Continue(()))
            })?;
            Ok(found)
        })
    }
}

/// Rows without a value come last, either way.
fn sort<K: Ord>(rows: &mut [FoundRow], order: Order, key: impl Fn(&FoundRow) -> Option<K>) {
    match order.is_rising {
        true => rows.sort_by_cached_key(|row| key(row).ok_or(())),
        false => rows.sort_by_cached_key(|row| std::cmp::Reverse(key(row))),
    }
}
