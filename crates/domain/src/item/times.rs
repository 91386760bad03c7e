//! An item's day, time, end and zone, taken together.

use chrono_tz::Tz;

use crate::{Field, Item, When};

impl Item {
    /// As an owner who is in `here` sees it.
    pub fn when(&self, here: Tz) -> Option<When> {
        self.stored_when(here).map(|when| when.seen_from(here))
    }

    /// With its day, time and end as a clock in `here` shows them.
    pub fn seen_from(mut self, here: Tz) -> Self {
        if self.pin.is_some() {
            self.set_when(self.when(here));
        }
        self
    }

    /// `until 17:00`, or `until 2026-03-15 14:00`.
    pub fn end_in_words(&self) -> Option<String> {
        let parts = [self.end_date.map(|date| date.to_string()), self.end_time.map(String::from)];
        parts
            .into_iter()
            .flatten()
            .reduce(|day, time| format!("{day} {time}"))
            .map(|end| format!("until {end}"))
    }

    /// Sets values and no evidence. A kind that keeps no end or zone takes the start alone.
    pub fn set_when(&mut self, when: Option<When>) {
        (self.date, self.time) = (when.map(|when| when.date), when.and_then(|when| when.time));
        let kept = when.filter(|_| self.kind.has(Field::Zone));
        (self.end_date, self.end_time, self.pin) =
            kept.map_or((None, None, None), |when| (when.end_date, when.end_time, when.pin));
    }

    /// On the clock that it was last written on.
    pub(crate) fn stored_when(&self, zone: Tz) -> Option<When> {
        let Self { time, end_date, end_time, pin, .. } = *self;
        Some(When { date: self.date?, time, zone, end_date, end_time, pin })
    }

    /// Changes its times, if it has a day. A length that was the time to its end stays so.
    pub(super) fn change_when(&mut self, change: impl FnOnce(When) -> When) {
        // No rule of `When` reads the zone that it was written in.
        let Some(old) = self.stored_when(Tz::UTC) else { return };
        let new = change(old);
        let minutes = |when: When| u32::try_from((when.end_wall()? - when.wall()).num_minutes()).ok();
        if self.duration.is_some() && self.duration == minutes(old) {
            self.duration = minutes(new).filter(|&minutes| minutes > 0);
        }
        self.set_when(Some(new));
    }
}
