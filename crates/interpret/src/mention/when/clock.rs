//! Times of day: `3pm`, `15:00`, `half five`, `ten to two`, and the bare `7` of `dinner at 7`.

use qilife_domain::ClockTime;
use strum::EnumString;

use super::zone::Zone;
use crate::number;
use crate::token::{Case, Cursor, Gap, Shape};
use crate::vocabulary::{Class, Form};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    pub hour: u32,
    /// Negative for `ten to`, so that am or pm still applies to the hour that was named.
    pub minute: i32,
    pub half: Option<Half>,
    pub style: Style,
    pub zone: Option<Zone>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Half {
    Am,
    Pm,
}

/// How it was written, from the most easily mistaken for another number to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// `1430`
    Packed,
    /// `7`
    Hour,
    /// `3.30`
    Dotted,
    /// `three thirty`, `6 15`
    Spaced,
    /// Nothing but a time is written so.
    Plain,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum PartOfDay {
    Morning,
    Afternoon,
    Evening,
    Night,
}

impl Clock {
    /// Anything that could be a time. The caller judges from `style` whether it is one.
    pub fn take(cursor: &mut Cursor) -> Option<Self> {
        let mut clock = cursor
            .attempt(hundred_hours)
            .or_else(|| cursor.attempt(around_hour))
            .or_else(|| cursor.attempt(hour_and_minute))?;
        if cursor.word(&["oclock", "ish"]) || cursor.phrase(&["o", "clock"]) {
            clock.style = Style::Plain;
        }
        if cursor.word(&["uhr"]) {
            clock = Self { half: Some(Half::Am), style: Style::Plain, ..clock }.with_noon_kept();
        }
        if clock.style == Style::Spaced
            && clock.minute > 0
            && cursor.behind(4).rest().iter().take(3).any(|word| word.spells(&["at"]))
        {
            cursor.word(&["minutes"]);
        }
        if let Some(half) = cursor.attempt(meridiem) {
            (clock.half, clock.style) = (Some(half), Style::Plain);
        } else if clock.style != Style::Hour
            && (clock.style != Style::Dotted || clock.hour > 6)
            && cursor.word(&["h", "hr", "hrs", "hs", "hours"])
        {
            clock =
                Self { half: clock.half.or(Some(Half::Am)), style: Style::Plain, ..clock }.with_noon_kept();
        }
        clock.zone = Zone::take(cursor);
        if clock.zone.is_some_and(Zone::is_stated) {
            clock.style = Style::Plain;
        }
        cursor.word(&["sharp", "ish"]);
        (clock.hour <= 24 && clock.minute < 60 && !(clock.hour == 24 && clock.minute > 0)).then_some(clock)
    }

    /// On a 24-hour clock, 12 is noon.
    fn with_noon_kept(self) -> Self {
        if self.hour == 12 { Self { half: Some(Half::Pm), ..self } } else { self }
    }

    /// Whether it could be morning or evening.
    pub fn is_open(self) -> bool {
        self.half.is_none() && (1..=12).contains(&self.hour)
    }

    /// As the end of a range. Without am or pm it is the first such time after `start`.
    pub fn time_after(self, start: ClockTime) -> Option<ClockTime> {
        let halves = [Half::Am, Half::Pm].map(|half| Some(half).filter(|_| self.is_open()).or(self.half));
        let times = halves.into_iter().filter_map(|half| Self { half, ..self }.time(None));
        times.min_by_key(|&time| (time <= start, time))
    }

    /// Without am or pm, 1 to 6 is afternoon and 7 to 11 is morning, unless `part` says otherwise.
    pub fn time(self, part: Option<PartOfDay>) -> Option<ClockTime> {
        let is_pm = match (self.half, part) {
            (Some(half), _) => half == Half::Pm,
            (None, Some(PartOfDay::Morning)) => self.hour == 12 && self.minute < 0,
            (None, Some(PartOfDay::Night)) => (5..12).contains(&self.hour),
            (None, Some(PartOfDay::Afternoon | PartOfDay::Evening)) => true,
            (None, None) => !(7..12).contains(&self.hour),
        };
        let hour = if (1..=12).contains(&self.hour) || (self.hour, self.half) == (0, Some(Half::Pm)) {
            self.hour % 12 + 12 * u32::from(is_pm)
        } else {
            self.hour
        };
        let minutes = (hour.cast_signed() * 60 + self.minute).rem_euclid(24 * 60).cast_unsigned();
        ClockTime::new(minutes / 60, minutes % 60)
    }
}

/// Whether what follows a bare number shows it to be a count, a price or an address.
pub fn is_counting(end: Cursor) -> bool {
    let is_part_of_day = end.next_is(|token| token.is(Class::PartOfDay) && token.form != Form::WithS);
    let belongs_to_time = is_part_of_day || super::opens_day(end);
    let is_counted = end.next_is(|token| {
        let is_street =
            token.case == Case::Capitalised && (1..=2).any(|words| end.ahead(words).at_class(Class::Place));
        let is_plural = token.form == Form::WithS && token.is_content();
        token.is_any(&[Class::Unit, Class::Period, Class::Currency, Class::Scale, Class::Means])
            || token.spells(&["of", "each"])
            || is_street
            || is_plural
    });
    end.is_inside_compound() || (is_counted && !belongs_to_time)
}

fn meridiem(cursor: &mut Cursor) -> Option<Half> {
    cursor.attempt(|cursor| cursor.expect(&["."]).filter(|()| cursor.gap() == Gap::Touching));
    // `p . m .`, as some dictation spaces it.
    if cursor.ahead(1).at_phrase(&[".", "m"])
        && let Some(half) = cursor.value(Class::Meridiem)
    {
        *cursor = cursor.ahead(2);
        return Some(half);
    }
    let start = *cursor;
    let half = cursor.value(Class::Meridiem)?;
    // `9a` is a time, and `9 a day` and `seat 9A` are not.
    let is_letter = matches!(cursor.since(start), [letter] if letter.word.len() == 1);
    let is_suffix = start.gap() == Gap::Touching && start.next_is(|token| token.case == Case::Lower);
    (!is_letter || is_suffix).then_some(half)
}

/// `eighteen hundred hours`, `oh eight hundred`.
fn hundred_hours(cursor: &mut Cursor) -> Option<Clock> {
    let has_zero = cursor.word(&["oh", "zero"]);
    let hour = number::two_digits(cursor).filter(|&hour| hour < 24 && (hour < 10) == has_zero)?;
    cursor.expect(&["hundred"])?;
    let clock = Clock { hour, minute: 0, half: Some(Half::Am), style: Style::Plain, zone: None };
    (cursor.word(&["hours", "hrs"]) || has_zero).then(|| clock.with_noon_kept())
}

fn hour_and_minute(cursor: &mut Cursor) -> Option<Clock> {
    cursor.attempt(|cursor| cursor.expect(&["12", "twelve"]).filter(|()| cursor.at_class(Class::NamedTime)));
    if let Some(hour) = cursor.value::<u32>(Class::NamedTime) {
        return Some(Clock { hour, minute: 0, half: Some(Half::Pm), style: Style::Plain, zone: None });
    }
    let digits = cursor.take(|token| {
        (token.shape == Shape::Number && token.word.len() <= 12).then_some(token.word.as_str())
    });
    let Some(digits) = digits else {
        let hour = number::two_digits(cursor)?;
        return Some(with_spoken_minute(cursor, hour, None));
    };
    let (hour, minute, style) = match digits.split_once([':', '.']) {
        Some((hour, rest)) if digits.contains(':') => (hour, rest.split(':').next()?, Style::Plain),
        Some((hour, minute)) => (hour, minute, Style::Dotted),
        None if matches!(digits.len(), 3 | 4) => {
            (digits.get(..digits.len() - 2)?, digits.get(digits.len() - 2..)?, Style::Packed)
        }
        None => (digits, "", Style::Hour),
    };
    // A leading zero is a 24-hour clock.
    let half = (hour.len() == 2 && hour.starts_with('0')).then_some(Half::Am);
    let hour = hour.parse().ok().filter(|_| hour.len() <= 2)?;
    if style == Style::Hour {
        return Some(with_spoken_minute(cursor, hour, half));
    }
    Some(Clock { hour, minute: minute.parse().ok().filter(|_| minute.len() == 2)?, half, style, zone: None })
}

/// The `thirty` of `three thirty`, the `oh five` of `nine oh five`, the `h30` of `14h30`.
fn with_spoken_minute(cursor: &mut Cursor, hour: u32, half: Option<Half>) -> Clock {
    let is_digits = cursor.previous_is(|token| token.shape == Shape::Number);
    let continental = cursor.attempt(|cursor| {
        cursor.expect(&["h"]).filter(|()| cursor.behind(1).gap() == Gap::Touching)?;
        let minute = cursor.take(|token| token.digits(2).filter(|_| token.gap == Gap::Touching));
        minute.map(|minute| (minute, Style::Plain)).or((hour > 6).then_some((0, Style::Spaced)))
    });
    let spoken = continental.or_else(|| {
        cursor.attempt(|cursor| {
            let minute = if cursor.gap() == Gap::Space
                && let Some(minute) = cursor.take(|token| token.digits(2).filter(|_| token.word.len() == 2))
            {
                minute
            } else {
                let has_zero = cursor.word(&["oh", "o", "zero"]);
                number::two_digits(cursor).filter(|&minute| (minute < 10) == has_zero && !is_digits)?
            };
            (minute < 60 && !cursor.at_class(Class::Month)).then_some((minute, Style::Spaced))
        })
    });
    let (minute, style) = spoken.unwrap_or((0, Style::Hour));
    let clock = Clock { hour, minute: minute.cast_signed(), half, style, zone: None };
    if continental.is_some() { Clock { half: Some(Half::Am), ..clock }.with_noon_kept() } else { clock }
}

/// `half past five`, `half five`, `quarter to six`, `20 minutes after 8`.
fn around_hour(cursor: &mut Cursor) -> Option<Clock> {
    let start = *cursor;
    cursor.word(&["a"]);
    let is_half = cursor.word(&["half"]);
    let is_quarter = !is_half && cursor.word(&["quarter"]);
    let minutes = if is_half {
        30
    } else if is_quarter {
        15
    } else {
        number::whole(cursor).filter(|minutes| (1..60).contains(minutes))?
    };
    let has_unit = cursor.word(&["minutes", "minute", "mins", "min"]);
    let is_past = cursor.word(&["past"])
        || ((has_unit || is_quarter || start.after_word(&["at"])) && cursor.word(&["after"]));
    let is_to = !is_past
        && !is_half
        && (cursor.word(&["to"]) || ((has_unit || is_quarter) && cursor.word(&["before", "until", "of"])));
    let hour = cursor
        .value(Class::NamedTime)
        .or_else(|| cursor.take(|token| token.digits(2)))
        .or_else(|| number::two_digits(cursor))?;
    // `10 to 12` is usually a stretch of time, and `20 to 2` cannot be.
    let is_range = !has_unit
        && !is_quarter
        && !start.after_word(&["at"])
        && (start.after_word(&["from"])
            || (minutes < hour && hour <= 12 && start.next_is(|token| token.shape == Shape::Number)));
    let is_round = has_unit || (minutes % 5 == 0 && minutes < 30);
    let style =
        if is_to && !has_unit && !is_quarter || (is_half && !is_past) { Style::Spaced } else { Style::Plain };
    let minute = if is_to { -minutes.cast_signed() } else { minutes.cast_signed() };
    (is_past || is_half || (is_to && is_round && !is_range)).then_some(Clock {
        hour,
        minute,
        half: None,
        style,
        zone: None,
    })
}
