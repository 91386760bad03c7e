use std::{fmt, str::FromStr};

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, excerpt};

/// A wall-clock time to the minute, written `15:00`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct ClockTime(NaiveTime);

/// A day, with a time if one was given, and the zone it was meant in. One value, so that a merge
/// never pairs one device's day with another's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct When {
    pub date: NaiveDate,
    pub time: Option<ClockTime>,
    pub zone: Tz,
}

/// A wall-clock time as an instant. One that a clock change skipped is moved on by the hour.
pub fn in_zone(wall: NaiveDateTime, zone: Tz) -> DateTime<Tz> {
    let at = |wall| zone.from_local_datetime(&wall).earliest();
    at(wall)
        .or_else(|| at(wall.checked_add_signed(TimeDelta::hours(1))?))
        .unwrap_or_else(|| zone.from_utc_datetime(&wall))
}

impl ClockTime {
    /// When a day begins, for whatever has a day and no time.
    pub const MORNING: Self = Self(NaiveTime::from_hms_opt(9, 0, 0).expect("nine o'clock exists"));

    pub fn new(hour: u32, minute: u32) -> Option<Self> {
        NaiveTime::from_hms_opt(hour, minute, 0).map(Self)
    }

    pub fn naive(self) -> NaiveTime {
        self.0
    }
}

impl FromStr for ClockTime {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        NaiveTime::parse_from_str(text, "%H:%M").map(Self).map_err(|_| Refusal::NotATime(excerpt(text)))
    }
}

impl fmt::Display for ClockTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.format("%H:%M").fmt(f)
    }
}

impl TryFrom<String> for ClockTime {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<ClockTime> for String {
    fn from(time: ClockTime) -> Self {
        time.to_string()
    }
}
