//! Dates with parts left unsaid, and the search for the day that they mean.

use std::str::FromStr;

use chrono::{Datelike, Months, NaiveDate, TimeDelta, Weekday};

use super::Lean;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Date {
    pub year: Part<i32>,
    pub month: Part<u32>,
    pub day: DayOfMonth,
    /// The 15 of `12-15 March`.
    pub through: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part<T> {
    Unsaid,
    Given(T),
    /// So many on from the present one.
    Offset(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DayOfMonth {
    Numbered(u32),
    Last,
    /// The second Tuesday; at -1, the last.
    Nth(i8, Weekday),
    /// The second working day; at -1, the last.
    Workday(i8),
    /// So many days from Easter Sunday, whatever the month.
    Easter(i32),
}

/// Enough to reach the next 29 February, or the next Friday the 13th.
const SEARCH_STEPS: i32 = 14;

impl Date {
    pub fn in_month(month: u32, day: DayOfMonth) -> Self {
        Self { year: Part::Unsaid, month: Part::Given(month), day, through: None }
    }

    pub fn any_month(day: DayOfMonth) -> Self {
        Self { year: Part::Unsaid, month: Part::Unsaid, day, through: None }
    }

    /// `3 March`, in no year.
    pub fn is_day_of_year(self) -> bool {
        matches!((self.year, self.month, self.day), (Part::Unsaid, Part::Given(_), DayOfMonth::Numbered(_)))
    }

    /// The days that it could mean, nearest first. There are none for `31 February`.
    pub fn candidates(self, today: NaiveDate, lean: Lean) -> impl Iterator<Item = NaiveDate> {
        let is_fixed = !matches!((self.year, self.month), (Part::Unsaid, Part::Unsaid | Part::Given(_)));
        let (steps, sign) =
            (if is_fixed { 1 } else { SEARCH_STEPS }, if lean == Lean::Ahead { 1 } else { -1 });
        let lies_right = move |day: &NaiveDate| is_fixed || (*day - today).num_days() * i64::from(sign) >= 0;
        (0..steps).filter_map(move |step| self.at_step(today, step * sign)).filter(lies_right)
    }

    fn at_step(self, today: NaiveDate, step: i32) -> Option<NaiveDate> {
        let year = match self.year {
            Part::Given(year) => year,
            Part::Offset(years) => today.year() + years,
            Part::Unsaid => today.year() + step,
        };
        let first = match self.month {
            Part::Given(month) => NaiveDate::from_ymd_opt(year, month, 1),
            Part::Offset(months) => months_on(today, months),
            Part::Unsaid => months_on(today, step),
        };
        self.day.within(first?)
    }
}

impl DayOfMonth {
    /// This day in the month that starts on `first`.
    pub fn within(self, first: NaiveDate) -> Option<NaiveDate> {
        let last = || first.with_day(first.num_days_in_month().into());
        match self {
            Self::Numbered(day) => first.with_day(day),
            Self::Last => last(),
            Self::Nth(nth @ 1.., weekday) => {
                NaiveDate::from_weekday_of_month_opt(first.year(), first.month(), weekday, nth.unsigned_abs())
            }
            Self::Nth(_, weekday) => {
                last().and_then(|last| add_days(last, -days_between(weekday, last.weekday())))
            }
            Self::Workday(nth) => {
                let mut days = first
                    .iter_days()
                    .take(first.num_days_in_month().into())
                    .filter(|day| day.weekday().num_days_from_monday() < 5);
                if nth > 0 { days.nth(usize::from(nth.unsigned_abs()) - 1) } else { days.max() }
            }
            Self::Easter(days) => add_days(easter(first.year())?, days),
        }
    }
}

/// A holiday as the vocabulary writes it: `12 25`, `11 4 thu` or `easter -2`.
impl FromStr for Date {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        fn part<T: FromStr>(text: &str) -> Result<T, ()> {
            text.parse().map_err(drop)
        }
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["easter", days] => Ok(Self::in_month(4, DayOfMonth::Easter(part(days)?))),
            [month, day] => Ok(Self::in_month(part(month)?, DayOfMonth::Numbered(part(day)?))),
            [month, nth, weekday] => {
                Ok(Self::in_month(part(month)?, DayOfMonth::Nth(part(nth)?, part(weekday)?)))
            }
            _ => Err(()),
        }
    }
}

pub fn add_days(day: NaiveDate, days: i32) -> Option<NaiveDate> {
    day.checked_add_signed(TimeDelta::days(days.into()))
}

/// From 0 to 6.
pub fn days_between(earlier: Weekday, later: Weekday) -> i32 {
    later.days_since(earlier).cast_signed()
}

/// `weekday` in the week that holds `day`. Weeks start on Monday.
pub fn in_week_of(day: NaiveDate, weekday: Weekday) -> Option<NaiveDate> {
    add_days(day, days_between(Weekday::Mon, weekday) - days_between(Weekday::Mon, day.weekday()))
}

fn months_on(today: NaiveDate, months: i32) -> Option<NaiveDate> {
    let (first, step) = (today.with_day(1)?, Months::new(months.unsigned_abs()));
    if months < 0 { first.checked_sub_months(step) } else { first.checked_add_months(step) }
}

/// The anonymous Gregorian computus.
fn easter(year: i32) -> Option<NaiveDate> {
    let (golden, century, of_century) = (year % 19, year / 100, year % 100);
    let lunar_correction = (century - (century + 8) / 25 + 1) / 3;
    let full_moon = (19 * golden + century - century / 4 - lunar_correction + 15) % 30;
    let to_sunday = (32 + 2 * (century % 4) + 2 * (of_century / 4) - full_moon - of_century % 4) % 7;
    let exception = (golden + 11 * full_moon + 22 * to_sunday) / 451;
    add_days(NaiveDate::from_ymd_opt(year, 3, 22)?, full_moon + to_sunday - 7 * exception)
}
