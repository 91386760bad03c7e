//! A limit on spending.

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Action, Bill, Body, Obligation, Record};
use crate::{Money, RecordId};

/// For each month of a category or, without one, for all of its record's thread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub category: Option<String>,
    pub limit: Money,
    /// The first day of a month. Unset, it holds for earlier months too.
    pub from: Option<NaiveDate>,
    /// Whether what is left of a month goes on to the next.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub carries: bool,
}

pub fn first_of_month(day: NaiveDate) -> NaiveDate {
    day.with_day(1).unwrap_or(day)
}

impl Record {
    pub fn budget(&self) -> Option<&Budget> {
        if let Body::Budget(budget) = &self.body { Some(budget) } else { None }
    }

    /// Every mention of a category, for when one is renamed.
    pub fn categories_mut(&mut self) -> Vec<&mut String> {
        match &mut self.body {
            Body::Transaction(own) => {
                own.category.iter_mut().chain(own.parts.iter_mut().map(|part| &mut part.category)).collect()
            }
            Body::Action(Action { category, .. })
            | Body::Obligation(Obligation { category, .. })
            | Body::Bill(Bill { category, .. })
            | Body::Budget(Budget { category, .. }) => Vec::from_iter(category),
            _ => Vec::new(),
        }
    }

    /// The same for all the budgets of one category or thread.
    pub fn budget_subject(&self) -> Option<String> {
        let category = self.budget()?.category.as_ref().map(|name| name.to_lowercase());
        category.or(self.thread.as_ref().map(RecordId::to_string))
    }
}
