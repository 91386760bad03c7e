//! Putting captures aside until a time that is typed as any date is.

use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{ClockTime, When, excerpt};
use qilife_interpret::field::{self, Lean};
use qilife_interpret::{Context, PartOfDay, part_of_day_in};
use qilife_vault::Move;
use serde::Deserialize;
use ts_rs::TS;

use super::amend::Changed;
use crate::{AppError, Command, Engine, Result};

const LATER: TimeDelta = TimeDelta::hours(1);

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Snooze {
    pub ids: Vec<String>,
    /// As typed: `tomorrow`, `fri 3pm`, `2 hours`. Unset, it wakes now.
    pub until: Option<String>,
}

impl Command for Snooze {
    const NAME: &'static str = "snooze";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        let until = self.until.map(|until| TrySnooze { until }.run(engine)).transpose()?;
        engine.review(&self.ids, |_, _| Ok(vec![Move::Snooze(until)]))
    }
}

/// When a snooze until these words would end.
#[derive(Debug, Deserialize, TS)]
pub struct TrySnooze {
    pub until: String,
}

impl Command for TrySnooze {
    const NAME: &'static str = "try_snooze";
    type Reply = DateTime<Utc>;

    fn run(self, engine: &mut Engine) -> Result<DateTime<Utc>> {
        let (now, morning) = (engine.now()?, engine.reminder_hour()?);
        let until = engine.with_context(|_, context| {
            let Some((when, part)) = read(&self.until, &context) else { return Ok(None) };
            let at = |time| When { time: Some(time), ..when }.instant(now.timezone());
            Ok(match (when.time, part.and_then(hours_of)) {
                (None, Some((start, last))) => {
                    let start =
                        if part == Some(PartOfDay::Morning) && morning <= last { morning } else { start };
                    // `this evening`, said in the evening, is later in it.
                    Some(if (at(start)..at(last)).contains(&now) { now + LATER } else { at(start) })
                }
                (time, _) => Some(at(time.unwrap_or(morning))),
            })
        })?;
        let until = until.filter(|until| *until > now).map(|until| until.to_utc());
        until.ok_or_else(|| AppError::NotInFuture(excerpt(&self.until)))
    }
}

fn read(typed: &str, context: &Context) -> Option<(When, Option<PartOfDay>)> {
    let typed = typed.trim().to_lowercase();
    let length = typed.trim_start_matches("for ");
    // `1h30` is a length of time. `14h30` and `09h30` are how some write a time of day, and so is a bare `5`.
    let minutes = field::minutes(length)
        .filter(|&minutes| minutes < 13 * 60 && !length.starts_with('0') && length.parse::<u32>().is_err());
    let wordings = [typed.clone(), format!("in {length}"), format!("this {typed}")];
    minutes.map(|minutes| format!("in {minutes} minutes")).into_iter().chain(wordings).find_map(|text| {
        let when = field::when(&text, context, Lean::Ahead).filter(|when| when.rrule.is_none())?;
        Some((when.placed?, part_of_day_in(&text, context)))
    })
}

/// When a snooze until this part of the day ends, and that part's last minute.
fn hours_of(part: PartOfDay) -> Option<(ClockTime, ClockTime)> {
    let (start, last) = match part {
        PartOfDay::Morning => (9, 11),
        PartOfDay::Afternoon => (14, 17),
        PartOfDay::Evening => (18, 23),
        PartOfDay::Night => (20, 23),
    };
    ClockTime::new(start, 0).zip(ClockTime::new(last, 59))
}
