//! Places what the words said on the calendar and the clock.

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike, Weekday};
use qilife_domain::{ClockTime, Repeat};

use super::calendar::add_days;
use super::clock::PartOfDay;
use super::cycle::Cycle;
use super::day::{Anchor, Day, NEAR_DAYS, Which};
use super::length::Unit;
use super::{Lean, When};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Moment {
    pub date: Option<NaiveDate>,
    pub time: Option<ClockTime>,
    pub rrule: Option<Repeat>,
    /// The other reading of `next friday`, or of today's own weekday.
    pub other_date: Option<NaiveDate>,
    /// The other reading of a time with no am or pm.
    pub other_time: Option<ClockTime>,
    pub doubt: Option<DateDoubt>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DateDoubt {
    /// `31 February`.
    NoSuchDay,
    /// `friday 14 March`, when that is a Saturday. Holds the other day that could be meant.
    WrongWeekday(NaiveDate),
    /// `tuesday or thursday`. Holds the later days.
    SeveralDays(Vec<NaiveDate>),
}

/// Dates outside these cannot be written as four digits.
const YEARS: std::ops::RangeInclusive<i32> = 1..=9999;

impl When {
    /// `usual` is the part of the day that the clause suggests, as `dinner` does.
    pub fn place(&self, now: NaiveDateTime, lean: Lean, usual: Option<PartOfDay>) -> Moment {
        let part = self.part.or(self.cycle.as_ref().and_then(|cycle| cycle.part));
        let mut time = self.clock.and_then(|clock| clock.time(part.or(usual)));
        let is_open = part.is_none() && self.clock.is_some_and(|clock| clock.is_open());
        let mut other_time = time.filter(|_| is_open).and_then(twelve_hours_from);
        // `today at 8`, said at noon, is this evening.
        let is_today = self.is_today();
        let has_passed = |time: Option<ClockTime>| time.is_some_and(|time| time.naive() < now.time());
        if is_today
            && lean == Lean::Ahead
            && has_passed(time)
            && other_time.is_some()
            && !has_passed(other_time)
        {
            (time, other_time) = (other_time, time);
        }
        let placed = match (&self.cycle, self.day) {
            (Some(cycle), _) => self.repeating(cycle, now, time),
            (None, Some(day)) => self.on_day(day, now, lean, time),
            (None, None) => self.today_or_tomorrow(now, lean, time).map(|date| Moment {
                date: Some(date),
                time,
                ..Moment::default()
            }),
        };
        match placed.filter(|moment| moment.date.is_some_and(|date| YEARS.contains(&date.year()))) {
            Some(moment) => Moment { other_time, ..moment },
            None => Moment { doubt: Some(DateDoubt::NoSuchDay), ..Moment::default() },
        }
    }

    fn on_day(&self, day: Day, now: NaiveDateTime, lean: Lean, time: Option<ClockTime>) -> Option<Moment> {
        let placed = day.place(now, lean)?;
        let time = time
            .or_else(|| ClockTime::new(placed.hour(), placed.minute()).filter(|_| day.anchor == Anchor::Now));
        // The small hours of `tonight` belong to tomorrow.
        let is_after_midnight = day.anchor == Anchor::Today
            && matches!(self.part, Some(PartOfDay::Night))
            && time.is_some_and(|time| time.naive().hour() < 5);
        let date = add_days(placed.date(), (is_after_midnight && now.hour() >= 5).into())?;

        let other_date = match (day.bare_weekday(), day.which) {
            (Some(_), Some(Which::Next)) => {
                add_days(date, if (date - now.date()).num_days() > 7 { -7 } else { 7 })
            }
            (Some(weekday), None) => (weekday == now.weekday()).then(|| now.date()),
            _ => None,
        };
        let on =
            |weekday: Weekday| Some(Day::from(Anchor::Weekday(weekday)).place(placed, Lean::Ahead)?.date());
        let doubt = match day.weekday {
            Some(said) if said != placed.weekday() && matches!(day.anchor, Anchor::Date(_)) => {
                let ahead = on(said)?;
                Some(DateDoubt::WrongWeekday(if (ahead - date).num_days() > 3 {
                    add_days(ahead, -7)?
                } else {
                    ahead
                }))
            }
            Some(_)
                if day.bare_day_of_month().is_some() && (date - now.date()).num_days().abs() > NEAR_DAYS =>
            {
                Some(DateDoubt::WrongWeekday(Day { weekday: None, ..day }.place(now, lean)?.date()))
            }
            _ if !self.weekdays.is_empty() => {
                Some(DateDoubt::SeveralDays(self.weekdays.iter().copied().filter_map(on).collect()))
            }
            _ => None,
        };
        Some(Moment { date: Some(date), time, other_date, doubt, ..Moment::default() })
    }

    /// The day on which `time` would fall, when the words name none.
    pub fn day_of_time_alone(&self, now: NaiveDateTime, time: ClockTime) -> Option<NaiveDate> {
        self.today_or_tomorrow(now, Lean::Ahead, Some(time))
            .filter(|_| self.day.is_none() && self.cycle.is_none())
    }

    /// A time alone is today, or tomorrow when it has passed.
    fn today_or_tomorrow(
        &self,
        now: NaiveDateTime,
        lean: Lean,
        time: Option<ClockTime>,
    ) -> Option<NaiveDate> {
        let has_passed = match time {
            Some(time) => time.naive() < now.time().with_second(0)?.with_nanosecond(0)?,
            None => matches!(
                (self.part, now.hour()),
                (Some(PartOfDay::Morning), 12..) | (Some(PartOfDay::Afternoon), 18..)
            ),
        };
        add_days(now.date(), (has_passed && lean == Lean::Ahead).into())
    }

    fn repeating(&self, cycle: &Cycle, now: NaiveDateTime, time: Option<ClockTime>) -> Option<Moment> {
        let mut cycle = cycle.clone();
        let is_start = self.day.is_some_and(|day| day.which.is_some())
            || !cycle.weekdays.is_empty()
            || !cycle.days_of_month.is_empty();
        // In `weekly on friday` and `monthly on the 30th`, the day is part of the rule.
        let start = match (self.day, cycle.every.unit) {
            (Some(day), Unit::Week) if !is_start && let Some(weekday) = day.bare_weekday() => {
                cycle.weekdays = self.weekdays.iter().copied().chain([weekday]).collect();
                None
            }
            (Some(day), Unit::Month) if !is_start && let Some(day) = day.bare_day_of_month() => {
                cycle.days_of_month.push(day);
                None
            }
            (day, _) => day,
        };
        let start = match start {
            Some(day) => day.place(now, Lean::Ahead)?.date(),
            None => self.today_or_tomorrow(now, Lean::Ahead, time)?,
        };
        let first = cycle.first_from(start)?;
        Some(Moment { date: Some(first), time, rrule: cycle.rule(first), ..Moment::default() })
    }
}

fn twelve_hours_from(time: ClockTime) -> Option<ClockTime> {
    ClockTime::new((time.naive().hour() + 12) % 24, time.naive().minute())
}
