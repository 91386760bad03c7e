//! Where a range ends: `2-4pm`, `12-15 June`, `fri 6pm to sun 2pm`.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};

use super::day::Anchor;
use super::{Lean, Moment, When};

impl When {
    /// `moment` with the end that the words give, if that is after its start.
    pub(super) fn with_end(&self, moment: Moment, now: NaiveDateTime) -> Moment {
        let Some(first) = moment.date else { return moment };
        let last_day = self.last_day_from(first, now).filter(|&last| last > first && !self.repeats());
        // Beside `every hour`, a range says when it comes round.
        let last_clock =
            self.last_clock.filter(|_| !self.cycle.as_ref().is_some_and(|cycle| cycle.is_within_day()));
        let end_time = last_clock.zip(moment.time).and_then(|(last, start)| match self.last_day {
            Some(_) => last.time(None),
            None => last.time_after(start).filter(|&end| end != start || last.zone.is_some()),
        });
        let overnight = first.succ_opt().filter(|_| end_time.is_some_and(|end| Some(end) < moment.time));
        Moment { end_date: last_day.or(overnight), end_time, ..moment }
    }

    fn last_day_from(&self, first: NaiveDate, now: NaiveDateTime) -> Option<NaiveDate> {
        let Some(last) = self.last_day else {
            let Anchor::Date(date) = self.day?.anchor else { return None };
            return first.with_day(date.through?);
        };
        // `to friday` is the Friday after the start, and `to tomorrow` counts from today.
        let follows_start =
            matches!(last.anchor, Anchor::Weekday(_) | Anchor::Date(_)) && last.which.is_none();
        let from = if follows_start { first.and_time(NaiveTime::MIN) } else { now };
        last.place(from, Lean::Ahead).filter(|_| !last.is_stretch).map(|last| last.date())
    }
}
