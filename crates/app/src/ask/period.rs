//! The stretch of days that a question names: `this month`, `in march`, `since monday`.

use std::ops::RangeInclusive;

use chrono::{Datelike, Days, Month, Months, NaiveDate, Weekday};
use qilife_interpret::Context;
use qilife_interpret::field::{self, Lean};

use crate::money::month_of;

const LONGEST: usize = 7;
const COUNTS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Period {
    pub days: RangeInclusive<NaiveDate>,
    /// As it was asked, to be said back.
    pub words: String,
}

/// The longest stretch of `words` that is a period, and the words around it.
pub(super) fn split<'a>(words: &[&'a str], context: &Context, lean: Lean) -> (Vec<&'a str>, Option<Period>) {
    let mut stretches = (1..=words.len().min(LONGEST))
        .rev()
        .flat_map(|length| (0..=words.len() - length).rev().map(move |at| at..at + length));
    match stretches.find_map(|at| Some((days(&words[at.clone()], context, lean)?, at))) {
        Some((days, at)) => (
            [&words[..at.start], &words[at.end..]].concat(),
            Some(Period { days, words: words[at].join(" ") }),
        ),
        None => (words.to_vec(), None),
    }
}

fn days(words: &[&str], context: &Context, lean: Lean) -> Option<RangeInclusive<NaiveDate>> {
    let today = context.now.date();
    match words {
        ["since", rest @ ..] => Some(*days(rest, context, Lean::Back)?.start()..=today),
        ["in" | "on" | "for" | "during" | "over" | "the", rest @ ..] => days(rest, context, lean),
        [rest @ .., "so", "far"] | ["so", "far", rest @ ..] => days(rest, context, lean),
        [which @ ("this" | "last" | "next"), unit @ ("week" | "weekend" | "month" | "year")] => {
            let step = i32::from(*which == "next") - i32::from(*which == "last");
            around(shifted(today, step, unit)?, unit)
        }
        [which @ ("last" | "past" | "next"), count @ .., unit] if count.len() < 2 && is_unit(unit) => {
            let spelled =
                |word: &str| (1..).zip(COUNTS).find_map(|(count, name)| (name == word).then_some(count));
            let count: i32 = count
                .first()
                .map_or(Some(1), |count| count.parse::<u16>().ok().map(Into::into).or(spelled(count)))?;
            Some(match *which {
                "next" => today..=shifted(today, count, unit)?,
                _ => shifted(today, -count, unit)?.succ_opt()?..=today,
            })
        }
        [year] if year.len() == 4 && year.parse::<u16>().is_ok() => {
            around(today.with_day(1)?.with_year(year.parse().ok()?)?, "year")
        }
        [month] | ["last", month] | [month, _] if month.parse::<Month>().is_ok() && is_whole_month(words) => {
            let first =
                NaiveDate::from_ymd_opt(today.year(), month.parse::<Month>().ok()?.number_from_month(), 1)?;
            let year = words.last()?.parse().unwrap_or(match lean {
                Lean::Back if first > today || (words.len() == 2 && first.month() == today.month()) => {
                    today.year() - 1
                }
                Lean::Ahead if *month_of(first).end() < today => today.year() + 1,
                _ => today.year(),
            });
            Some(month_of(first.with_year(year)?))
        }
        // These would be read as one day, and mean all the days to one side of it.
        ["before" | "after" | "until" | "by" | "from" | "between", ..] => None,
        // A bare number or time is no day.
        [word] if word.parse::<f64>().is_ok() => None,
        _ => {
            let when = field::when(&words.join(" "), context, lean)
                .filter(|when| when.rrule.is_none() && when.time.is_none());
            when?.date.map(|day| day..=day)
        }
    }
}

/// `march 2025` is a month, and `march 20` a day.
fn is_whole_month(words: &[&str]) -> bool {
    !matches!(words, [first, second] if *first != "last" && (second.len() != 4 || second.parse::<u16>().is_err()))
}

fn is_unit(word: &str) -> bool {
    matches!(word.trim_end_matches('s'), "day" | "week" | "month" | "year")
}

fn shifted(day: NaiveDate, count: i32, unit: &str) -> Option<NaiveDate> {
    let months = |count: i32| match Months::new(count.unsigned_abs()) {
        months if count < 0 => day.checked_sub_months(months),
        months => day.checked_add_months(months),
    };
    match unit.trim_end_matches('s') {
        "month" => months(count),
        "year" => months(count * 12),
        unit => day.checked_add_signed(chrono::TimeDelta::days(
            i64::from(count) * if unit == "day" { 1 } else { 7 },
        )),
    }
}

/// The week, weekend, month or year that `day` is in. Weeks start on Monday.
fn around(day: NaiveDate, unit: &str) -> Option<RangeInclusive<NaiveDate>> {
    let sunday = day.week(Weekday::Mon).checked_last_day()?;
    Some(match unit {
        "week" => sunday.checked_sub_days(Days::new(6))?..=sunday,
        "weekend" => sunday.pred_opt()?..=sunday,
        "month" => month_of(day),
        _ => day.with_ordinal(1)?..=NaiveDate::from_ymd_opt(day.year(), 12, 31)?,
    })
}
