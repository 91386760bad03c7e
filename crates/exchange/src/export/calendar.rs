//! iCalendar. Times float, as a wall-clock time does here: three o'clock wherever the calendar is read.

use chrono::{NaiveDate, NaiveTime};
use qilife_domain::{ClockTime, ItemKind, Priority};

use super::Entry;

/// RFC 5545 folds a line after this many bytes.
const WIDTH: usize = 74;

/// Every action as a task, with its steps as sub-tasks.
pub fn tasks(entries: &[Entry]) -> String {
    let mut lines = Vec::new();
    for entry @ Entry { record, item } in entries.iter().filter(|entry| entry.item.kind == ItemKind::Action) {
        let status = |done| format!("STATUS:{}", if done { "COMPLETED" } else { "NEEDS-ACTION" });
        lines.extend(opening("VTODO", entry, "", &item.title));
        lines.extend(details(entry));
        let start = item.start.filter(|_| item.rrule.is_none()).or(item.rrule.as_ref().and(item.date));
        lines.extend(
            [("DTSTART", start), ("DUE", item.date)]
                .into_iter()
                .filter_map(|(name, date)| Some(moment(name, date?, item.time))),
        );
        let level = |priority| {
            [(Priority::High, 1), (Priority::Medium, 5)]
                .into_iter()
                .find(|(own, _)| *own == priority)
                .map_or(9, |(_, level)| level)
        };
        lines.extend(item.priority.map(|priority| format!("PRIORITY:{}", level(priority))));
        lines.extend([status(item.done), "END:VTODO".into()]);
        for (number, step) in (1..).zip(&item.steps) {
            lines.extend(opening("VTODO", entry, &format!("-{number}"), &step.title));
            lines.extend([format!("RELATED-TO:{}", record.id), status(step.done), "END:VTODO".into()]);
        }
    }
    calendar(lines)
}

/// Every open action with a day as an event with alarms, since a phone's calendar shows no tasks.
pub fn alarms(entries: &[Entry], morning: ClockTime) -> String {
    let mut lines = Vec::new();
    for entry @ Entry { item, .. } in
        entries.iter().filter(|entry| entry.item.kind == ItemKind::Action && !entry.item.done)
    {
        let Some(date) = item.date else { continue };
        lines.extend(opening("VEVENT", entry, "", &item.title));
        lines.extend(details(entry));
        lines.push(moment("DTSTART", date, item.time));
        lines.extend(item.time.map(|_| format!("DURATION:PT{}M", item.duration.unwrap_or(30))));
        let after_start =
            if item.time.is_some() { 0 } else { (morning.naive() - NaiveTime::MIN).num_minutes() };
        for minutes in [Some(0), item.remind].into_iter().flatten().map(|lead| after_start - i64::from(lead))
        {
            let trigger = format!("TRIGGER:{}PT{}M", if minutes < 0 { "-" } else { "" }, minutes.abs());
            lines.extend([
                "BEGIN:VALARM".into(),
                "ACTION:DISPLAY".into(),
                text("DESCRIPTION", &item.title),
                trigger,
                "END:VALARM".into(),
            ]);
        }
        lines.push("END:VEVENT".into());
    }
    calendar(lines)
}

fn opening(kind: &str, Entry { record, .. }: &Entry, part: &str, title: &str) -> [String; 4] {
    [
        format!("BEGIN:{kind}"),
        format!("UID:{}{part}", record.id),
        format!("DTSTAMP:{}", record.created_at.format("%Y%m%dT%H%M%SZ")),
        text("SUMMARY", title),
    ]
}

fn details(Entry { record, item }: &Entry) -> impl Iterator<Item = String> {
    // A calendar cannot count from completion, so such a repeat shows its next day only.
    let rule = item.rrule.as_ref().filter(|_| !item.done && !item.after_done).map(|rule| {
        let restated = record.series().zip(item.date).map(|(series, due)| rule.restated(series.start, due));
        format!("RRULE:{}", restated.as_ref().unwrap_or(rule))
    });
    let left_out = rule.as_ref().and(record.moved_up_from()).map(|day| moment("EXDATE", day, item.time));
    let texts = [("DESCRIPTION", &item.notes), ("LOCATION", &item.place), ("CATEGORIES", &item.thread)];
    texts
        .into_iter()
        .filter_map(|(name, value)| Some(text(name, value.as_ref()?)))
        .chain(rule)
        .chain(left_out)
}

fn moment(name: &str, date: NaiveDate, time: Option<ClockTime>) -> String {
    match time {
        Some(time) => format!("{name}:{}", date.and_time(time.naive()).format("%Y%m%dT%H%M%S")),
        None => format!("{name};VALUE=DATE:{}", date.format("%Y%m%d")),
    }
}

fn text(name: &str, value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n");
    format!("{name}:{}", escaped.replace(char::is_control, ""))
}

fn calendar(lines: Vec<String>) -> String {
    let head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//QiLife//EN", "X-WR-CALNAME:QiLife"];
    let mut file = String::new();
    for mut line in head.into_iter().chain(lines.iter().map(String::as_str)).chain(["END:VCALENDAR"]) {
        while line.len() > WIDTH {
            let (first, rest) = line.split_at(line.floor_char_boundary(WIDTH));
            file += &format!("{first}\r\n ");
            line = rest;
        }
        file += &format!("{line}\r\n");
    }
    file
}
