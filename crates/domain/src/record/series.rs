//! How an action that repeats goes on. All of it is worked out on the clock of the action's own zone.

use chrono::{DateTime, Days, NaiveDate, NaiveDateTime};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::{Action, Body, Record};
use crate::{ClockTime, Job, RecordId, Repeat, When};

/// In occurrences.
const FURTHEST_MOVE: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub first: RecordId,
    pub start: NaiveDate,
    /// The time at which it began, where an occurrence's own time would not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<ClockTime>,
    /// The occurrence at which its days were last changed. Later ids derive from that one, so that a new
    /// day cannot have the id of an old one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_at: Option<RecordId>,
    /// When this one occurrence was due before it was moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<When>,
}

impl Series {
    pub(super) fn new(first: RecordId, start: NaiveDate) -> Self {
        Self { first, start, time: None, changed_at: None, moved_from: None }
    }
}

/// One occurrence, with all that decides those after it.
#[derive(Clone, Copy)]
pub(super) struct Occurrence<'a> {
    record: &'a Record,
    pub action: &'a Action,
    pub rule: &'a Repeat,
    pub series: Series,
    due: When,
    /// When it would be due had it not been moved.
    pub usual: When,
}

impl<'a> Occurrence<'a> {
    pub fn of(record: &'a Record) -> Option<Self> {
        let (action, series) = record.action().zip(record.series())?;
        let (rule, due) = action.rrule.as_ref().zip(action.due)?;
        let occurrence = Self { record, action, rule, series, due, usual: due };
        Some(Self {
            usual: series.moved_from.or_else(|| occurrence.moved_up_from()).unwrap_or(due),
            ..occurrence
        })
    }

    /// Version 0.1.0 did not note a move. The id of an occurrence that it moved earlier still gives the day.
    fn moved_up_from(self) -> Option<When> {
        let Self { record, series: Series { first, start, .. }, due, .. } = self;
        let is_own = |day: NaiveDate| record.id == if day == start { first } else { first.occurrence(day) };
        if is_own(due.date) || self.series.time.is_some() || self.series.changed_at.is_some() {
            return None;
        }
        let day = self.rule.days_after(start, due.date).take(FURTHEST_MOVE).find(|&day| is_own(day))?;
        Some(due.on_day(day))
    }

    pub fn start(self) -> NaiveDateTime {
        When { date: self.series.start, time: self.series.time.or(self.usual.time), ..self.usual }.wall()
    }

    fn counts_from_completion(self) -> bool {
        self.action.after_done && !self.rule.is_counted()
    }

    /// Whether a missed one is still to be done.
    fn is_owed(self) -> bool {
        self.action.money.is_some() || self.rule.is_counted()
    }

    pub fn own_clock(self, now: DateTime<Tz>) -> NaiveDateTime {
        now.with_timezone(&self.usual.pin.map_or(now.timezone(), |pin| pin.zone)).naive_local()
    }

    pub fn due_wall(self) -> NaiveDateTime {
        self.usual.pin.map_or(self.due, |pin| self.due.seen_from(pin.zone)).wall()
    }

    /// The later occurrences, once those up to `passed` are passed over.
    pub fn after(self, passed: NaiveDateTime) -> impl Iterator<Item = When> + use<> {
        let (usual, own, start) = (self.usual, self.usual.in_own_zone(), self.start());
        let is_within_day = self.rule.is_within_day();
        let walls = if self.counts_from_completion() {
            let time = if is_within_day { ClockTime::of(passed).naive() } else { start.time() };
            self.rule.times_from_completion(passed.date().and_time(time), passed)
        } else {
            let last = own.wall().max(start);
            self.rule.times_after(start, if self.is_owed() { last } else { last.max(passed) })
        };
        let except = self.action.except.clone();
        walls.filter(move |wall| !except.contains(&wall.date())).map(move |wall| {
            let time = (is_within_day || own.time.is_some()).then(|| ClockTime::of(wall));
            let next = own.starting(wall.date(), time);
            usual.pin.map_or(next, |pin| next.pinned_to(pin.zone).seen_from(pin.clock))
        })
    }

    /// The action afresh, at another of its times.
    pub fn at(self, due: When) -> Action {
        let mut next = Action { due: Some(due), ..self.action.clone() };
        next.start = next.start.and_then(|start| start.checked_add_signed(due.date - self.usual.date));
        next.series = Some(Series { moved_from: None, ..self.series });
        next.steps.iter_mut().for_each(|step| step.done = false);
        next
    }
}

impl Record {
    /// The series that this repeating action belongs to.
    pub fn series(&self) -> Option<Series> {
        let action = self.action()?;
        let (rule, own) = (action.rrule.as_ref()?, self.usual_time()?.in_own_zone());
        let series = action.series.unwrap_or(Series::new(self.id, own.date));
        let needs_time = rule.is_within_day() || own.pin.is_some();
        Some(Series { time: series.time.or(needs_time.then(|| ClockTime::of(own.wall()))), ..series })
    }

    /// When this action is due or, for a day of a repeat that was moved, when it was due before.
    pub fn usual_time(&self) -> Option<When> {
        let action = self.action()?;
        action.series.and_then(|series| series.moved_from).or(action.due)
    }

    /// When this repeat comes again, if it is done `now`. Missed days are passed over, so that three
    /// missed bin days make one overdue action. Missed payments are still due.
    pub fn next_times(&self, now: DateTime<Tz>) -> impl Iterator<Item = When> + use<> {
        let next = Occurrence::of(self).map(|own| match own.counts_from_completion() {
            true => own.after(own.own_clock(now)),
            false => own.after(own.own_clock(now).max(own.due_wall())),
        });
        next.into_iter().flatten()
    }

    /// For a repeat that is overdue: the latest time that it has come round again, and the next.
    pub fn times_around(&self, now: DateTime<Tz>) -> Vec<When> {
        let has_come = |when: &When| when.instant(now.timezone()) <= now;
        let overdue = Occurrence::of(self).filter(|own| has_come(&own.due) && !own.counts_from_completion());
        let Some(own) = overdue else { return Vec::new() };
        let lately =
            own.own_clock(now).checked_sub_days(Days::new(if own.rule.is_within_day() { 1 } else { 7 }));
        let mut later = own.after(own.due_wall().max(lately.unwrap_or_default())).peekable();
        let latest = std::iter::from_fn(|| later.next_if(has_come)).last();
        latest.into_iter().chain(later.next()).collect()
    }

    /// The occurrences that this one has been moved past, or onto the day of, and those after them.
    /// One that is moved to the very time of the next stands for both, unless each is owed.
    pub fn overtaken(&self, now: DateTime<Tz>) -> Option<impl Iterator<Item = When> + use<>> {
        let own = Occurrence::of(self).filter(|own| !own.counts_from_completion())?;
        let mut later = own.after(own.own_clock(now)).peekable();
        let (next, due) = (later.peek()?.in_own_zone().wall(), own.due_wall());
        let is_reached = if own.rule.is_within_day() { next <= due } else { next.date() <= due.date() };
        (is_reached && (next != due || own.is_owed())).then_some(later)
    }

    /// The open occurrence at `due`, with an id that every device gives it.
    pub fn occurrence_at(&self, due: When) -> Option<Self> {
        let own = Occurrence::of(self)?;
        let mut next = own.at(due);
        next.job = next.job.map(|job| Job::default().with_terms(job.terms, self.created_at).into());
        (next.done, next.done_on, next.waiting_since) = (false, None, next.waiting.then_some(due.date));
        let (parent, When { date, time, .. }) =
            (own.series.changed_at.unwrap_or(own.series.first), due.in_own_zone());
        let id = match time.filter(|_| own.rule.is_within_day()) {
            Some(time) => parent.occurrence_at(date, time),
            None => parent.occurrence(date),
        };
        Some(Self { id, body: Body::Action(next), ..self.clone() })
    }

    /// This action at its next time, not done. A skip does not pass over today. Nothing when it has no next time.
    pub fn skipped(&self, now: DateTime<Tz>) -> Option<Self> {
        let own = Occurrence::of(self)?;
        let is_by_days = !own.counts_from_completion() && !own.rule.is_within_day();
        let passed = own.own_clock(now).checked_sub_days(Days::new(is_by_days.into()))?;
        let next = own.after(passed.max(own.due_wall())).next()?;
        Some(Self { body: Body::Action(own.at(next)), ..self.clone() })
    }

    /// Where this repeat's rule takes over, and the rule that gives another program the same times from there.
    /// That is its own time, unless it was moved. A calendar cannot count from completion.
    pub fn rule_for_calendars(&self) -> Option<(When, Repeat)> {
        let own = Occurrence::of(self).filter(|own| !own.action.done && !own.counts_from_completion())?;
        let is_in_place = own.usual == own.due && own.rule.picks(own.start(), own.due_wall());
        let from = if is_in_place { own.due } else { own.after(own.due_wall()).next()? };
        Some((from, own.rule.restated(own.start(), from.in_own_zone().wall())))
    }
}
