//! iCalendar's tasks and events.

mod entries;

use std::collections::{BTreeSet, HashMap, HashSet};

use calcard::common::IanaParse;
use calcard::icalendar::{ICalendarDuration, ICalendarParameterName, ICalendarProperty as Name};
use chrono::{Datelike, NaiveDate, NaiveDateTime};
use chrono_tz::{TZ_VARIANTS, Tz};
use entries::{Entry, entries};
use qilife_domain::{ClockTime, Format, Pin, Priority, RecordId, Repeat, When, excerpt, in_zone};
use windows_timezones::WindowsTimezone;

use super::task_fields::{self, Task, add_nested};
use super::{Found, ImportOptions};
use crate::table::YEARS;
use crate::{RECORD_PROPERTY, Result};

/// Whether an iCalendar file begins within the first few lines of `bytes`.
pub fn is_calendar(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(1024)])
        .replace('\0', "")
        .to_uppercase()
        .contains("BEGIN:VCALENDAR")
}

/// Some programs fold a line in the middle of a letter's bytes, which is then no UTF-8.
pub(super) fn with_whole_letters(bytes: Vec<u8>) -> Vec<u8> {
    if !is_calendar(&bytes) {
        return bytes;
    }
    let (mut whole, mut rest) = (Vec::with_capacity(bytes.len()), &bytes[..]);
    while let Some(&next) = rest.first() {
        rest = match rest {
            [b'\r', b'\n', b' ' | b'\t', 0x80..=0xbf, ..] => &rest[3..],
            [b'\n', b' ' | b'\t', 0x80..=0xbf, ..] => &rest[2..],
            _ => {
                whole.push(next);
                &rest[1..]
            }
        };
    }
    whole
}

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    if !text.lines().take(10).any(|line| line.trim().eq_ignore_ascii_case("BEGIN:VCALENDAR")) {
        return Ok(None);
    }
    let (all, mut found) = (entries(text)?, Found::new(Format::Icalendar));
    let named = |line: &str| {
        line.get(..13)?.eq_ignore_ascii_case("X-WR-CALNAME:").then(|| line[13..].replace('\\', ""))
    };
    found.name = text.lines().take(50).find_map(named);
    let series: HashSet<_> =
        all.iter().filter(|one| !one.has(&Name::RecurrenceId)).map(|one| one.text(&Name::Uid)).collect();
    let today = options.now.date_naive();
    let (mut kept, mut taken_out) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for one in &all {
        let is_cancelled = one.text(&Name::Status).eq_ignore_ascii_case("CANCELLED");
        let is_of_series = one.has(&Name::RecurrenceId) && series.contains(&one.text(&Name::Uid));
        let mut at = |name| moment(one, name, options.now.timezone(), &mut found);
        let (usual, own) = (at(&Name::RecurrenceId), at(&Name::Dtstart));
        let instant = |when: Option<When>| when.map(|when| when.instant(options.now.timezone()));
        let has_moved = one.is_event && instant(usual) != instant(own);
        if is_of_series && (is_cancelled || has_moved) {
            taken_out.entry(one.text(&Name::Uid)).or_default().extend(usual);
        }
        if is_cancelled {
            found.skip_gone(
                one.line,
                &(one.text(&Name::Uid) + &one.text(&Name::RecurrenceId)),
                "It was cancelled.",
            );
        } else if is_of_series && (!has_moved || own.is_some_and(|own| own.date < today)) {
            found.skip(one.line, "It is one changed day of a repeat, which is imported as a whole.");
        } else {
            kept.push(one);
        }
    }

    let places: HashMap<_, _> = kept.iter().enumerate().map(|(at, one)| (one.text(&Name::Uid), at)).collect();
    let parent = |&at: &usize| {
        let related = kept[at].component.properties(&Name::RelatedTo).find(|related| {
            related
                .parameter(&ICalendarParameterName::Reltype)
                .is_none_or(|kind| kind.as_text() == Some("PARENT"))
        })?;
        places.get(related.values.first()?.as_text()?.trim()).copied().filter(|_| !kept[at].is_event)
    };
    let taken_out = |one: &Entry| taken_out.get(&one.text(&Name::Uid)).map_or(&[][..], Vec::as_slice);
    let tasks: Vec<_> = kept.iter().map(|one| task(one, taken_out(one), options, &mut found)).collect();
    let is_over = |task: &&Task| {
        task.item.is_event && task.item.end_date.or(task.item.date).is_some_and(|last| last < today)
    };
    if tasks.iter().any(|task| is_over(&task)) {
        found.remark(
            "Events that are over are filed as done, and an event that repeats starts at its next time.",
        );
    }
    add_nested(tasks, parent, &mut found);
    let name = Name::Other(RECORD_PROPERTY.into());
    let records: HashMap<_, _> =
        kept.iter().filter_map(|one| Some((one.line, RecordId(one.text(&name).parse().ok()?)))).collect();
    for row in &mut found.rows {
        row.record = records.get(&row.line).copied().or(row.record);
    }
    Ok(Some(found))
}

/// `taken_out` are the times of its repeat that other entries have moved or cancelled.
fn task(one: &Entry, taken_out: &[When], options: &ImportOptions<'_>, found: &mut Found) -> Task {
    let (title, notes) = (one.text(&Name::Summary), one.text(&Name::Description));
    let key = Some(one.text(&Name::Uid))
        .filter(|uid| !uid.is_empty())
        .unwrap_or(format!("{title} {}", one.text(&Name::Dtstart)));
    let mut task = Task::new(one.line, key + &one.text(&Name::RecurrenceId), &title, &title);
    let here = options.now.timezone();
    let mut at = |name| moment(one, name, here, found);
    let (start, due, end) = (at(&Name::Dtstart), at(&Name::Due), at(&Name::Dtend));
    let name = if one.is_event { &Name::Dtstart } else { &Name::Due };
    let mut when = if one.is_event { start.map(|start| with_end(start, end, one)) } else { due };
    if when.is_none() && one.has(name) {
        task.keep_unread(&one.text(name), found);
    }
    task.note(&notes);
    task.note(&one.text(&Name::Url));
    if one.has(&Name::Rrule) {
        let rule = one.text(&Name::Rrule);
        when = when.or(start);
        let is_valid = |rule: &Repeat| when.is_none_or(|when| rule.is_valid_from(when.date));
        match task_fields::rule(&rule).filter(is_valid) {
            Some(rule) => {
                let clock = when.filter(|when| when.time.is_some()).and_then(|when| when.pin);
                task.item.rrule = Some(clock.map_or(rule.clone(), |pin| rule.with_end_on_clock(pin.zone)));
            }
            None => task.keep_unread(&rule, found),
        }
        let listed = one.component.properties(&Name::Exdate).flat_map(|property| {
            let values = property
                .values
                .iter()
                .filter_map(|value| value.as_text())
                .flat_map(|values| values.split(','));
            values.map(|value| (value, property.tz_id()))
        });
        let left_out: Vec<_> = listed
            .filter_map(|(value, zone)| written(value, zone, here, found))
            .chain(taken_out.iter().copied())
            .collect();
        if task.item.rrule.as_ref().is_some_and(Repeat::is_within_day) && !left_out.is_empty() {
            found.remark(format!(
                "Line {}: the times that its repeat leaves out are not kept. Skip them as they come.",
                one.line
            ));
        } else {
            let clock = when.and_then(|when| when.pin).map_or(here, |pin| pin.zone);
            task.item.except = left_out
                .into_iter()
                .map(|own| own.seen_from(clock).date)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect();
        }
    }
    let is_of_long_months = |rule: &Repeat| {
        let rule = rule.to_string();
        rule.contains("MONTHLY") && !["BYDAY", "=-1", "BYSETPOS"].iter().any(|part| rule.contains(part))
    };
    if task.item.rrule.as_ref().is_some_and(is_of_long_months)
        && when.is_some_and(|when| chrono::Datelike::day(&when.date) > 28)
    {
        found.remark(format!(
            "Line {}: in a shorter month it will fall on the last day. Skip that day if it should not.",
            one.line
        ));
    }
    if one.has(&Name::Rdate) {
        found.remark(format!(
            "Line {}: its extra days (RDATE) are not kept. Add an action for each of them.",
            one.line
        ));
    }
    let item = &mut task.item;
    // UTC says when one moment is, and not whose clock it belongs to.
    let is_just_a_moment =
        |when: &When| item.rrule.is_none() && when.pin.is_some_and(|pin| pin.zone == Tz::UTC);
    let when = when.map(|when| match when.seen_from(here) {
        seen if is_just_a_moment(&when) => {
            When { pin: seen.pin.map(|pin| Pin { zone: here, ..pin }), ..seen }
        }
        seen => seen,
    });
    item.set_when(when);
    item.is_event = one.is_event;
    item.set_reminders(
        when.into_iter()
            .flat_map(|when| one.triggers.iter().filter_map(move |trigger| lead(trigger, when, here))),
    );
    item.start = start.map(|start| start.seen_from(here).date).filter(|&start| Some(start) != item.date);
    let minutes = when.and_then(|when| Some((when.end_wall()? - when.wall()).num_minutes()));
    item.duration = minutes.and_then(|minutes| minutes.try_into().ok());
    item.place = Some(one.text(&Name::Location)).filter(|place| !place.is_empty());
    item.done = one.text(&Name::Status).eq_ignore_ascii_case("COMPLETED")
        || (!one.has(&Name::Status) && one.has(&Name::Completed));
    item.priority = match one.text(&Name::Priority).parse().unwrap_or(0_u8) {
        1..=4 => Some(Priority::High),
        5 if !one.is_event => Some(Priority::Medium),
        6..=9 => Some(Priority::Low),
        _ => None,
    };
    task
}

/// As it is written, and pinned if it has a zone.
fn moment(entry: &Entry, name: &Name, here: Tz, found: &mut Found) -> Option<When> {
    written(&entry.text(name), entry.component.property(name)?.tz_id(), here, found)
}

/// An alarm is set a length before its entry, or at a time in UTC.
fn lead(trigger: &str, when: When, here: Tz) -> Option<u32> {
    match NaiveDateTime::parse_from_str(trigger, "%Y%m%dT%H%M%SZ") {
        Ok(at) => (when.instant(here).to_utc() - at.and_utc())
            .num_minutes()
            .try_into()
            .ok()
            .filter(|&minutes| minutes > 0),
        Err(_) => task_fields::lead(trigger, when.time.is_some()),
    }
}

fn written(value: &str, zone_name: Option<&str>, here: Tz, found: &mut Found) -> Option<When> {
    let value = value.trim().to_uppercase();
    value.get(..4)?.parse().ok().filter(|year| YEARS.contains(year) && !value.starts_with('+'))?;
    let Ok(wall) = NaiveDateTime::parse_from_str(value.trim_end_matches('Z'), "%Y%m%dT%H%M%S") else {
        return NaiveDate::parse_from_str(&value, "%Y%m%d").ok().map(|day| When::new(day, None, here));
    };
    let when = When::new(wall.date(), Some(ClockTime::of(wall)), here);
    let written_in = match zone_name {
        _ if value.ends_with('Z') => Some(Tz::UTC),
        None => None,
        Some(name) => zone(name).or_else(|| {
            found.remark(format!(
                "The time zone “{}” is not known, so its times are taken as written.",
                excerpt(name)
            ));
            None
        }),
    };
    Some(written_in.map_or(when, |zone| when.pinned_to(zone)))
}

/// An event ends at DTEND or after DURATION. The DTEND of whole days is the day after the last.
fn with_end(start: When, end: Option<When>, event: &Entry) -> When {
    let on_its_clock = end.map(|end| end.seen_from(start.pin.map_or(start.zone, |pin| pin.clock)).wall());
    let end = on_its_clock.or_else(|| after_duration(start, event));
    match end.filter(|&end| end > start.wall() && YEARS.contains(&end.year())) {
        Some(end) if start.time.is_some() => start.ending(Some(end.date()), Some(ClockTime::of(end))),
        Some(end) => start.ending(end.date().pred_opt().filter(|&last| last > start.date), None),
        None => start,
    }
}

/// RFC 5545 counts weeks and days on the calendar, and hours as the time that passes.
fn after_duration(start: When, event: &Entry) -> Option<NaiveDateTime> {
    let length = ICalendarDuration::parse(event.text(&Name::Duration).as_bytes())?;
    let on_the_wall = start.wall().checked_add_signed(length.to_time_delta()?)?;
    // Every day of a repeat gets this end, so a clock change on its first must not count.
    if event.has(&Name::Rrule) || !YEARS.contains(&on_the_wall.year()) {
        return Some(on_the_wall);
    }
    let exact = ICalendarDuration { weeks: 0, days: 0, ..length }.to_time_delta()?;
    let last_day = in_zone(on_the_wall - exact, start.pin.map_or(start.zone, |pin| pin.clock));
    Some((last_day + exact).naive_local())
}

/// By its own name, after any vendor's prefix, or by the name that Windows has for it.
fn zone(name: &str) -> Option<Tz> {
    let endings = name.match_indices('/').map(|(at, _)| &name[at + 1..]).take(4);
    [name].into_iter().chain(endings).find_map(qilife_domain::zone::named).or_else(|| windows_zone(name))
}

fn windows_zone(name: &str) -> Option<Tz> {
    // The library's own parser minds letter case, and it has two cities by names that they have dropped.
    let mut all = TZ_VARIANTS.into_iter().filter_map(|zone| WindowsTimezone::try_from(zone).ok());
    Some(match all.find(|zone| zone.name().eq_ignore_ascii_case(name))?.into() {
        Tz::Asia__Calcutta => Tz::Asia__Kolkata,
        Tz::Europe__Kiev => Tz::Europe__Kyiv,
        zone => zone,
    })
}
