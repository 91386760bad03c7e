//! Putting captures aside until a time that is typed as any date is.

use chrono::{DateTime, Utc};
use qilife_domain::{excerpt, in_zone};
use qilife_interpret::field::{self, Lean};
use qilife_vault::Move;
use serde::Deserialize;
use ts_rs::TS;

use super::Changed;
use crate::{AppError, Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Snooze {
    pub ids: Vec<String>,
    /// As typed: `tomorrow`, `fri 3pm`. Unset, it wakes now.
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
        let when = engine.with_context(|_, context| Ok(field::when(&self.until, &context, Lean::Ahead)))?;
        let until = when.filter(|when| when.rrule.is_none()).and_then(|when| {
            let (today, time) = (now.date_naive(), when.time.unwrap_or(morning).naive());
            let day = when.date.or(if time > now.time() { Some(today) } else { today.succ_opt() })?;
            Some(in_zone(day.and_time(time), now.timezone()).to_utc())
        });
        until.filter(|until| *until > now).ok_or_else(|| AppError::NotInFuture(excerpt(&self.until)))
    }
}
