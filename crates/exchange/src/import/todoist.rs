//! Todoist's CSV: one file for each project, read by the names in its header.

use qilife_domain::{Format, Priority};

use super::task_fields::{Task, without_links};
use super::{Found, ImportOptions};
use crate::Result;
use crate::table::{self, Dates, Line, OPENING};

pub(super) fn read(text: &str, options: &ImportOptions<'_>) -> Result<Option<Found>> {
    let mut lines = table::lines(text);
    let is_header = |line: &Line| line.column(&["type"]).and(line.column(&["content"])).is_some();
    let Some(header) = lines.by_ref().take(OPENING).find(is_header) else { return Ok(None) };
    let (lines, mut found): (Vec<_>, _) = (lines.collect(), Found::new(Format::Todoist));
    let [kind, content, description, priority, indent, date, deadline, duration, unit] = [
        "type",
        "content",
        "description",
        "priority",
        "indent",
        "date",
        "deadline",
        "duration",
        "duration unit",
    ]
    .map(|name| header.column(&[name]));
    let language = header.column(&["date lang"]);
    let dates = Dates::settle(
        lines.iter().flat_map(|line| [line.cell(date), line.cell(deadline)]),
        options.locale,
        None,
    )?;
    found.remarks.extend(dates.remark());

    let (mut tasks, mut section): (Vec<Task>, _) = (Vec::new(), "");
    for line in &lines {
        match (line.cell(kind).to_lowercase().as_str(), tasks.last_mut()) {
            ("task", above) => {
                let (title, links) = without_links(line.cell(content).trim_start_matches("* "));
                let (labels, words): (Vec<_>, Vec<_>) =
                    title.split_whitespace().partition(|word| word.starts_with('@') && word.len() > 1);
                let text = [content, description, date, deadline].map(|column| line.cell(column)).join("\n");
                let text = text.lines().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
                let mut task = Task::new(
                    line.number,
                    [content, description, date].map(|column| line.cell(column)).join(" "),
                    text,
                    &words.join(" "),
                );
                [line.cell(description), &links.join("\n"), &labels.join(" ")]
                    .into_iter()
                    .for_each(|note| task.note(note));

                let (planned, last) = (line.cell(date), line.cell(deadline));
                match Some(planned).filter(|planned| !planned.is_empty()).unwrap_or(last) {
                    "" => {}
                    words => schedule(
                        &mut task,
                        &in_english(words, line.cell(language)),
                        dates,
                        options,
                        &mut found,
                    ),
                }
                if !planned.is_empty() && !last.is_empty() {
                    task.note(&format!("Deadline: {last}"));
                }
                task.item.priority = [(1, Priority::High), (2, Priority::Medium), (3, Priority::Low)]
                    .into_iter()
                    .find(|(level, _)| Some(*level) == line.count(priority))
                    .map(|(_, priority)| priority);
                let minutes = if line.cell(unit).eq_ignore_ascii_case("day") { 24 * 60 } else { 1 };
                task.item.duration = line
                    .count(duration)
                    .and_then(|count| count.checked_mul(minutes))
                    .filter(|&minutes| minutes > 0);
                task.item.thread = project(options.name);
                match above.filter(|_| line.count(indent) > Some(1)) {
                    Some(above) => above.add_step(task),
                    None => {
                        task.note(&if section.is_empty() {
                            String::new()
                        } else {
                            format!("Section: {section}")
                        });
                        tasks.push(task);
                    }
                }
            }
            ("note", Some(above)) => above.note(line.cell(content)),
            ("note" | "project_note", _) => {
                found.skip(line.number, "It is a comment on the project, and not on a task.")
            }
            ("section", _) => section = line.cell(content),
            ("meta", _) => {}
            _ => found.skip(line.number, "It is not a task, a comment or a section."),
        }
    }
    tasks.into_iter().for_each(|task| task.add_to(&mut found));
    Ok(Some(found))
}

/// A date in figures is read by the file's own order, and in any language.
fn schedule(task: &mut Task, words: &str, dates: Dates, options: &ImportOptions<'_>, found: &mut Found) {
    let time = words
        .split([' ', 'T'])
        .find(|word| word.contains(':'))
        .and_then(|time| time.get(..5).unwrap_or(time).parse().ok());
    let has_more = ["am", "pm"].iter().any(|half| words.to_lowercase().ends_with(half));
    match dates.read(words).filter(|_| !has_more && (time.is_some() || words.split_whitespace().count() <= 3))
    {
        Some(date) => (task.item.date, task.item.time) = (Some(date), time),
        None => task.schedule(words, options, found),
    }
}

/// Word for word, as far as they are known.
fn in_english(words: &str, language: &str) -> String {
    if language.is_empty() || language.eq_ignore_ascii_case("en") {
        return words.into();
    }
    let english = |(place, word): (usize, &str)| {
        let lines = include_str!("schedule_words.txt").lines().filter_map(|line| line.split_once(": "));
        // `alle` is German for "every" at the start, and Italian for "at" later.
        let mut meanings = lines.filter(|(meaning, foreign)| {
            (place == 0 || *meaning != "every")
                && foreign.split(' ').any(|own| table::plain(own) == table::plain(word))
        });
        meanings.next().map_or(word.to_owned(), |(meaning, _)| {
            format!("{meaning}{}", if word.ends_with('!') { "!" } else { "" })
        })
    };
    words
        .split_whitespace()
        .enumerate()
        .map(english)
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// From a name such as `Garden [2203306141].csv`.
fn project(file: &str) -> Option<String> {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let name = stem.split(['[', '(']).next()?.trim();
    (!["", "todoist", "inbox"].contains(&name.to_lowercase().as_str())).then(|| name.into())
}
