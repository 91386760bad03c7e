//! Dates in digits alone, and the fractions and scores that look like them.

use super::calendar::{Date, DayOfMonth};
use super::date::{PLAUSIBLE_YEARS, century_of, full};
use super::{Cue, Setting};
use crate::token::{Case, Cursor, Gap, Shape};
use crate::vocabulary::Class;

pub(super) fn numeric(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Date> {
    let is_numbered =
        cursor.previous_is(|token| token.is_any(&[Class::Numbered, Class::Reading]) || token.spells(&["#"]));
    let start = *cursor;
    let loose = cursor.attempt(|cursor| loose_parts(cursor).filter(|_| setting.is_expected));
    let (parts, gap) = loose.or_else(|| numeric_parts(cursor)).filter(|_| !is_numbered)?;
    let values: Vec<u32> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let ordered = |first: u32, second: u32| {
        let (day, month) = if setting.day_first { (first, second) } else { (second, first) };
        // `25/12` means one thing in any locale.
        let (day, month) = if month > 12 { (month, day) } else { (day, month) };
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some((month, day))
    };
    let is_year = |at: usize| parts[at].len() == 4 && PLAUSIBLE_YEARS.contains(&values[at]);
    match values[..] {
        [packed] if parts[0].len() == 8 => {
            let (year, month, day) = (packed / 10_000, packed / 100 % 100, packed % 100);
            ((1990..2100).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day))
                .then(|| full(year, month, day))
        }
        // `061226`, as a bank's message may have it.
        [packed] if parts[0].len() == 6 && setting.is_expected => {
            let (first, second, last) = (packed / 10_000, packed / 100 % 100, packed % 100);
            let year_last = ordered(first, second)
                .filter(|_| last >= 20)
                .map(|(month, day)| full(2000 + last, month, day));
            year_last.or((first >= 20 && (1..=12).contains(&second) && (1..=31).contains(&last))
                .then(|| full(2000 + first, second, last)))
        }
        [first, second]
            if gap == Gap::Touching && has_closing_dot(start, *cursor, setting, first, second) =>
        {
            cursor.word(&["."]);
            let year = cursor.take(|year| year.digits(4).filter(|year| (2020..2100).contains(year)));
            let (month, day) = (second, first);
            let date = Date::in_month(month, DayOfMonth::Numbered(day));
            ((1..=12).contains(&month) && (1..=31).contains(&day))
                .then(|| year.map_or(date, |year| full(year, month, day)))
        }
        [year, month, day] if is_year(0) => {
            let (month, day) = if month > 12 { (day, month) } else { (month, day) };
            (month <= 12 && day <= 31 && parts[2].len() <= 2).then(|| full(year, month, day))
        }
        [first, second, year]
            if is_year(2)
                || (parts[2].len() == 2
                    && (gap == Gap::Slash
                        || cue != Cue::None
                        || setting.is_expected
                        || (parts[1].len() == 2 && (year >= 20 || second > 12)))) =>
        {
            ordered(first, second).map(|(month, day)| full(century_of(year), month, day))
        }
        [first, second] if parts.iter().all(|part| part.len() <= 2) => {
            let has_time = setting.day_first
                && cursor.at_word(&["at"])
                && cursor.ahead(1).next_is(|time| time.shape == Shape::Number);
            let is_date = match gap {
                Gap::Slash => matches!(cue, Cue::On | Cue::By) || !is_fraction(*cursor, first, second),
                Gap::Hyphen => cue == Cue::On && !cursor.next_is(|token| token.is_content()),
                // `14.3.` and `on 14.03` are how much of Europe writes it.
                _ => {
                    (cue == Cue::On || (cue != Cue::None && first > 23) || has_time)
                        && !cursor.next_is(|token| token.is_content() || token.is(Class::Currency))
                }
            };
            ordered(first, second)
                .filter(|_| is_date)
                .map(|(month, day)| Date::in_month(month, DayOfMonth::Numbered(day)))
        }
        _ => None,
    }
}

/// `14.10.` is a date, though a sentence that ends in a time or a price looks the same.
fn has_closing_dot(start: Cursor, end: Cursor, setting: Setting, first: u32, second: u32) -> bool {
    let goes_on = end.ahead(1).next_is(|next| next.shape == Shape::Number || next.spells(&["at", ","]));
    let could_be_time = first < 24
        && second.is_multiple_of(5)
        && start.next_is(|number| number.word.split('.').next_back().is_some_and(|minute| minute.len() == 2));
    let follows_day = start.after_any(&[Class::Weekday, Class::NamedDay, Class::Month, Class::Cue])
        && !start.after_word(&["on"]);
    end.at_word(&["."])
        && end.gap() == Gap::Touching
        && second <= 12
        && !start.after_word(&["at", "@"])
        && (goes_on || setting.has_dotted_dates || (setting.is_expected && !(could_be_time && follows_day)))
}

/// A full date with any marks or spaces in it: `08/12,2015`, `23 . 9 . 2020`, `09 23 2020`. Or `7/ 2`.
fn loose_parts<'a>(cursor: &mut Cursor<'a>) -> Option<(Vec<&'a str>, Gap)> {
    let number = |cursor: &mut Cursor<'a>| {
        cursor.take(|token| {
            (token.shape == Shape::Number && !token.word.contains(':')).then_some(token.word.as_str())
        })
    };
    let (mut parts, mut has_slash) = (Vec::new(), false);
    while parts.len() < 3
        && let Some(more) = cursor.attempt(|cursor| {
            has_slash |= !parts.is_empty() && cursor.at_word(&["/"]);
            let _ = !parts.is_empty() && cursor.word(&["/", ".", ",", "-", "\\"]);
            number(cursor)
        })
    {
        parts.extend(more.split(['.', ',']));
    }
    let is_year =
        |part: &str| part.len() == 4 && part.parse().is_ok_and(|year: u32| (1950..2100).contains(&year));
    let is_date = match parts[..] {
        [first, second, third] => {
            second.len() < 3 && ((is_year(first) && third.len() < 3) || (is_year(third) && first.len() < 3))
        }
        [_, _] => has_slash,
        _ => false,
    };
    is_date.then_some((parts, Gap::Slash))
}

/// The numbers of `3/13/26`, `2026-03-13` or `13.03.2026`, and what joins them.
fn numeric_parts<'a>(cursor: &mut Cursor<'a>) -> Option<(Vec<&'a str>, Gap)> {
    let number = |cursor: &mut Cursor<'a>| {
        cursor.take(|token| {
            (token.shape == Shape::Number && token.word.len() <= 10).then_some(token.word.as_str())
        })
    };
    let first = number(cursor)?;
    let gap = cursor.gap();
    // `12. 4. 2026`
    if cursor.at_word(&["."])
        && cursor.ahead(2).at_word(&["."])
        && cursor.ahead(1).next_is(|month| month.digits(2).is_some())
        && first.len() < 3
    {
        cursor.word(&["."]);
        return Some((vec![first, number(cursor)?], Gap::Touching));
    }
    if first.contains('.') || !matches!(gap, Gap::Slash | Gap::Hyphen) {
        return Some((first.split('.').collect(), Gap::Touching));
    }
    let mut parts = vec![first];
    while parts.len() < 4
        && cursor.gap() == gap
        && let Some(part) = number(cursor)
    {
        parts.push(part);
    }
    Some((parts, gap))
}

/// `5/8 inch`, `3/4 of`, `24/7`, `slept 7/10`.
fn is_fraction(end: Cursor, above: u32, below: u32) -> bool {
    let is_common = above < below && matches!(below, 2..=4 | 8 | 16);
    let measures =
        end.next_is(|token| token.is(Class::Unit) || token.is(Class::Period) || token.spells(&["of", "\""]));
    let is_street =
        end.next_is(|token| token.case == Case::Capitalised) && end.ahead(1).at_class(Class::Place);
    let is_score = below == 10
        && end.behind(2).previous_is(|token| {
            token.is_any(&[Class::Feeling, Class::Reading]) || token.spells(&["a", "solid", "rated"])
        });
    (above, below) == (24, 7)
        || measures
        || is_street
        || is_score
        || (is_common && end.next_is(|token| token.is_content()))
}
