//! Adding up what a filter finds, in each currency.

use std::collections::BTreeMap;

use qilife_domain::{Currency, listed};
use qilife_vault::{FoundRow, MoneyKind};

use super::answer::{Answer, MOST_RECORDS};
use super::question::Question;
use crate::Result;

pub(super) struct Sum {
    pub filter: String,
    /// Newest first. Spending and income are both positive, and a refund is negative.
    pub parts: Vec<FoundRow>,
}

impl Sum {
    pub fn totals(&self) -> Vec<(i128, Currency)> {
        let mut totals = BTreeMap::new();
        for (minor, currency) in self.parts.iter().filter_map(|part| part.amount) {
            totals.entry(currency.code()).or_insert((0, currency)).0 += i128::from(minor);
        }
        totals.into_values().collect()
    }

    pub fn records(&self) -> Vec<FoundRow> {
        FoundRow::by_record(self.parts.clone())
    }
}

impl Question<'_> {
    pub fn sum(&self, filter: String) -> Result<Sum> {
        let mut parts =
            self.engine.vault.filtered_parts(&self.engine.filter(&filter)?, self.engine.now()?)?;
        for part in &mut parts {
            let size =
                |minor: i64| if part.counts_as == Some(MoneyKind::Spending) { -minor } else { minor.abs() };
            part.amount = part.amount.map(|(minor, currency)| (size(minor), currency));
        }
        // A bill in which the owner has no share is none of their spending.
        parts.retain(|part| !part.is_shared || part.amount.is_some_and(|(minor, _)| minor != 0));
        Ok(Sum { filter, parts })
    }

    /// `$42.50 and €10.00`, or `nothing`.
    pub fn said(&self, totals: &[(i128, Currency)]) -> String {
        let all = listed(totals.iter().map(|&(minor, currency)| self.home.total(minor, currency)));
        if all.is_empty() { "nothing".into() } else { all }
    }

    /// All of `parts` in the home currency, if they have rates.
    pub fn at_home(&self, parts: &[FoundRow]) -> Result<Option<i128>> {
        let (mut converter, mut total) = (self.engine.vault.converter(self.home.currency), 0);
        for (part, (minor, currency)) in parts.iter().filter_map(|part| Some((part, part.amount?))) {
            total += match currency == self.home.currency {
                true => minor.into(),
                false => match converter.convert(part.record, minor.into(), currency, part.day)? {
                    Some(converted) => converted.minor,
                    None => return Ok(None),
                },
            };
        }
        Ok(Some(total))
    }

    /// `text`, with what is needed to make sense of its figures, and the records behind it.
    pub fn about(&self, text: String, sum: Sum) -> Result<Answer> {
        let is_foreign = sum.totals().iter().any(|&(_, currency)| currency != self.home.currency);
        let converted = self.at_home(&sum.parts)?.filter(|_| is_foreign);
        let converted = converted.map(|minor| {
            format!(" Converted, that is about {}.", self.home.total(minor, self.home.currency))
        });
        // Or the amounts listed would not add up to the answer.
        let shared = if sum.parts.iter().any(|part| part.is_shared) {
            " Of a shared bill, only your part counts."
        } else {
            ""
        };
        let records = self.engine.records(sum.records().iter().take(MOST_RECORDS).map(|row| row.record))?;
        Ok(Answer { text: text + &converted.unwrap_or_default() + shared, records, filter: Some(sum.filter) })
    }
}
