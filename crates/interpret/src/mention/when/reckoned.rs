//! Days that are reckoned from another: `the friday before Easter`, `in two fridays`, `tomorrow week`.

use chrono::Weekday;

use super::calendar::{Date, DayOfMonth};
use super::day::{Anchor, Day};
use super::length::{Length, Unit};
use super::{Cue, Setting, cycle, relative, stretch};
use crate::number;
use crate::token::Cursor;
use crate::vocabulary::Class;

pub fn day(cursor: &mut Cursor, setting: Setting) -> Option<Day> {
    // Most words can open none of these, and this runs at every word.
    cursor.peek().filter(|first| {
        !first.is_content()
            || first.is_any(&[Class::Cardinal, Class::Ordinal, Class::NamedDay])
            || first.spells(&["same", "next"])
    })?;
    cursor
        .attempt(|cursor| weekday_beside(cursor, setting))
        .or_else(|| cursor.attempt(weekdays_on))
        .or_else(|| cursor.attempt(week_on))
        .or_else(|| cursor.attempt(week_of_month))
        .or_else(|| cursor.attempt(next_workday))
}

fn weekday_beside(cursor: &mut Cursor, setting: Setting) -> Option<Day> {
    cursor.expect(&["the"])?;
    let weekday: Weekday = cursor.value(Class::Weekday)?;
    let days =
        if cursor.word(&["after", "following"]) { 1 } else { cursor.expect(&["before"]).map(|()| -7)? };
    let anchor = relative::anchored(cursor, setting, Cue::On)?;
    Some(Day { then: Some(weekday), ..relative::shifted(anchor, Length::days(days))? })
}

/// `in two fridays`, `3 mondays from now`.
fn weekdays_on(cursor: &mut Cursor) -> Option<Day> {
    let is_introduced = cursor.word(&["in"]);
    let count = number::whole(cursor).filter(|count| (1..=52).contains(count))?.cast_signed();
    let weekday = cycle::plural_weekday(cursor)?;
    (cursor.phrase(&["from", "now"]) || is_introduced)
        .then(|| Day { then: Some(weekday), ..Day::from_today(Length::days(count * 7 - 6)) })
}

/// `tomorrow week`, `this time next week`.
fn week_on(cursor: &mut Cursor) -> Option<Day> {
    if cursor.phrase(&["this", "time"]) || cursor.phrase(&["same", "time"]) {
        let is_next = cursor.word(&["next"]);
        (is_next || cursor.word(&["last"])).then_some(())?;
        let period: Length = cursor.value(Class::Period)?;
        return Some(Day::from_today(if is_next { period } else { period.reversed() }));
    }
    let days: i32 = cursor.at_word(&["today", "tomorrow"]).then(|| cursor.value(Class::NamedDay))??;
    let weeks = if cursor.word(&["week"]) { 1 } else { cursor.expect(&["fortnight"]).map(|()| 2)? };
    let ends = !cursor.next_is(|next| next.is_content() || next.digits(2).is_some());
    ends.then(|| Day::from_today(Length::days(days + weeks * 7)))
}

/// `the second week of April` gives its first day.
fn week_of_month(cursor: &mut Cursor) -> Option<Day> {
    cursor.word(&["the"]);
    let nth = number::ordinal(cursor).filter(|nth| (2..=4).contains(nth))?;
    cursor.expect(&["week"])?;
    cursor.expect(&["of", "in"])?;
    let Anchor::Date(month) = stretch::whole_stretch(cursor)?.anchor else { return None };
    Some(Date { day: DayOfMonth::Numbered(nth * 7 - 6), ..month }.into())
}

fn next_workday(cursor: &mut Cursor) -> Option<Day> {
    cursor.word(&["the"]);
    cursor.expect(&["next"])?;
    let period: Length = cursor.value(Class::Period)?;
    (period.unit == Unit::Workday).then(|| Day::from_today(period))
}
