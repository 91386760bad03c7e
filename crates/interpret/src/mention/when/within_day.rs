//! Repeats that come round more than once a day: `every 8 hours`, `daily at 8am and 8pm`.

use std::collections::BTreeSet;

use chrono::{NaiveDateTime, TimeDelta, Timelike};
use qilife_domain::ClockTime;

use super::cycle::{Cycle, End};
use super::length::{Length, Unit};
use super::{Lean, Moment, TimeDoubt, When};

impl When {
    /// `every 8 hours`. With no time to start at, it starts now.
    pub(super) fn at_intervals(
        &self,
        cycle: &Cycle,
        now: NaiveDateTime,
        time: Option<ClockTime>,
    ) -> Option<Moment> {
        let named = self.day.map_or(Some(now), |day| day.place(now, Lean::Ahead))?;
        let is_from_now = named.date() == now.date() || self.day.is_some_and(|day| day.counts_from_now());
        let from_now = is_from_now.then(|| ClockTime::of(named));
        let start = time.or(from_now).unwrap_or(ClockTime::MORNING);
        let mut moment = self.on_days(cycle, now, Some(start), &[])?;
        moment.is_time_assumed = time.is_none();
        moment.time_doubt = time.or(from_now).is_none().then_some(TimeDoubt::NoStart);

        let Some(last) = self.last_clock.and_then(|last| last.time_after(start)) else { return Some(moment) };
        let times = times_between(start, last, cycle.every.minutes()?);
        let each_day = Cycle { every: Length { count: 1, unit: Unit::Day }, ..cycle.clone() };
        // A rule pairs each hour with each minute, so `every half hour from 9 to 5` stops at half past four.
        let fitting =
            [&times[..], &times[..times.len() - 1]].into_iter().find(|times| by_times(times).is_some());
        let daily = fitting.and_then(|times| each_day.rule(moment.date?, times));
        let is_daily = cycle.is_each_day || cycle.end.is_some();
        if is_daily && daily.is_some() {
            return Some(Moment { rrule: daily, ..moment });
        }
        let once = Cycle { end: Some(End::Times(times.len().try_into().ok()?)), ..cycle.clone() };
        let is_once = !is_daily && (time.is_none() || self.is_today());
        let time_doubt = moment.time_doubt.clone().or((!is_once).then_some(TimeDoubt::EachDay(daily)));
        Some(Moment { rrule: once.rule(moment.date?, &[]), time_doubt, ..moment })
    }

    /// `every day at 8am and 8pm`. It starts with the first of them that is still to come.
    pub(super) fn at_several_times(
        &self,
        cycle: &Cycle,
        now: NaiveDateTime,
        time: ClockTime,
    ) -> Option<Moment> {
        let all: BTreeSet<_> =
            self.more_clocks.iter().filter_map(|clock| clock.time(None)).chain([time]).collect();
        let times = Vec::from_iter(all);
        if by_times(&times).is_none() {
            return Some(Moment {
                time_doubt: Some(TimeDoubt::UnevenTimes),
                ..self.on_days(cycle, now, Some(time), &[])?
            });
        }
        let starts = times.iter().filter_map(|&time| self.on_days(cycle, now, Some(time), &times));
        starts.min_by_key(|start| (start.date, start.time))
    }
}

/// Both ends included, and over midnight if need be. Never empty.
fn times_between(first: ClockTime, last: ClockTime, minutes_apart: u32) -> Vec<ClockTime> {
    let length = (last.naive() - first.naive()).num_minutes().rem_euclid(24 * 60);
    let offsets = (0..=length).step_by(minutes_apart as usize);
    offsets.map(|minutes| ClockTime::of(first.naive() + TimeDelta::minutes(minutes))).collect()
}

/// The parts of a rule that pick these times and no others, if there are any.
pub(super) fn by_times(times: &[ClockTime]) -> Option<String> {
    let each = |part: fn(&chrono::NaiveTime) -> u32| {
        times.iter().map(|time| part(&time.naive())).collect::<BTreeSet<_>>()
    };
    let (hours, minutes) = (each(Timelike::hour), each(Timelike::minute));
    let listed = |numbers: &BTreeSet<u32>| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    (times.len() > 1 && hours.len() * minutes.len() == times.len())
        .then(|| format!("BYHOUR={};BYMINUTE={}", listed(&hours), listed(&minutes)))
}
