use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use chrono_tz::Tz;

use crate::{ClockTime, NoticeId, RecordId, When, in_zone};

/// One moment at which an action asks for attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reminder {
    /// It holds the action's day and time, so a rescheduled action reminds afresh.
    pub id: NoticeId,
    pub at: DateTime<Utc>,
}

impl Reminder {
    /// An early reminder for each of `leads`, in minutes, then the one when it is due. A time with no pin
    /// is on the wall in `here`, and a day without a time reminds at `hour`.
    pub fn all(
        action: RecordId,
        due: When,
        leads: impl IntoIterator<Item = u32>,
        hour: ClockTime,
        here: Tz,
    ) -> impl Iterator<Item = Self> {
        let own = due.in_own_zone();
        let (date, clock) = (own.date, own.time.map(|time| time.to_string()).unwrap_or_default());
        let own = When { time: own.time.or(Some(hour)), ..own };
        leads.into_iter().chain([0]).filter_map(move |minutes| {
            let early = TimeDelta::minutes(minutes.into());
            // Days are counted on the wall, and hours as they pass.
            let at = match early.num_days() {
                0 => own.instant(here).checked_sub_signed(early)?,
                _ => in_zone(own.wall().checked_sub_signed(early)?, own.pin.map_or(here, |pin| pin.zone)),
            };
            let id = NoticeId::about(action, &format!("reminder:{date}:{clock}:{minutes}"));
            Some(Self { id, at: at.to_utc() })
        })
    }

    /// No reminder of an action falls before this day.
    pub fn earliest_day(date: NaiveDate, lead: Option<u32>) -> NaiveDate {
        let days = lead.unwrap_or(0).div_ceil(24 * 60);
        date.checked_sub_days(chrono::Days::new(days.into())).unwrap_or(NaiveDate::MIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(date: &str, time: Option<&str>, lead: Option<u32>) -> Vec<String> {
        let due = When::new(date.parse().unwrap(), time.map(|time| time.parse().unwrap()), Tz::UTC);
        let all =
            Reminder::all(RecordId::fixed("a"), due, lead, "08:30".parse().unwrap(), Tz::Europe__London);
        all.map(|reminder| reminder.at.format("%F %R").to_string()).collect()
    }

    #[test]
    fn a_lead_time_counts_on_the_wall_across_a_clock_change() {
        let six_weeks = Some(6 * 7 * 24 * 60);
        assert_eq!(times("2026-04-30", None, six_weeks), ["2026-03-19 08:30", "2026-04-30 07:30"]);
    }

    #[test]
    fn a_lead_of_hours_counts_them_as_they_pass() {
        assert_eq!(
            times("2026-03-29", Some("06:00"), Some(8 * 60)),
            ["2026-03-28 21:00", "2026-03-29 05:00"]
        );
    }

    #[test]
    fn a_time_that_the_clocks_skip_still_reminds() {
        assert_eq!(times("2026-03-29", Some("01:30"), None), ["2026-03-29 01:30"]);
    }
}
