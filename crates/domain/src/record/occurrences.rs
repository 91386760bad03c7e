//! An action's times on a calendar.

use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate, TimeDelta};
use chrono_tz::Tz;

use super::series::Occurrence;
use super::{Action, Body, Record};
use crate::{Priority, When};

/// Of a repeat such as `every 10 minutes`, a day shows only the first.
const MOST_IN_DAY: usize = 12;

impl Record {
    /// When it is due and, for an open repeat, when it will come round again, as seen from `now`'s zone.
    fn times(&self, now: DateTime<Tz>) -> impl Iterator<Item = When> + use<> {
        let open = Occurrence::of(self).filter(|own| !own.action.done);
        let again = open.map(|own| own.after(own.own_clock(now).max(own.due_wall()))).into_iter().flatten();
        let all = self.action().and_then(|action| action.due).into_iter().chain(again);
        all.map(move |when| when.seen_from(now.timezone()))
    }

    /// Those of its times that fall on `days`, or last into them.
    pub fn times_within(
        &self,
        days: RangeInclusive<NaiveDate>,
        now: DateTime<Tz>,
    ) -> impl Iterator<Item = When> + use<> {
        let ((first, last), mut in_day) = (days.into_inner(), (NaiveDate::MIN, 0));
        self.times(now).take_while(move |when| when.date <= last).filter(move |when| {
            in_day = (when.date, if in_day.0 == when.date { in_day.1 + 1 } else { 1 });
            when.last_day() >= first && in_day.1 <= MOST_IN_DAY
        })
    }

    /// The order of things to do: by day and time with none last, then by priority.
    pub fn turn(&self, here: Tz) -> impl Ord + use<> {
        let due = match &self.body {
            Body::Action(action) => action.due.map(|due| due.seen_from(here)),
            Body::Obligation(debt) => debt.due,
            _ => None,
        };
        let priority = match self.action().and_then(|action| action.priority) {
            Some(Priority::High) => 1,
            Some(Priority::Medium) => 2,
            None => 3,
            Some(Priority::Low) => 4,
        };
        (due.is_none(), due.map(|due| (due.date, due.time.is_none(), due.time)), priority, self.created_at)
    }

    /// The later time of this repeat on `day` as an action of its own, and the day that the repeat is to pass over.
    pub fn taken_out(&self, day: NaiveDate, now: DateTime<Tz>) -> Option<(Self, NaiveDate)> {
        Occurrence::of(self).filter(|own| !own.rule.is_within_day())?;
        let when = self.times(now).skip(1).find(|when| when.date >= day).filter(|when| when.date == day)?;
        let next = self.occurrence_at(when)?;
        let (rrule, except, series) = (None, Vec::new(), None);
        let own =
            Action { rrule, except, series, after_done: false, pinned: false, ..next.action()?.clone() };
        Some((Self { body: Body::Action(own), ..next }, when.in_own_zone().date))
    }

    /// A calendar's event as it stands `now`: a repeat is at its next time, and what is over is done.
    pub fn caught_up(self, now: DateTime<Tz>) -> Self {
        let Some((action, due)) = self.action().and_then(|action| Some((action, action.due?))) else {
            return self;
        };
        let is_to_come = |when: &When| {
            when.seen_from(now.timezone()).last_day() >= now.date_naive()
                && !action.except.contains(&when.in_own_zone().date)
        };
        if action.done || is_to_come(&due) {
            return self;
        }
        let next = Occurrence::of(&self).and_then(|own| {
            let since =
                own.own_clock(now).checked_sub_signed(due.last_day() - due.date + TimeDelta::days(2))?;
            Some(own.at(own.after(since.max(own.due_wall())).find(is_to_come)?))
        });
        let over = || Action {
            done: true,
            done_on: Some(due.last_day()),
            rrule: None,
            except: Vec::new(),
            ..action.clone()
        };
        Self { body: Body::Action(next.unwrap_or_else(over)), ..self.clone() }
    }
}
