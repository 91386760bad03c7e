//! Repeats that come round more than once a day: every eight hours, or at eight and at twenty.

use chrono::{NaiveDateTime, TimeDelta, TimeZone};
use rrule::{RRule, RRuleSet, Tz, Unvalidated};

use super::{MINUTES_A_DAY, Repeat};

impl Repeat {
    /// Whether it picks times, and not only days. `every 48 hours` picks days.
    pub fn is_within_day(&self) -> bool {
        let is_short = self.minutes_apart().is_some_and(|minutes| minutes % MINUTES_A_DAY != 0);
        is_short || self.lists("BYHOUR") || self.lists("BYMINUTE")
    }

    /// For a rule that counts in hours or minutes.
    pub(super) fn minutes_apart(&self) -> Option<i64> {
        match self.part("FREQ")? {
            "HOURLY" => Some(60 * i64::from(self.interval())),
            "MINUTELY" => Some(self.interval().into()),
            _ => None,
        }
    }

    pub(super) fn times_within_days(
        &self,
        start: NaiveDateTime,
        after: NaiveDateTime,
    ) -> impl Iterator<Item = NaiveDateTime> + use<> {
        // An old series is not walked from its first day.
        let later = self.minutes_apart().filter(|_| !self.is_counted()).and_then(|apart| {
            let periods = ((after - start).num_minutes().checked_div(apart)? - 1).max(0);
            start.checked_add_signed(TimeDelta::try_minutes(periods * apart)?)
        });
        let later =
            later.or_else(|| Some(self.later_start(start.date(), after.date())?.and_time(start.time())));
        let times = self.set_from(later.unwrap_or(start)).map(|times| times.limit().into_iter());
        times.into_iter().flatten().map(|time| time.naive_utc()).skip_while(move |&time| time <= after)
    }

    /// The wall clock is given to the library as UTC, which has no clock changes.
    pub(super) fn set_from(&self, start: NaiveDateTime) -> Option<RRuleSet> {
        let mut rule: RRule<Unvalidated> = self.within_short_months(start.date()).0.parse().ok()?;
        if let Some(until) = self.until() {
            rule = rule.until(Tz::UTC.from_utc_datetime(&until));
        }
        rule.build(Tz::UTC.from_utc_datetime(&start)).ok()
    }
}
