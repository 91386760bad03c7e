//! Repeats as the words give them: `every other tuesday`, `weekdays`, `first monday of the month`.

use chrono::{Weekday, WeekdaySet};
use qilife_domain::Span;

use super::calendar::{DayOfMonth, Part};
use super::clock::PartOfDay;
use super::day::Day;
use super::length::{Length, Unit};
use super::{Cue, Setting, date, relative};
use crate::number;
use crate::token::{Cursor, Gap};
use crate::vocabulary::{Class, Form};

pub const WORKDAYS: WeekdaySet =
    WeekdaySet::from_array([Weekday::Mon, Weekday::Tue, Weekday::Wed, Weekday::Thu, Weekday::Fri]);
const WEEKEND: WeekdaySet = WeekdaySet::from_array([Weekday::Sat, Weekday::Sun]);
const MOST_DAYS_OF_MONTH: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cycle {
    pub every: Length,
    pub weekdays: WeekdaySet,
    pub days_of_month: Vec<DayOfMonth>,
    /// The November of `every 4th thursday of november`.
    pub month: Option<u32>,
    /// The `morning` of `every morning`.
    pub part: Option<PartOfDay>,
    pub end: Option<End>,
    /// It counts from the day that it was last done.
    pub after_done: bool,
    /// The words `twice a day`, which say more than the rule can.
    pub times_within: Option<Span>,
    /// The 2 of `twice a week`.
    pub times: u32,
    /// `every hour` has `every day` or `on weekdays` beside it.
    pub is_each_day: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Until(Day),
    After(Length),
    Times(u32),
    /// With the week or the month that it begins in: `every day this week`.
    With(Unit),
}

impl Cycle {
    pub fn new(count: i32, unit: Unit) -> Self {
        let (unit, weekdays) =
            if unit == Unit::Workday { (Unit::Week, WORKDAYS) } else { (unit, WeekdaySet::EMPTY) };
        Self {
            every: Length { count, unit },
            weekdays,
            days_of_month: Vec::new(),
            month: None,
            part: None,
            end: None,
            after_done: false,
            times_within: None,
            times: 1,
            is_each_day: false,
        }
    }

    pub fn weekly(weekdays: WeekdaySet) -> Self {
        Self { weekdays, ..Self::new(1, Unit::Week) }
    }

    /// `every 8 hours`, but not `every 48 hours`.
    pub fn is_within_day(&self) -> bool {
        self.every.minutes().is_some_and(|minutes| minutes % (24 * 60) != 0)
    }

    /// One repeat from two that complete each other: `every two weeks on mondays`, `every hour on weekdays`.
    pub fn with(&self, other: &Self) -> Option<Self> {
        let weekdays = self.weekdays.union(other.weekdays);
        if self.every.unit == Unit::Week && other.every.unit == Unit::Week {
            let every = Length { count: self.every.count.max(other.every.count), ..self.every };
            return Some(Self { every, weekdays, ..self.clone() });
        }
        let (hours, days) = if self.is_within_day() { (self, other) } else { (other, self) };
        let names_days =
            days.every == Length::days(1) || (days.every.count == 1 && !days.weekdays.is_empty());
        (hours.is_within_day() && names_days).then(|| Self {
            weekdays,
            is_each_day: true,
            end: self.end,
            ..hours.clone()
        })
    }

    pub fn take(cursor: &mut Cursor, setting: Setting) -> Option<Self> {
        let after_done = cursor.at_phrase(&["every", "!"]);
        let mut cycle = cursor
            .attempt(days_of_every_month)
            .or_else(|| cursor.attempt(|cursor| every(cursor, setting)))
            .or_else(|| cursor.attempt(plural_days))
            .or_else(|| cursor.attempt(several_times))
            .or_else(|| cursor.attempt(frequency))
            .or_else(|| cursor.attempt(per_period).filter(|_| setting.is_expected))?;
        if let Some(except) = cursor.attempt(exceptions).filter(|_| cycle.every.count == 1) {
            let all = if cycle.weekdays.is_empty() { WeekdaySet::ALL } else { cycle.weekdays };
            cycle = Self { part: cycle.part, ..Self::weekly(all.difference(except)) };
        }
        (cycle.every.count > 0).then_some(Self { after_done, ..cycle })
    }
}

/// `until June`, `for 10 days`, `6 times`.
pub fn end(cursor: &mut Cursor, setting: Setting, of: &Cycle) -> Option<End> {
    if cursor.word(&["until", "through", "ending"]) {
        cursor.word(&["on"]);
        return relative::day(cursor, setting, Cue::By).map(End::Until);
    }
    if cursor.word(&["for"]) {
        cursor.phrase(&["the", "next"]);
        if let Some(length) = Length::take(cursor) {
            return ((!length.is_within_day() || of.is_within_day()) && length.count > 0)
                .then_some(End::After(length));
        }
    }
    let times = number::whole(cursor).filter(|&times| times > 0)?;
    cursor.expect(&["times", "sessions"]).map(|()| End::Times(times))
}

/// `mon, wed and fri`, `mon-fri`, `tuesdays`.
pub fn weekday_list(cursor: &mut Cursor) -> Option<Vec<Weekday>> {
    let mut days = vec![any_weekday(cursor)?];
    while days.len() < 7 {
        let next = cursor.attempt(|cursor| {
            let is_range = cursor.gap() == Gap::Hyphen || cursor.word(&["-", "to", "through"]);
            cursor.word(&[",", "/"]);
            cursor.word(&["and", "&", "+", "or"]);
            Some((is_range, any_weekday(cursor)?))
        });
        let (Some((is_range, day)), Some(&last)) = (next, days.last()) else { break };
        let between = std::iter::successors(Some(last.succ()), |day| Some(day.succ()));
        days.extend(between.take_while(|&between| is_range && between != day));
        days.push(day);
    }
    Some(days)
}

fn any_weekday(cursor: &mut Cursor) -> Option<Weekday> {
    cursor.value(Class::Weekday).or_else(|| plural_weekday(cursor))
}

pub fn plural_weekday(cursor: &mut Cursor) -> Option<Weekday> {
    cursor.take(|token| token.word.strip_suffix('s').filter(|day| day.ends_with("day"))?.parse().ok())
}

fn every(cursor: &mut Cursor, setting: Setting) -> Option<Cycle> {
    let is_alternate = cursor.word(&["alternate", "alternating"]);
    cursor.expect(&["every", "each"]).or(is_alternate.then_some(()))?;
    cursor.word(&["single", "!"]);
    let of_one_month = |cursor: &mut Cursor| {
        let day = relative::nth_of_month(cursor).filter(|day| matches!(day, DayOfMonth::Nth(..)))?;
        cursor.expect(&["of", "in"])?;
        Some(Cycle {
            days_of_month: vec![day],
            month: Some(cursor.value(Class::Month)?),
            ..Cycle::new(1, Unit::Year)
        })
    };
    if let Some(cycle) = cursor.attempt(of_one_month) {
        return Some(cycle);
    }
    if let Some(days) =
        cursor.attempt(|cursor| day_list(cursor).filter(|days| stands_for_days_of_month(*cursor, days)))
    {
        return Some(Cycle { days_of_month: days, ..Cycle::new(1, Unit::Month) });
    }
    // `every 5 March` leaves its date for the caller to read.
    if date::date(&mut { *cursor }, setting, Cue::None).is_some_and(|date| date.month != Part::Unsaid)
        || cursor.at_class(Class::Holiday)
        || (cursor.at_any(&[Class::Month]) && setting.is_expected)
    {
        return Some(Cycle::new(1, Unit::Year));
    }
    let count =
        if is_alternate || cursor.word(&["other", "alternate"]) { Some(2) } else { number::ordinal(cursor) };
    let count = count.unwrap_or(1).cast_signed();
    if let Some(length) = cursor.attempt(Length::take).or_else(|| cursor.value(Class::Period)) {
        let count = length.count.checked_mul(count)?;
        // No rule can count working days.
        return (count == 1 || length.unit != Unit::Workday).then(|| Cycle::new(count, length.unit));
    }
    if let Some(part) = cursor.value(Class::PartOfDay) {
        return Some(Cycle { part: Some(part), ..Cycle::new(count, Unit::Day) });
    }
    let weekdays = if cursor.word(&["weekend", "weekends"]) {
        WEEKEND
    } else {
        weekday_list(cursor)?.into_iter().collect()
    };
    Some(Cycle { weekdays, ..Cycle::new(count, Unit::Week) })
}

/// `every 15th` and `every last friday` are days of the month. `every 2nd day` and `every second
/// friday` are intervals.
fn stands_for_days_of_month(end: Cursor, days: &[DayOfMonth]) -> bool {
    let is_interval = end.at_class(Class::Period) || matches!(days, [DayOfMonth::Nth(2, _)]);
    !is_interval && !end.at_class(Class::Month) && !end.ahead(1).at_class(Class::Month)
}

/// `on the 1st and 15th of every month`, `last friday of the month`, `end of each quarter`.
fn days_of_every_month(cursor: &mut Cursor) -> Option<Cycle> {
    let has_every = cursor.word(&["every", "each"]);
    let days = day_list(cursor)?;
    cursor.word(&["day"]);
    cursor.word(&["of", "in"]);
    let is_habit = has_every || matches!(days[..], [DayOfMonth::Nth(..), ..] | [_, _, ..]);
    if !cursor.word(&["every", "each"]) {
        (is_habit && (cursor.word(&["the"]) || cursor.at_word(&["month"]))).then_some(())?;
    }
    let count = if cursor.word(&["other"]) { 2 } else { 1 };
    let period: Length = cursor.attempt(Length::take).or_else(|| cursor.value(Class::Period))?;
    (period.unit == Unit::Month)
        .then(|| Cycle { days_of_month: days, ..Cycle::new(period.count * count, Unit::Month) })
}

pub fn day_list(cursor: &mut Cursor) -> Option<Vec<DayOfMonth>> {
    let one = |cursor: &mut Cursor| {
        cursor.attempt(relative::nth_of_month).or_else(|| {
            cursor.word(&["the"]);
            if cursor.phrase(&["last", "day"])
                || cursor.word(&["end"])
                || (cursor.ahead(1).at_word(&["of"]) && cursor.word(&["last"]))
            {
                return Some(DayOfMonth::Last);
            }
            let day = if cursor.word(&["start", "beginning"]) {
                1
            } else {
                number::ordinal(cursor)
                    .or_else(|| date::numbered_day(cursor).filter(|_| cursor.at_word(&["of"])))?
            };
            (1..=31).contains(&day).then_some(DayOfMonth::Numbered(day))
        })
    };
    let mut days = vec![cursor.attempt(one)?];
    while days.len() < MOST_DAYS_OF_MONTH
        && let Some(day) =
            cursor.attempt(|cursor| cursor.expect(&["and", "&", ","]).and_then(|()| one(cursor)))
    {
        days.push(day);
    }
    (days.len() == 1 || !days.iter().any(|day| matches!(day, DayOfMonth::Workday(_)))).then_some(())?;
    // In `first and third monday`, the first is a Monday too.
    if let Some(&DayOfMonth::Nth(_, weekday)) = days.last() {
        for day in &mut days {
            if let DayOfMonth::Numbered(nth) = *day {
                *day = DayOfMonth::Nth(i8::try_from(nth).ok().filter(|&nth| nth <= 5)?, weekday);
            }
        }
    }
    Some(days)
}

/// `mondays and thursdays`, `weekdays`, `tuesday evenings`, `mon-fri`.
fn plural_days(cursor: &mut Cursor) -> Option<Cycle> {
    if cursor.word(&["weekdays", "workdays", "weeknights"]) {
        return Some(Cycle::weekly(WORKDAYS));
    }
    if cursor.word(&["weekends"]) {
        return Some(Cycle::weekly(WEEKEND));
    }
    let start = *cursor;
    let days: WeekdaySet = weekday_list(cursor)?.into_iter().collect();
    let is_plural = cursor.since(start).iter().any(|token| token.word.ends_with("days"))
        || cursor.next_is(|token| token.is(Class::PartOfDay) && token.form == Form::WithS);
    let is_timetable = days.len() > 2
        && (days == WORKDAYS
            || cursor.since(start).iter().filter(|word| word.is(Class::Weekday)).count()
                == usize::from(days.len()));
    (is_plural || is_timetable).then(|| Cycle::weekly(days))
}

/// `twice a day`, `3x daily`, `twice a week`. These do not say at which times.
fn several_times(cursor: &mut Cursor) -> Option<Cycle> {
    let first = cursor.peek()?.span;
    let times = if cursor.word(&["twice"]) {
        2
    } else if cursor.word(&["thrice"]) {
        3
    } else {
        let least = number::whole(cursor)?;
        // `2-3 times`
        cursor.attempt(|cursor| {
            (cursor.gap() == Gap::Hyphen || cursor.word(&["to", "or"])).then(|| number::whole(cursor))?
        });
        cursor.expect(&["times", "x", "days"]).map(|()| least)?
    };
    let period = cursor.attempt(|cursor| {
        let is_linked = cursor.word(&["a", "per", "each", "every", "/"]) || cursor.gap() == Gap::Slash;
        (is_linked || cursor.at_word(&["day"])).then_some(())?;
        cursor.value::<Length>(Class::Period).filter(|period| !period.is_within_day())
    });
    let cycle = period.map(|period| Cycle::new(period.count, period.unit)).or_else(|| frequency(cursor))?;
    Some(Cycle { times, times_within: Some(first.join(cursor.previous()?.span)), ..cycle })
}

/// `daily`, `once a month`.
fn frequency(cursor: &mut Cursor) -> Option<Cycle> {
    let every: Length = if cursor.word(&["once"]) {
        cursor.expect(&["a", "an", "per", "every"])?;
        cursor.value(Class::Period)?
    } else {
        cursor.value(Class::Frequency)?
    };
    cursor.word(&["basis"]);
    Some(Cycle::new(every.count, every.unit))
}

/// `per month`.
fn per_period(cursor: &mut Cursor) -> Option<Cycle> {
    cursor.expect(&["per", "/"])?;
    cursor.value(Class::Period).map(|period: Length| Cycle::new(period.count, period.unit))
}

fn exceptions(cursor: &mut Cursor) -> Option<WeekdaySet> {
    cursor.expect(&["except", "but", "excluding"])?;
    cursor.word(&["on", "for"]);
    if cursor.word(&["weekends"]) { Some(WEEKEND) } else { Some(weekday_list(cursor)?.into_iter().collect()) }
}
