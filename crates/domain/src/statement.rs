//! What a bank says of an account's balance.

use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};

use crate::{CaptureId, Currency, Opening};

/// The part of a bank's file that is about the account and no row. It counts once the owner accepts it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// One for each currency.
    pub periods: Vec<Period>,
    /// Its rows that were imported earlier without an account, and now get this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adopts: Vec<CaptureId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub currency: Currency,
    pub first: NaiveDate,
    pub last: NaiveDate,
    /// In minor units, before its first row and after its last.
    pub opening: i64,
    pub closing: i64,
}

impl Period {
    /// Where to count an account's balance from, given its periods in one currency. It is the start of the
    /// latest stretch that they cover without a gap, so that a missing month cannot make today's balance wrong.
    pub fn opening_of(periods: &[Self]) -> Option<Opening> {
        let mut latest_first = periods.to_vec();
        latest_first.sort_by_key(|period| std::cmp::Reverse((period.last, period.first, period.opening)));
        let start = latest_first.into_iter().reduce(|start, period| {
            let leads_to_it = period.closing == start.opening && period.opening != start.closing;
            let is_earlier = period.first < start.first || (period.first == start.first && leads_to_it);
            let reaches_it = period.last.checked_add_days(Days::new(1)) > Some(start.first)
                || period.closing == start.opening;
            if is_earlier && reaches_it { period } else { start }
        })?;
        Some(Opening { minor: start.opening, day: Some(start.first) })
    }
}
