//! What falls on some days.

use chrono::NaiveDate;
use qilife_domain::{ClockTime, When};
use qilife_vault::Area;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{AppError, Command, Engine, Result};

/// A month's grid is 42.
const MOST_DAYS: i64 = 366;

#[derive(Debug, Deserialize, TS)]
pub struct Calendar {
    pub from: NaiveDate,
    pub to: NaiveDate,
}

#[derive(Debug, Serialize, TS)]
pub struct CalendarReply {
    pub actions: Vec<Booked>,
    /// Earliest first.
    pub events: Vec<EventView>,
}

/// On the owner's clock.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Times {
    pub date: NaiveDate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<ClockTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_time: Option<ClockTime>,
}

/// An action with its own times, if those are on these days, and those at which it will come round again.
#[derive(Debug, Serialize, TS)]
pub struct Booked {
    pub record: RecordView,
    pub times: Vec<Times>,
}

/// One time of a subscribed calendar's event.
#[derive(Debug, Serialize, TS)]
pub struct EventView {
    pub title: String,
    pub place: Option<String>,
    pub calendar: String,
    #[serde(flatten)]
    pub times: Times,
}

impl From<When> for Times {
    fn from(When { date, time, end_date, end_time, .. }: When) -> Self {
        Self { date, time, end_date, end_time }
    }
}

impl Command for Calendar {
    const NAME: &'static str = "calendar";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Inbox, Area::Names, Area::Settings]);
    type Reply = CalendarReply;

    fn run(self, engine: &mut Engine) -> Result<CalendarReply> {
        if (self.to - self.from).num_days() > MOST_DAYS {
            return Err(AppError::BadRequest(format!("a calendar covers at most {MOST_DAYS} days")));
        }
        let (days, now, vault) = (self.from..=self.to, engine.now()?, &engine.vault);
        let mut all = vault.actions_on(days.clone())?;
        all.retain(|record| record.action().is_some_and(|action| !action.someday));
        all.sort_by_cached_key(|record| record.turn(now.timezone()));
        let (times, records): (Vec<Vec<_>>, Vec<_>) = all
            .into_iter()
            .map(|record| {
                (record.times_within(days.clone(), now).map(Times::from).collect::<Vec<_>>(), record)
            })
            .filter(|(times, _)| !times.is_empty())
            .unzip();
        let actions = RecordView::of_live(vault, &records)?.into_iter().zip(times);

        let mut events = Vec::new();
        for (calendar, event) in vault.events_on(days.clone())? {
            events.extend(event.times_within(days.clone(), now.timezone()).into_iter().map(|when| {
                EventView {
                    title: event.title.clone(),
                    place: event.place.clone(),
                    calendar: calendar.clone(),
                    times: when.into(),
                }
            }));
        }
        events.sort_by_key(|event| (event.times.date, event.times.time));
        Ok(CalendarReply {
            actions: actions.map(|(record, times)| Booked { record, times }).collect(),
            events,
        })
    }
}
