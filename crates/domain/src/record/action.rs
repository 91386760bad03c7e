//! Actions, and how one that repeats goes on.

use std::ops::Not;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Body, Record};
use crate::{Job, Money, Priority, RecordId, Repeat, Step, When};

/// In occurrences.
const FURTHEST_MOVE: usize = 60;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub due: Option<When>,
    pub start: Option<NaiveDate>,
    pub rrule: Option<Repeat>,
    #[serde(skip_serializing_if = "Not::not")]
    pub after_done: bool,
    /// Set once a repeat has come round, or has been moved.
    pub series: Option<Series>,
    /// The lead time of its early reminder, in minutes.
    pub remind: Option<u32>,
    /// For a payment still to make, as are `category` and `shared`.
    pub money: Option<Money>,
    pub category: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub shared: bool,
    pub priority: Option<Priority>,
    /// In minutes.
    pub duration: Option<u32>,
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    pub notes: Option<String>,
    pub job: Option<Box<Job>>,
    #[serde(skip_serializing_if = "Not::not")]
    pub someday: bool,
    pub waiting: bool,
    pub waiting_since: Option<NaiveDate>,
    pub done: bool,
    /// A day and not an instant, so that two devices which tick it off agree.
    pub done_on: Option<NaiveDate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub first: RecordId,
    pub start: NaiveDate,
}

impl Action {
    fn counts_from_completion(&self) -> bool {
        self.after_done && self.rrule.as_ref().is_some_and(|rule| !rule.is_counted())
    }

    /// Notes `today` as the day that it was done, or began to wait, unless it was so `before`.
    pub fn note_days(&mut self, before: Option<&Self>, today: NaiveDate) {
        let since = |is: bool, was: Option<(bool, Option<NaiveDate>)>| match was {
            Some((true, day)) if is => day,
            _ => is.then_some(today),
        };
        self.done_on = since(self.done, before.map(|old| (old.done, old.done_on)));
        self.waiting_since = since(self.waiting, before.map(|old| (old.waiting, old.waiting_since)));
    }
}

impl Record {
    /// The series that this repeating action belongs to.
    pub fn series(&self) -> Option<Series> {
        let action = self.action().filter(|action| action.rrule.is_some())?;
        Some(action.series.unwrap_or(Series { first: self.id, start: action.due?.date }))
    }

    /// The days on which this repeat comes again, if it is done on `today`. Missed days are passed
    /// over, so that three missed bin days make one overdue action. Missed payments are still due.
    pub fn next_days(&self, today: NaiveDate) -> impl Iterator<Item = NaiveDate> + use<> {
        let days = self.action().zip(self.series()).and_then(|(action, series)| {
            let (rule, due) = (action.rrule.as_ref()?, action.due?.date.max(series.start));
            Some(match action.counts_from_completion() {
                true => rule.unanchored().days_after(today, today),
                false if action.money.is_some() || rule.is_counted() => rule.days_after(series.start, due),
                false => rule.days_after(series.start, due.max(today)),
            })
        });
        days.into_iter().flatten()
    }

    /// The day that this occurrence was made for, if it has been moved to an earlier one.
    pub fn moved_up_from(&self) -> Option<NaiveDate> {
        let (action, series) = self.action().zip(self.series())?;
        let mut ahead = action.rrule.as_ref()?.days_after(series.start, action.due?.date).take(FURTHEST_MOVE);
        ahead.find(|&day| {
            self.id == if day == series.start { series.first } else { series.first.occurrence(day) }
        })
    }

    /// The open occurrence on `date`, with an id that every device gives it.
    pub fn occurrence_on(&self, date: NaiveDate) -> Option<Self> {
        let (mut next, series) = (self.moved_to(date)?, self.series()?);
        next.job = next.job.map(|job| Job::default().with_terms(job.terms, self.created_at).into());
        next.steps.iter_mut().for_each(|step| step.done = false);
        (next.done, next.done_on, next.waiting_since) = (false, None, next.waiting.then_some(date));
        Some(Self { id: series.first.occurrence(date), body: Body::Action(next), ..self.clone() })
    }

    /// This action on its next day from `today` on, not done. Nothing when it has none.
    pub fn skipped(&self, today: NaiveDate) -> Option<Self> {
        let (action, due) = self.action().and_then(|action| Some((action, action.due?.date)))?;
        let from = if action.counts_from_completion() { due.max(today) } else { today.pred_opt()? };
        let date = self.next_days(from).next()?;
        Some(Self { body: Body::Action(self.moved_to(date)?), ..self.clone() })
    }

    fn moved_to(&self, date: NaiveDate) -> Option<Action> {
        let (action, due) = self.action().and_then(|action| Some((action, action.due?)))?;
        let start = action.start.and_then(|start| start.checked_add_signed(date - due.date));
        Some(Action { due: Some(When { date, ..due }), start, series: self.series(), ..action.clone() })
    }
}
