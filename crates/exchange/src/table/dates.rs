//! The order of day and month is settled once for a whole file.

use std::ops::Range;

use chrono::{Days, NaiveDate};
use qilife_domain::{Locale, excerpt};

use super::plain;
use crate::{ImportError, Result};

/// How each month's name begins in English, German, French, Dutch, Spanish, Italian and Portuguese.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar mrz mrt maa",
    "apr avr abr",
    "may mai mei mag",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec dez dic",
];

/// A date in any other year is a fault of the file.
pub(crate) const YEARS: Range<i32> = 1900..2200;

#[derive(Clone, Copy)]
pub(crate) struct Dates {
    pub day_first: bool,
    /// Whether nothing in the file shows the order, though it matters.
    pub is_assumed: bool,
}

enum Written {
    Plain(NaiveDate),
    Either { first: u32, second: u32, year: i32 },
}

impl Dates {
    pub fn settle<'a>(
        cells: impl Iterator<Item = &'a str>,
        locale: &Locale,
        chosen: Option<bool>,
    ) -> Result<Self> {
        let (mut day_first, mut month_first, mut matters, mut is_dotted) = (None, None, false, true);
        for cell in cells {
            if let Some(Written::Either { first, second, .. }) = written(cell) {
                day_first = day_first.or((first > 12 && first <= 31 && second <= 12).then_some(cell));
                month_first = month_first.or((second > 12 && second <= 31 && first <= 12).then_some(cell));
                matters |= first != second;
                is_dotted &= cell.split_whitespace().next().is_some_and(|date| date.contains('.'));
            }
        }
        let shown = match (day_first, month_first) {
            (Some(one), Some(other)) => return Err(ImportError::MixedDates(excerpt(one), excerpt(other))),
            (None, None) => None,
            (day_first, _) => Some(day_first.is_some()),
        };
        // Nobody writes a month first with dots.
        let known = shown.or(chosen).or(is_dotted.then_some(true));
        Ok(Self { day_first: known.unwrap_or(locale.day_first()), is_assumed: known.is_none() && matters })
    }

    pub fn is_date(cell: &str) -> bool {
        written(cell).is_some()
            && [true, false]
                .into_iter()
                .any(|day_first| Self { day_first, is_assumed: false }.read(cell).is_some())
    }

    pub fn read(self, cell: &str) -> Option<NaiveDate> {
        match written(cell).or_else(|| serial(cell).map(Written::Plain))? {
            Written::Plain(date) => Some(date),
            Written::Either { first, second, year } if self.day_first => {
                NaiveDate::from_ymd_opt(year, second, first)
            }
            Written::Either { first, second, year } => NaiveDate::from_ymd_opt(year, first, second),
        }
    }

    pub fn remark(self) -> Option<String> {
        let (order, example) =
            if self.day_first { ("day", "the 3rd of April") } else { ("month", "March 4") };
        self.is_assumed.then(|| format!("Every date could be read either way. By your locale the {order} is first, so 03/04 is {example}."))
    }
}

/// A spreadsheet's count of days, from 1982 to 2064. It is a date only in a column of dates.
fn serial(cell: &str) -> Option<NaiveDate> {
    let days = cell.parse().ok().filter(|days| (30_000..60_000).contains(days))?;
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(days))
}

/// Any time of day after it is passed over.
fn written(cell: &str) -> Option<Written> {
    let plain = plain(cell.get(..40).unwrap_or(cell));
    let letters: Vec<_> = plain.chars().collect();
    let runs = letters
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit() && *a != ' ' && *b != ' ')
        .map(String::from_iter);
    let parts: Vec<_> =
        runs.filter(|part| !["", "st", "nd", "rd", "th"].contains(&part.trim())).take(3).collect();
    let number = |at: usize| parts.get(at)?.parse::<u32>().ok();
    let month = |at: usize| {
        let is_named = |starts: &&str| {
            starts.split(' ').any(|start| parts.get(at).is_some_and(|part| part.starts_with(start)))
        };
        MONTHS.iter().position(is_named).map(|index| index as u32 + 1)
    };
    let year = |at: usize| match (parts.get(at)?.len(), number(at)? as i32) {
        (2, short) => Some(short + if short < 70 { 2000 } else { 1900 }),
        (_, whole) => YEARS.contains(&whole).then_some(whole),
    };
    let plain = |year, month, day| NaiveDate::from_ymd_opt(year, month, day).map(Written::Plain);
    match parts.first()?.len() {
        8 if number(0).is_some() => number(0)
            .filter(|all| YEARS.contains(&(*all as i32 / 10_000)))
            .and_then(|all| plain(all as i32 / 10_000, all / 100 % 100, all % 100)),
        4 if number(0).is_some() => plain(year(0)?, number(1).or(month(1))?, number(2)?),
        _ => match (month(0), month(1)) {
            (Some(month), _) => plain(year(2)?, month, number(1)?),
            (_, Some(month)) => plain(year(2)?, month, number(0)?),
            _ => Some(Written::Either { first: number(0)?, second: number(1)?, year: year(2)? }),
        },
    }
}
