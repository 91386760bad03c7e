//! Google Tasks, as Takeout saves all its lists or as its API gives one.

use std::collections::HashMap;

use chrono::{DateTime, Datelike, NaiveTime};
use qilife_domain::{Format, Priority, one_line};
use serde_json::Value;

use super::task_fields::{Task, add_nested, iso_date};
use super::{Found, ImportOptions};
use crate::table::YEARS;
use crate::{ImportError, Result};

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    if !text.trim_start().starts_with('{') || !text.contains("\"tasks#task") {
        return Ok(None);
    }
    let file: Value = serde_json::from_str(text).map_err(|error| ImportError::Broken {
        line: error.line().min(text.lines().count()),
        reason: "it is not valid JSON, or is cut short".into(),
    })?;
    let lists = if file["kind"] == "tasks#taskLists" { items(&file) } else { std::slice::from_ref(&file) };
    let (mut found, mut tasks, mut places, mut parents) =
        (Found::new(Format::GoogleTasks), Vec::new(), HashMap::new(), Vec::new());
    // A task's place in the file stands for its line.
    for (number, (list, stored)) in
        (1..).zip(lists.iter().flat_map(|list| items(list).iter().map(move |own| (list, own))))
    {
        let mut task = task(number, stored, options);
        if stored["deleted"] == true {
            found.skip_gone(number, &task.key, "It was deleted.");
            continue;
        }
        task.item.thread =
            Some(one_line(word(list, "title"))).filter(|name| !name.is_empty() && name != "My Tasks");
        if !stored["task_recurrence_id"].is_null() && !task.item.done {
            found.remark(format!("“{}” repeats in Google Tasks. Only this one time is imported, so give it its repeat by hand.", qilife_domain::excerpt(&task.item.title)));
        }
        places.insert(word(stored, "id"), tasks.len());
        parents.push(word(stored, "parent"));
        tasks.push(task);
    }
    add_nested(tasks, |&at| places.get(parents[at]).copied().filter(|_| !parents[at].is_empty()), &mut found);
    Ok(Some(found))
}

fn task(number: usize, stored: &Value, options: &ImportOptions<'_>) -> Task {
    let (title, id, notes) = (word(stored, "title"), word(stored, "id"), word(stored, "notes"));
    // Ids differ by their letter case, which a key ignores.
    let key = if id.is_empty() {
        title.into()
    } else {
        id.bytes().map(|byte| format!("{byte:x}")).collect::<String>()
    };
    let mut task = Task::new(number, key, format!("{title}\n{notes}").trim(), title);
    task.note(notes);
    stored["links"].as_array().into_iter().flatten().for_each(|link| task.note(word(link, "link")));
    // `due` is a day, written as midnight in UTC wherever its owner is.
    task.item.date = DateTime::parse_from_rfc3339(word(stored, "due"))
        .ok()
        .map(|at| at.to_utc().date_naive())
        .or_else(|| word(stored, "due").get(..10).and_then(iso_date))
        .filter(|day| YEARS.contains(&day.year()));
    let scheduled =
        stored["scheduled_time"].as_array().into_iter().flatten().find(|own| own["current"] != false);
    if let Some(at) = scheduled
        .and_then(|own| DateTime::parse_from_rfc3339(word(own, "start")).ok())
        .filter(|at| YEARS.contains(&at.year()))
    {
        let local = at.with_timezone(&options.now.timezone()).naive_local();
        let wall = if at.time() == NaiveTime::MIN { at.naive_local() } else { local };
        task.set_due(wall, wall.time() != NaiveTime::MIN);
    }
    task.item.priority = (stored["starred"] == true).then_some(Priority::High);
    task.item.done = stored["status"] == "completed";
    task
}

fn items(list: &Value) -> &[Value] {
    list["items"].as_array().map_or(&[], Vec::as_slice)
}

fn word<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}
