//! All the records of money as one table.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use qilife_domain::{Money, RecordId, RecordKind};
use qilife_vault::{Area, MoneyFilter, MoneyKind, Page, SortBy};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// Of the words that are looked for.
const MOST_WORDS: usize = 12;

/// All that is set must hold. An empty name asks for the records that have none.
#[derive(Debug, Clone, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ActivityFilter {
    /// Each word is in the title, the category or the bank's text, or is the amount.
    pub words: Option<String>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub kind: Option<MoneyKind>,
    /// A category, or a group of them.
    pub category: Option<String>,
    pub account: Option<String>,
    pub thread: Option<String>,
    pub person: Option<String>,
}

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Activity {
    pub filter: Option<ActivityFilter>,
    pub sort: Option<SortBy>,
    /// Unset, the newest or the largest is first.
    pub rising: Option<bool>,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
pub struct ActivityRow {
    #[serde(flatten)]
    pub record: RecordView,
    pub counts_as: MoneyKind,
    /// Negative for what left the owner. Of a bill it is their share, and of a divided purchase what the filter's
    /// category has. Null for a thing that was lent.
    pub signed: Option<String>,
}

impl ActivityFilter {
    fn resolved(self, engine: &Engine) -> Result<MoneyFilter> {
        let id = |kind, name: Option<String>| {
            name.map(|name| {
                Some(name)
                    .filter(|name| !name.is_empty())
                    .map(|name| engine.named(&[kind], &name))
                    .transpose()
            })
            .transpose()
        };
        let categories = engine.vault.categories()?;
        let within = |wanted: String| {
            let mut names: Vec<_> = engine
                .vault
                .categories_in_use()?
                .into_keys()
                .chain(categories.0.iter().map(|own| own.name.clone()))
                .collect();
            names.retain(|name| categories.is_within(name, &wanted));
            Ok::<_, crate::AppError>(if wanted.is_empty() {
                Vec::new()
            } else {
                [names, vec![wanted]].concat()
            })
        };
        Ok(MoneyFilter {
            words: self
                .words
                .unwrap_or_default()
                .split_whitespace()
                .take(MOST_WORDS)
                .map(Into::into)
                .collect(),
            from: self.from,
            to: self.to,
            kind: self.kind,
            categories: self.category.map(within).transpose()?,
            account: id(RecordKind::Account, self.account)?,
            thread: id(RecordKind::Thread, self.thread)?,
            person: id(RecordKind::Person, self.person)?.flatten(),
        })
    }
}

impl Command for Activity {
    const NAME: &'static str = "activity";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<ActivityRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (filter, vault) = (self.filter.unwrap_or_default().resolved(engine)?, &engine.vault);
        vault.at_once(|| {
            let rows = vault.money(
                &filter,
                (self.sort.unwrap_or_default(), self.rising == Some(true)),
                self.page,
            )?;
            let records = rows
                .iter()
                .map(|row| vault.as_bill(vault.record(row.record)?.0))
                .collect::<Result<Vec<_>, _>>()?;
            let row = |(record, row): (_, qilife_vault::MoneyRow)| ActivityRow {
                record,
                counts_as: row.kind,
                signed: row.amount.map(|(minor, currency)| Money::signed_decimal(minor.into(), currency)),
            };
            Ok(RecordView::of_live(vault, &records)?.into_iter().zip(rows).map(row).collect())
        })
    }
}

/// Of all that the filter lets through, and not of one page.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ActivityTotals {
    pub filter: Option<ActivityFilter>,
    /// Whether to list the records too, so that all can be selected.
    pub with_ids: Option<bool>,
}

#[derive(Debug, Serialize, TS)]
pub struct ActivitySums {
    pub count: usize,
    pub totals: Vec<KindTotal>,
    pub ids: Vec<RecordId>,
}

#[derive(Debug, Serialize, TS)]
pub struct KindTotal {
    pub kind: MoneyKind,
    pub currency: &'static str,
    /// Signed as the rows are.
    pub amount: String,
}

impl Command for ActivityTotals {
    const NAME: &'static str = "activity_totals";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = ActivitySums;

    fn run(self, engine: &mut Engine) -> Result<ActivitySums> {
        let rows = engine.vault.money(
            &self.filter.unwrap_or_default().resolved(engine)?,
            Default::default(),
            Page::ALL,
        )?;
        let mut sums = BTreeMap::new();
        for (kind, (minor, currency)) in rows.iter().filter_map(|row| Some((row.kind, row.amount?))) {
            sums.entry((kind, currency.code())).or_insert((currency, 0)).1 += i128::from(minor);
        }
        let total = |((kind, code), (currency, minor))| KindTotal {
            kind,
            currency: code,
            amount: Money::signed_decimal(minor, currency),
        };
        let ids = rows.iter().filter(|_| self.with_ids == Some(true)).map(|row| row.record).collect();
        Ok(ActivitySums { count: rows.len(), totals: sums.into_iter().map(total).collect(), ids })
    }
}
