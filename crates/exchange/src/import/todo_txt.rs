//! todo.txt. Any text would pass for it, so it is known by its name or by its marks.

use qilife_domain::{Format, Priority};

use super::task_fields::{Task, every, iso_date};
use super::{Found, ImportOptions};
use crate::Result;

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let (mut found, mut marked) = (Found::new(Format::TodoTxt), 0);
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        let mut words = line.split_whitespace().peekable();
        let mut task = Task::new(number, "", line, "");
        task.item.done = words.next_if_eq(&"x").is_some();
        let mut priority = words
            .next_if(|word| matches!(word.as_bytes(), [b'(', b'A'..=b'Z', b')']))
            .map(|word| &word[1..2]);
        for _ in 0..2 {
            words.next_if(|word| iso_date(word).is_some());
        }
        let (mut title, mut tags) = (Vec::new(), Vec::new());
        for word in words {
            match word.split_once(':').map(|(key, value)| (key.to_lowercase(), value)) {
                Some((key, value)) if key == "due" && iso_date(value).is_some() => {
                    task.item.date = iso_date(value)
                }
                Some((key, value)) if key == "t" && iso_date(value).is_some() => {
                    task.item.start = iso_date(value)
                }
                Some((key, value)) if key == "pri" && value.len() == 1 => priority = Some(value),
                Some((key, value)) if key == "rec" => repeat(&mut task, value, &mut found),
                _ if word.starts_with('+')
                    && word[1..].starts_with(char::is_alphabetic)
                    && task.item.thread.is_none() =>
                {
                    task.item.thread = Some(word[1..].into())
                }
                _ if word.starts_with(['+', '@']) && word[1..].starts_with(char::is_alphabetic) => {
                    tags.push(word)
                }
                _ => title.push(word),
            }
        }
        marked += usize::from(title.len() < line.split_whitespace().count());
        task.item.priority = priority.map(|letter| match letter {
            "A" => Priority::High,
            "B" => Priority::Medium,
            _ => Priority::Low,
        });
        task.item.title = title.join(" ");
        task.key = task.title_and_day();
        task.label(tags);
        task.add_to(&mut found);
    }
    let name = options.name.to_lowercase();
    let is_named = name.ends_with(".txt") && (name.contains("todo") || name.contains("done"));
    Ok((is_named || (marked > 0 && 4 * marked >= found.rows.len())).then_some(found))
}

/// `+1m` counts from the due date, and `1m` from completion.
fn repeat(task: &mut Task, value: &str, found: &mut Found) {
    let mut period = value.trim_start_matches('+').chars();
    let rule = period.next_back().and_then(|unit| {
        every(
            Some(period.as_str())
                .filter(|count| !count.is_empty())
                .map_or(Some(1), |count| count.parse().ok())?,
            unit,
        )
    });
    match rule {
        None => task.keep_unread(value, found),
        rule => (task.item.rrule, task.item.after_done) = (rule, !value.starts_with('+')),
    }
}
