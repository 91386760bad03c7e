#[cfg(test)]
mod tests;
mod words;

use std::{fmt, str::FromStr};

use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveTime, TimeZone};
use rrule::{Frequency, RRule, RRuleSet, Tz, Unvalidated};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, excerpt};

const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

/// An RFC 5545 rule such as `FREQ=WEEKLY;BYDAY=TU`. It picks days; the time of day stays with the
/// action, which is how a repeat keeps its wall-clock time through clock changes.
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

    /// This rule as a plain interval: every six weeks, and no longer on a Monday. One that picks
    /// several days, such as every weekday, stays as it is.
    pub fn unanchored(&self) -> Self {
        let parts = self.0.split(';').filter(|part| !part.starts_with("BY"));
        let picks_several = self.part("BYDAY").is_some_and(|days| days.contains(','));
        if picks_several { self.clone() } else { Self(parts.collect::<Vec<_>>().join(";")) }
    }

    /// The rule that gives another program the same days from `due` on as this gives from `start`.
    pub fn restated(&self, start: NaiveDate, due: NaiveDate) -> Self {
        let passed = || self.days_after(start, NaiveDate::MIN).take_while(|&day| day < due).count();
        let rule = self.within_short_months(start);
        // Where this one day was moved, the rest are not to follow it.
        let usual_day = match self.part("FREQ").filter(|_| !rule.0.contains("BY")) {
            Some("WEEKLY") if start.weekday() != due.weekday() => {
                Some(format!("BYDAY={}", WEEKDAYS[start.weekday().num_days_from_monday() as usize]))
            }
            Some("MONTHLY") if start.day() != due.day() => Some(format!("BYMONTHDAY={}", start.day())),
            _ => None,
        };
        let parts =
            rule.0.split(';').map(|part| match part.strip_prefix("COUNT=").map(str::parse::<usize>) {
                Some(Ok(count)) => format!("COUNT={}", count.saturating_sub(passed()).max(1)),
                _ => part.into(),
            });
        Self(parts.chain(usual_day).collect::<Vec<_>>().join(";"))
    }

    /// This rule for a zone in which it is `days` later. Nothing where that takes more than other weekdays.
    pub fn shifted(&self, days: i64) -> Option<Self> {
        let is_every_week = self.part("INTERVAL").is_none_or(|interval| interval == "1");
        let later = |day: &str| {
            let at = WEEKDAYS.iter().position(|&own| own == day)?;
            Some(WEEKDAYS[(at + days.rem_euclid(7) as usize) % 7])
        };
        let shift = |part: &str| match part.strip_prefix("BYDAY=") {
            _ if days == 0 || !part.starts_with("BY") => Some(part.to_owned()),
            Some(list) if self.part("FREQ") == Some("WEEKLY") && (is_every_week || !list.contains(',')) => {
                Some(format!("BYDAY={}", list.split(',').map(later).collect::<Option<Vec<_>>>()?.join(",")))
            }
            _ => None,
        };
        Some(Self(self.0.split(';').map(shift).collect::<Option<Vec<_>>>()?.join(";")))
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
        self.days_from(start).is_some()
    }

    fn part(&self, name: &str) -> Option<&str> {
        self.0.split(';').find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
    }

    /// A start that gives the same days after `after`, so that an old daily or weekly series is not
    /// walked from its first day.
    fn later_start(&self, start: NaiveDate, after: NaiveDate) -> Option<NaiveDate> {
        let unit = match self.part("FREQ").filter(|_| !self.is_counted())? {
            "DAILY" => 1,
            "WEEKLY" => 7,
            _ => return None,
        };
        let period = unit * u64::from(self.part("INTERVAL").unwrap_or("1").parse::<u16>().ok()?);
        // One period short, since a series' first week may be a part of one.
        let periods = u64::try_from((after - start).num_days()).ok()?.checked_div(period)?.checked_sub(1)?;
        start.checked_add_days(Days::new(periods * period))
    }

    fn days_from(&self, start: NaiveDate) -> Option<RRuleSet> {
        let mut rule: RRule<Unvalidated> = self.within_short_months(start).0.parse().ok()?;
        if matches!(rule.get_freq(), Frequency::Hourly | Frequency::Minutely | Frequency::Secondly) {
            let days = if rule.get_freq() == Frequency::Hourly { rule.get_interval() / 24 } else { 1 };
            rule = rule.freq(Frequency::Daily).interval(days.max(1));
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
