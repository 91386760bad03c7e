//! A day as the words give it, and where that falls on the calendar.

use chrono::{Datelike, NaiveDate, NaiveDateTime, Weekday};
use strum::EnumString;

use super::Lean;
use super::calendar::{Date, DayOfMonth, Part, add_days, days_between, in_week_of};
use super::length::{Length, Unit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Day {
    pub anchor: Anchor,
    pub which: Option<Which>,
    /// The `two weeks after` of `two weeks after Easter`.
    pub shift: Option<Length>,
    /// A weekday said besides, as in `friday the 13th`.
    pub weekday: Option<Weekday>,
    /// The weekday to go on to, once the shift is made: `the monday after Easter`.
    pub then: Option<Weekday>,
    /// A week, month or year, which `anchor` gives the first day of.
    pub is_stretch: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Now,
    Today,
    Weekday(Weekday),
    /// That day, so many weeks on from this week.
    InWeek(Weekday, i32),
    Date(Date),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Which {
    This,
    Coming,
    Next,
    Last,
}

/// Beyond this, a date that fits its weekday may do so by chance.
pub const NEAR_DAYS: i64 = 62;

impl Which {
    pub fn offset(self) -> i32 {
        match self {
            Self::This => 0,
            Self::Coming | Self::Next => 1,
            Self::Last => -1,
        }
    }
}

impl From<Anchor> for Day {
    fn from(anchor: Anchor) -> Self {
        Self { anchor, which: None, shift: None, weekday: None, then: None, is_stretch: false }
    }
}

impl From<Date> for Day {
    fn from(date: Date) -> Self {
        Anchor::Date(date).into()
    }
}

impl Day {
    pub fn from_today(shift: Length) -> Self {
        let anchor = if shift.is_within_day() { Anchor::Now } else { Anchor::Today };
        Self { shift: Some(shift), ..anchor.into() }
    }

    /// `now`, or `in 8 hours`.
    pub fn counts_from_now(self) -> bool {
        self.anchor == Anchor::Now
    }

    pub fn bare_weekday(self) -> Option<Weekday> {
        match self.anchor {
            Anchor::Weekday(weekday) if self.shift.is_none() => Some(weekday),
            _ => None,
        }
    }

    /// The day in `the 15th`, when no month was named.
    pub fn bare_day_of_month(self) -> Option<DayOfMonth> {
        match self.anchor {
            Anchor::Date(Date { month: Part::Unsaid, day, .. }) if self.shift.is_none() => Some(day),
            _ => None,
        }
    }

    /// The one day that two phrases side by side describe: `friday` and `next week`.
    pub fn with(self, other: Self) -> Option<Self> {
        self.narrowed_by(other).or_else(|| other.narrowed_by(self))
    }

    fn narrowed_by(self, detail: Self) -> Option<Self> {
        let exact = |anchor| Some(Self { anchor, is_stretch: false, ..self });
        match (self.anchor, detail.anchor, detail.bare_weekday()) {
            (Anchor::InWeek(_, weeks), _, Some(weekday)) if self.is_stretch => {
                exact(Anchor::InWeek(weekday, weeks))
            }
            (Anchor::Today | Anchor::Date(_), _, Some(weekday))
                if self.weekday.is_none() && !self.is_stretch =>
            {
                Some(Self { weekday: Some(weekday), ..self })
            }
            (Anchor::Date(wide), Anchor::Date(narrow), _) if self.is_stretch => {
                match (wide.year, narrow.month) {
                    (_, Part::Unsaid) => exact(Anchor::Date(Date { day: narrow.day, ..wide })),
                    (Part::Offset(_), Part::Given(_)) => {
                        exact(Anchor::Date(Date { year: wide.year, ..narrow }))
                    }
                    _ => None,
                }
            }
            // `tomorrow, 14 March` says one thing twice.
            (Anchor::Date(_), Anchor::Today, _) if !self.is_stretch => Some(self),
            (Anchor::InWeek(..), Anchor::Date(_), _) if self.is_stretch && !detail.is_stretch => Some(detail),
            _ => None,
        }
    }

    /// `None` when there is no such day. The time is that of `now`, moved by any shift.
    pub fn place(self, now: NaiveDateTime, lean: Lean) -> Option<NaiveDateTime> {
        let start = self.anchor_day(now.date(), lean)?.and_time(now.time());
        let Some(shift) = self.shift else { return Some(start) };
        let shifted = shift.after(start)?;
        if let Some(weekday) = self.then {
            return Some(
                add_days(shifted.date(), days_between(shifted.weekday(), weekday))?.and_time(now.time()),
            );
        }
        let Some(weekday) = self.weekday.filter(|_| self.anchor == Anchor::Today) else {
            return Some(shifted);
        };
        // `monday in two weeks` is in that week, and `end of day friday` is the first Friday from then.
        let day = match shift.unit {
            Unit::Week => in_week_of(shifted.date(), weekday),
            // Days are easily miscounted by one.
            Unit::Day if shift.count > 1 && shifted.weekday().pred() == weekday => shifted.date().pred_opt(),
            _ => add_days(shifted.date(), days_between(shifted.weekday(), weekday)),
        };
        Some(day?.and_time(now.time()))
    }

    fn anchor_day(self, today: NaiveDate, lean: Lean) -> Option<NaiveDate> {
        match self.anchor {
            Anchor::Now | Anchor::Today => Some(today),
            Anchor::Weekday(weekday) => self.weekday_from(today, weekday, lean),
            Anchor::InWeek(weekday, weeks) => {
                let day = add_days(in_week_of(today, weekday)?, weeks * 7)?;
                match lean {
                    // What is left of this week starts today.
                    Lean::Ahead if weeks == 0 && (self.is_stretch || weekday == Weekday::Fri) => {
                        Some(day.max(today))
                    }
                    Lean::Back if weeks == 0 && self.is_stretch && day > today => add_days(day, -7),
                    _ => Some(day),
                }
            }
            Anchor::Date(date) => self.date_from(today, date, lean),
        }
    }

    fn weekday_from(self, today: NaiveDate, weekday: Weekday, lean: Lean) -> Option<NaiveDate> {
        let (ahead, back) = (days_between(today.weekday(), weekday), days_between(weekday, today.weekday()));
        let not_today = |days| if days == 0 { 7 } else { days };
        match (self.which, lean) {
            (Some(Which::Next), _) => add_days(in_week_of(today, weekday)?, 7),
            (Some(Which::This), Lean::Ahead) => add_days(today, ahead),
            (Some(Which::This), Lean::Back) => add_days(today, -back),
            (Some(Which::Coming), _) | (None, Lean::Ahead) => add_days(today, not_today(ahead)),
            (Some(Which::Last), _) | (None, Lean::Back) => add_days(today, -not_today(back)),
        }
    }

    fn date_from(self, today: NaiveDate, date: Date, lean: Lean) -> Option<NaiveDate> {
        let (from, lean) = match self.which {
            Some(Which::Next | Which::Coming) => (today.succ_opt()?, Lean::Ahead),
            Some(Which::Last) => (today.pred_opt()?, Lean::Back),
            Some(Which::This) if date.month != Part::Unsaid && !self.is_stretch => {
                (today.with_ordinal(1)?, Lean::Ahead)
            }
            // A month that has begun is still this year's.
            _ if self.is_stretch => (if lean == Lean::Ahead { today.with_day(1)? } else { today }, lean),
            _ => (today, lean),
        };
        let nearest = date.candidates(from, lean).next()?;
        if let Some(weekday) = self.weekday.filter(|&weekday| weekday != nearest.weekday()) {
            let other_way = if lean == Lean::Ahead { Lean::Back } else { Lean::Ahead };
            // A year on, the weekday fits by chance; `friday the 13th` may be some months away.
            let reach = if date.month == Part::Unsaid { usize::MAX } else { 1 };
            let candidates = date.candidates(from, lean).take(reach).chain(
                date.candidates(from, other_way)
                    .take(1)
                    .filter(|day| (*day - today).num_days().abs() <= NEAR_DAYS),
            );
            return Some(candidates.into_iter().find(|day| day.weekday() == weekday).unwrap_or(nearest));
        }
        let has_begun = self.is_stretch
            && lean == Lean::Ahead
            && self.which != Some(Which::Last)
            && matches!(
                (date.year, date.month),
                (Part::Unsaid | Part::Offset(0), Part::Given(_) | Part::Offset(0))
            );
        Some(if has_begun { nearest.max(today) } else { nearest })
    }
}
