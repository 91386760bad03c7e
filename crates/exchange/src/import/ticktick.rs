//! TickTick's backup: one CSV of all its lists.

use std::collections::HashMap;

use chrono::{DateTime, Datelike};
use qilife_domain::{ClockTime, Format, ItemKind, Priority, Step, When, one_line, zone};

use super::task_fields::{self, Task, add_nested};
use super::{Found, ImportOptions};
use crate::Result;
use crate::table::{self, Line, OPENING, YEARS};

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let mut lines = table::lines(text);
    let is_header = |line: &Line| {
        ["list name", "due date", "is all day"].iter().all(|name| line.column(&[name]).is_some())
    };
    let Some(header) = lines.by_ref().take(OPENING).find(is_header) else { return Ok(None) };
    let (mut found, mut tasks, mut places, mut parents) =
        (Found::new(Format::Ticktick), Vec::new(), HashMap::new(), Vec::new());
    for line in lines {
        // A spreadsheet may have written its whole numbers with a point.
        let cell = |name: &str| {
            let cell = line.cell(header.column(&[name, &name.replace(' ', "")]));
            cell.strip_suffix(".0").filter(|number| number.parse::<i64>().is_ok()).unwrap_or(cell)
        };
        if cell("status") == "-1" {
            found.skip_gone(line.number, cell("created time"), "It was marked as “won’t do”.");
            continue;
        }
        places.insert(cell("task id").to_owned(), tasks.len());
        parents.push(cell("parent id").to_owned());
        tasks.push(task(line.number, &cell, options, &mut found));
    }
    add_nested(
        tasks,
        |&at| places.get(&parents[at]).copied().filter(|_| !parents[at].is_empty()),
        &mut found,
    );
    Ok(Some(found))
}

fn task<'a>(
    line: usize,
    cell: &impl Fn(&'static str) -> &'a str,
    options: &ImportOptions<'_>,
    found: &mut Found,
) -> Task {
    let (title, content) = (cell("title"), cell("content").replace('\r', "\n"));
    // Its ids are only row numbers, and change from one backup to the next.
    let key = if cell("created time").is_empty() { title } else { cell("created time") };
    let mut task = Task::new(line, key, format!("{title}\n{content}").trim(), title);
    task.item.thread = Some(one_line(cell("list name")))
        .filter(|list| !list.is_empty() && !list.eq_ignore_ascii_case("inbox"));
    if cell("kind").eq_ignore_ascii_case("note") {
        (task.item.kind, task.item.title) = (ItemKind::Note, task.text.clone());
        return task;
    }
    let (steps, notes): (Vec<_>, Vec<_>) = content.lines().partition(|own| own.starts_with(['▫', '▪']));
    let step = |own: &str| Step {
        title: one_line(own.trim_start_matches(['▫', '▪', '\u{fe0f}'])),
        done: own.starts_with('▪'),
    };
    task.item.steps = steps.into_iter().map(step).filter(|step| !step.title.is_empty()).collect();
    task.note(&notes.join("\n"));
    task.label(cell("tags").split(','));

    let when = when(cell, options);
    if when.is_none() && !cell("due date").is_empty() {
        task.keep_unread(cell("due date"), found);
    }
    task.item.set_when(when);
    match (
        cell("repeat"),
        task_fields::rule(cell("repeat"))
            .filter(|rule| when.is_some_and(|when| rule.is_valid_from(when.date))),
    ) {
        ("", _) => {}
        (words, None) => task.keep_unread(words, found),
        (_, rule) => task.item.rrule = rule,
    }
    let triggers = cell("reminder").to_uppercase().replace("TRIGGER:", "");
    let lead = |trigger| task_fields::lead(trigger, when?.time.is_some());
    task.item.set_reminders(triggers.split([',', ';', '\n']).filter_map(lead));
    task.item.priority = match cell("priority") {
        "5" => Some(Priority::High),
        "3" => Some(Priority::Medium),
        "1" => Some(Priority::Low),
        _ => None,
    };
    task.item.section = Some(one_line(cell("column name")))
        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("not sectioned"));
    task.item.done = ["1", "2"].contains(&cell("status"));
    task
}

/// Times are in UTC. A whole day, and a time that floats, are meant on the clock of the task's own zone.
fn when<'a>(cell: &impl Fn(&'static str) -> &'a str, options: &ImportOptions<'_>) -> Option<When> {
    let (here, is_set) = (options.now.timezone(), |name| cell(name).eq_ignore_ascii_case("true"));
    let own = zone::named(cell("timezone")).unwrap_or(here);
    let at = |name| {
        let stamp = DateTime::parse_from_str(&cell(name).to_uppercase(), "%Y-%m-%dT%H:%M:%S%.f%#z").ok();
        stamp.filter(|stamp| YEARS.contains(&stamp.year())).map(|stamp| stamp.with_timezone(&own))
    };
    let start = at("start date").or(at("due date"))?;
    let end = at("due date").filter(|&end| end > start);
    if is_set("is all day") {
        // A stretch of days ends as the next day begins.
        return Some(When::new(start.date_naive(), None, here).ending(
            end.and_then(|end| end.date_naive().pred_opt()).filter(|&last| last > start.date_naive()),
            None,
        ));
    }
    let when = When::new(start.date_naive(), Some(ClockTime::of(start)), here)
        .ending(end.map(|end| end.date_naive()), end.map(ClockTime::of));
    Some(if is_set("is floating") || own == here { when } else { when.pinned_to(own).seen_from(here) })
}
