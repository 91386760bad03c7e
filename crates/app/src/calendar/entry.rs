//! Handing one action to the device's own calendar, which can ring while QiLife is closed.

use qilife_domain::RecordId;
use qilife_exchange::export;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Command, Engine, Result};

/// Saves the action as an event with its alarms, and replies with where.
#[derive(Debug, Deserialize, TS)]
pub struct AddToCalendar {
    pub id: RecordId,
}

impl Command for AddToCalendar {
    const NAME: &'static str = "add_to_calendar";
    type Reply = String;

    fn run(self, engine: &mut Engine) -> Result<String> {
        let entries = engine.with_names(engine.records([self.id])?)?;
        let event = export::alarms(&entries, engine.reminder_hour()?, engine.now()?.timezone());
        engine.options.platform.save_download("QiLife.ics", event.as_bytes())
    }
}
