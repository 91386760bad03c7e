//! What a filter finds: a page of records, and the count and totals of them all.

use std::collections::BTreeMap;

use qilife_domain::{Money, RecordId};
use qilife_vault::{Area, Filter, FoundRow, MoneyKind, Order, Page, SortBy, Test, Trait};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

const READS: &[Area] = &[Area::Actions, Area::Inbox, Area::Money, Area::Names, Area::Notes];

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Find {
    #[serde(default)]
    pub filter: String,
    /// A second filter that must hold too: that of the table which is being narrowed.
    pub within: Option<String>,
    /// Unset, what is still to do is by what is due first, and anything else is by date.
    pub sort: Option<SortBy>,
    /// Unset, the newest or the largest is first.
    pub rising: Option<bool>,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct FoundRecord {
    #[serde(flatten)]
    pub record: RecordView,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts_as: Option<MoneyKind>,
    /// For money. Negative for what left the owner. Of a bill it is their share, and of a divided purchase what the
    /// filter's categories have. Null for a thing that was lent.
    #[ts(optional = false)]
    pub signed: Option<String>,
}

impl Engine {
    fn filter_within(&self, filter: &str, within: Option<&str>) -> Result<Filter> {
        Ok(self.filter(filter)?.and(self.filter(within.unwrap_or_default())?))
    }

    pub(crate) fn found(
        &self,
        filter: &Filter,
        order: Option<Order>,
        page: Page,
    ) -> Result<Vec<FoundRecord>> {
        let is_to_do = |test: &Test| {
            matches!(
                test,
                Test::Due(_) | Test::Trait(Trait::Open | Trait::Overdue | Trait::Waiting | Trait::Someday)
            )
        };
        let (vault, now, is_in_turn) =
            (&self.vault, self.now()?, order.is_none() && filter.requires(&is_to_do));
        vault.at_once(|| {
            let rows = vault.filtered(
                filter,
                order.unwrap_or_default(),
                if is_in_turn { Page::ALL } else { page },
                now,
            )?;
            let load = |row: FoundRow| Ok((vault.as_bill(vault.record(row.record)?.0)?, row));
            let mut all = rows.into_iter().map(load).collect::<Result<Vec<_>>>()?;
            if is_in_turn {
                all.sort_by_cached_key(|(record, _)| record.turn(now.timezone()));
                all = page.of(all.into_iter()).collect();
            }
            let (records, rows): (Vec<_>, Vec<_>) = all.into_iter().unzip();
            let found = |(record, row): (_, FoundRow)| FoundRecord {
                record,
                counts_as: row.counts_as,
                signed: row
                    .counts_as
                    .and(row.amount)
                    .map(|(minor, currency)| Money::signed_decimal(minor.into(), currency)),
            };
            Ok(RecordView::of_live(vault, &records)?.into_iter().zip(rows).map(found).collect())
        })
    }
}

impl Command for Find {
    const NAME: &'static str = "find";
    const READS: Option<&[Area]> = Some(READS);
    type Reply = Vec<FoundRecord>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let is_rising = self.rising == Some(true);
        let order = self.sort.or(is_rising.then_some(SortBy::Date)).map(|by| Order { by, is_rising });
        engine.found(&engine.filter_within(&self.filter, self.within.as_deref())?, order, self.page)
    }
}

/// Of all that the filter lets through, and not of one page.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct FindTotals {
    pub filter: String,
    pub within: Option<String>,
    /// Whether to list the records too, so that all can be selected.
    pub with_ids: Option<bool>,
}

#[derive(Debug, Serialize, TS)]
pub struct FoundSums {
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

impl Command for FindTotals {
    const NAME: &'static str = "find_totals";
    const READS: Option<&[Area]> = Some(READS);
    type Reply = FoundSums;

    fn run(self, engine: &mut Engine) -> Result<FoundSums> {
        let filter = engine.filter_within(&self.filter, self.within.as_deref())?;
        let (parts, mut sums) = (engine.vault.filtered_parts(&filter, engine.now()?)?, BTreeMap::new());
        for (kind, (minor, currency)) in parts.iter().filter_map(|part| part.counts_as.zip(part.amount)) {
            sums.entry((kind, currency.code())).or_insert((currency, 0)).1 += i128::from(minor);
        }
        let total = |((kind, code), (currency, minor))| KindTotal {
            kind,
            currency: code,
            amount: Money::signed_decimal(minor, currency),
        };
        let rows = FoundRow::by_record(parts);
        let ids = rows.iter().filter(|_| self.with_ids == Some(true)).map(|row| row.record).collect();
        Ok(FoundSums { count: rows.len(), totals: sums.into_iter().map(total).collect(), ids })
    }
}
