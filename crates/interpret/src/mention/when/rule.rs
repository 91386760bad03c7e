//! A repeat as an RFC 5545 rule, with the day that it first falls on.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Weekday, WeekdaySet};
use qilife_domain::{ClockTime, Repeat};

use super::Lean;
use super::calendar::DayOfMonth;
use super::cycle::{Cycle, End, WORKDAYS};
use super::length::{Length, Unit};
use super::within_day::by_times;

/// A fifth Monday, or a second Sunday of May, comes round within this many days.
const LONGEST_WAIT: usize = 375;

impl Cycle {
    /// The first day from `start` that the repeat falls on.
    pub fn first_from(&self, start: NaiveDate) -> Option<NaiveDate> {
        let falls_on = |day: &NaiveDate| {
            let is_day = |&wanted: &DayOfMonth| {
                // The 30th falls on the last day of a shorter month.
                let in_month = day.with_day(1).and_then(|first| match wanted {
                    DayOfMonth::Numbered(_) => {
                        wanted.within(first).or_else(|| DayOfMonth::Last.within(first))
                    }
                    _ => wanted.within(first),
                });
                in_month == Some(*day)
            };
            self.month.is_none_or(|month| month == day.month())
                && (self.weekdays.is_empty() || self.weekdays.contains(day.weekday()))
                && (self.days_of_month.is_empty() || self.days_of_month.iter().any(is_day))
        };
        start.iter_days().take(LONGEST_WAIT).find(falls_on)
    }

    /// `times` are its times of day, where it has several.
    pub fn rule(&self, first: NaiveDate, times: &[ClockTime]) -> Option<Repeat> {
        let frequency = match self.every.unit {
            Unit::Minute => "MINUTELY",
            Unit::Hour => "HOURLY",
            Unit::Day | Unit::Workday => "DAILY",
            Unit::Week => "WEEKLY",
            Unit::Month => "MONTHLY",
            Unit::Year => "YEARLY",
        };
        let parts = [
            Some(format!("FREQ={frequency}")),
            (self.every.count > 1).then(|| format!("INTERVAL={}", self.every.count)),
            self.month.map(|month| format!("BYMONTH={month}")),
            self.days(first),
            by_times(times),
            self.end.and_then(|end| self.ending(end, first, times.len().max(1))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(";").parse().ok()
    }

    fn days(&self, first: NaiveDate) -> Option<String> {
        match (self.every.unit, &self.days_of_month[..]) {
            (_, []) if self.after_done && self.weekdays.is_empty() => None,
            (Unit::Week, _) if self.weekdays.is_empty() => {
                Some(by_weekday(WeekdaySet::single(first.weekday())))
            }
            _ if !self.weekdays.is_empty() => Some(by_weekday(self.weekdays)),
            (Unit::Month, []) if first.day() > 28 => {
                Some(by_day_of_month(&[DayOfMonth::Numbered(first.day())]))
            }
            (_, []) => None,
            (_, days) => Some(by_day_of_month(days)),
        }
    }

    fn ending(&self, end: End, first: NaiveDate, times_a_day: usize) -> Option<String> {
        let start = NaiveDateTime::new(first, NaiveTime::MIN);
        let last = match end {
            End::Times(times) => return Some(format!("COUNT={times}")),
            End::After(length) if self.falls_once_per(length) => {
                return Some(format!(
                    "COUNT={}",
                    usize::try_from(length.count).ok()?.checked_mul(times_a_day)?
                ));
            }
            End::After(length) if self.is_within_day() && self.weekdays.is_empty() => {
                let minutes = (length.after(start)? - start).num_minutes().unsigned_abs();
                return Some(format!("COUNT={}", minutes.div_ceil(self.every.minutes()?.into())));
            }
            End::After(length) => length.after(start)?.date().pred_opt()?,
            End::Until(day) => day.place(start, Lean::Ahead)?.date(),
            End::With(Unit::Week) => first.week(Weekday::Mon).checked_last_day()?,
            End::With(_) => first.with_day(first.num_days_in_month().into())?,
        };
        (first..=NaiveDate::from_ymd_opt(9999, 12, 31)?)
            .contains(&last)
            .then(|| format!("UNTIL={}", last.format("%Y%m%d")))
    }

    fn falls_once_per(&self, length: Length) -> bool {
        self.every == Length { count: 1, ..length }
            && self.weekdays.len() <= 1
            && self.days_of_month.len() <= 1
    }
}

fn by_weekday(weekdays: WeekdaySet) -> String {
    format!("BYDAY={}", weekdays.iter(Weekday::Mon).map(code).collect::<Vec<_>>().join(","))
}

fn by_day_of_month(days: &[DayOfMonth]) -> String {
    let written = days.iter().map(|day| match *day {
        DayOfMonth::Nth(nth, weekday) => format!("{nth}{}", code(weekday)),
        DayOfMonth::Numbered(day @ ..=30) => day.to_string(),
        _ => "-1".to_owned(),
    });
    match days {
        // A plain BYMONTHDAY=30 would skip February.
        [DayOfMonth::Numbered(29)] => "BYMONTHDAY=28,29;BYSETPOS=-1".to_owned(),
        [DayOfMonth::Numbered(30)] => "BYMONTHDAY=28,29,30;BYSETPOS=-1".to_owned(),
        [DayOfMonth::Workday(nth)] => format!("{};BYSETPOS={nth}", by_weekday(WORKDAYS)),
        [.., DayOfMonth::Nth(..)] => format!("BYDAY={}", written.collect::<Vec<_>>().join(",")),
        _ => format!("BYMONTHDAY={}", written.collect::<Vec<_>>().join(",")),
    }
}

fn code(weekday: Weekday) -> &'static str {
    ["MO", "TU", "WE", "TH", "FR", "SA", "SU"][weekday.num_days_from_monday() as usize]
}
