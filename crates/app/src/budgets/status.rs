//! What is left of each budget in a month.

use std::collections::BTreeMap;

use chrono::{Months, NaiveDate};
use qilife_domain::{Budget, Categories, Currency, Money, Record, RecordId, RecordKind, first_of_month};
use qilife_vault::{Flow, FlowKind, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::money::{ALL_TIME, LeftApart, month_of};
use crate::{Command, Engine, Result};

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Budgets {
    /// Any day of it. Unset, this month.
    pub month: Option<NaiveDate>,
}

#[derive(Debug, Serialize, TS)]
pub struct BudgetView {
    pub id: RecordId,
    /// A category or a group of them. Null for a thread's budget, which is of all time.
    pub category: Option<String>,
    pub thread: Option<String>,
    pub currency: &'static str,
    pub limit: String,
    pub spent: String,
    /// The limit and what was carried, less what was spent. Negative when it is overspent.
    pub left: String,
    pub carries: bool,
    /// From earlier months.
    pub carried: String,
    /// What is due to be paid later in the month. It is not yet taken off `left`.
    pub to_come: String,
    /// The spending that `spent` leaves out.
    pub without_rate: Vec<LeftApart>,
}

/// One budget in one month, in minor units of its limit's currency.
pub(crate) struct Status {
    pub record: Record,
    pub budget: Budget,
    pub name: String,
    pub spent: i128,
    pub carried: i128,
    without_rate: BTreeMap<&'static str, (Currency, i128)>,
}

impl Status {
    pub fn left(&self) -> i128 {
        i128::from(self.budget.limit.minor()) + self.carried - self.spent
    }

    pub fn lacks_rates(&self) -> bool {
        !self.without_rate.is_empty()
    }

    pub fn currency(&self) -> Currency {
        self.budget.limit.currency()
    }

    pub fn covers(&self, category: Option<&str>, thread: Option<&str>, categories: &Categories) -> bool {
        match &self.budget.category {
            Some(own) => category.is_some_and(|name| categories.is_within(name, own)),
            None => thread.is_some_and(|name| qilife_domain::same_name(name, &self.name)),
        }
    }
}

/// Of the budgets of one subject, earliest first, the one that holds in `month`.
fn holding<'a>(all: &[&'a Record], month: NaiveDate) -> Option<(&'a Record, &'a Budget)> {
    all.iter().filter_map(|own| Some((*own, own.budget()?))).rfind(|(_, own)| own.from <= Some(month))
}

impl Engine {
    pub(crate) fn budget_statuses(&self, month: NaiveDate) -> Result<Vec<Status>> {
        let (month, records, categories) = (
            first_of_month(month),
            self.vault.records(RecordKind::Budget, Page::ALL)?,
            self.vault.categories()?,
        );
        let mut subjects = BTreeMap::<_, Vec<_>>::new();
        for record in &records {
            let category = record.budget().and_then(|own| own.category.as_deref());
            subjects
                .entry((record.thread, category.map(|name| categories.current(name).to_lowercase())))
                .or_default()
                .push(record);
        }
        // One that names no month carries from the month in which it was made.
        let start = |record: &Record| {
            record
                .budget()
                .filter(|own| own.carries)
                .map(|own| own.from.unwrap_or(first_of_month(record.created_at.date_naive())))
        };
        let first = records.iter().filter_map(start).fold(month, NaiveDate::min);
        let has_categories = records.iter().any(|own| own.thread.is_none());
        let flows =
            if has_categories { self.vault.flows(first..=*month_of(month).end(), None)? } else { Vec::new() };
        let mut statuses = Vec::new();
        for all in subjects.values_mut() {
            all.sort_by_key(|own| (own.budget().map(|own| own.from), own.created_at));
            let Some((record, budget)) = holding(all, month) else { continue };
            let name = match record.thread {
                Some(thread) => self.vault.record(thread)?.0.title,
                None => categories.current(budget.category.as_deref().unwrap_or_default()).to_owned(),
            };
            let mut status = Status {
                record: record.clone(),
                budget: budget.clone(),
                name,
                spent: 0,
                carried: 0,
                without_rate: BTreeMap::new(),
            };
            let of_thread =
                record.thread.map(|thread| self.vault.flows(ALL_TIME, Some(thread))).transpose()?;
            let is_own = |flow: &&Flow| {
                flow.kind == FlowKind::Spending
                    && (of_thread.is_some() || status.covers(flow.category.as_deref(), None, &categories))
            };
            let own: Vec<_> = of_thread.as_ref().unwrap_or(&flows).iter().filter(is_own).collect();
            let (mut converter, mut by_month) =
                (self.vault.converter(status.currency()), BTreeMap::<_, i128>::new());
            for flow in own {
                let its_month = if of_thread.is_some() { month } else { first_of_month(flow.date) };
                let converted = converter
                    .convert(flow.record, flow.minor.into(), flow.currency, flow.date)?
                    .map(|own| own.minor);
                match converted.or((flow.currency == status.currency()).then_some(flow.minor.into())) {
                    Some(minor) => *by_month.entry(its_month).or_default() += minor,
                    None if its_month == month => {
                        status.without_rate.entry(flow.currency.code()).or_insert((flow.currency, 0)).1 +=
                            i128::from(flow.minor)
                    }
                    None => {}
                }
            }
            for earlier in std::iter::successors(Some(first), |own| own.checked_add_months(Months::new(1)))
                .take_while(|&own| own < month)
            {
                let carrying = holding(all, earlier).filter(|(record, own)| {
                    start(record).is_some_and(|start| start <= earlier)
                        && own.limit.currency() == status.currency()
                });
                let spent = by_month.get(&earlier).copied().unwrap_or(0);
                status.carried = carrying
                    .map_or(0, |(_, own)| (status.carried + i128::from(own.limit.minor()) - spent).max(0));
            }
            status.spent = by_month.get(&month).copied().unwrap_or(0);
            statuses.push(status);
        }
        statuses.sort_by_key(|own| (own.record.thread.is_some(), own.name.to_lowercase()));
        Ok(statuses)
    }
}

impl Command for Budgets {
    const NAME: &'static str = "budgets";
    type Reply = Vec<BudgetView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (today, categories) = (engine.home()?.today, engine.vault.categories()?);
        let days = month_of(self.month.unwrap_or(today));
        let (statuses, mut due) = (engine.budget_statuses(*days.start())?, engine.payments_due(*days.end())?);
        due.retain(|own| days.contains(&own.day));
        let view = |status: Status| {
            let currency = status.currency();
            let covered = due.iter().filter(|own| {
                own.currency == currency
                    && status.covers(own.item.category.as_deref(), own.item.thread.as_deref(), &categories)
            });
            let to_come = covered.map(|own| i128::from(own.spending)).sum();
            let [limit, spent, left, carried, to_come] =
                [status.budget.limit.minor().into(), status.spent, status.left(), status.carried, to_come]
                    .map(|minor| Money::signed_decimal(minor, currency));
            let apart = |(currency, minor): (Currency, i128)| LeftApart {
                kind: FlowKind::Spending,
                currency: currency.code(),
                amount: Money::signed_decimal(minor, currency),
            };
            let (category, thread) = if status.record.thread.is_some() {
                (None, Some(status.name))
            } else {
                (Some(status.name), None)
            };
            BudgetView {
                id: status.record.id,
                category,
                thread,
                currency: currency.code(),
                limit,
                spent,
                left,
                carries: status.budget.carries,
                carried,
                to_come,
                without_rate: status.without_rate.into_values().map(apart).collect(),
            }
        };
        Ok(statuses.into_iter().map(view).collect())
    }
}
