//! Markdown checklists, with the dates of Obsidian's Tasks and Dataview, and Logseq's TODO and DONE.

use qilife_domain::{Format, Priority};

use super::task_fields::{Task, iso_date, without_links};
use super::{Found, ImportOptions};
use crate::Result;

const SIGNS: [(char, &str); 17] = [
    ('📅', "due"),
    ('📆', "due"),
    ('🗓', "due"),
    ('⏳', "scheduled"),
    ('⌛', "scheduled"),
    ('🛫', "start"),
    ('🔁', "repeat"),
    ('🔺', "high"),
    ('⏫', "high"),
    ('🔼', "medium"),
    ('🔽', "low"),
    ('⏬', "low"),
    ('➕', ""),
    ('✅', ""),
    ('❌', ""),
    ('🆔', ""),
    ('⛔', ""),
];

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open,
    Done,
    Cancelled,
}

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let (mut found, mut tasks, mut has_boxes) = (Found::new(Format::Markdown), Vec::<Task>::new(), false);
    // The indent of the task that others nest under, and of one that is cancelled.
    let (mut parent, mut cancelled) = (None, None);
    for (number, line) in outside_fences(text) {
        let indent: usize = line
            .chars()
            .take_while(|letter| letter.is_whitespace())
            .map(|letter| if letter == '\t' { 4 } else { 1 })
            .sum();
        parent = parent.filter(|&outer| indent > outer);
        cancelled = cancelled.filter(|&outer| indent > outer);
        let Some((mark, words)) = boxed(line) else {
            if let Some(above) = tasks.last_mut().filter(|_| parent.is_some() && cancelled.is_none()) {
                continuation(above, line.trim());
            }
            continue;
        };
        has_boxes = true;
        if mark == Mark::Cancelled || cancelled.is_some() {
            cancelled = cancelled.or(Some(indent));
            let key = task(number, line.trim(), words, options, &mut Found::new(found.format)).key;
            found.skip_gone(number, &key, "It was cancelled.");
            continue;
        }
        let mut task = task(number, line.trim(), words, options, &mut found);
        task.item.done = mark == Mark::Done;
        match tasks.last_mut().filter(|_| parent.is_some()) {
            _ if task.item.title.is_empty() => found.skip(number, "Its box has no words."),
            Some(above) => above.add_step(task),
            None => {
                parent = Some(indent);
                tasks.push(task);
            }
        }
    }
    tasks.into_iter().for_each(|task| task.add_to(&mut found));
    Ok(has_boxes.then_some(found))
}

/// The lines that are not blank, front matter, code or a comment.
fn outside_fences(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut closer: Option<String> = None;
    (1..).zip(text.lines()).filter(move |&(number, line)| {
        let line = line.trim().trim_start_matches("- ");
        if let Some(end) = &closer {
            closer =
                closer.clone().filter(|_| !(line.starts_with(end) || (end == "-->" && line.ends_with(end))));
            return false;
        }
        let fence: String = line.chars().take_while(|letter| "`~".contains(*letter)).collect();
        closer = match line {
            "---" if number == 1 => Some(line.into()),
            _ if line.starts_with("<!--") && !line.contains("-->") => Some("-->".into()),
            _ => (fence.len() >= 3 && !line[fence.len()..].contains('`')).then_some(fence),
        };
        closer.is_none() && !line.is_empty()
    })
}

fn boxed(line: &str) -> Option<(Mark, &str)> {
    let (bullet, rest) = line
        .trim_start_matches(|letter: char| letter.is_whitespace() || letter == '>')
        .split_once([' ', '\t'])?;
    let is_numbered = bullet.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    let rest = Some(rest.trim_start()).filter(|_| is_numbered || ["-", "*", "+"].contains(&bullet))?;
    let (sign, words) = match rest.as_bytes() {
        [b'[', _, b']'] | [b'[', _, b']', b' ' | b'\t', ..] => (&rest[1..2], &rest[3..]),
        _ => rest.split_once(' ').filter(|(word, _)| word.len() > 1)?,
    };
    let mark = match sign {
        "x" | "X" | "DONE" => Mark::Done,
        "-" | "CANCELED" | "CANCELLED" => Mark::Cancelled,
        "TODO" | "DOING" | "LATER" | "NOW" | "WAITING" => Mark::Open,
        other if other.len() == 1 => Mark::Open,
        _ => return None,
    };
    Some((mark, words))
}

fn task(number: usize, line: &str, words: &str, options: &ImportOptions<'_>, found: &mut Found) -> Task {
    let (mut words, mut fields) =
        (words.replace("[[", "").replace("]]", "").replace('\u{fe0f}', ""), Vec::new());
    while let Some(at) = words.find("::")
        && let Some((open, close)) = words[..at].rfind(['[', '(']).zip(words[at..].find([']', ')']))
    {
        fields.push((words[open + 1..at].trim().to_lowercase(), words[at + 2..at + close].trim().to_owned()));
        words.replace_range(open..=at + close, "");
    }
    let (words, links) = without_links(&words);
    let (tags, words): (Vec<_>, Vec<_>) = words
        .split_whitespace()
        .partition(|word| word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic)));
    let (words, meaning) =
        (words.join(" "), |letter| SIGNS.iter().find(|(sign, _)| *sign == letter).map(|(_, name)| *name));
    let mut parts = words.split(|letter| meaning(letter).is_some());
    let mut task = Task::new(number, "", line, parts.next().unwrap_or_default());
    fields.extend(
        words
            .chars()
            .filter_map(meaning)
            .zip(parts)
            .map(|(name, value)| (name.to_owned(), value.trim().to_owned())),
    );

    let value = |name: &str| fields.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str());
    let day = |name| value(name).and_then(|value| iso_date(value.get(..10)?));
    task.item.date = day("due").or(day("scheduled"));
    task.item.start = day("start").or(day("due").and(day("scheduled")));
    let is_level = |level: &&str| {
        value(level).is_some() || value("priority").is_some_and(|own| own.to_lowercase().starts_with(level))
    };
    task.item.priority =
        ["high", "medium", "low"].into_iter().find(is_level).and_then(|level| level.parse::<Priority>().ok());
    task.key = task.title_and_day();
    if let Some(words) = value("repeat") {
        task.schedule(words, options, found);
    }
    task.note(&links.join("\n"));
    task.label(tags);
    task
}

/// A line under a task: Logseq's `DEADLINE: <2026-03-27 Fri>`, or a note.
fn continuation(task: &mut Task, line: &str) {
    match line.split_once(": <").and_then(|(name, rest)| Some((name, iso_date(rest.get(..10)?)?))) {
        Some(("DEADLINE", date)) if task.item.steps.is_empty() => task.item.date = Some(date),
        Some(("SCHEDULED", date)) if task.item.steps.is_empty() => {
            task.item.date = task.item.date.or(Some(date))
        }
        _ => task.note(line),
    }
}
