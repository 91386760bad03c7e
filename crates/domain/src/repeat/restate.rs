//! The same repeat from another start, or in another program's terms.

use chrono::{Datelike, NaiveDate, NaiveDateTime};
use chrono_tz::Tz;

use super::Repeat;
use crate::in_zone;

const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
const STAMP: &str = "%Y%m%dT%H%M%S";

impl Repeat {
    /// The rule that gives the same times from `due` on as this gives from `start`. `due` is one of them.
    pub fn restated(&self, start: NaiveDateTime, due: NaiveDateTime) -> Self {
        self.within_short_months(start.date()).with_count_left(self, start, due)
    }

    /// The rule of a series whose time `from` is moved `to` another, and whose later times are to follow.
    /// Nothing when it picks several days or hours, of which the new one is none.
    pub fn moved(&self, start: NaiveDateTime, from: NaiveDateTime, to: NaiveDateTime) -> Option<Self> {
        let rest = self.with_count_left(self, start, from);
        // Where the rule ends has no bearing on which days it names.
        if self.with("UNTIL", None).picks(to, to) {
            return Some(rest);
        }
        let is_a_month_end = self.part("BYMONTHDAY").is_some() && self.part("BYSETPOS") == Some("-1");
        if self.is_within_day()
            || self.lists("BYDAY")
            || self.lists("BYMONTH")
            || (self.lists("BYMONTHDAY") && !is_a_month_end)
        {
            return None;
        }
        let weekday = WEEKDAYS[to.weekday().num_days_from_monday() as usize];
        let plain = rest.unanchored();
        Some(match (self.part("FREQ"), self.part("BYDAY")) {
            (Some("MONTHLY" | "YEARLY"), Some(days)) => {
                let is_in_last_week = to.day() + 7 > u32::from(to.num_days_in_month());
                let counts_back = days.starts_with('-') || self.part("BYSETPOS") == Some("-1");
                let nth = if to.day() > 28 || (counts_back && is_in_last_week) {
                    -1
                } else {
                    to.day().div_ceil(7).cast_signed()
                };
                let month = (self.part("FREQ") == Some("YEARLY")).then(|| to.month().to_string());
                plain.with("BYMONTH", month).with("BYDAY", Some(format!("{nth}{weekday}")))
            }
            (_, Some(_)) => plain.with("BYDAY", Some(weekday.into())),
            (_, None) => plain,
        })
    }

    /// With an end that a calendar gave in UTC as the clocks in `zone` show it.
    pub fn with_end_on_clock(&self, zone: Tz) -> Self {
        let in_utc = self.until().filter(|_| self.part("UNTIL").is_some_and(|until| until.ends_with('Z')));
        let wall = in_utc.map(|until| until.and_utc().with_timezone(&zone).format(STAMP).to_string());
        wall.map_or_else(|| self.clone(), |wall| self.with("UNTIL", Some(wall)))
    }

    /// With its end as RFC 5545 wants it beside a time of day: in UTC if the time has a zone.
    pub fn with_end_for_time(&self, zone: Option<Tz>) -> Self {
        let until = self.until().map(|until| match zone {
            Some(zone) => format!("{}Z", in_zone(until, zone).naive_utc().format(STAMP)),
            None => until.format(STAMP).to_string(),
        });
        self.with("UNTIL", until)
    }

    /// The last moment on which it may fall. A day counts to its end.
    pub(super) fn until(&self) -> Option<NaiveDateTime> {
        let until = self.part("UNTIL")?.trim_end_matches('Z');
        let whole_day = || NaiveDate::parse_from_str(until, "%Y%m%d").ok()?.and_hms_opt(23, 59, 59);
        NaiveDateTime::parse_from_str(until, STAMP).ok().or_else(whole_day)
    }

    fn with_count_left(&self, whole: &Self, start: NaiveDateTime, due: NaiveDateTime) -> Self {
        let left = whole.part("COUNT").and_then(|count| count.parse::<usize>().ok()).map(|count| {
            let passed = whole.times_after(start, NaiveDateTime::MIN).take_while(|&time| time < due).count();
            count.saturating_sub(passed).max(1).to_string()
        });
        self.with("COUNT", left)
    }

    /// With one part set or taken out.
    fn with(&self, name: &str, value: Option<String>) -> Self {
        let others =
            self.0.split(';').filter(|part| part.split_once('=').is_some_and(|(own, _)| own != name));
        let parts = others.map(str::to_owned).chain(value.map(|value| format!("{name}={value}")));
        Self(parts.collect::<Vec<_>>().join(";"))
    }
}
