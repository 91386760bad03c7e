//! Lengths of time: `3 days`, `a fortnight`, `an hour and a half`.

use std::str::FromStr;

use chrono::{Datelike, Months, NaiveDateTime, TimeDelta};
use strum::EnumString;

use crate::number::{self, Decimal};
use crate::token::{Case, Cursor, Gap, Shape};
use crate::vocabulary::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Unit {
    Minute,
    Hour,
    Workday,
    Day,
    Week,
    Month,
    Year,
}

/// Negative for a step into the past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Length {
    pub count: i32,
    pub unit: Unit,
}

impl Length {
    pub const fn days(count: i32) -> Self {
        Self { count, unit: Unit::Day }
    }

    pub fn take(cursor: &mut Cursor) -> Option<Self> {
        let first = cursor.attempt(Self::counted)?;
        let sum = cursor.attempt(|cursor| {
            cursor.word(&["and"]);
            if cursor.phrase(&["a", "half"]) {
                first.and_a_half()
            } else if first.unit == Unit::Hour && cursor.gap() == Gap::Touching {
                // `1h30`
                let count = cursor.take(|token| token.digits(2))?.cast_signed();
                cursor.word(&["m", "min", "mins"]);
                first.plus(Self { count, unit: Unit::Minute })
            } else {
                first.plus(Self::counted(cursor)?)
            }
        });
        Some(sum.unwrap_or(first))
    }

    /// `45m`, `3d`, `2w`, which are lengths of time only after `in`.
    pub fn terse(cursor: &mut Cursor) -> Option<Self> {
        let count = cursor.take(|token| token.digits(3))?.cast_signed();
        let letter = cursor.take(|letter| {
            (letter.gap == Gap::Touching && letter.case == Case::Lower).then_some(letter.word.as_str())
        })?;
        let unit = match letter {
            "m" => Unit::Minute,
            "d" => Unit::Day,
            // A lone `w` has been spelled out by now.
            "with" => Unit::Week,
            _ => return None,
        };
        (!cursor.next_is(|noun| noun.is_content())).then_some(Self { count, unit })
    }

    fn counted(cursor: &mut Cursor) -> Option<Self> {
        if cursor.phrase(&["a", "quarter", "of", "an", "hour"])
            || cursor.phrase(&["quarter", "of", "an", "hour"])
        {
            return Some(Self { count: 15, unit: Unit::Minute });
        }
        if cursor.phrase(&["three", "quarters", "of", "an", "hour"]) {
            return Some(Self { count: 45, unit: Unit::Minute });
        }
        let halves = halves(cursor)?;
        cursor.word(&["more", "full", "whole", "calendar"]);
        let period: Self = cursor.value(Class::Period)?;
        let whole = Self { count: period.count * (halves / 2), ..period };
        if halves % 2 == 0 { Some(whole) } else { whole.and_a_half() }
    }

    fn and_a_half(self) -> Option<Self> {
        let (unit, in_one) = self.unit.finer()?;
        Some(Self { count: self.count * in_one + in_one / 2, unit })
    }

    fn plus(self, other: Self) -> Option<Self> {
        let (unit, in_one) = self.unit.finer().filter(|(unit, _)| *unit == other.unit)?;
        Some(Self { count: self.count * in_one + other.count, unit })
    }

    /// For a length that is counted in minutes or hours.
    pub fn minutes(self) -> Option<u32> {
        let count = u32::try_from(self.count).ok().filter(|&count| count > 0 && self.is_within_day())?;
        count.checked_mul(if self.unit == Unit::Hour { 60 } else { 1 })
    }

    /// As a reminder's lead time, in minutes. A month is thirty days.
    pub fn lead(self) -> Option<u32> {
        let days = match self.unit {
            Unit::Minute | Unit::Hour => return self.minutes(),
            Unit::Workday | Unit::Day => 1,
            Unit::Week => 7,
            Unit::Month => 30,
            Unit::Year => 365,
        };
        u32::try_from(self.count).ok().filter(|&count| count > 0)?.checked_mul(days * 24 * 60)
    }

    pub fn reversed(self) -> Self {
        Self { count: -self.count, ..self }
    }

    pub fn is_within_day(self) -> bool {
        self.unit <= Unit::Hour
    }

    pub fn after(self, start: NaiveDateTime) -> Option<NaiveDateTime> {
        let count = i64::from(self.count);
        let months = |count: i64| {
            let months = Months::new(u32::try_from(count.abs()).ok()?);
            if count < 0 { start.checked_sub_months(months) } else { start.checked_add_months(months) }
        };
        match self.unit {
            Unit::Minute => start.checked_add_signed(TimeDelta::minutes(count)),
            Unit::Hour => start.checked_add_signed(TimeDelta::hours(count)),
            Unit::Day => start.checked_add_signed(TimeDelta::days(count)),
            Unit::Week => start.checked_add_signed(TimeDelta::weeks(count)),
            Unit::Month => months(count),
            Unit::Year => months(count * 12),
            Unit::Workday => {
                // Counted from Monday, a weekend day is as far on as the Friday before it.
                let weekday = i64::from(start.weekday().num_days_from_monday());
                let reached = weekday.min(if count < 0 { 5 } else { 4 }) + count;
                let days = reached.div_euclid(5) * 7 + reached.rem_euclid(5) - weekday;
                start.checked_add_signed(TimeDelta::days(days))
            }
        }
    }
}

impl Unit {
    fn finer(self) -> Option<(Self, i32)> {
        match self {
            Self::Minute | Self::Workday => None,
            Self::Hour => Some((Self::Minute, 60)),
            Self::Day => Some((Self::Hour, 24)),
            Self::Week => Some((Self::Day, 7)),
            Self::Month => Some((Self::Day, 30)),
            Self::Year => Some((Self::Month, 12)),
        }
    }
}

/// As the vocabulary writes it: `2 week`.
impl FromStr for Length {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (count, unit) = text.split_once(' ').ok_or(())?;
        Ok(Self { count: count.parse().map_err(drop)?, unit: unit.parse().map_err(drop)? })
    }
}

/// Twice the count, so that `half a` and `1.5` stay whole.
fn halves(cursor: &mut Cursor) -> Option<i32> {
    if let Some(count) = number::whole(cursor) {
        return i32::try_from(count * 2 + u32::from(cursor.phrase(&["and", "a", "half"]))).ok();
    }
    if let Some(tenths) = cursor.take(|token| {
        Decimal::parse(&token.word, |_| true)
            .filter(|_| token.shape == Shape::Number && token.word.len() < 5)?
            .in_places(1)
    }) {
        return i32::try_from(tenths / 5).ok().filter(|_| tenths % 5 == 0);
    }
    let has_article = cursor.word(&["a", "an", "another"]);
    if cursor.word(&["half"]) {
        cursor.word(&["a", "an"]);
        Some(1)
    } else if cursor.word(&["couple"]) {
        cursor.word(&["of"]);
        Some(4)
    } else if cursor.word(&["few"]) {
        Some(6)
    } else {
        has_article.then_some(2)
    }
}
