//! The calendars that this device subscribes to. Their events have no documents, so they never sync.

use std::ops::RangeInclusive;

use chrono::{DateTime, NaiveDate, Utc};
use qilife_domain::Event;
use serde::Serialize;
use ts_rs::TS;

use crate::lists::in_all_zones;
use crate::tables::{instant, read};
use crate::{Cause, Owner, Result, Vault};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Subscription {
    pub name: String,
    /// A web address, or a file's path.
    pub address: String,
    pub read_at: DateTime<Utc>,
    pub tried_at: DateTime<Utc>,
    /// Why the last try failed.
    pub problem: Option<String>,
}

impl Vault {
    pub fn subscriptions(&self) -> Result<Vec<Subscription>> {
        self.read(|db| {
            read::all(db, "SELECT * FROM calendars ORDER BY name COLLATE NOCASE", [], |row| {
                Ok(Subscription {
                    name: row.get("name")?,
                    address: row.get("address")?,
                    read_at: row.required("read_at")?,
                    tried_at: row.required("tried_at")?,
                    problem: row.get("problem")?,
                })
            })
        })
    }

    /// Those that may fall on `days`, each with its calendar's name.
    pub fn events_on(&self, days: RangeInclusive<NaiveDate>) -> Result<Vec<(String, Event)>> {
        let sql = "SELECT name, event FROM calendar_events CROSS JOIN calendars ON id = calendar_id
                   WHERE last_day >= ?1 AND first_day <= ?2";
        self.read(|db| {
            read::all(db, sql, in_all_zones(days), |row| Ok((row.get("name")?, row.json("event")?)))
        })
    }
}

impl Owner {
    /// Subscribes to `address`, if it is new, and replaces its events.
    pub fn store_calendar(
        &mut self,
        name: &str,
        address: &str,
        events: &[Event],
        now: DateTime<Utc>,
    ) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            let sql = "INSERT INTO calendars (name, address, read_at, tried_at) VALUES (?1, ?2, ?3, ?3)
                       ON CONFLICT (address) DO UPDATE SET name = ?1, read_at = ?3, tried_at = ?3, problem = NULL RETURNING id";
            let id: i64 = write.db.query_row(sql, (name, address, instant(now)), |row| row.get(0))?;
            write.db.execute("DELETE FROM calendar_events WHERE calendar_id = ?1", [id])?;
            for event in events {
                let last = if event.rrule.is_some() { "~".into() } else { event.when.last_day().to_string() };
                let row = (id, event.when.date, last, serde_json::to_string(event)?);
                write.db.prepare_cached("INSERT INTO calendar_events VALUES (?, ?, ?, ?)")?.execute(row)?;
            }
            write.announce();
            Ok(())
        })
    }

    /// Its events stay as they were last read.
    pub fn note_calendar_problem(&mut self, address: &str, problem: &str, now: DateTime<Utc>) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            let sql = "UPDATE calendars SET tried_at = ?2, problem = ?3 WHERE address = ?1";
            write.db.execute(sql, (address, instant(now), problem))?;
            write.announce();
            Ok(())
        })
    }

    pub fn remove_calendar(&mut self, address: &str) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            let events = "DELETE FROM calendar_events WHERE calendar_id = (SELECT id FROM calendars WHERE address = ?1)";
            write.db.execute(events, [address])?;
            write.db.execute("DELETE FROM calendars WHERE address = ?1", [address])?;
            write.announce();
            Ok(())
        })
    }
}
