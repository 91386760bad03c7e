//! Spending and income by month and category. Currencies are added together only by a rate that can be shown.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::{Datelike, Months, NaiveDate};
use qilife_domain::{Currency, Money, RecordId, RecordKind};
use qilife_exchange::export;
use qilife_vault::{Area, Flow, FlowKind};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rates::ConvertedView;
use crate::{AppError, Command, Engine, Result};

const MONTHS: u32 = 12;
pub(crate) const ALL_TIME: RangeInclusive<NaiveDate> = NaiveDate::from_ymd_opt(1, 1, 1).expect("a real day")
    ..=NaiveDate::from_ymd_opt(9999, 12, 31).expect("a real day");

/// The twelve months that end with `month`.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Report {
    /// Any day of it. Unset, this month.
    pub month: Option<NaiveDate>,
    /// A thread or a bucket, by name or id. Unset, all that is not kept apart.
    pub within: Option<String>,
}

/// One currency's report. The home currency's comes first, and is there even when it is empty.
#[derive(Debug, Serialize, TS)]
pub struct Totals {
    pub currency: &'static str,
    pub months: Vec<MonthTotals>,
    /// In the home currency's report, once any other has a rate: the months with every currency converted to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub converted: Option<Vec<MonthTotals>>,
}

/// What a converted month leaves out, because it has no rate.
#[derive(Debug, Serialize, TS)]
pub struct LeftApart {
    pub kind: FlowKind,
    pub currency: &'static str,
    pub amount: String,
}

#[derive(Debug, Serialize, TS)]
pub struct MonthTotals {
    /// Its first day.
    pub month: NaiveDate,
    pub spending: String,
    pub income: String,
    /// Spending and then income, each largest first.
    pub categories: Vec<CategoryTotal>,
    /// Whether it includes an amount that devices disagree about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub disputed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub without_rate: Vec<LeftApart>,
    /// What went to cards and wallets whose own spending is not in the ledger. It is not in `spending`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub not_itemised: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct CategoryTotal {
    pub kind: FlowKind,
    pub category: Option<String>,
    pub amount: String,
}

impl Engine {
    pub(super) fn flows(&self, days: RangeInclusive<NaiveDate>, within: Option<&str>) -> Result<Vec<Flow>> {
        let within =
            within.map(|name| self.named(&[RecordKind::Thread, RecordKind::Bucket], name)).transpose()?;
        Ok(self.vault.flows(days, within)?)
    }

    /// Those that have no rate stay as they are. It also says whether any was converted.
    pub(crate) fn in_home_currency(&self, flows: &[Flow]) -> Result<(Vec<Flow>, bool)> {
        let currency = self.home()?.currency;
        let (mut converter, mut all, mut is_any) = (self.vault.converter(currency), flows.to_vec(), false);
        for flow in &mut all {
            if let Some(converted) =
                converter.convert(flow.record, flow.minor.into(), flow.currency, flow.date)?
            {
                (flow.minor, flow.currency, is_any) = (converted.minor as i64, currency, true);
            }
        }
        Ok((all, is_any))
    }
}

pub(crate) fn month_of(day: NaiveDate) -> RangeInclusive<NaiveDate> {
    day.with_day(1).unwrap_or(day)..=day.with_day(day.num_days_in_month().into()).unwrap_or(day)
}

impl Command for Report {
    const NAME: &'static str = "report";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<Totals>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let home = engine.home()?;
        let (last, end) = month_of(self.month.unwrap_or(home.today)).into_inner();
        let months: Vec<_> =
            (0..MONTHS).rev().filter_map(|back| last.checked_sub_months(Months::new(back))).collect();
        let flows = engine.flows(months[0]..=end, self.within.as_deref())?;

        let disputed = engine.vault.disputed_money()?;
        // A share that is in dispute changes what its bill counts for.
        let disputed: Vec<_> = disputed
            .iter()
            .flat_map(|record| [Some(record.id), record.filing(chrono_tz::UTC).bill])
            .flatten()
            .collect();

        let moved = if self.within.is_none() { engine.not_itemised(months[0]..=end)? } else { Vec::new() };
        let mut currencies: Vec<_> = flows
            .iter()
            .map(|flow| flow.currency)
            .chain(moved.iter().map(|own| own.currency))
            .chain([home.currency])
            .collect();
        currencies.sort_by_key(|&currency| (currency != home.currency, currency.code()));
        currencies.dedup();
        let not_itemised = |month, currency| {
            let own =
                moved.iter().filter(|own| own.currency == currency && month_of(month).contains(&own.day));
            own.map(|own| i128::from(own.minor))
                .reduce(|a, b| a + b)
                .map(|minor| Money::signed_decimal(minor, currency))
        };
        let by_month = |currency, flows: &[Flow]| {
            months
                .iter()
                .map(|&month| MonthTotals {
                    not_itemised: not_itemised(month, currency),
                    ..MonthTotals::new(month, currency, flows, &disputed)
                })
                .collect::<Vec<_>>()
        };
        let (at_home, is_any_converted) = engine.in_home_currency(&flows)?;
        let converted = || {
            by_month(home.currency, &at_home)
                .into_iter()
                .map(|month| month.with_rest_of(home.currency, &at_home))
                .collect()
        };
        let totals = |currency: Currency| Totals {
            currency: currency.code(),
            months: by_month(currency, &flows),
            converted: (is_any_converted && currency == home.currency).then(converted),
        };
        Ok(currencies.into_iter().map(totals).collect())
    }
}

impl MonthTotals {
    fn new(month: NaiveDate, currency: Currency, flows: &[Flow], in_dispute: &[RecordId]) -> Self {
        let (days, mut sums) = (month_of(month), BTreeMap::<_, i128>::new());
        let mut disputed = false;
        for flow in flows.iter().filter(|flow| flow.currency == currency && days.contains(&flow.date)) {
            *sums.entry((flow.kind, flow.category.as_deref())).or_default() += i128::from(flow.minor);
            disputed |= in_dispute.contains(&flow.record);
        }
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by_key(|&((kind, _), minor)| (kind, -minor));
        let decimal = |minor| Money::signed_decimal(minor, currency);
        let total = |wanted| {
            decimal(sums.iter().filter(|((kind, _), _)| *kind == wanted).map(|(_, minor)| minor).sum())
        };
        let category = |&((kind, name), minor): &((_, Option<&str>), _)| CategoryTotal {
            kind,
            category: name.map(str::to_owned),
            amount: decimal(minor),
        };
        Self {
            month,
            disputed,
            spending: total(FlowKind::Spending),
            income: total(FlowKind::Income),
            categories: sums.iter().map(category).collect(),
            without_rate: Vec::new(),
            not_itemised: None,
        }
    }

    fn with_rest_of(self, home: Currency, flows: &[Flow]) -> Self {
        let (days, mut sums) = (month_of(self.month), BTreeMap::new());
        for flow in flows.iter().filter(|flow| flow.currency != home && days.contains(&flow.date)) {
            sums.entry((flow.kind, flow.currency.code())).or_insert((flow.currency, 0)).1 +=
                i128::from(flow.minor);
        }
        let apart = |((kind, code), (currency, minor))| LeftApart {
            kind,
            currency: code,
            amount: Money::signed_decimal(minor, currency),
        };
        Self {
            without_rate: sums.into_iter().filter(|(_, (_, minor))| *minor != 0).map(apart).collect(),
            ..self
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct ReportRow {
    pub id: RecordId,
    pub date: NaiveDate,
    pub kind: FlowKind,
    pub title: String,
    pub category: Option<String>,
    pub amount: String,
    pub currency: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub converted: Option<ConvertedView>,
}

impl From<Flow> for ReportRow {
    fn from(Flow { record, kind, date, title, category, currency, minor, .. }: Flow) -> Self {
        let amount = Money::signed_decimal(minor.into(), currency);
        Self { id: record, date, kind, title, category, amount, currency: currency.code(), converted: None }
    }
}

impl Engine {
    pub(super) fn report_rows(&self, flows: impl Iterator<Item = Flow>) -> Result<Vec<ReportRow>> {
        let home = self.home()?.currency;
        let mut converter = self.vault.converter(home);
        let row = |flow: Flow| {
            let converted = converter.convert(flow.record, flow.minor.into(), flow.currency, flow.date)?;
            Ok(ReportRow {
                converted: converted.map(|converted| ConvertedView::new(converted, home)),
                ..flow.into()
            })
        };
        flows.map(row).collect()
    }
}

/// Every row of a report, of all time, as CSV. With `save` it goes to the downloads folder, and the
/// reply is its path.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ExportReport {
    pub within: Option<String>,
    pub save: bool,
}

impl Command for ExportReport {
    const NAME: &'static str = "export_report";
    type Reply = String;

    fn run(self, engine: &mut Engine) -> Result<String> {
        let flows = engine.flows(ALL_TIME, self.within.as_deref())?;
        let row = |row: ReportRow| {
            let (kind, category) = (<&str>::from(row.kind).into(), row.category.unwrap_or_default());
            [row.date.to_string(), kind, row.title, category, row.amount, row.currency.into()]
        };
        let header = ["date", "kind", "title", "category", "amount", "currency"];
        let table = export::table(header, &["amount"], flows.into_iter().rev().map(ReportRow::from).map(row));
        let table = table.map_err(|error| AppError::BadRequest(error.to_string()))?;
        if self.save {
            engine.options.platform.save_download("QiLife spending.csv", &table)
        } else {
            Ok(String::from_utf8_lossy(&table).into())
        }
    }
}
