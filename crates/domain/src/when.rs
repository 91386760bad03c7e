use std::ops::Not;
use std::{fmt, str::FromStr};

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone, Timelike};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Edit, Refusal, excerpt};

/// A wall-clock time to the minute, written `15:00`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct ClockTime(NaiveTime);

/// A day, with a time and an end if they were given. One value, so that a merge never pairs one
/// device's day with another's time. Without a `pin` it follows the owner's wall clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct When {
    pub date: NaiveDate,
    pub time: Option<ClockTime>,
    /// Where the owner was when they wrote it.
    pub zone: Tz,
    /// Unset when it ends on the day that it starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_time: Option<ClockTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin: Option<Pin>,
}

/// Makes a time one instant everywhere. The day and time beside it are stored as the owner's clock
/// showed them, so the tables sort as the owner sees them, and so a version that knows no pins is right at home.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    /// The zone that the time belongs to. A repeat follows this zone's clock changes.
    pub zone: Tz,
    /// The zone in which the day, time and end are given.
    pub clock: Tz,
    /// Whether the later one is meant, of a time that `clock` shows twice as it is put back.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_later: bool,
}

impl When {
    pub fn new(date: NaiveDate, time: Option<ClockTime>, zone: Tz) -> Self {
        Self { date, time, zone, end_date: None, end_time: None, pin: None }
    }

    /// A moment as its own zone's clock shows it, pinned only if that would mean an earlier moment.
    pub fn at(moment: DateTime<Tz>) -> Self {
        let zone = moment.timezone();
        let pin = is_shown_again(moment).then_some(Pin { zone, clock: zone, is_later: true });
        Self { pin, ..Self::new(moment.date_naive(), Some(ClockTime::of(moment)), zone) }
    }

    pub fn wall(self) -> NaiveDateTime {
        self.date.and_time(self.time.unwrap_or(ClockTime::MORNING).naive())
    }

    /// Nothing unless it ends at a time of day.
    pub fn end_wall(self) -> Option<NaiveDateTime> {
        Some(self.end_date.unwrap_or(self.date).and_time(self.end_time?.naive()))
    }

    /// What ends at midnight takes nothing of the day that then begins.
    pub fn last_day(self) -> NaiveDate {
        let end = self.end_date.unwrap_or(self.date);
        let is_midnight = self.end_time.is_some_and(|time| time.naive() == NaiveTime::MIN);
        end.pred_opt().filter(|_| is_midnight).unwrap_or(end).max(self.date)
    }

    /// When it starts for an owner who is in `here`.
    pub fn instant(self, here: Tz) -> DateTime<Tz> {
        let clock = self.pin.map_or(here, |pin| pin.clock);
        let later = clock.from_local_datetime(&self.wall()).latest();
        let later = later.filter(|_| self.pin.is_some_and(|pin| pin.is_later));
        later.unwrap_or_else(|| in_zone(self.wall(), clock)).with_timezone(&here)
    }

    /// As a clock in `here` shows it.
    pub fn seen_from(self, here: Tz) -> Self {
        let Some(pin) = self.pin.filter(|pin| pin.clock != here) else { return self };
        let start = self.instant(here);
        let pin = Some(Pin { clock: here, is_later: is_shown_again(start), ..pin });
        let seen = Self { pin, ..self.starting(start.date_naive(), Some(ClockTime::of(start))) };
        // The clocks may change in one zone, and not in the other, before it ends.
        let end =
            self.pin.zip(self.end_wall()).map(|(pin, end)| in_zone(end, pin.clock).with_timezone(&here));
        end.map_or(seen, |end| seen.ending(Some(end.date_naive()), Some(ClockTime::of(end))))
    }

    pub fn in_own_zone(self) -> Self {
        self.pin.map_or(self, |pin| self.seen_from(pin.zone))
    }

    /// The same day and time, as meant in `zone`. A day alone is the same everywhere, and takes no pin.
    pub fn pinned_to(self, zone: Tz) -> Self {
        Self { pin: self.time.map(|_| Pin { zone, clock: zone, is_later: false }), ..self }
    }

    /// Begins at another moment on the same clock, and lasts as long.
    pub fn starting(self, date: NaiveDate, time: Option<ClockTime>) -> Self {
        let moved = Self { date, time, pin: self.pin.filter(|_| time.is_some()), ..self };
        let end = self.end_wall().filter(|_| time.is_some());
        match end.and_then(|end| end.checked_add_signed(moved.wall() - self.wall())) {
            Some(end) => moved.ending(Some(end.date()), Some(ClockTime::of(end))),
            None => {
                moved.ending(self.end_date.and_then(|end| end.checked_add_signed(date - self.date)), None)
            }
        }
    }

    /// On another day. A pinned time stays the same in its own zone, whichever clocks change between.
    pub fn on_day(self, date: NaiveDate) -> Self {
        let own = self.in_own_zone();
        let time = match self.pin.zip(own.date.checked_add_signed(date - self.date)) {
            Some((pin, own_day)) => own.starting(own_day, own.time).seen_from(pin.clock).time,
            None => self.time,
        };
        self.starting(date, time)
    }

    pub fn ending(self, date: Option<NaiveDate>, time: Option<ClockTime>) -> Self {
        Self {
            end_date: date.filter(|&date| date != self.date),
            end_time: time.filter(|_| self.time.is_some()),
            ..self
        }
    }

    /// Ends when the clock next shows `time`, so that `10pm to 2am` ends on the next day.
    pub fn until(self, time: ClockTime) -> Self {
        self.ending(if Some(time) < self.time { self.date.succ_opt() } else { None }, Some(time))
    }

    pub fn ends_before_it_starts(self) -> bool {
        self.end_date.is_some_and(|end| end < self.date)
            || self.end_wall().is_some_and(|end| end < self.wall())
    }

    /// What gives an item all of this.
    pub fn edits(self) -> [Edit; 4] {
        let Self { date, time, end_date, end_time, pin, .. } = self;
        [Edit::Date(Some(date)), Edit::Time(time), Edit::End(end_date, end_time), Edit::Zone(pin)]
    }
}

fn is_shown_again(moment: DateTime<Tz>) -> bool {
    in_zone(moment.naive_local(), moment.timezone()) < moment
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

    /// Without its seconds.
    pub fn of(time: impl Timelike) -> Self {
        Self::new(time.hour(), time.minute()).unwrap_or(Self(NaiveTime::MIN))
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
