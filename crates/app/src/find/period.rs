//! The stretch of days that some words name: `this month`, `in march`, `since monday`, `from 3 to 9 june`.

use std::ops::RangeInclusive;

use chrono::{Datelike, Days, Month, Months, NaiveDate, TimeDelta, Weekday};
use qilife_interpret::Context;
use qilife_interpret::field::{self, Lean};

use crate::money::{ALL_TIME, month_of};

pub(crate) type Period = RangeInclusive<NaiveDate>;

/// A figure further than this from the present is not taken for a year.
const NEAR_YEARS: RangeInclusive<i32> = -20..=10;
const COUNTS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];
const UP_TO: [&str; 6] = ["to", "through", "thru", "until", "till", "-"];

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Day,
    Weekend,
    Week,
    Months(u32),
}

/// `words` are in lower case, and all of them must be part of it.
pub(crate) fn days(words: &[&str], context: &Context, lean: Lean) -> Option<Period> {
    let (today, one) = (context.now.date(), |words: &[&str]| stretch(words, context, lean));
    let range = |words: &[&str], joints: &[&str]| {
        let at = words.iter().position(|word| joints.contains(word))?;
        between(&words[..at], &words[at + 1..], context, lean)
    };
    let found = match words {
        ["in" | "on" | "for" | "during" | "over" | "within", rest @ ..] => days(rest, context, lean),
        [rest @ .., "so", "far"] | ["so", "far", rest @ ..] | [rest @ .., "inclusive"] => {
            days(rest, context, lean)
        }
        ["since", rest @ ..] => Some(*stretch(rest, context, Lean::Back)?.start()..=today),
        ["from", rest @ .., "on" | "onward" | "onwards"] => Some(*one(rest)?.start()..=*ALL_TIME.end()),
        ["after", rest @ ..] => Some(one(rest)?.end().succ_opt()?..=*ALL_TIME.end()),
        // What is due before the end of the month is also due on its last day.
        ["before", rest @ ..] if rest.contains(&"end") => Some(*ALL_TIME.start()..=*one(rest)?.end()),
        ["before", rest @ ..] | ["prior", "to", rest @ ..] => {
            Some(*ALL_TIME.start()..=one(rest)?.start().pred_opt()?)
        }
        ["until" | "till" | "by" | "through", rest @ ..] | ["up", "to" | "until", rest @ ..] => {
            Some(*ALL_TIME.start()..=*one(rest)?.end())
        }
        ["between", rest @ ..] => range(rest, &["and"]).or_else(|| range(rest, &UP_TO)),
        ["from", rest @ ..] => range(rest, &UP_TO),
        _ => one(words).or_else(|| range(words, &UP_TO)),
    };
    found.filter(|days| !days.is_empty() && ALL_TIME.contains(days.start()) && ALL_TIME.contains(days.end()))
}

/// With a space for each hyphen between words, and around the dash of `nov-dec` and `1-15`.
pub(crate) fn spaced(text: &str) -> String {
    let part = |word: &str| match word.replace('–', "-").split('-').collect::<Vec<_>>()[..] {
        [first, last]
            if month(first).and(month(last)).is_some()
                || [first, last].map(day_number).iter().all(Option::is_some) =>
        {
            format!("{first} - {last}")
        }
        [first, last] if [first, last].iter().all(|own| own.len() == 4 && own.parse::<u16>().is_ok()) => {
            format!("{first} - {last}")
        }
        ref parts if parts.iter().any(|own| own.starts_with(char::is_alphabetic)) => parts.join(" "),
        _ => word.replace('–', "-"),
    };
    text.split_whitespace().map(part).collect::<Vec<_>>().join(" ")
}

pub(crate) fn year(word: &str, today: NaiveDate) -> Option<Period> {
    let year = word
        .parse::<u16>()
        .ok()
        .map(i32::from)
        .filter(|year| word.len() == 4 && NEAR_YEARS.contains(&(year - today.year())));
    around(NaiveDate::from_yo_opt(year?, 1)?, Unit::Months(12))
}

/// `2026` or `March 2026`, for a whole year or month.
pub(crate) fn name(days: &Period) -> Option<String> {
    let is = |unit| around(*days.start(), unit).as_ref() == Some(days);
    let format = if is(Unit::Months(12)) { "%Y" } else { is(Unit::Months(1)).then_some("%B %Y")? };
    Some(days.start().format(format).to_string())
}

/// Whether the words name a month and leave its year open.
pub(crate) fn lacks_year(words: &[&str]) -> bool {
    let is_year = |word: &&str| {
        word.get(..4).is_some_and(|start| start.parse::<u16>().is_ok())
            || ["year", "last", "this"].contains(word)
    };
    words.iter().any(|word| month(word).or(quarter(word)).is_some()) && !words.iter().any(is_year)
}

/// The same days in another year.
pub(crate) fn in_year(days: &Period, year: i32) -> Option<Period> {
    let by = |day| shifted(day, year - days.start().year(), Unit::Months(12));
    Some(by(*days.start())?..=by(days.end().succ_opt()?)?.pred_opt()?)
}

/// An end with no year or month takes it from the other.
fn between(first: &[&str], last: &[&str], context: &Context, lean: Lean) -> Option<Period> {
    let is_number = |words: &[&str]| {
        matches!(words, ["the", day, ..] | [day, ..] if day_number(day).is_some())
            && words.iter().all(|word| month(word).is_none())
    };
    let with_month = |own: &[&'_ str], other: &[&str]| {
        let month = other.iter().find(|word| month(word).is_some()).filter(|_| is_number(own));
        month
            .into_iter()
            .chain(own.iter().filter(|word| **word != "the" || month.is_none()))
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    };
    let (first, last) = (with_month(first, last), with_month(last, first));
    let [first, last] = [&first, &last].map(|words| words.iter().map(String::as_str).collect::<Vec<_>>());
    let (mut start, mut end) = (stretch(&first, context, lean)?, stretch(&last, context, lean)?);
    if lacks_year(&first) && (lean == Lean::Back || !lacks_year(&last)) {
        // On 10 December, `1 to 15 December` is this year's.
        let has_begun = lacks_year(&last) && *start.start() <= context.now.date();
        let later = in_year(&end, end.start().year() + 1).filter(|later| {
            has_begun && start.start() > end.end() && *later.start() <= *month_of(context.now.date()).end()
        });
        end = later.unwrap_or(end);
        let mut years = [0, 1].into_iter().filter_map(|back| in_year(&start, end.end().year() - back));
        start = years.find(|own| own.start() <= end.end())?;
    } else if lacks_year(&last) {
        end = [0, 1]
            .into_iter()
            .filter_map(|on| in_year(&end, start.start().year() + on))
            .find(|own| own.end() >= start.start())?;
    }
    Some(*start.start()..=*end.end())
}

/// One day, week, month or the like.
fn stretch(words: &[&str], context: &Context, lean: Lean) -> Option<Period> {
    let (today, again) = (context.now.date(), |words: &[&str]| stretch(words, context, lean));
    let step = |which: &str| i32::from(which == "next") - i32::from(["last", "previous"].contains(&which));
    match words {
        ["the" | "all", rest @ ..] | ["of", rest @ ..] | ["calendar" | "whole", rest @ ..] => again(rest),
        // In `the dearest month of 2026`, the month is still to be found.
        ["month", "of", rest @ ..] => again(rest).filter(|days| *days == month_of(*days.start())),
        ["year", "of", rest @ ..] => again(rest),
        ["now"] => Some(today..=today),
        ["ytd"] | ["year", "to", "date"] => Some(today.with_ordinal(1)?..=today),
        ["mtd"] | ["month", "to", "date"] => Some(today.with_day(1)?..=today),
        [edge @ ("start" | "beginning" | "end" | "rest"), "of", "the", own]
        | [edge @ ("start" | "beginning" | "end" | "rest"), "of", own]
            if unit(own).is_some() =>
        {
            again(&[edge, "of", "this", own])
        }
        ["start" | "beginning", "of", rest @ ..] => again(rest).map(|days| *days.start()..=*days.start()),
        ["end", "of", rest @ ..] => again(rest).map(|days| *days.end()..=*days.end()),
        ["rest", "of", rest @ ..] => again(rest).map(|days| today.max(*days.start())..=*days.end()),
        [which @ ("this" | "current" | "last" | "previous" | "next"), own]
            if let Some(unit) = unit(own).filter(|_| !own.ends_with('s')) =>
        {
            around(shifted(today, step(which), unit)?, unit)
        }
        ["this", "past", own] => again(&["past", own]),
        [which @ ("last" | "past" | "previous" | "next" | "coming"), number @ .., own]
            if let Some(unit) = unit(own) =>
        {
            let number = match number {
                [] if !own.ends_with('s') => 1,
                [number] => count(number)?,
                _ => return None,
            };
            Some(match *which {
                "next" | "coming" => today..=shifted(today, number, unit)?,
                _ => shifted(today, -number, unit)?.succ_opt()?..=today,
            })
        }
        [number, own, "ago"] => around(shifted(today, -count(number)?, unit(own)?)?, unit(own)?),
        [own, "before", "last"] => around(shifted(today, -2, unit(own)?)?, unit(own)?),
        ["week", "of", rest @ ..] => {
            around(*again(rest).filter(|days| days.start() == days.end())?.start(), Unit::Week)
        }
        ["first", number @ .., own, "of", _] | ["first", number @ .., own, "of", _, _]
            if let Some(unit) = unit(own).filter(|&unit| unit != Unit::Months(3)) =>
        {
            let (whole, number) = (
                again(&words[number.len() + 3..])?,
                if let [number] = number { count(number)? } else { number.is_empty().then_some(1)? },
            );
            Some(*whole.start()..=shifted(*whole.start(), number, unit)?.pred_opt()?)
        }
        [word] if let Some(year) = year(word, today) => Some(year),
        [word] if let Some((first, last)) = word.split_once('-').filter(|(_, last)| last.len() == 2) => {
            Some(month_of(year(first, today)?.start().with_month(last.parse().ok()?)?))
        }
        _ => of_year(words, context, lean).or_else(|| day(words, context, lean)),
    }
}

/// A month, a quarter or a half, with its year or without.
fn of_year(words: &[&str], context: &Context, lean: Lean) -> Option<Period> {
    let today = context.now.date();
    let place = |word: &str| {
        (0..)
            .zip(ORDINALS)
            .find_map(|(at, name)| (name == word || word.starts_with(&(at + 1).to_string())).then_some(at))
    };
    let ((first, months), rest) = match words {
        ["last" | "this" | "next", word] => ((month(word)?, 1), &[][..]),
        [nth, "quarter", rest @ ..] => ((3 * place(nth)? + 1, 3), rest),
        [nth, "half", rest @ ..] => ((6 * place(nth)? + 1, 6), rest),
        [word, rest @ ..] => (month(word).map(|own| (own, 1)).or(quarter(word).map(|own| (own, 3)))?, rest),
        [] => return None,
    };
    let own = around(NaiveDate::from_ymd_opt(today.year(), first, 1)?, Unit::Months(months))?;
    let year = match (words[0], rest) {
        (_, ["of", "the", "year"]) | ("this", []) => today.year(),
        (_, [_, ..]) => stretch(rest, context, lean)
            .filter(|whole| around(*whole.start(), Unit::Months(12)).as_ref() == Some(whole))?
            .start()
            .year(),
        ("last", []) => today.year() - i32::from(*own.end() >= today),
        ("next", []) => today.year() + i32::from(*own.start() <= today),
        _ if lean == Lean::Back => today.year() - i32::from(*own.start() > today),
        _ => today.year() + i32::from(*own.end() < today),
    };
    in_year(&own, year)
}

/// A bare number or time is no day, and nor is a stretch of which a capture would take the first.
fn day(words: &[&str], context: &Context, lean: Lean) -> Option<Period> {
    let is_of_day = |word: &&str| {
        word.starts_with(char::is_numeric)
            || month(word).is_some()
            || word.parse::<Weekday>().is_ok()
            || ["today", "tonight", "yesterday", "tomorrow", "tues", "thur", "thurs", "night", "day"]
                .contains(word)
            || (["last", "this", "next", "of", "the", "first"].contains(word) && words.len() > 1)
    };
    let has_day = |word: &&str| {
        word.parse::<Weekday>().is_ok()
            || month(word).is_none()
                && year(word, context.now.date()).is_none()
                && !["last", "this", "next", "of", "the"].contains(word)
    };
    let is_figure = matches!(words, [word] if word.parse::<f64>().is_ok());
    (words.iter().all(is_of_day) && words.iter().any(has_day) && !is_figure).then_some(())?;
    let when = field::when(&words.join(" "), context, lean)
        .filter(|when| when.rrule.is_none() && when.time.is_none())?;
    when.date.filter(|_| when.placed.is_none_or(|own| own.end_date.is_none())).map(|day| day..=day)
}

pub(crate) fn count(word: &str) -> Option<i32> {
    let spelled = (1..).zip(COUNTS).find_map(|(count, name)| (name == word).then_some(count));
    word.parse::<u16>().ok().map(Into::into).or(spelled).or((word == "a").then_some(1))
}

fn month(word: &str) -> Option<u32> {
    if word == "sept" { Some(9) } else { word.parse::<Month>().ok().map(|month| month.number_from_month()) }
}

/// Its first month.
fn quarter(word: &str) -> Option<u32> {
    word.strip_prefix('q')?.parse::<u32>().ok().filter(|nth| (1..=4).contains(nth)).map(|nth| 3 * nth - 2)
}

fn day_number(word: &str) -> Option<u32> {
    word.trim_end_matches(char::is_alphabetic).parse().ok().filter(|day| (1..=31).contains(day))
}

fn unit(word: &str) -> Option<Unit> {
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "day" => Unit::Day,
        "weekend" => Unit::Weekend,
        "week" => Unit::Week,
        "month" => Unit::Months(1),
        "quarter" => Unit::Months(3),
        "year" => Unit::Months(12),
        _ => return None,
    })
}

fn shifted(day: NaiveDate, count: i32, unit: Unit) -> Option<NaiveDate> {
    match unit {
        Unit::Months(months) if count < 0 => {
            day.checked_sub_months(Months::new(months * count.unsigned_abs()))
        }
        Unit::Months(months) => day.checked_add_months(Months::new(months * count.unsigned_abs())),
        _ => {
            day.checked_add_signed(TimeDelta::days(i64::from(count) * if unit == Unit::Day { 1 } else { 7 }))
        }
    }
}

/// The stretch of that length that `day` is in. Weeks start on Monday.
fn around(day: NaiveDate, unit: Unit) -> Option<Period> {
    let sunday = day.week(Weekday::Mon).checked_last_day()?;
    Some(match unit {
        Unit::Day => day..=day,
        Unit::Weekend => sunday.pred_opt()?..=sunday,
        Unit::Week => sunday.checked_sub_days(Days::new(6))?..=sunday,
        Unit::Months(months) => {
            let first = day.with_day(1)?.with_month0(day.month0() / months * months)?;
            first..=shifted(first, 1, unit)?.pred_opt()?
        }
    })
}
