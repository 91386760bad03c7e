//! The fields that say when: date, time, end, zone and repeat. What is typed without a zone is on the owner's clock.

use chrono::{NaiveDate, NaiveDateTime};
use qilife_domain::{ClockTime, Edit, Field, Item, ItemKind, Tz, When, in_zone};
use qilife_interpret::field::{self, Lean, TypedWhen};

use super::form::Form;
use super::typed::Typed;
use crate::Result;

/// Where the zone is being set, what takes an item's old zone off first. Its times then stand as that zone had
/// them, to be meant in the new one. Without a new one they stay as the owner sees them.
pub(super) fn unpinned(item: &Item, typed: &[&Typed], here: Tz) -> Vec<Edit> {
    let zone = typed.iter().find(|typed| typed.field == Field::Zone);
    let Some((zone, pin)) = zone.zip(item.pin) else { return Vec::new() };
    let when = item.when(if zone.value.trim().is_empty() { here } else { pin.zone });
    when.into_iter().flat_map(|when| When { pin: None, ..when }.edits()).collect()
}

impl Form<'_> {
    /// A date, a time or a repeat. Whichever field it was typed in, all that it says is taken.
    pub(super) fn when(&self) -> Result<Vec<Edit>> {
        let (field, here) = (self.typed.field, self.context.zone());
        // An item that was written in another zone is put on this clock, which is the one being typed on.
        let old = self.item.when(here);
        let mut edits: Vec<_> =
            old.filter(|old| old.pin != self.item.pin).into_iter().flat_map(When::edits).collect();
        let Some(text) = self.text() else {
            edits.push(match field {
                Field::Date => Edit::Date(None),
                Field::Time => Edit::Time(None),
                _ => Edit::Rrule(None),
            });
            return Ok(edits);
        };
        let typed = self.read_when(text)?;
        // An update that names only a time leaves its record's day alone.
        let needs_day = old.is_none() && self.item.kind != ItemKind::Update;
        let today = self.context.now.date();
        let date = typed.date.or(needs_day.then_some(today));
        let day = date.or(old.map(|old| old.date)).unwrap_or(today);
        if typed.rrule.as_ref().is_some_and(|rule| !rule.is_valid_from(day)) {
            return Err(self.unreadable("a repeat that has a day to come, and comes once a minute at most"));
        }
        let has_more =
            |placed: &When| placed.pin.is_some() || placed.end_date.is_some() || placed.end_time.is_some();
        match typed.placed.filter(has_more) {
            Some(placed) => edits.extend(self.whole(placed, typed.date.is_none(), old)),
            None if field == Field::Rrule
                && typed.time.is_none()
                && let Some(old) = old.filter(|old| old.pin.is_some()) =>
            {
                // The rule's days are those of the action's own zone.
                let own = old.in_own_zone();
                edits.extend(own.on_day(typed.date.unwrap_or(own.date)).seen_from(here).edits());
            }
            None => {
                let first_time = self.first_time(&typed, day).filter(|_| self.item.time.is_none());
                edits.extend(date.map(Some).map(Edit::Date));
                edits.extend(typed.time.or(first_time).map(Some).map(Edit::Time));
                // With the zone, a repeat can tell that the day in that zone may have changed.
                edits.extend(old.and_then(|old| old.pin).map(|pin| Edit::Zone(Some(pin))));
            }
        }
        edits.extend(typed.rrule.map(Some).map(Edit::Rrule));
        Ok(edits)
    }

    fn read_when(&self, text: &str) -> Result<TypedWhen> {
        let field = self.typed.field;
        let is_past = matches!(self.item.kind, ItemKind::Transaction | ItemKind::Repayment);
        // A repeat begins from the day that the item has, not from the day that it is typed.
        let own_day = self.item.when(self.context.zone()).filter(|_| field == Field::Rrule);
        let context =
            own_day.map_or(self.context, |own| self.context.at(self.start_of(own.in_own_zone().date)));
        match (field, field::when(text, &context, if is_past { Lean::Back } else { Lean::Ahead })) {
            (Field::Rrule, Some(when)) if when.rrule.is_some() => Ok(when),
            (Field::Rrule, _) => Err(self.unreadable("a repeat, such as “every monday” or “every 8 hours”")),
            (_, Some(when)) if when.rrule.is_none() || self.item.kind.has(Field::Rrule) => Ok(when),
            (Field::Time, _) => Err(self.unreadable("a time, such as 3pm, 15:00 or “3pm Tokyo time”")),
            _ => Err(self.unreadable("a date, such as “fri 3pm” or “13 March”")),
        }
    }

    /// The edits for words that have a zone or an end. What they leave out stays as it was in `old`.
    fn whole(&self, placed: When, lacks_day: bool, old: Option<When>) -> [Edit; 4] {
        let here = self.context.zone();
        let mut new = placed.in_own_zone();
        if let Some(old) = old {
            let old = if new.pin.is_some() { old.in_own_zone() } else { old };
            new = new.starting(if lacks_day { old.date } else { new.date }, new.time.or(old.time));
            let kept = if new.end_date.is_none() && new.end_time.is_none() {
                old.starting(new.date, new.time)
            } else {
                new
            };
            new = When { pin: new.pin.or(old.pin), ..kept };
        }
        new.seen_from(here).edits()
    }

    /// A repeat within a day needs a time to start at: now if it starts today, and else its first of the morning.
    fn first_time(&self, typed: &TypedWhen, day: NaiveDate) -> Option<ClockTime> {
        let rule = typed.rrule.as_ref().filter(|rule| rule.is_within_day())?;
        let from =
            if day == self.context.now.date() { ClockTime::of(self.context.now) } else { ClockTime::MORNING };
        let from = day.and_time(from.naive());
        Some(ClockTime::of(if rule.picks(from, from) {
            from
        } else {
            rule.times_after(from, from).next()?
        }))
    }

    /// Either field of the end takes a day, a time or both. A weekday counts from the start.
    pub(super) fn end(&self) -> Result<Vec<Edit>> {
        let (here, is_day) = (self.context.zone(), self.typed.field == Field::EndDate);
        let Some(old) = self.item.when(here) else {
            return self.text().map_or(Ok(Vec::new()), |_| {
                Err(self.unreadable("an end without a start: give it a date first"))
            });
        };
        let new = match self.text() {
            None if is_day => old.end_time.map_or(old.ending(None, None), |time| old.until(time)),
            // The next day was only there for the night that it lasted into.
            None => old.ending(
                old.end_date.filter(|_| old.end_time.is_none_or(|time| old.until(time) != old)),
                None,
            ),
            Some(text) => self.ending(old, text)?,
        };
        Ok(if new.pin.is_some() { new.edits().into() } else { vec![Edit::End(new.end_date, new.end_time)] })
    }

    fn ending(&self, old: When, text: &str) -> Result<When> {
        let read = |context| field::when(text, &context, Lean::Ahead).filter(|when| when.rrule.is_none());
        let from_start = || read(self.context.at(self.start_of(old.date.pred_opt()?)));
        let typed = read(self.context).filter(|end| end.date.is_none_or(|end| end >= old.date));
        let is_a_weekday = text.split_whitespace().any(|word| word.parse::<chrono::Weekday>().is_ok());
        let typed = typed.or_else(|| from_start().filter(|_| is_a_weekday));
        let typed =
            typed.ok_or_else(|| self.unreadable("an end after the start, such as 5pm or “sunday 2pm”"))?;
        if typed.time.is_some() && old.time.is_none() {
            return Err(self.unreadable("a time to end at without one to start at: give it a time first"));
        }
        // After 7pm, a bare 9 is in the evening.
        let as_range =
            |start| field::when(&format!("{start}-{text}"), &self.context, Lean::Ahead)?.placed?.end_time;
        let is_plain_time = typed.date.is_none() && typed.placed.is_some_and(|end| end.pin.is_none());
        let time = old.time.filter(|_| is_plain_time).and_then(as_range).or(typed.time);
        let lasts_days = old.end_time.map_or(old.end_date.is_some(), |time| old.until(time) != old);
        Ok(match (typed.date, time) {
            (None, Some(time)) if !lasts_days => old.until(time),
            (date, time) => old.ending(date.or(old.end_date), time.or(old.end_time)),
        })
    }

    /// Says which zone the item's times are meant in. One that was typed with the time comes first.
    pub(super) fn zone(&self) -> Result<Vec<Edit>> {
        let (here, Some(text)) = (self.context.zone(), self.text()) else { return Ok(Vec::new()) };
        let zone = field::zone(text, &self.context);
        let zone =
            zone.ok_or_else(|| self.unreadable("one time zone, such as “New York” or Asia/Kolkata"))?;
        let when = self.item.when(here).filter(|when| when.time.is_some());
        let when =
            when.ok_or_else(|| self.unreadable("a zone without a time: give it a time, or clear the zone"))?;
        Ok(if when.pin.is_some() { Vec::new() } else { when.pinned_to(zone).seen_from(here).edits().into() })
    }

    fn start_of(&self, day: NaiveDate) -> chrono::DateTime<Tz> {
        in_zone(NaiveDateTime::from(day), self.context.zone())
    }
}
