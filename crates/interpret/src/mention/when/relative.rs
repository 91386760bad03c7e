//! Every way of naming a day, built on calendar dates: `tomorrow`, `next friday`, `end of the
//! month`, `two weeks before Easter`.

use chrono::Weekday;

use super::calendar::{Date, DayOfMonth, Part};
use super::day::{Anchor, Day, Which};
use super::length::{Length, Unit};
use super::stretch::{edge, stretch, whole_stretch};
use super::{Cue, Setting, date, reckoned};
use crate::number;
use crate::token::{APOSTROPHE_S, Cursor, Shape};
use crate::vocabulary::{Class, Form};

pub fn day(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Day> {
    reckoned::day(cursor, setting)
        .or_else(|| cursor.attempt(|cursor| counted(cursor, setting)))
        .or_else(|| anchored(cursor, setting, cue))
}

/// `in 3 days`, `a week ago`, `the day after tomorrow`, `2 weeks from friday`.
fn counted(cursor: &mut Cursor, setting: Setting) -> Option<Day> {
    if cursor.previous_is(|word| word.is(Class::Numbered) && !word.is(Class::Period))
        && cursor.next_is(|next| next.shape == Shape::Number)
    {
        return None;
    }
    let is_timer =
        cursor.after_word(&["for"]) && cursor.behind(1).after_word(&["reminder", "alarm", "timer"]);
    let is_introduced = cursor.word(&["in", "within", "after"]) || is_timer;
    cursor.word(&["about", "around", "like", "exactly", "roughly"]);
    let length = Length::take(cursor)
        .or_else(|| cursor.attempt(Length::terse).filter(|_| is_introduced))
        .or_else(|| {
            cursor.word(&["the"]);
            cursor.attempt(|cursor| {
                cursor.value(Class::Period).filter(|_| cursor.at_word(&["after", "before"]))
            })
        })?;
    // `3 weeks, 2 days ago`
    let more_days = |cursor: &mut Cursor| {
        cursor.word(&[",", "and"]);
        Length::take(cursor).filter(|more| length.unit == Unit::Week && more.unit == Unit::Day)
    };
    let length = cursor
        .attempt(more_days)
        .map_or(length, |more| Length::days(length.count.saturating_mul(7).saturating_add(more.count)));
    let from_anchor = cursor.attempt(|cursor| {
        let is_forward =
            cursor.word(&["from", "after"]) || (length.unit == Unit::Week && cursor.word(&["on"]));
        let is_back = !is_forward && (cursor.word(&["before"]) || cursor.phrase(&["prior", "to"]));
        let is_week_from = length.unit == Unit::Week && cursor.at_word(&["today", "tomorrow"]);
        let anchor = if is_forward && cursor.word(&["next"]) && !cursor.next_is(|token| token.is_content()) {
            Day::from_today(length)
        } else {
            *cursor = cursor.behind(usize::from(cursor.after_word(&["next"])));
            anchored(cursor, setting, Cue::On).filter(|_| is_forward || is_back || is_week_from)?
        };
        shifted(anchor, if is_back { length.reversed() } else { length })
    });
    if from_anchor.is_some() {
        return from_anchor;
    }
    let ends_phrase = !cursor.ahead(1).next_is(|token| token.is_alphanumeric());
    let is_next_day = length == Length::days(1) && ends_phrase;
    if cursor.word(&["ago", "earlier"])
        || (ends_phrase && cursor.word(&["back"]))
        || (is_next_day && cursor.word(&["before"]))
    {
        return Some(Day::from_today(length.reversed()));
    }
    cursor.attempt(|cursor| {
        cursor.word(&[APOSTROPHE_S, "'", "’"]);
        cursor.expect(&["time"])
    });
    let is_later = cursor.word(&["later", "hence"]) || (is_next_day && cursor.word(&["after"]));
    (is_later || (is_introduced && !cursor.at_word(&["of"]))).then(|| Day::from_today(length))
}

pub fn shifted(anchor: Day, by: Length) -> Option<Day> {
    let shift = match anchor.shift {
        None | Some(Length { count: 0, .. }) => by,
        Some(first) if first.unit == by.unit => Length { count: first.count + by.count, ..by },
        Some(Length { count, unit: Unit::Day }) if by.unit == Unit::Week => {
            Length::days(count + by.count * 7)
        }
        Some(_) => return None,
    };
    let base = if anchor.anchor == Anchor::Now { Day::from_today(shift) } else { anchor };
    (!shift.is_within_day() || base.anchor == Anchor::Now).then_some(Day { shift: Some(shift), ..base })
}

pub fn anchored(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Day> {
    if let Some(days) = cursor.value(Class::NamedDay) {
        return Some(Day::from_today(Length::days(days)));
    }
    let is_beside_today = |cursor: &mut Cursor| {
        cursor.word(&["the"]);
        let days = if cursor.word(&["next", "following"]) {
            1
        } else {
            cursor.expect(&["previous", "prior"]).map(|()| -1)?
        };
        cursor.expect(&["day"]).map(|()| days).filter(|_| setting.is_expected)
    };
    if let Some(days) = cursor.attempt(is_beside_today) {
        return Some(Day::from_today(Length::days(days)));
    }
    if cursor.skip(Class::Now) {
        return Some(Anchor::Now.into());
    }
    cursor
        .attempt(nth_weekday)
        .or_else(|| cursor.attempt(edge))
        .or_else(|| cursor.attempt(|cursor| named(cursor, setting, cue)))
        .or_else(|| cursor.attempt(|cursor| stretch(cursor, setting, cue)))
}

/// A holiday, a weekday or a date, with any `next` or `last` before it.
fn named(cursor: &mut Cursor, setting: Setting, cue: Cue) -> Option<Day> {
    let which = which(cursor);
    let cue = if which.is_some() { Cue::On } else { cue };
    // Black Friday is the day after a holiday.
    if let Some(days) = cursor.value(Class::AfterThanksgiving) {
        let thanksgiving = Date::in_month(11, DayOfMonth::Nth(4, Weekday::Thu));
        let year = cursor.attempt(date::year).map_or(Part::Unsaid, |year| Part::Given(year.cast_signed()));
        let day = Day { which, shift: Some(Length::days(days)), ..Date { year, ..thanksgiving }.into() };
        return Some(day).filter(|_| !cursor.next_is(|noun| noun.is_content()));
    }
    let anchor = if let Some(holiday) = cursor.attempt(holiday) {
        Anchor::Date(holiday)
    } else if let Some(weekday) = cursor.attempt(|cursor| weekday(cursor, cue)) {
        // `friday week` is the Friday after the next.
        if cursor.at_word(&["week"])
            && !cursor.ahead(1).next_is(|token| token.is_content() || token.shape == Shape::Number)
        {
            cursor.word(&["week"]);
            return Some(Day { shift: Some(Length::days(7)), ..Anchor::Weekday(weekday).into() });
        }
        if cursor.phrase(&["after", "next"]) {
            return Some(Anchor::InWeek(weekday, 2).into());
        }
        Anchor::Weekday(weekday)
    } else {
        Anchor::Date(date::date(cursor, setting, cue)?)
    };
    Some(Day { which, ..anchor.into() })
}

/// In `the plumber is coming thursday`, `coming` is the verb.
pub fn which(cursor: &mut Cursor) -> Option<Which> {
    let is_verb = cursor.at_word(&["coming", "following"]) && !cursor.after_any(&[Class::Preposition]);
    if is_verb { None } else { cursor.value(Class::Which) }
}

fn holiday(cursor: &mut Cursor) -> Option<Date> {
    let holiday: Date = cursor.value(Class::Holiday)?;
    cursor.word(&["day"]);
    if let Some(year) = cursor.attempt(date::year) {
        return Some(Date { year: Part::Given(year.cast_signed()), ..holiday });
    }
    // `christmas cards` are not due on the day.
    let describes = cursor.next_is(|token| token.is_content())
        && !cursor.at_class(Class::PartOfDay)
        && !super::opens_day(*cursor);
    (!describes).then_some(holiday)
}

pub fn weekday(cursor: &mut Cursor, cue: Cue) -> Option<Weekday> {
    let start = *cursor;
    let weekday = cursor.value(Class::Weekday)?;
    if !start.at_class(Class::AlsoAWord) || matches!(cue, Cue::On | Cue::By) {
        return Some(weekday);
    }
    // `the fog sat on the river`
    let place = cursor.ahead(2);
    if start.at_word(&["sat"])
        && cursor.at_phrase(&["on", "the"])
        && place.next_is(|noun| noun.is_content() && !noun.is_any(&[Class::Ordinal, Class::PartOfDay]))
    {
        return None;
    }
    // `the sun` and `we sat` are no days, and nor is `sat in traffic`.
    let is_governed = start.previous_is(|token| {
        token.is_any(&[Class::Determiner, Class::Speaker, Class::Pronoun, Class::Adverb])
            && !token.spells(&["every", "each", "then", "also"])
            || token.spells(&["of", "in"])
            || (start.at_word(&["sat"]) && token.spells(&["been", "am", "were", "are"]))
    });
    let opens_text = !start.previous_is(|token| token.is_alphanumeric() && !token.is(Class::Joint));
    let is_followed_well = !cursor.next_is(|token| {
        let suits = token.is_any(&[
            Class::PartOfDay,
            Class::Weekday,
            Class::Month,
            Class::Cardinal,
            Class::NamedTime,
            Class::Which,
        ]) || token.spells(&["at", "the", "and", "or", "half"])
            || (token.is(Class::Verb) && token.form == Form::Base)
            || (token.is_grammar() && !opens_text && !token.is_any(&[Class::Particle, Class::Auxiliary]));
        token.shape == Shape::Word && !suits
    });
    (!is_governed && is_followed_well).then_some(weekday)
}

/// The `first monday` of a month.
pub fn nth_of_month(cursor: &mut Cursor) -> Option<DayOfMonth> {
    cursor.word(&["the"]);
    let nth =
        if cursor.word(&["last", "final"]) { -1 } else { i8::try_from(number::ordinal(cursor)?).ok()? };
    if cursor
        .attempt(|cursor| cursor.value(Class::Period).filter(|period: &Length| period.unit == Unit::Workday))
        .is_some()
    {
        return (nth <= 20 && nth != 0).then_some(DayOfMonth::Workday(nth));
    }
    let weekday = cursor.value(Class::Weekday)?;
    (nth <= 5 && nth != 0).then_some(DayOfMonth::Nth(nth, weekday))
}

fn nth_weekday(cursor: &mut Cursor) -> Option<Day> {
    let day = nth_of_month(cursor)?;
    cursor.expect(&["of", "in"]).or(cursor.at_any(&[Class::Which]).then_some(()))?;
    let is_any_month = cursor.at_word(&["month"]) || cursor.at_phrase(&["the", "month"]);
    match whole_stretch(cursor)?.anchor {
        Anchor::Date(_) if is_any_month => Some(Date::any_month(day).into()),
        Anchor::Date(month) => Some(Date { day, ..month }.into()),
        _ => None,
    }
}
