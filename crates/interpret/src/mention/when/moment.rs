//! Places what the words said on the calendar and the clock.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike, Weekday};
use qilife_domain::{ClockTime, Pin, Repeat, Tz, in_zone};

use super::calendar::{DayOfMonth, add_days};
use super::clock::PartOfDay;
use super::cycle::Cycle;
use super::day::{Anchor, Day, NEAR_DAYS, Which};
use super::length::Unit;
use super::{Lean, When};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Moment {
    pub date: Option<NaiveDate>,
    pub time: Option<ClockTime>,
    /// The words gave no time, and a repeat within a day needs one.
    pub is_time_assumed: bool,
    pub end_date: Option<NaiveDate>,
    pub end_time: Option<ClockTime>,
    /// The days and times here are as the words have them, on the pin's clock.
    pub pin: Option<Pin>,
    pub rrule: Option<Repeat>,
    /// The other reading of `next friday`, or of today's own weekday.
    pub other_date: Option<NaiveDate>,
    /// The other reading of a time with no am or pm.
    pub other_time: Option<ClockTime>,
    pub doubt: Option<DateDoubt>,
    pub time_doubt: Option<TimeDoubt>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TimeDoubt {
    /// `IST`. Holds each zone that it could be.
    SeveralZones(Vec<Tz>),
    /// `Boston time`.
    UnknownZone,
    /// `every 8 hours from friday`.
    NoStart,
    /// `every hour from 9 to 5`, once or daily. Holds the daily rule, if one can say it.
    EachDay(Option<Repeat>),
    /// `daily at 8am and 8:30pm`, which no rule can say.
    UnevenTimes,
}

impl Moment {
    /// As the words have it, for an owner who is in `here`.
    pub fn when(&self, here: Tz) -> Option<qilife_domain::When> {
        let Self { time, end_date, end_time, pin, .. } = *self;
        Some(qilife_domain::When { date: self.date?, time, zone: here, end_date, end_time, pin })
    }

    fn with(self, when: qilife_domain::When) -> Self {
        let qilife_domain::When { date, time, end_date, end_time, pin, .. } = when;
        Self { date: Some(date), time, end_date, end_time, pin, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DateDoubt {
    /// `31 February`.
    NoSuchDay,
    /// `friday 14 March`, when that is a Saturday. Holds the other day that could be meant.
    WrongWeekday(NaiveDate),
    /// `tuesday or thursday`. Holds the later days.
    SeveralDays(Vec<NaiveDate>),
    /// `mother's day`, outside the United States.
    AmericanDate,
}

/// Dates outside these cannot be written as four digits.
const YEARS: std::ops::RangeInclusive<i32> = 1..=9999;

impl When {
    /// [`Self::place`], with zones and clock changes taken into account.
    pub fn place_at(&self, now: DateTime<Tz>, lean: Lean, usual: Option<PartOfDay>) -> Moment {
        let mut clocks = self.clock.iter().chain(&self.last_clock).chain(&self.more_clocks);
        let Some(named) = clocks.find_map(|clock| clock.zone.filter(|zone| zone.matters(now))) else {
            let moment = self.place(now.naive_local(), lean, usual);
            let exact = self.hours_from(now).filter(|_| moment.date.is_some() && !self.is_range());
            return exact.map_or(moment.clone(), |exact| moment.with(qilife_domain::When::at(exact)));
        };
        let zones = named.meanings(now);
        let Some(&zone) = zones.first() else {
            return Moment {
                time_doubt: Some(TimeDoubt::UnknownZone),
                ..self.place(now.naive_local(), lean, usual)
            };
        };
        // `tomorrow` is the writer's, and a time alone is the next that its own zone comes to.
        let clock = if self.has_day() { now } else { now.with_timezone(&zone) };
        let moment = self.place(clock.naive_local(), lean, usual);
        let Some(mut when) = moment.when(now.timezone()).map(|when| when.pinned_to(zone)) else {
            return moment;
        };

        // `10am PST to 6pm EST`
        let end_zone = self
            .last_clock
            .and_then(|last| last.zone.filter(|zone| zone.is_stated())?.meanings(now).first().copied());
        if let Some((end_zone, end)) = end_zone.zip(when.end_wall()) {
            let end = in_zone(end, end_zone).with_timezone(&zone);
            let time = ClockTime::of(end);
            when = if self.last_day.is_some() {
                when.ending(Some(end.date_naive()), Some(time))
            } else {
                when.until(time)
            };
        }
        let differs = |&other: &Tz| in_zone(when.wall(), other) != in_zone(when.wall(), zone);
        let several = zones.iter().any(differs).then_some(TimeDoubt::SeveralZones(zones));
        Moment { time_doubt: several.or(moment.time_doubt.clone()), ..moment }.with(when)
    }

    /// `in 8 hours` counts them as they pass, and not on the clock's face.
    fn hours_from(&self, now: DateTime<Tz>) -> Option<DateTime<Tz>> {
        let day = self.day.filter(|day| day.counts_from_now() && !self.has_clock() && !self.repeats())?;
        let passing: TimeDelta = day.shift?.after(now.naive_local())? - now.naive_local();
        now.checked_add_signed(passing)
    }

    /// `usual` is the part of the day that the clause suggests, as `dinner` does.
    pub fn place(&self, now: NaiveDateTime, lean: Lean, usual: Option<PartOfDay>) -> Moment {
        let part = self.part.or(self.cycle.as_ref().and_then(|cycle| cycle.part));
        // `drink water every 2 hours from 9` is no evening's drinks.
        let usual = usual.filter(|_| !self.cycle.as_ref().is_some_and(Cycle::is_within_day));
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
            (Some(cycle), _) if cycle.is_within_day() => self.at_intervals(cycle, now, time),
            (Some(cycle), _)
                if !self.more_clocks.is_empty()
                    && let Some(time) = time =>
            {
                other_time = None;
                self.at_several_times(cycle, now, time)
            }
            (Some(cycle), _) => self.on_days(cycle, now, time, &[]),
            (None, Some(day)) => self.on_day(day, now, lean, time),
            (None, None) => self.today_or_tomorrow(now, lean, time).map(|date| Moment {
                date: Some(date),
                time,
                ..Moment::default()
            }),
        };
        match placed.filter(|moment| moment.date.is_some_and(|date| YEARS.contains(&date.year()))) {
            Some(moment) => {
                let doubt = moment.doubt.clone().or(self.is_abroad.then_some(DateDoubt::AmericanDate));
                self.with_end(Moment { other_time, doubt, ..moment }, now)
            }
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

    /// A repeat from its first day. `times` are its times of day, where it has several.
    pub(super) fn on_days(
        &self,
        cycle: &Cycle,
        now: NaiveDateTime,
        time: Option<ClockTime>,
        times: &[ClockTime],
    ) -> Option<Moment> {
        let mut cycle = cycle.clone();
        let is_start = self.day.is_some_and(|day| {
            day.which.is_some()
                || (self.starts_then && day.bare_weekday().is_some() && cycle.every.unit == Unit::Month)
        }) || !cycle.weekdays.is_empty()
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
            // `every 3 months on friday` keeps the Friday's place in its month.
            (Some(day), Unit::Month) if !is_start && let Some(weekday) = day.bare_weekday() => {
                let nth = i8::try_from(day.place(now, Lean::Ahead)?.day0() / 7 + 1).ok()?;
                cycle.days_of_month.push(DayOfMonth::Nth(if nth > 4 { -1 } else { nth }, weekday));
                Some(day)
            }
            (day, _) => day,
        };
        let start = match start {
            Some(day) => day.place(now, Lean::Ahead)?.date(),
            None => self.today_or_tomorrow(now, Lean::Ahead, time)?,
        };
        let first = cycle.first_from(start)?;
        Some(Moment { date: Some(first), time, rrule: cycle.rule(first, times), ..Moment::default() })
    }
}

fn twelve_hours_from(time: ClockTime) -> Option<ClockTime> {
    ClockTime::new((time.naive().hour() + 12) % 24, time.naive().minute())
}
