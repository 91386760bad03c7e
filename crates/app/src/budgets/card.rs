//! What an expense that waits would leave of its budgets.

use chrono::NaiveDate;
use qilife_domain::{Item, Money, first_of_month};
use serde::Serialize;
use ts_rs::TS;

use crate::{Engine, Result};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct BudgetLeft {
    /// Its category or thread.
    pub name: String,
    /// The first day of the expense's month. Null for a thread's budget.
    pub month: Option<NaiveDate>,
    /// Negative when it would be overspent.
    pub left: String,
    pub currency: &'static str,
}

impl Engine {
    /// `written_on` is the day of an item that has none. One that `is_counted` joins a record that is spending already.
    pub(crate) fn budgets_left(
        &self,
        item: &Item,
        written_on: NaiveDate,
        is_counted: bool,
    ) -> Result<Vec<BudgetLeft>> {
        let Some((minor, money)) =
            item.spending().zip(item.money).filter(|_| item.category.is_some() || item.thread.is_some())
        else {
            return Ok(Vec::new());
        };
        let day = item.incurred.or(item.date).unwrap_or(written_on);
        let (statuses, categories, mut left) =
            (self.budget_statuses(day)?, self.vault.categories()?, Vec::new());
        for status in statuses {
            let covers =
                |category: Option<&str>| status.covers(category, item.thread.as_deref(), &categories);
            let parts = item
                .parts
                .iter()
                .map(|part| (Some(part.category.as_str()), minor.signum() * part.money.minor()));
            let rest = (item.category.as_deref(), minor - parts.clone().map(|(_, minor)| minor).sum::<i64>());
            let Some(own) = parts
                .chain([rest])
                .filter(|(category, _)| covers(*category))
                .map(|(_, minor)| i128::from(minor))
                .reduce(|a, b| a + b)
            else {
                continue;
            };
            let (from, to) = (money.currency(), status.currency());
            let rate = item.rates.iter().copied().find(|rate| rate.joins(from, to));
            let rate = rate.or(self.vault.converter(to).reference(from, day)?.map(|(rate, _)| rate));
            // With no rate, nothing true can be said of it.
            let Some(own) =
                (if from == to { Some(own) } else { rate.and_then(|rate| rate.convert(own, from)) })
            else {
                continue;
            };
            left.push(BudgetLeft {
                month: status.record.thread.is_none().then(|| first_of_month(day)),
                left: Money::signed_decimal(status.left() - if is_counted { 0 } else { own }, to),
                currency: to.code(),
                name: status.name,
            });
        }
        Ok(left)
    }
}
