//! Spending or income in any period, taken apart in one way, beside the same period a year before.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chrono::{Datelike, Months, NaiveDate};
use qilife_domain::{Currency, Money};
use qilife_vault::{Area, Flow, FlowKind};
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};
use ts_rs::TS;

use super::report::{LeftApart, ReportRow, month_of};
use crate::{AppError, Command, Engine, Result};

const A_YEAR: Months = Months::new(12);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, EnumString, VariantNames, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum By {
    Category,
    /// A category that is in no group stands for itself.
    Group,
    Payee,
    Account,
    Thread,
    Month,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Breakdown {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub by: By,
    pub kind: FlowKind,
    /// A thread or a bucket. Unset, all that is not kept apart.
    pub within: Option<String>,
    /// Only what is in this currency, unconverted.
    pub currency: Option<String>,
}

/// In the home currency. What is in another is converted, or else listed apart.
#[derive(Debug, Serialize, TS)]
pub struct BreakdownView {
    pub currency: &'static str,
    pub total: String,
    pub year_before: String,
    pub is_converted: bool,
    /// Largest first, and months in their order.
    pub rows: Vec<BreakdownRow>,
    pub without_rate: Vec<LeftApart>,
    pub without_rate_before: Vec<LeftApart>,
}

#[derive(Debug, Serialize, TS)]
pub struct BreakdownRow {
    /// For a month, its first day. Null for the records that have none.
    pub name: Option<String>,
    /// For a category, the group that it is in.
    pub group: Option<String>,
    pub amount: String,
    pub year_before: String,
}

impl Breakdown {
    fn days(&self, is_before: bool) -> Result<RangeInclusive<NaiveDate>> {
        let earlier = |day: NaiveDate| day.checked_sub_months(A_YEAR).unwrap_or(day);
        // The end of February stays its end.
        let end = if self.to.day() == u32::from(self.to.num_days_in_month()) {
            *month_of(earlier(self.to)).end()
        } else {
            earlier(self.to)
        };
        match is_before {
            _ if self.from > self.to => Err(AppError::BackwardPeriod),
            true => Ok(earlier(self.from)..=end),
            false => Ok(self.from..=self.to),
        }
    }

    /// Each with the name of the row that it is in.
    fn flows(&self, engine: &Engine, is_before: bool) -> Result<Vec<(Option<String>, Flow)>> {
        let (mut flows, categories) =
            (engine.flows(self.days(is_before)?, self.within.as_deref())?, engine.vault.categories()?);
        flows.retain(|flow| {
            flow.kind == self.kind && self.currency.as_ref().is_none_or(|code| flow.currency.code() == code)
        });
        let place = |flow: &Flow| if self.by == By::Account { flow.account } else { flow.thread };
        let places = engine.records(std::collections::BTreeSet::from_iter(flows.iter().filter_map(place)))?;
        let name = |flow: &Flow| match self.by {
            By::Category => flow.category.clone(),
            By::Group => {
                flow.category.as_deref().map(|name| categories.group_of(name).unwrap_or(name).to_owned())
            }
            By::Payee => Some(qilife_exchange::payee(&flow.title)),
            By::Account | By::Thread => {
                places.iter().find(|own| Some(own.id) == place(flow)).map(|own| own.title.clone())
            }
            By::Month => month_of(flow.date)
                .start()
                .checked_add_months(if is_before { A_YEAR } else { Months::new(0) })
                .map(|day| day.to_string()),
        };
        Ok(flows.into_iter().map(|flow| (name(&flow), flow)).collect())
    }
}

fn key(name: Option<&String>) -> Option<String> {
    name.map(|name| name.to_lowercase())
}

impl Command for Breakdown {
    const NAME: &'static str = "breakdown";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = BreakdownView;

    fn run(self, engine: &mut Engine) -> Result<BreakdownView> {
        let only = self.currency.as_deref().and_then(Currency::from_code);
        let (home, categories) = (only.unwrap_or(engine.home()?.currency), engine.vault.categories()?);
        let (mut sums, mut apart, mut is_converted) =
            (BTreeMap::new(), [BTreeMap::new(), BTreeMap::new()], false);
        for (at, is_before) in [false, true].into_iter().enumerate() {
            let (names, flows): (Vec<_>, Vec<_>) = self.flows(engine, is_before)?.into_iter().unzip();
            let (flows, is_any) =
                if only.is_some() { (flows, false) } else { engine.in_home_currency(&flows)? };
            is_converted |= is_any;
            for (name, flow) in names.into_iter().zip(flows) {
                *match flow.currency == home {
                    true => &mut sums.entry(key(name.as_ref())).or_insert((name, [0_i128; 2])).1[at],
                    false => &mut apart[at].entry(flow.currency.code()).or_insert((flow.currency, 0)).1,
                } += i128::from(flow.minor);
            }
        }
        let (mut sums, decimal) =
            (Vec::from_iter(sums.into_values()), |minor| Money::signed_decimal(minor, home));
        sums.sort_by_key(|(_, [now, before])| (self.by != By::Month).then_some((-now, -before)));
        let [total, year_before] = [0, 1].map(|at| decimal(sums.iter().map(|(_, both)| both[at]).sum()));
        let row = |(name, [now, before]): (Option<String>, [i128; 2])| BreakdownRow {
            group: name
                .as_ref()
                .filter(|_| self.by == By::Category)
                .and_then(|name| categories.group_of(name))
                .map(Into::into),
            name,
            amount: decimal(now),
            year_before: decimal(before),
        };
        let left = |(currency, minor): (Currency, i128)| LeftApart {
            kind: self.kind,
            currency: currency.code(),
            amount: Money::signed_decimal(minor, currency),
        };
        let [without_rate, without_rate_before] = apart.map(|own| own.into_values().map(left).collect());
        Ok(BreakdownView {
            currency: home.code(),
            total,
            year_before,
            is_converted,
            rows: sums.into_iter().map(row).collect(),
            without_rate,
            without_rate_before,
        })
    }
}

/// The records behind one figure of a breakdown, newest first.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct BreakdownRecords {
    pub of: Breakdown,
    /// A row's name, or an empty one for the row that has none. Unset, the total.
    pub name: Option<String>,
    pub year_before: bool,
}

impl Command for BreakdownRecords {
    const NAME: &'static str = "breakdown_records";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Vec<ReportRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (wanted, flows) = (key(self.name.as_ref()), self.of.flows(engine, self.year_before)?);
        let is_its = |name: &Option<String>| {
            wanted.as_ref().is_none_or(|wanted| key(name.as_ref()).unwrap_or_default() == *wanted)
        };
        engine.report_rows(flows.into_iter().filter(|(name, _)| is_its(name)).map(|(_, flow)| flow))
    }
}
