//! The order of day and month is settled once for a whole file.

use std::ops::Range;

use chrono::{Datelike, Days, NaiveDate};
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

const FILLERS: [&str; 10] = ["", "st", "nd", "rd", "th", "de", "del", "of", "年", "月"];

/// A date in any other year is a fault of the file.
pub(crate) const YEARS: Range<i32> = 1900..2200;

#[derive(Clone, Copy)]
pub(crate) struct Dates {
    order: Order,
    /// Whether nothing in the file shows the order, though it matters.
    pub is_assumed: bool,
    /// Whether some date can only be read in this order.
    pub is_shown: bool,
}

/// How a date of three short numbers is to be read.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Dmy,
    Mdy,
    Ymd,
}

enum Written {
    Plain(NaiveDate),
    Either { first: u32, second: u32, year: i32 },
}

impl Dates {
    pub fn settle(
        cells: impl Iterator<Item: AsRef<str>>,
        locale: &Locale,
        chosen: Option<bool>,
    ) -> Result<Self> {
        let (mut day_first, mut month_first, mut matters, mut is_dotted) = (None, None, false, true);
        for cell in cells {
            let cell = cell.as_ref();
            if let Some(Written::Either { first, second, .. }) = written(cell) {
                day_first = day_first.or((first > 12 && first <= 31 && second <= 12).then(|| excerpt(cell)));
                month_first =
                    month_first.or((second > 12 && second <= 31 && first <= 12).then(|| excerpt(cell)));
                matters |= first != second;
                is_dotted &= cell.split_whitespace().next().is_some_and(|date| date.contains('.'));
            }
        }
        let shown = match (day_first, month_first) {
            (Some(one), Some(other)) => return Err(ImportError::MixedDates(one, other)),
            (None, None) => None,
            (day_first, _) => Some(day_first.is_some()),
        };
        // Nobody writes a month first with dots.
        let known = shown.or(chosen).or(is_dotted.then_some(true));
        let order = if known.unwrap_or(locale.day_first()) { Order::Dmy } else { Order::Mdy };
        Ok(Self { order, is_assumed: known.is_none() && matters, is_shown: shown.is_some() })
    }

    /// A statement's rows are in order, close together and in the past. That can rule out the assumed reading.
    pub fn in_statement(self, cells: &[&str], today: NaiveDate) -> Self {
        let read = |order| {
            let mut days: Vec<_> =
                cells.iter().filter_map(|cell| Self { order, ..self }.read(cell)).collect();
            days.dedup();
            days
        };
        let span = |days: &[NaiveDate]| Some((*days.iter().max()? - *days.iter().min()?).num_days());
        let is_past = |days: &[NaiveDate]| days.iter().all(|&day| (day - today).num_days() < 7);
        let is_sorted = |days: &[NaiveDate]| days.is_sorted() || days.iter().rev().is_sorted();
        let (own, by_year) = (read(self.order), read(Order::Ymd));
        let is_spread = span(&own).is_some_and(|days| days > 180 * own.len() as i64 && own.len() > 1);
        if by_year.len() == own.len() && is_spread && is_past(&by_year) && span(&by_year) < Some(366) {
            return Self { order: Order::Ymd, is_assumed: false, is_shown: false };
        }
        let order = if self.day_first() { Order::Mdy } else { Order::Dmy };
        let other = read(order);
        let marks = |days: &[NaiveDate]| (is_past(days), is_sorted(days));
        match (marks(&own), marks(&other)) {
            _ if !self.is_assumed || own.len() < 3 => self,
            ((true, true), (false, _) | (_, false)) => Self { is_assumed: false, ..self },
            ((false, _) | (_, false), (true, true)) if span(&other) < span(&own) => {
                Self { order, is_assumed: false, ..self }
            }
            _ => self,
        }
    }

    pub fn day_first(self) -> bool {
        self.order == Order::Dmy
    }

    pub fn is_date(cell: &str) -> bool {
        written(cell).is_some()
            && [Order::Dmy, Order::Mdy]
                .into_iter()
                .any(|order| Self { order, is_assumed: false, is_shown: false }.read(cell).is_some())
    }

    /// In a column whose heading says that it holds dates.
    pub fn could_be_date(cell: &str) -> bool {
        Self::is_date(cell) || serial(cell).is_some()
    }

    pub fn read(self, cell: &str) -> Option<NaiveDate> {
        match written(cell).or_else(|| serial(cell).map(Written::Plain))? {
            Written::Plain(date) => Some(date),
            Written::Either { first, second, year } => match self.order {
                Order::Dmy => NaiveDate::from_ymd_opt(year, second, first),
                Order::Mdy => NaiveDate::from_ymd_opt(year, first, second),
                Order::Ymd => {
                    NaiveDate::from_ymd_opt(2000 + first as i32, second, u32::try_from(year - 2000).ok()?)
                }
            },
        }
    }

    pub fn remark(self) -> Option<String> {
        let (order, example) =
            if self.day_first() { ("day", "the 3rd of April") } else { ("month", "March 4") };
        self.is_assumed.then(|| format!("Every date could be read either way. By your locale the {order} is first, so 03/04 is {example}."))
    }
}

/// A spreadsheet's count of days, from 1982 to 2064. It is a date only in a column of dates.
fn serial(cell: &str) -> Option<NaiveDate> {
    let days = cell.parse().ok().filter(|days| (30_000..60_000).contains(days))?;
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(days))
}

fn is_weekday(word: &str) -> bool {
    word.parse::<chrono::Weekday>().is_ok() || ["mo", "di", "mi", "do", "fr", "sa", "so"].contains(&word)
}

/// Any time of day after it is passed over.
fn written(cell: &str) -> Option<Written> {
    if let Some(date) = cell
        .get(..10)
        .filter(|start| start.as_bytes()[4] == b'-')
        .and_then(|start| start.parse::<NaiveDate>().ok())
    {
        return YEARS.contains(&date.year()).then_some(Written::Plain(date));
    }
    let plain = plain(cell.get(..40).unwrap_or(cell));
    let letters: Vec<_> = plain.chars().collect();
    let runs = letters
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit() && *a != ' ' && *b != ' ')
        .map(String::from_iter);
    let parts: Vec<_> = runs
        .filter(|part| !FILLERS.contains(&part.trim()))
        .skip_while(|part| is_weekday(part))
        .take(3)
        .collect();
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
        8 if let Some(all) = number(0) => {
            let by_year = plain(all as i32 / 10_000, all / 100 % 100, all % 100)
                .filter(|_| YEARS.contains(&(all as i32 / 10_000)));
            let (first, second, year) = (all / 1_000_000, all / 10_000 % 100, all as i32 % 10_000);
            by_year.or((1990..2100).contains(&year).then_some(Written::Either { first, second, year }))
        }
        4 if number(0).is_some() => plain(year(0)?, number(1).or(month(1))?, number(2)?),
        _ => match (month(0), month(1)) {
            (Some(month), _) => plain(year(2)?, month, number(1)?),
            (_, Some(month)) => plain(year(2)?, month, number(0)?),
            // `1,005.20` is an amount.
            _ if parts.iter().take(2).any(|part| part.len() > 2) => None,
            _ => Some(Written::Either { first: number(0)?, second: number(1)?, year: year(2)? }),
        },
    }
}
