//! iCalendar. A time with no zone is given in the owner's, since many calendars take one that floats for UTC.

use calcard::common::PartialDateTime;
use calcard::icalendar::{
    ICalendar, ICalendarComponent, ICalendarComponentType as Kind, ICalendarDuration,
    ICalendarEntry as Property, ICalendarParameter, ICalendarProperty as Name, ICalendarRelated,
    ICalendarValueType,
};
use chrono::NaiveTime;
use qilife_domain::{ClockTime, ItemKind, Priority, RecordId, Repeat, Tz, When};

use super::Entry;
use crate::RECORD_PROPERTY;

/// The place of the VCALENDAR among the components.
const ROOT: usize = 0;

/// An action as one task or event. A repeat of which one day was moved is two: that day, and the rest.
struct Part<'a> {
    entry: &'a Entry,
    id: RecordId,
    /// On the clock of its own zone.
    when: Option<When>,
    rule: Option<Repeat>,
}

/// Every action, with its steps as sub-tasks. An open one that has an end is an event, since a task has none.
pub fn tasks(entries: &[Entry], here: Tz) -> String {
    let mut calendar = calendar();
    for part in parts(entries, here) {
        let Entry { record, item } = part.entry;
        let status = |done| text(Name::Status, if done { "COMPLETED" } else { "NEEDS-ACTION" });
        let end = part.when.and_then(end).filter(|_| !item.done);
        let kind = if end.is_some() { Kind::VEvent } else { Kind::VTodo };
        let mut own = part.opening("", &item.title);
        own.extend(part.details());
        match end {
            Some(end) => {
                own.extend(part.when.map(|when| moment(Name::Dtstart, when)).into_iter().chain([end]))
            }
            None => own.extend(part.days_of_task().chain([status(item.done)])),
        }
        own.extend(item.priority.map(|priority| match priority {
            Priority::High => text(Name::Priority, "1"),
            Priority::Medium => text(Name::Priority, "5"),
            Priority::Low => text(Name::Priority, "9"),
        }));
        let is_from_due = own.iter().any(|property| property.name == Name::Due);
        let place = add(&mut calendar, ROOT, kind, own);
        for lead in item.reminders().filter(|_| part.when.is_some() && !item.done) {
            let mut trigger = span(Name::Trigger, -i64::from(lead));
            trigger.params.extend(is_from_due.then(|| ICalendarParameter::related(ICalendarRelated::End)));
            add(&mut calendar, place, Kind::VAlarm, alarm(&item.title, trigger));
        }
        for (number, step) in (1..).zip(&item.steps) {
            let mut own = part.opening(&format!("-{number}"), &step.title);
            let is_done = step.done && part.id == record.id;
            own.extend([text(Name::RelatedTo, &part.id.to_string()), status(is_done)]);
            add(&mut calendar, ROOT, Kind::VTodo, own);
        }
    }
    calendar.add_missing_timezones();
    calendar.to_string()
}

/// Every open action with a day as an event with alarms, since a phone's calendar shows no tasks.
pub fn alarms(entries: &[Entry], morning: ClockTime, here: Tz) -> String {
    let mut calendar = calendar();
    for part in parts(entries, here).iter().filter(|part| !part.entry.item.done) {
        let (item, Some(when)) = (&part.entry.item, part.when) else { continue };
        let mut own = part.opening("", &item.title);
        own.extend(part.details().chain([moment(Name::Dtstart, when)]));
        own.extend(end(when).or(when.time.map(|_| span(Name::Duration, item.duration.unwrap_or(30).into()))));
        let event = add(&mut calendar, ROOT, Kind::VEvent, own);
        let after_start =
            if when.time.is_some() { 0 } else { (morning.naive() - NaiveTime::MIN).num_minutes() };
        for lead in [0].into_iter().chain(item.reminders()) {
            let trigger = span(Name::Trigger, after_start - i64::from(lead));
            add(&mut calendar, event, Kind::VAlarm, alarm(&item.title, trigger));
        }
    }
    calendar.add_missing_timezones();
    calendar.to_string()
}

fn alarm(title: &str, trigger: Property) -> Vec<Property> {
    vec![text(Name::Action, "DISPLAY"), text(Name::Description, title), trigger]
}

fn parts(entries: &[Entry], here: Tz) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    for entry @ Entry { record, .. } in entries.iter().filter(|entry| entry.item.kind == ItemKind::Action) {
        let due = record.action().and_then(|action| action.due);
        let in_a_zone = |when: When| if when.pin.is_some() { when } else { when.pinned_to(here) };
        let part = |id, when: Option<When>, rule: Option<Repeat>| {
            // A rule that picks times needs one to start at.
            let needs_time = rule.as_ref().is_some_and(Repeat::is_within_day);
            let timed =
                |when: When| When { time: when.time.or(needs_time.then_some(ClockTime::MORNING)), ..when };
            Part { entry, id, when: when.map(When::in_own_zone).map(timed).map(in_a_zone), rule }
        };
        match record.rule_for_calendars() {
            Some((from, rule)) if Some(from) == due => parts.push(part(record.id, due, Some(rule))),
            rest => {
                parts.push(part(record.id, due, None));
                parts.extend(rest.and_then(|(from, rule)| {
                    Some(part(record.occurrence_at(from)?.id, Some(from), Some(rule)))
                }));
            }
        }
    }
    parts
}

impl Part<'_> {
    fn opening(&self, suffix: &str, title: &str) -> Vec<Property> {
        let created = PartialDateTime::from_utc_timestamp(self.entry.record.created_at.timestamp());
        let uid = text(Name::Uid, &format!("{}{suffix}", self.id));
        vec![uid, Property::new(Name::Dtstamp).with_value(created), text(Name::Summary, title)]
    }

    fn details(&self) -> impl Iterator<Item = Property> {
        let item = &self.entry.item;
        let rule = self.rule.as_ref().zip(self.when).map(|(rule, when)| match when.time {
            Some(_) => text(Name::Rrule, &rule.with_end_for_time(when.pin.map(|pin| pin.zone)).to_string()),
            None => text(Name::Rrule, &rule.to_string()),
        });
        let left_out = self.when.filter(|_| rule.is_some());
        let texts = [
            (Name::Description, &item.notes),
            (Name::Location, &item.place),
            (Name::Categories, &item.thread),
        ];
        let record = Some(self.entry.record.id).filter(|&record| record != self.id);
        let record = record.map(|record| text(Name::Other(RECORD_PROPERTY.into()), &record.to_string()));
        texts
            .into_iter()
            .filter_map(|(name, value)| Some(text(name, value.as_ref()?)))
            .chain(rule)
            .chain(left_out.into_iter().flat_map(|when| {
                item.except.iter().map(move |&date| moment(Name::Exdate, When { date, ..when }))
            }))
            .chain(record)
    }

    /// A rule counts from DTSTART, so a repeat's is the day that it is due. DUE must be later than DTSTART, so
    /// such a task is due after no time.
    fn days_of_task(&self) -> impl Iterator<Item = Property> {
        let on = |date| When { date, ..self.when.unwrap_or(When::new(date, None, Tz::UTC)) };
        let start = self.entry.item.start.filter(|&start| self.when.is_none_or(|due| start < due.date));
        let properties = match self.when.filter(|_| self.rule.is_some()) {
            Some(when) => [Some(moment(Name::Dtstart, when)), Some(text(Name::Duration, "P0D"))],
            None => [
                start.map(|start| moment(Name::Dtstart, on(start))),
                self.when.map(|due| moment(Name::Due, due)),
            ],
        };
        properties.into_iter().flatten()
    }
}

fn moment(name: Name, when: When) -> Property {
    let (property, wall) =
        (Property::new(name), PartialDateTime::from_naive_timestamp(when.wall().and_utc().timestamp()));
    match (when.time, when.pin.map(|pin| pin.zone)) {
        (None, _) => {
            property.with_value(wall).with_param(ICalendarParameter::value(ICalendarValueType::Date))
        }
        (_, None) => property.with_value(wall),
        // A zone's name cannot say which is meant of a time that its clocks show twice.
        (_, Some(zone)) if zone == Tz::UTC || when.pin.is_some_and(|pin| pin.is_later) => {
            property.with_value(PartialDateTime::from_utc_timestamp(when.instant(Tz::UTC).timestamp()))
        }
        (_, Some(zone)) => property.with_value(wall).with_param(ICalendarParameter::tzid(zone.to_string())),
    }
}

/// A last day with no time lasts until the next begins.
fn end(when: When) -> Option<Property> {
    let (date, time) = match when.end_wall() {
        Some(end) => (end.date(), when.end_time),
        None => (when.end_date?.succ_opt()?, when.time.map(|_| ClockTime::of(NaiveTime::MIN))),
    };
    Some(moment(Name::Dtend, When { date, time, ..when }))
}

/// In minutes alone, since a day's length changes with the clocks.
fn span(name: Name, minutes: i64) -> Property {
    let (neg, minutes) = (minutes < 0, minutes.unsigned_abs().try_into().unwrap_or(u32::MAX));
    Property::new(name).with_value(ICalendarDuration { neg, minutes, ..Default::default() })
}

/// The library escapes a line break, and lets other control characters through.
fn text(name: Name, value: &str) -> Property {
    Property::new(name).with_value(value.replace(|letter: char| letter.is_control() && letter != '\n', ""))
}

fn calendar() -> ICalendar {
    let mut root = ICalendarComponent::new(Kind::VCalendar);
    root.add_property(Name::Version, "2.0");
    root.add_property(Name::Prodid, "-//QiLife//EN");
    root.add_property(Name::Other("X-WR-CALNAME".into()), "QiLife");
    ICalendar { components: vec![root] }
}

/// Returns the new component's place, for others to nest in.
fn add(calendar: &mut ICalendar, parent: usize, kind: Kind, entries: Vec<Property>) -> usize {
    let place = calendar.components.len();
    calendar.components[parent].component_ids.push(place as u32);
    calendar.components.push(ICalendarComponent { entries, ..ICalendarComponent::new(kind) });
    place
}
