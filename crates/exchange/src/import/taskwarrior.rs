//! `task export`: a JSON list, or one object a line.

use std::collections::{HashMap, HashSet};

use chrono::{Datelike, NaiveDateTime, NaiveTime};
use qilife_domain::{Format, Priority, Repeat};
use serde_json::{Deserializer, Value};

use super::task_fields::{Task, every};
use super::{Found, ImportOptions};
use crate::table::YEARS;
use crate::{ImportError, Result};

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let opening = text.trim_start().trim_start_matches('[').trim_start();
    if !opening.starts_with('{') || !text.contains("\"description\"") || !text.contains("\"status\"") {
        return Ok(None);
    }
    let (all, mut found) = (objects(text)?, Found::new(Format::Taskwarrior));
    let word = |task: &Value, key: &str| task[key].as_str().unwrap_or_default().to_owned();
    let local = |task: &Value, key: &str| {
        let stamp =
            NaiveDateTime::parse_from_str(&word(task, key).replace(['-', ':'], ""), "%Y%m%dT%H%M%SZ").ok()?;
        YEARS
            .contains(&stamp.year())
            .then(|| stamp.and_utc().with_timezone(&options.now.timezone()).naive_local())
    };
    let templates: HashSet<_> = all
        .iter()
        .filter(|(_, task)| task["status"] == "recurring")
        .map(|(_, task)| word(task, "uuid"))
        .filter(|uuid| !uuid.is_empty())
        .collect();
    let mut next_due = HashMap::<String, NaiveDateTime>::new();
    for (_, child) in
        all.iter().filter(|(_, task)| task["status"] == "pending" || task["status"] == "waiting")
    {
        if let Some(due) = local(child, "due") {
            next_due.entry(word(child, "parent")).and_modify(|next| *next = due.min(*next)).or_insert(due);
        }
    }

    for (line, stored) in &all {
        let (title, uuid) = (word(stored, "description"), word(stored, "uuid"));
        if templates.contains(&word(stored, "parent")) {
            continue;
        } else if stored["status"] == "deleted" {
            found.skip_gone(*line, &uuid, "It was deleted.");
            continue;
        }
        let mut task = Task::new(*line, if uuid.is_empty() { &title } else { &uuid }, &title, &title);
        if let Some(due) = local(stored, "due") {
            // A child keeps its template's hour in UTC, so it drifts when the clocks change: the nearest day is meant.
            let child = next_due.get(&uuid).filter(|_| templates.contains(&uuid));
            let day = child.map_or(due.date(), |&child| {
                (child - (due.time() - NaiveTime::MIN) + chrono::TimeDelta::hours(12)).date()
            });
            let is_whole_day = due.time() == NaiveTime::MIN || due.format("%T").to_string() == "23:59:59";
            task.set_due(day.and_time(due.time()), !is_whole_day);
        }
        if stored["status"] == "recurring" {
            match repeat(&word(stored, "recur")) {
                None => task.keep_unread(&word(stored, "recur"), &mut found),
                Some(rule) => {
                    let until = local(stored, "until").map(|until| {
                        let hours = local(stored, "due")
                            .map_or_else(Default::default, |due| due.time() - NaiveTime::MIN);
                        // The hour allows for a clock change between the two.
                        format!(";UNTIL={}", (until - hours + chrono::TimeDelta::hours(1)).format("%Y%m%d"))
                    });
                    task.item.rrule = format!("{rule}{}", until.unwrap_or_default()).parse().ok();
                }
            }
        } else if let Some(until) = local(stored, "until") {
            task.note(&format!("Expires on {}", until.date()));
        }
        let listed = |key: &str| stored[key].as_array().into_iter().flatten();
        listed("annotations").for_each(|note| task.note(&word(note, "description")));
        task.label(listed("tags").filter_map(Value::as_str));
        task.item.start = local(stored, "scheduled").or(local(stored, "wait")).map(|at| at.date());
        task.item.priority = [("H", Priority::High), ("M", Priority::Medium), ("L", Priority::Low)]
            .into_iter()
            .find(|(letter, _)| stored["priority"] == *letter)
            .map(|(_, priority)| priority);
        task.item.thread = Some(word(stored, "project")).filter(|project| !project.trim().is_empty());
        task.item.done = stored["status"] == "completed";
        task.add_to(&mut found);
    }
    Ok(Some(found))
}

/// Each with the line that it starts on.
fn objects(text: &str) -> Result<Vec<(usize, Value)>> {
    let (mut objects, mut rest, mut line) = (Vec::new(), text, 1);
    loop {
        let next = rest.trim_start_matches(|letter: char| letter.is_whitespace() || "[],".contains(letter));
        line += rest[..rest.len() - next.len()].matches('\n').count();
        let mut values = Deserializer::from_str(next).into_iter::<Value>();
        match values.next() {
            None => return Ok(objects),
            Some(Ok(object)) => objects.push((line, object)),
            Some(Err(error)) => {
                return Err(ImportError::Broken {
                    // A file that is cut short ends on the line before its last break.
                    line: (line + error.line() - 1).min(text.lines().count()),
                    reason: "it is not valid JSON, or is cut short".into(),
                });
            }
        }
        let (taken, after) = next.split_at(values.byte_offset());
        (rest, line) = (after, line + taken.matches('\n').count());
    }
}

/// `1Y6M` or `14D`. No rule can mix months with days, or say hours.
fn iso_repeat(period: &str) -> Option<Repeat> {
    let (mut months, mut days) = (0_u16, 0_u16);
    for part in period.split_inclusive(char::is_alphabetic) {
        let (count, unit) = part.split_at_checked(part.len() - 1)?;
        let (total, size) = match unit {
            "y" => (&mut months, 12),
            "m" => (&mut months, 1),
            "w" => (&mut days, 7),
            _ => (&mut days, (unit == "d").then_some(1)?),
        };
        *total = total.checked_add(count.parse::<u16>().ok()?.checked_mul(size)?)?;
    }
    match (months, days) {
        (1.., 0) if months % 12 == 0 => every(months / 12, 'y'),
        (1.., 0) => every(months, 'm'),
        (0, 1..) if period.ends_with('w') => every(days / 7, 'w'),
        (0, 1..) => every(days, 'd'),
        _ => None,
    }
}

/// `weekly`, `3d`, `2 weeks` or `P1M`.
fn repeat(recur: &str) -> Option<Repeat> {
    let recur = recur.to_lowercase();
    if let Some(period) = recur.strip_prefix('p') {
        return iso_repeat(period);
    }
    let (count, unit) = recur.split_at(recur.find(|letter: char| !letter.is_ascii_digit())?);
    let count = if count.is_empty() { 1 } else { count.parse().ok()? };
    match unit.trim() {
        "weekdays" => every(1, 'b'),
        "biweekly" | "fortnight" => every(2, 'w'),
        "bimonthly" => every(2, 'm'),
        "semiannual" => every(6, 'm'),
        "annual" => every(1, 'y'),
        "biannual" | "biyearly" => every(2, 'y'),
        unit if unit.starts_with("mi") => None,
        unit => every(count, unit.chars().next()?),
    }
}
