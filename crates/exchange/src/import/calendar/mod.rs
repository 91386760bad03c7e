//! iCalendar's tasks and events.

mod lines;

use std::collections::{HashMap, HashSet};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use chrono_tz::Tz;
use qilife_domain::{Format, Priority, Repeat, excerpt, in_zone};

use super::tasks::Task;
use super::{Found, Setting};
use crate::Result;
use crate::table::YEARS;
use lines::{Component, Property};

/// Sub-tasks nest no deeper, and a circle of parents ends here.
const DEEPEST: usize = 32;

pub(super) fn read(text: &str, setting: &Setting<'_>) -> Result<Option<Found>> {
    if !text.lines().take(10).any(|line| line.trim().eq_ignore_ascii_case("BEGIN:VCALENDAR")) {
        return Ok(None);
    }
    let (all, mut found) = (lines::components(text)?, Found::new(Format::Icalendar));
    let series: HashSet<_> =
        all.iter().filter(|one| one.get("RECURRENCE-ID").is_none()).map(|one| one.text("UID")).collect();
    let mut kept = Vec::new();
    for one in &all {
        if one.text("STATUS").eq_ignore_ascii_case("CANCELLED") {
            found.skip(one.line, "It was cancelled.");
        } else if one.get("RECURRENCE-ID").is_some() && series.contains(&one.text("UID")) {
            found.skip(one.line, "It is one changed day of a repeat, which is imported as a whole.");
        } else {
            kept.push(one);
        }
    }

    let places: HashMap<_, _> = kept.iter().enumerate().map(|(at, one)| (one.text("UID"), at)).collect();
    let parent = |&at: &usize| {
        let is_parent = |related: &&Property| {
            related.parameter("RELTYPE").is_none_or(|kind| kind.eq_ignore_ascii_case("PARENT"))
        };
        kept[at]
            .all("RELATED-TO")
            .find(is_parent)
            .and_then(|related| places.get(related.value.trim()))
            .copied()
            .filter(|_| !kept[at].is_event)
    };
    let mut tasks: Vec<_> = kept.iter().map(|one| Some(task(one, setting, &mut found))).collect();
    for at in 0..tasks.len() {
        let root = std::iter::successors(parent(&at), parent)
            .take(DEEPEST)
            .last()
            .filter(|root| parent(root).is_none());
        if let Some((root, step)) = root.and_then(|root| Some((root, tasks[at].take()?))) {
            tasks[root].as_mut().into_iter().zip([step]).for_each(|(root, step)| root.add_step(step));
        }
    }
    tasks.into_iter().flatten().for_each(|task| task.add_to(&mut found));
    Ok(Some(found))
}

fn task(one: &Component, setting: &Setting<'_>, found: &mut Found) -> Task {
    let (title, notes) = (one.text("SUMMARY"), one.text("DESCRIPTION"));
    let key = Some(one.text("UID"))
        .filter(|uid| !uid.is_empty())
        .unwrap_or(format!("{title} {}", one.text("DTSTART")));
    let mut task = Task::new(one.line, key + &one.text("RECURRENCE-ID"), &title, &title);
    let mut at = |name| one.get(name).and_then(|property| moment(property, setting.now.timezone(), found));
    let (start, due, end) = (at("DTSTART"), at("DUE"), at("DTEND"));
    let name = if one.is_event { "DTSTART" } else { "DUE" };
    match if one.is_event { start } else { due } {
        Some((at, has_time)) => task.set_due(at, has_time),
        None if one.get(name).is_some() => task.keep_unread(&one.text(name), found),
        None => {}
    }
    task.note(&notes);
    task.note(&one.text("URL"));
    if let Some(rule) = one.get("RRULE") {
        // Its weekdays are those of its own zone, where it may be another day.
        let written = NaiveDate::parse_and_remainder(&one.text(name), "%Y%m%d").ok().map(|(day, _)| day);
        let days_later = task.item.date.zip(written).map_or(0, |(here, there)| (here - there).num_days());
        match rule.value.parse::<Repeat>().ok().and_then(|rule| rule.shifted(days_later)) {
            Some(rule) => {
                (task.item.rrule, task.item.date) =
                    (Some(rule), task.item.date.or(start.map(|(at, _)| at.date())))
            }
            None => task.keep_unread(&rule.value, found),
        }
        if one.get("EXDATE").is_some() {
            found.remark(format!(
                "Line {}: the days that its repeat leaves out are not kept. Skip them as they come.",
                one.line
            ));
        }
    }
    let item = &mut task.item;
    item.start = start.map(|(at, _)| at.date()).filter(|&start| Some(start) != item.date);
    item.duration = start
        .zip(end)
        .filter(|((_, has_time), _)| *has_time)
        .and_then(|((start, _), (end, _))| (end - start).num_minutes().try_into().ok())
        .filter(|&minutes| minutes > 0);
    item.place = Some(one.text("LOCATION")).filter(|place| !place.is_empty());
    item.done = one.text("STATUS").eq_ignore_ascii_case("COMPLETED")
        || (one.get("STATUS").is_none() && one.get("COMPLETED").is_some());
    item.priority = match one.text("PRIORITY").parse().unwrap_or(0_u8) {
        1..=4 => Some(Priority::High),
        5 if !one.is_event => Some(Priority::Medium),
        6..=9 => Some(Priority::Low),
        _ => None,
    };
    task
}

/// On the owner's wall clock, and whether it has a time.
fn moment(property: &Property, home: Tz, found: &mut Found) -> Option<(NaiveDateTime, bool)> {
    let value = property.value.trim().to_uppercase();
    value.get(..4)?.parse().ok().filter(|year| YEARS.contains(year) && !value.starts_with('+'))?;
    let Ok(wall) = NaiveDateTime::parse_from_str(value.trim_end_matches('Z'), "%Y%m%dT%H%M%S") else {
        return NaiveDate::parse_from_str(&value, "%Y%m%d")
            .ok()
            .map(|day| (day.and_time(NaiveTime::MIN), false));
    };
    let written_in = match property.parameter("TZID") {
        _ if value.ends_with('Z') => Tz::UTC,
        None => home,
        Some(name) => zone(name).unwrap_or_else(|| {
            found.remark(format!(
                "The time zone “{}” is not known, so its times are taken as written.",
                excerpt(name)
            ));
            home
        }),
    };
    Some((in_zone(wall, written_in).with_timezone(&home).naive_local(), true))
}

/// By its own name, after any vendor's prefix, or by the name that Windows has for it.
fn zone(name: &str) -> Option<Tz> {
    let is_windows = |(own, _): &(&str, &str)| format!("{own} Standard Time").eq_ignore_ascii_case(name);
    let by_windows = include_str!("zones.txt")
        .lines()
        .filter_map(|line| line.split_once('='))
        .find(is_windows)
        .map(|(_, zone)| zone);
    let endings = name.match_indices('/').map(|(at, _)| &name[at + 1..]).take(4);
    let mut names = by_windows.into_iter().chain([name]).chain(endings);
    names.find_map(|name| {
        chrono_tz::TZ_VARIANTS.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(name))
    })
}
