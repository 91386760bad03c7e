//! Planning by hand: an action's place in the week and in its day, and its steps.

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;
use qilife_domain::{Body, Edit, RecordId, Refusal, StepChange, excerpt};

use super::edit::{by_hand, label, revise};
use super::existing;
use crate::document::Entry;
use crate::{Cause, Owner, Result};

impl Owner {
    /// Gives an action new times. With `later_day`, only the time of its repeat on that day moves, and becomes
    /// an action of its own.
    pub fn place(
        &mut self,
        id: RecordId,
        later_day: Option<NaiveDate>,
        edits: Vec<Edit>,
        now: DateTime<Tz>,
    ) -> Result<(RecordId, String)> {
        self.transact(Cause::Edit, |write| {
            let (mut record, mut author) = (existing(write.db, id)?, by_hand(now));
            if let Some(day) = later_day {
                let (own, left_out) =
                    record.taken_out(day, now).ok_or_else(|| Refusal::NotOneDay(excerpt(&record.title)))?;
                let except =
                    record.action().into_iter().flat_map(|action| &action.except).copied().chain([left_out]);
                revise(write, &mut author, &record, vec![Edit::Except(except.collect())])?;
                write.put(Entry::Record(own.clone()))?;
                record = own;
            }
            revise(write, &mut author, &record, edits)?;
            Ok((record.id, label(write, "Moved", &[record])))
        })
    }

    /// Puts actions in this order within their day.
    pub fn rank(&mut self, ids: &[RecordId]) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            for (rank, &id) in (1..).zip(ids) {
                let mut record = existing(write.db, id)?;
                if let Body::Action(action) = &mut record.body {
                    action.rank = Some(rank);
                }
                write.put(Entry::Record(record))?;
            }
            let step = "Changed the order of Today".to_owned();
            write.undoable(step.clone());
            Ok(step)
        })
    }

    pub fn change_steps(&mut self, id: RecordId, change: &StepChange, now: DateTime<Tz>) -> Result<String> {
        self.transact(Cause::Edit, |write| {
            let record = existing(write.db, id)?;
            let (steps, step) = change.apply(record.action().map_or(&[], |action| &action.steps))?;
            revise(write, &mut by_hand(now), &record, vec![Edit::Steps(steps)])?;
            write.undoable_on(id.0, step.clone());
            Ok(step)
        })
    }
}
