mod restate;
#[cfg(test)]
mod tests;
mod within_day;
mod words;

use std::{fmt, str::FromStr};

use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeZone};
use rrule::{Frequency, RRule, RRuleSet, Tz, Unvalidated};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, excerpt};

const MINUTES_A_DAY: i64 = 24 * 60;

/// An RFC 5545 rule such as `FREQ=WEEKLY;BYDAY=TU`. It picks days and times on a wall clock, in no zone,
/// which is how a repeat keeps its time through clock changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct Repeat(String);

impl Repeat {
    /// A rule that was parsed before it was stored. Parsing it again would compile a regular expression
    /// in every command that lists one. Should it be no rule after all, it picks no days.
    pub fn from_stored(rule: String) -> Self {
        Self(rule)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The days later than `after` in the series that began on `start`.
    pub fn days_after(&self, start: NaiveDate, after: NaiveDate) -> impl Iterator<Item = NaiveDate> + use<> {
        let days = self
            .days_from(self.later_start(start, after).unwrap_or(start))
            .map(|days| days.limit().into_iter());
        days.into_iter().flatten().map(|day| day.date_naive()).skip_while(move |&day| day <= after)
    }

    /// The times later than `after`. A rule that picks days gives the later days, at the time of `start`.
    pub fn times_after(
        &self,
        start: NaiveDateTime,
        after: NaiveDateTime,
    ) -> Box<dyn Iterator<Item = NaiveDateTime>> {
        match self.is_within_day() {
            true => Box::new(self.times_within_days(start, after)),
            false => Box::new(
                self.days_after(start.date(), after.date()).map(move |day| day.and_time(start.time())),
            ),
        }
    }

    /// Whether the series that began at `start` falls on `time`, or on its day if the rule picks days.
    pub fn picks(&self, start: NaiveDateTime, time: NaiveDateTime) -> bool {
        let step =
            if self.is_within_day() { chrono::TimeDelta::minutes(1) } else { chrono::TimeDelta::days(1) };
        let next = time.checked_sub_signed(step).and_then(|before| self.times_after(start, before).next());
        next.is_some_and(|next| if self.is_within_day() { next == time } else { next.date() == time.date() })
    }

    /// This rule as a plain interval: every six weeks, and no longer on a Monday. One that picks
    /// several days, such as every weekday, stays as it is.
    pub fn unanchored(&self) -> Self {
        let parts = self.0.split(';').filter(|part| !part.starts_with("BY"));
        let picks_several = ["BYDAY", "BYHOUR", "BYMINUTE"].into_iter().any(|name| self.lists(name));
        if picks_several { self.clone() } else { Self(parts.collect::<Vec<_>>().join(";")) }
    }

    /// Its times when they count from `done`. One that names a weekday falls on the nearest.
    pub fn times_from_completion(
        &self,
        start: NaiveDateTime,
        done: NaiveDateTime,
    ) -> Box<dyn Iterator<Item = NaiveDateTime>> {
        let weekday = self.part("BYDAY").filter(|_| self.part("FREQ") == Some("WEEKLY"));
        let place = weekday
            .and_then(|day| ["MO", "TU", "WE", "TH", "FR", "SA", "SU"].iter().position(|own| *own == day));
        Box::new(self.unanchored().times_after(start, done).filter_map(move |time| {
            let ahead = place.map_or(0, |place| {
                (place as i64 - i64::from(time.weekday().num_days_from_monday()) + 3).rem_euclid(7) - 3
            });
            time.checked_add_signed(chrono::TimeDelta::days(ahead))
        }))
    }

    /// RFC 5545 passes over a month that lacks the day. People mean its last day.
    fn within_short_months(&self, start: NaiveDate) -> Self {
        let day = self.part("BYMONTHDAY").map_or(Some(start.day()), |day| day.parse().ok());
        let day = day.filter(|_| self.part("BYDAY").or(self.part("BYSETPOS")).is_none());
        let last_up_to_day = match (self.part("FREQ"), self.part("BYMONTH"), day) {
            (Some("MONTHLY"), _, Some(29)) => "BYMONTHDAY=28,29;BYSETPOS=-1",
            (Some("MONTHLY"), _, Some(30)) => "BYMONTHDAY=28,29,30;BYSETPOS=-1",
            (Some("MONTHLY"), _, Some(31)) => "BYMONTHDAY=-1",
            (Some("YEARLY"), Some("2"), Some(29)) => "BYMONTHDAY=-1",
            (Some("YEARLY"), None, Some(29)) if start.month() == 2 => "BYMONTH=2;BYMONTHDAY=-1",
            _ => return self.clone(),
        };
        let others = self.0.split(';').filter(|part| !part.is_empty() && !part.starts_with("BYMONTHDAY="));
        Self(others.chain([last_up_to_day]).collect::<Vec<_>>().join(";"))
    }

    /// Whether it ends after a number of times, which only counting from its start can honour.
    pub fn is_counted(&self) -> bool {
        self.part("COUNT").is_some()
    }

    /// Whether its parts make sense together. `FREQ=WEEKLY;BYMONTHDAY=3` parses, and picks no day.
    pub fn is_valid_from(&self, start: NaiveDate) -> bool {
        match self.is_within_day() {
            true => self.set_from(start.and_time(NaiveTime::MIN)).is_some(),
            // Times are kept to the minute.
            false => self.part("FREQ") != Some("SECONDLY") && self.days_from(start).is_some(),
        }
    }

    fn part(&self, name: &str) -> Option<&str> {
        self.0.split(';').find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
    }

    fn lists(&self, name: &str) -> bool {
        self.part(name).is_some_and(|values| values.contains(','))
    }

    fn interval(&self) -> u16 {
        self.part("INTERVAL").and_then(|interval| interval.parse().ok()).unwrap_or(1)
    }

    /// A start that gives the same days after `after`, so that an old daily or weekly series is not
    /// walked from its first day.
    fn later_start(&self, start: NaiveDate, after: NaiveDate) -> Option<NaiveDate> {
        let unit = match self.part("FREQ").filter(|_| !self.is_counted())? {
            "DAILY" => 1,
            "WEEKLY" => 7,
            _ => return None,
        };
        let period = unit * u64::from(self.interval());
        // One period short, since a series' first week may be a part of one.
        let periods = u64::try_from((after - start).num_days()).ok()?.checked_div(period)?.checked_sub(1)?;
        start.checked_add_days(Days::new(periods * period))
    }

    fn days_from(&self, start: NaiveDate) -> Option<RRuleSet> {
        let mut rule: RRule<Unvalidated> = self.within_short_months(start).0.parse().ok()?;
        if matches!(rule.get_freq(), Frequency::Hourly | Frequency::Minutely | Frequency::Secondly) {
            let days = self.minutes_apart().map_or(1, |minutes| minutes / MINUTES_A_DAY).max(1);
            rule = rule.freq(Frequency::Daily).interval(days.try_into().ok()?);
        }
        // The library reads a bare UNTIL in the machine's zone and then refuses the mix.
        if let Some(until) = rule.get_until().map(|until| until.date_naive()) {
            rule = rule.until(midnight(until));
        }
        rule.build(midnight(start)).ok()
    }
}

fn midnight(date: NaiveDate) -> DateTime<Tz> {
    Tz::UTC.from_utc_datetime(&date.and_time(NaiveTime::MIN))
}

impl FromStr for Repeat {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let upper = text.trim().to_ascii_uppercase();
        let rule = upper.strip_prefix("RRULE:").unwrap_or(&upper);
        match rule.parse::<RRule<Unvalidated>>() {
            Ok(parsed) if parsed.get_interval() > 0 => Ok(Self(rule.to_owned())),
            _ => Err(Refusal::NotARepeat(excerpt(text))),
        }
    }
}

impl fmt::Display for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl TryFrom<String> for Repeat {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Repeat> for String {
    fn from(repeat: Repeat) -> Self {
        repeat.0
    }
}
