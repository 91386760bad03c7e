//! Todoist's CSV: one file for each project, read by the names in its header.

use chrono::Weekday;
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
                [line.cell(description), &links.join("\n")].into_iter().for_each(|note| task.note(note));
                task.label(labels);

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
                task.item.priority = line.count(priority).and_then(Priority::of_level);
                let minutes = if line.cell(unit).eq_ignore_ascii_case("day") { 24 * 60 } else { 1 };
                task.item.duration = line
                    .count(duration)
                    .and_then(|count| count.checked_mul(minutes))
                    .filter(|&minutes| minutes > 0);
                task.item.thread = project(options.name);
                match above.filter(|_| line.count(indent) > Some(1)) {
                    Some(above) => above.add_step(task),
                    None => {
                        task.item.section =
                            Some(qilife_domain::one_line(section)).filter(|name| !name.is_empty());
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
    let (times, day): (Vec<_>, Vec<_>) = words.split([' ', 'T']).partition(|word| word.contains(':'));
    let time = times.first().and_then(|time| time.get(..5).unwrap_or(time).parse().ok());
    let has_more = ["am", "pm"].iter().any(|half| words.to_lowercase().ends_with(half));
    // Without a year, the 14 of `15 Jan 14:30` would be taken for one.
    let figures = day
        .iter()
        .flat_map(|word| word.split(|letter: char| !letter.is_ascii_digit()))
        .filter(|own| !own.is_empty());
    let has_year = figures.clone().count() > 2 || figures.clone().any(|figure| figure.len() >= 4);
    match dates
        .read(words)
        .filter(|_| has_year && !has_more && (time.is_some() || words.split_whitespace().count() <= 3))
    {
        Some(date) => (task.item.date, task.item.time) = (Some(date), time),
        None => task.schedule(&as_meant(words), options, found),
    }
}

/// In Todoist, `every 2nd tuesday` and `every first workday` are days of the month, and `every 5 workdays` is a week.
fn as_meant(words: &str) -> String {
    let lower = words.to_lowercase();
    let is_nth = |word: &str| {
        ["1st", "2nd", "3rd", "4th", "5th", "first", "second", "third", "fourth", "fifth", "last"]
            .contains(&word)
    };
    let is_workday = |word: &str| ["workday", "weekday"].contains(&word.trim_end_matches('s'));
    let is_weekday =
        |word: &str| word.parse::<Weekday>().is_ok() || ["tues", "thur", "thurs"].contains(&word);
    let all: Vec<_> = lower.split_whitespace().collect();
    match all[..] {
        [every, nth, day, ref rest @ ..]
            if every.starts_with("ev")
                && is_nth(nth)
                && (is_workday(day) || is_weekday(day))
                && !rest.contains(&"month")
                && !matches!(rest, ["of" | "in", ..]) =>
        {
            format!(
                "{every} {nth} {} of the month {}",
                if is_workday(day) { "working day" } else { day },
                rest.join(" ")
            )
        }
        [every, count, day, ref rest @ ..]
            if is_workday(day)
                && let Some(count) = count.parse::<u16>().ok().filter(|count| count % 5 == 0) =>
        {
            format!("{every} {} weeks {}", count / 5, rest.join(" "))
        }
        _ => words.into(),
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
