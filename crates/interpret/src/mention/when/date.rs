//! Calendar dates: `13 March`, `the first of May`, `3/13`, `2026-03-13`.

use super::calendar::{Date, DayOfMonth, Part};
use super::numeric::numeric;
use super::{Cue, Setting};
use crate::number;
use crate::token::{Cursor, Gap, Shape};
use crate::vocabulary::{Class, Form};

pub const PLAUSIBLE_YEARS: std::ops::RangeInclusive<u32> = 1500..=2200;

/// `cue` is what led up to it: a date that could be a fraction or a rank needs one.
pub fn date(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Date> {
    cursor
        .attempt(|cursor| numeric(cursor, setting, cue))
        .or_else(|| cursor.attempt(|cursor| day_then_month(cursor, setting)))
        .or_else(|| cursor.attempt(month_then_day))
        .or_else(|| cursor.attempt(year_first))
        .or_else(|| cursor.attempt(|cursor| day_alone(cursor, setting, cue)))
}

fn day_then_month(cursor: &mut Cursor, setting: Setting) -> Option<Date> {
    cursor.word(&["the"]);
    let (day, is_ordinal) = day_number(cursor)?;
    // `23-2020-September`
    let year_then_month = |cursor: &mut Cursor| {
        Some(full(
            cursor.take(|year| {
                year.digits(4).filter(|number| year.gap != Gap::Space && PLAUSIBLE_YEARS.contains(number))
            })?,
            cursor.value(Class::Month)?,
            day,
        ))
    };
    if let Some(date) = cursor.attempt(year_then_month) {
        return Some(date);
    }
    let through = cursor.attempt(range_end).flatten();
    cursor.word(&["day"]);
    let has_of = cursor.word(&["of"]);
    cursor.attempt(|cursor| cursor.expect(&[".", ","]).filter(|()| is_ordinal || cursor.after_word(&["."])));
    let is_also_word = cursor.at_class(Class::AlsoAWord);
    let month = cursor.value(Class::Month)?;
    let is_plain = !is_ordinal && !has_of;
    // In `lunch 12 jan 5` the 12 is a price, and in `those 2 may go` nothing is a date.
    let has_own_day = is_plain && cursor.gap() == Gap::Space && !setting.is_expected && {
        let mut rest = *cursor;
        day_number(&mut rest).is_some()
            && !rest.next_is(|token| token.is_alphanumeric() && !token.is_grammar())
            && !setting.day_first
    };
    let is_verb = is_also_word && !has_of && cursor.at_word(&["be", "have", "not", "go", "need", "take"]);
    // The 26 of `3 Mar 26` is too late for an hour.
    let is_year =
        |at: Cursor| setting.is_expected && !at.ahead(1).at_any(&[Class::Month]) && at.gap() == Gap::Space;
    let short_year = is_year(*cursor)
        .then(|| cursor.take(|year| year.digits(2).filter(|year| (25..60).contains(year))))
        .flatten();
    let date =
        short_year.map_or_else(|| with_year(cursor, month, day), |year| full(century_of(year), month, day));
    (!has_own_day && !is_verb).then_some(Date { through, ..date })
}

fn month_then_day(cursor: &mut Cursor) -> Option<Date> {
    let is_verb = cursor.at_class(Class::AlsoAWord)
        && cursor.previous_is(|token| token.is_any(&[Class::Speaker, Class::Honorific]));
    let month = cursor.value(Class::Month).filter(|_| !is_verb)?;
    cursor.word(&[".", "-"]);
    // `September-2020-23`
    let year_then_day = |cursor: &mut Cursor| {
        let year = cursor.take(|token| token.digits(4)).filter(|year| (1900..2100).contains(year))?;
        cursor.take(|day| day.digits(2).filter(|_| day.gap != Gap::Space)).map(|day| full(year, month, day))
    };
    if let Some(date) = cursor.attempt(year_then_day) {
        return Some(date);
    }
    let has_comma = cursor.word(&[","]);
    cursor.word(&["the"]);
    let (day, is_ordinal) = day_number(cursor).filter(|&(_, is_ordinal)| is_ordinal || !has_comma)?;
    let through = cursor.attempt(range_end).flatten();
    let counts = cursor.at_class(Class::Currency)
        || cursor.at_class(Class::Meridiem) && cursor.gap() == Gap::Touching
        || cursor.next_is(|token| token.is(Class::Unit) && token.word.len() > 1);
    (is_ordinal || !counts).then(|| Date { through, ..with_year(cursor, month, day) })
}

/// `2026 March 13`.
fn year_first(cursor: &mut Cursor) -> Option<Date> {
    let year = cursor.take(|token| token.digits(4)).filter(|year| (1900..2100).contains(year))?;
    cursor.word(&[","]);
    // `2026 10 16`
    let in_digits = |cursor: &mut Cursor| {
        cursor.take(|token| token.digits(2).filter(|month| token.word.len() == 2 && (1..=12).contains(month)))
    };
    let day_then_month = |cursor: &mut Cursor| Some((day_number(cursor)?.0, cursor.value(Class::Month)?));
    if cursor.gap() != Gap::Space
        && let Some((day, month)) = cursor.attempt(day_then_month)
    {
        return Some(full(year, month, day));
    }
    let month = cursor.value(Class::Month).or_else(|| in_digits(cursor))?;
    Some(full(year, month, day_number(cursor)?.0))
}

/// `the 15th`, but not `the 2nd floor`.
fn day_alone(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Date> {
    let is_someones = cursor.previous_is(|token| {
        token.is(Class::Determiner) && !token.spells(&["this", "every", "each", "next", "last"])
    });
    let has_article = cursor.word(&["the"]);
    // `the day 28`, as other languages have it.
    if (has_article || cue == Cue::On)
        && let Some(day) = cursor.attempt(numbered_day)
    {
        return Some(Date::any_month(DayOfMonth::Numbered(day)));
    }
    let is_digits = cursor.next_is(|token| token.shape == Shape::Number);
    let is_bound = matches!(cue, Cue::On | Cue::By);
    // `on 15`
    let is_placed = setting.is_expected && cursor.after_word(&["on"]);
    let day = number::ordinal(cursor).or_else(|| {
        let is_last_word =
            !cursor.ahead(1).next_is(|token| token.is_alphanumeric() && !token.spells(&["at"]));
        cursor
            .take(|token| token.digits(2))
            .filter(|_| (has_article && (cue == Cue::On || setting.is_expected) || is_placed) && is_last_word)
    })?;
    cursor.word(&["instant", "inst"]);
    let names_day = cursor.phrase(&["day", "of"]);
    if names_day {
        *cursor = cursor.behind(1);
    }
    let of_something =
        cursor.at_word(&["of"]) && !(1..=3).any(|words| cursor.ahead(words).at_word(&["month", "months"]));
    let ranks = cursor.next_is(|token| {
        // `on the 3rd pay the rent`
        let goes_on =
            is_bound && has_article && token.is(Class::Verb) && matches!(token.form, Form::Base | Form::Past);
        (token.is_content() && !goes_on) || token.is(Class::Cardinal)
    }) && !super::opens_day(*cursor)
        && !cursor.at_class(Class::PartOfDay);
    let is_introduced = if is_digits {
        has_article || cue != Cue::None || !is_someones
    } else {
        (has_article && cue != Cue::None) || setting.is_expected
    };
    ((1..=31).contains(&day) && is_introduced && !ranks && !of_something)
        .then(|| Date::any_month(DayOfMonth::Numbered(day)))
}

pub fn numbered_day(cursor: &mut Cursor) -> Option<u32> {
    cursor.expect(&["day"])?;
    let day = cursor.take(|token| token.digits(2)).filter(|day| (1..=31).contains(day))?;
    let is_of_month = (1..=2).any(|words| cursor.ahead(words).at_word(&["month"]));
    (is_of_month || !cursor.at_word(&["of"])).then_some(day)
}

/// The number, and whether it was written as an ordinal.
fn day_number(cursor: &mut Cursor) -> Option<(u32, bool)> {
    let plain =
        |cursor: &mut Cursor| cursor.take(|token| token.digits(2)).or_else(|| number::two_digits(cursor));
    let found =
        number::ordinal(cursor).map(|day| (day, true)).or_else(|| plain(cursor).map(|day| (day, false)));
    found.filter(|&(day, is_ordinal)| (1..=31).contains(&day) || (is_ordinal && day < 40))
}

/// The `-15` of `12-15 March`. The `and 15` of two separate days is taken too, and is no end.
fn range_end(cursor: &mut Cursor) -> Option<Option<u32>> {
    let is_list = cursor.at_word(&["and", "&"]);
    (cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "through", "until", "and", "&"]))
        .then_some(())?;
    let (last, _) = day_number(cursor)?;
    let is_more = cursor.at_class(Class::Meridiem)
        || cursor.at_class(Class::Currency)
        || cursor.gap() == Gap::Hyphen
        || cursor.next_is(|token| token.is_content() && !token.is(Class::Month));
    (!is_more).then_some(Some(last).filter(|_| !is_list))
}

fn with_year(cursor: &mut Cursor, month: u32, day: u32) -> Date {
    match cursor.attempt(year) {
        Some(year) => full(year, month, day),
        None => Date::in_month(month, DayOfMonth::Numbered(day)),
    }
}

/// The year after a month or a holiday: `2026`, `'26`, `nineteen eighty six`.
pub fn year(cursor: &mut Cursor) -> Option<u32> {
    let is_joined =
        matches!(cursor.gap(), Gap::Hyphen | Gap::Slash | Gap::Touching) && !cursor.at_word(&[","]);
    cursor.word(&[",", "of", "in"]);
    if (cursor.word(&["'", "’"]) || is_joined)
        && let Some(year) = cursor.take(|token| token.digits(2))
    {
        return Some(century_of(year));
    }
    let in_pairs = |cursor: &mut Cursor| {
        let century = number::two_digits(cursor).filter(|century| (17..=20).contains(century))?;
        cursor.word(&["oh", "o"]);
        Some(century * 100 + number::two_digits(cursor)?)
    };
    let year = cursor.attempt(in_pairs).or_else(|| number::whole(cursor))?;
    let counts =
        [Class::Currency, Class::Meridiem, Class::Unit].into_iter().any(|class| cursor.at_class(class));
    let is_clock = (1500..1900).contains(&year)
        && year % 100 % 30 == 0
        && cursor.previous_is(|token| token.shape == Shape::Number);
    (PLAUSIBLE_YEARS.contains(&year) && !counts && !is_clock && !cursor.at_word(&["h", "hr", "hrs", "hours"]))
        .then_some(year)
}

pub fn century_of(year: u32) -> u32 {
    match year {
        0..60 => 2000 + year,
        60..100 => 1900 + year,
        _ => year,
    }
}

pub fn full(year: u32, month: u32, day: u32) -> Date {
    Date { year: Part::Given(year.cast_signed()), ..Date::in_month(month, DayOfMonth::Numbered(day)) }
}
