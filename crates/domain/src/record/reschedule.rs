//! What an edit of one day of a repeat does to the days after it.

use chrono::NaiveDate;

use super::series::Occurrence;
use super::{Action, Body, Record, Series};
use crate::{Edit, Refusal, When, excerpt};

/// How far a change of date or time reaches in a repeat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Reach {
    #[default]
    ThisDay,
    ThisAndLater,
}

impl Record {
    /// The series of `new`, which is this action after an edit that reaches this day alone.
    pub(super) fn series_after(&self, new: &Action) -> Option<Series> {
        let old = self.action()?;
        match (Occurrence::of(self), &new.rrule) {
            (None, None) => old.series,
            (Some(own), None) => Some(own.series),
            (None, Some(_)) => {
                old.series.and(Some(Series::new(self.id.new_series(), new.due?.in_own_zone().date)))
            }
            (Some(own), Some(rule)) if rule != own.rule => {
                old.series.and(Some(self.begun_again(own, new.due?)))
            }
            (Some(_), Some(_)) if old.due == new.due => old.series,
            (Some(own), Some(_)) => Some(Series { moved_from: unless_at(own.usual, new.due?), ..own.series }),
        }
    }

    fn begun_again(&self, own: Occurrence<'_>, at: When) -> Series {
        Series { changed_at: Some(self.id), ..Series::new(own.series.first, at.in_own_zone().date) }
    }

    /// Makes the later days follow the new times that `edits` gave this one, which was `old`.
    pub fn move_later_days(&mut self, old: &Self, edits: &[Edit]) -> Result<(), Refusal> {
        let (title, Body::Action(new)) = (excerpt(&self.title), &mut self.body) else { return Ok(()) };
        let Some((own, due)) = Occurrence::of(old).zip(new.due) else { return Ok(()) };
        if old.action().is_some_and(|action| action.done) {
            return Err(Refusal::SeriesHasMovedOn(title));
        }
        // A new rule has begun from this day already.
        if new.rrule.as_ref() != Some(own.rule) || !edits.iter().any(Edit::is_of_times) {
            return Ok(());
        }
        let (usual, at) = (own.usual.in_own_zone(), due.in_own_zone());
        let (named, is_within_day) = (Named::by(edits, old, at), own.rule.is_within_day());
        let day = if named.day || (named.time && is_within_day) { at.date } else { usual.date };
        let later = named.hours(usual, at, day);
        let moved_from = moved_from(later, due);
        if day != usual.date || is_within_day {
            let rule = own.rule.moved(own.start(), usual.wall(), later.wall());
            new.rrule = Some(
                rule.ok_or_else(|| Refusal::RepeatCannotFollow { title, repeats: own.rule.in_words() })?,
            );
            new.series = Some(Series { moved_from, ..old.begun_again(own, later) });
        } else {
            new.series = Some(Series { time: later.pin.and(later.time), moved_from, ..own.series });
        }
        Ok(())
    }

    /// A new rule begins from this day, which was `old`, but not at hours that were this day's alone.
    pub fn keep_usual_hours(&mut self, old: &Self, edits: &[Edit]) {
        if let Body::Action(Action { rrule: Some(rule), due: Some(due), series: Some(series), .. }) =
            &mut self.body
            && let Some(own) = Occurrence::of(old).filter(|own| own.rule != rule && !rule.is_within_day())
            && !own.rule.is_within_day()
        {
            let at = due.in_own_zone();
            let later = Named::by(edits, old, at).hours(own.usual.in_own_zone(), at, at.date);
            series.moved_from = moved_from(later, *due);
        }
    }

    /// Whether this day was moved past the next, so that the repeat goes on without it.
    pub fn has_left_series(&self) -> bool {
        self.action().is_some_and(|action| {
            action.rrule.is_none() && action.series.is_some_and(|series| series.moved_from.is_some())
        })
    }

    /// Whether it is `other` at a later one of its own times, as skipping leaves it.
    pub fn is_skipped_from(&self, other: &Self) -> bool {
        let turn = |record: &Self| record.usual_time().map(|usual| usual.in_own_zone().wall());
        let rule = |record: &Self| Some((record.action()?.rrule.clone()?, record.series()?));
        let is_same_series = rule(self).zip(rule(other)).is_some_and(|((own, a), (rule, b))| {
            (own, a.start, a.time, a.changed_at) == (rule, b.start, b.time, b.changed_at)
        });
        is_same_series && turn(self) > turn(other) && !self.has_other_hours_than(other)
    }

    /// Whether its later days would be at another time of day, or of another length, than `other`'s.
    pub fn has_other_hours_than(&self, other: &Self) -> bool {
        let hours = |record: &Self| {
            let own = record.usual_time()?.in_own_zone();
            Some((
                record.series()?.time.or(own.time),
                own.end_wall().map(|end| end - own.wall()),
                own.pin.map(|pin| pin.zone),
            ))
        };
        hours(self).zip(hours(other)).is_some_and(|(own, other)| own != other)
    }

    /// Makes this day an action of its own, since the repeat goes on without it.
    pub fn leave_series(&mut self) {
        let series = self.series();
        if let Body::Action(action) = &mut self.body {
            (action.rrule, action.after_done, action.series) = (None, false, series);
        }
    }
}

/// Which of an action's times an edit sets. The others may have been set for one day only.
#[derive(Clone, Copy)]
struct Named {
    day: bool,
    time: bool,
    end: bool,
}

impl Named {
    /// `at` is when `old` is due after `edits`, in its own zone.
    fn by(edits: &[Edit], old: &Record, at: When) -> Self {
        let has = |test: fn(&Edit) -> bool| edits.iter().any(test);
        let was = old.action().and_then(|action| action.due).map_or(at, When::in_own_zone);
        let zone = |when: When| when.pin.map(|pin| pin.zone);
        // An edit of a zone gives the rest too, whether or not they change.
        let is_whole = has(|edit| matches!(edit, Edit::Zone(_)));
        let moved = was.starting(at.date, at.time);
        let has_new_end = (moved.end_date, moved.end_time) != (at.end_date, at.end_time);
        Self {
            day: if is_whole { was.date != at.date } else { has(|edit| matches!(edit, Edit::Date(_))) },
            time: match has(|edit| matches!(edit, Edit::Time(_))) {
                true if !is_whole || was == at => true,
                _ => was.time != at.time || zone(was) != zone(at),
            },
            end: has(|edit| matches!(edit, Edit::End(..))) && (!is_whole || has_new_end || was == at),
        }
    }

    /// The series' times on `day`: those of `at` that were named, and the `usual` for the rest.
    fn hours(self, usual: When, at: When, day: NaiveDate) -> When {
        let start = if self.time { at } else { usual };
        let later = start.starting(day, start.time);
        let ends = if self.end { at } else { usual }.starting(day, start.time);
        match at.end_time.filter(|&end| self.end && at.end_date.is_none() && Some(end) > start.time) {
            Some(end) => later.ending(None, Some(end)),
            None => later.ending(ends.end_date, ends.end_time),
        }
    }
}

/// `usual` on the clock of `due`, unless they are the same.
fn moved_from(usual: When, due: When) -> Option<When> {
    unless_at(usual, due).map(|usual| due.pin.map_or(usual, |pin| usual.seen_from(pin.clock)))
}

fn unless_at(usual: When, due: When) -> Option<When> {
    (usual.in_own_zone() != due.in_own_zone()).then_some(usual)
}
