//! The values on a paper that an item could have come from, each with its place.

use chrono::NaiveDate;
use qilife_domain::{Money, Place, TextRow};

use super::figures::{self, Label};
use super::{heading, item};
use crate::Context;

/// Far more than a receipt or an invoice has.
const MOST_AMOUNTS: usize = 1000;

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub place: Place,
    pub value: Printed,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Printed {
    Amount {
        money: Money,
        is_total: bool,
    },
    /// With the day and the month the other way round, where that is a day too.
    Day(NaiveDate, Option<NaiveDate>),
    Name(String),
}

pub fn marks_of(rows: &[TextRow], context: &Context) -> Vec<Mark> {
    let (drafted, figures) = (item::of_paper(rows, context), figures::figures(rows, context));
    let currency = drafted.as_ref().and_then(|item| item.money).map_or(context.currency, Money::currency);
    let amounts =
        figures::all(rows, context).into_iter().take(MOST_AMOUNTS).filter_map(|(row, bytes, hundredths)| {
            let is_total = figures
                .iter()
                .any(|own| (own.row, own.label, own.hundredths) == (row, Label::Total, hundredths));
            Some((row, bytes, Printed::Amount { money: item::in_currency(hundredths, currency)?, is_total }))
        });
    let days = heading::days(rows, !context.locale.day_first()).into_iter().map(|own| {
        let is_other = own.other.is_some() && own.other == drafted.as_ref().and_then(|item| item.date);
        let value = match own.other.filter(|_| is_other) {
            Some(other) => Printed::Day(other, Some(own.date)),
            None => Printed::Day(own.date, own.other),
        };
        (own.row, own.bytes, value)
    });
    let name = heading::shop(rows).and_then(|name| {
        let start = |(row, own): (usize, &TextRow)| Some((row, own.text.replace('\t', " ").find(&name)?));
        let (row, start) = rows.iter().enumerate().find_map(start)?;
        Some((row, start..start + name.len(), Printed::Name(name)))
    });
    let placed = |(row, bytes, value): (usize, _, _)| Some(Mark { place: rows[row].place_of(bytes)?, value });
    name.into_iter().chain(days).chain(amounts).filter_map(placed).collect()
}
