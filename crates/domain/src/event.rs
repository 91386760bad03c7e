//! An event of a calendar that the owner subscribes to. It is shown, and is never in the ledger.

use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use crate::{Action, Body, Item, Record, RecordId, Repeat, When, in_zone};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub title: String,
    pub place: Option<String>,
    /// For a repeat, its first time.
    pub when: When,
    pub rrule: Option<Repeat>,
    pub except: Vec<NaiveDate>,
}

impl Event {
    /// Nothing for a task, or for an event with no day.
    pub fn of(item: Item, here: Tz) -> Option<Self> {
        let when = item.when(here).filter(|_| item.is_event)?;
        Some(Self { title: item.title, place: item.place, when, rrule: item.rrule, except: item.except })
    }

    /// Those of its times that fall on `days`, or last into them, as an owner who is in `here` sees them.
    pub fn times_within(&self, days: RangeInclusive<NaiveDate>, here: Tz) -> Vec<When> {
        let action = Action {
            due: Some(self.when),
            rrule: self.rrule.clone(),
            except: self.except.clone(),
            ..Action::default()
        };
        // A repeating action comes round only after now, so it is looked at from before these days.
        let reach = self.when.last_day() - self.when.date + TimeDelta::days(2);
        let before = days.start().checked_sub_signed(reach).unwrap_or(*days.start());
        let record = Record {
            id: RecordId::fixed("event"),
            title: String::new(),
            created_at: DateTime::UNIX_EPOCH,
            origin: None,
            people: Vec::new(),
            thread: None,
            bucket: None,
            account: None,
            joins: None,
            rates: Vec::new(),
            body: Body::Action(action),
        };
        let times = record.times_within(days, in_zone(before.and_time(NaiveTime::MIN), here));
        times.filter(|when| !self.except.contains(&when.in_own_zone().date)).collect()
    }
}
