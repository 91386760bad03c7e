//! Moving an action on the calendar, or changing its length.

use chrono::NaiveDate;
use qilife_domain::{Edit, RecordId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Times;
use crate::{Command, Engine, Result};

/// One step for undo. Of a repeat, only one time moves.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct PlaceAction {
    pub id: RecordId,
    /// The day of a repeat's later time, when that is the one to move.
    pub later_day: Option<NaiveDate>,
    /// Unset, it loses its day.
    pub to: Option<Times>,
}

#[derive(Debug, Serialize, TS)]
pub struct Placed {
    /// A later time of a repeat has become an action of its own.
    pub id: RecordId,
    pub step: String,
}

impl Command for PlaceAction {
    const NAME: &'static str = "place_action";
    type Reply = Placed;

    fn run(self, engine: &mut Engine) -> Result<Placed> {
        let (record, _) = engine.record_and_item(self.id)?;
        let action = record.action().ok_or_else(|| {
            crate::AppError::BadRequest("only an action has a place on the calendar".into())
        })?;
        let edits = match self.to {
            None if action.rrule.is_some() => {
                return Err(
                    qilife_domain::Refusal::RepeatNeedsDay(qilife_domain::excerpt(&record.title)).into()
                );
            }
            None => vec![Edit::Date(None)],
            Some(Times { date, time, end_date, end_time }) => {
                let mut edits = vec![
                    Edit::Date(Some(date)),
                    Edit::Time(time),
                    Edit::End(end_date, end_time),
                    Edit::Someday(false),
                ];
                // An estimate that is drawn as its length follows that length.
                let length = time.zip(end_time).map(|(start, end)| {
                    end_date.unwrap_or(date).and_time(end.naive()) - date.and_time(start.naive())
                });
                let minutes = length
                    .and_then(|length| length.num_minutes().try_into().ok())
                    .filter(|_| action.duration.is_some());
                edits.extend(minutes.map(|minutes| Edit::Duration(Some(minutes))));
                edits
            }
        };
        let now = engine.now()?;
        let (id, step) = engine.vault.place(self.id, self.later_day, edits, now)?;
        Ok(Placed { id, step: engine.done(step, [self.id, id]).step })
    }
}
