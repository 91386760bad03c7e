//! What the task formats share.

use chrono::{NaiveDate, NaiveDateTime, Timelike};
use qilife_domain::{ClockTime, Item, ItemKind, Repeat, Step};
use qilife_interpret::field::{self, Lean};

use super::{Found, ImportOptions};

const PERIOD: [&str; 10] =
    ["every", "other", "day", "week", "month", "year", "daily", "weekly", "monthly", "yearly"];

/// A task while its sub-tasks and comments are still being read.
pub(super) struct Task {
    pub line: usize,
    pub key: String,
    pub text: String,
    pub item: Item,
}

impl Task {
    pub fn new(line: usize, key: impl Into<String>, text: impl Into<String>, title: &str) -> Self {
        let title = qilife_domain::one_line(title);
        Self { line, key: key.into(), text: text.into(), item: Item::new(ItemKind::Action, title) }
    }

    pub fn note(&mut self, note: &str) {
        if !note.trim().is_empty() {
            let notes = self.item.notes.take().into_iter().chain([note.trim().to_owned()]);
            self.item.notes = notes.reduce(|a, b| format!("{a}\n\n{b}"));
        }
    }

    /// A step has only a title, so the rest of a sub-task goes in the notes.
    pub fn add_step(&mut self, Self { text, item, .. }: Self) {
        self.text += &format!("\n{text}");
        let due = item.date.map(|date| format!("due {date}"));
        if let Some(more) = due.into_iter().chain(item.notes).reduce(|a, b| format!("{a}. {b}")) {
            self.note(&format!("{}: {more}", item.title));
        }
        self.item.steps.push(Step { title: item.title, done: item.done });
    }

    pub fn set_due(&mut self, at: NaiveDateTime, has_time: bool) {
        (self.item.date, self.item.time) =
            (Some(at.date()), ClockTime::new(at.hour(), at.minute()).filter(|_| has_time));
    }

    /// A date, a time or a repeat in English. Words that cannot be read are kept in the notes.
    pub fn schedule(&mut self, words: &str, options: &ImportOptions<'_>, found: &mut Found) {
        let lower = words.to_lowercase();
        let counts_from_done = ["every!", "ev!", "when done"].iter().any(|mark| lower.contains(mark))
            || lower.starts_with("after ");
        let plain = lower.replace("every!", "every").replace("when done", "");
        let plain = ["ev! ", "ev ", "after "]
            .iter()
            .find_map(|short| plain.strip_prefix(short))
            .map_or(plain.clone(), |rest| format!("every {rest}"));
        let (phrase, starting) = plain.split_once(" starting ").unwrap_or((&plain, ""));
        let read = |text| field::when(text, &options.context(), Lean::Ahead);
        match read(phrase) {
            Some(mut when) => {
                // The interpreter ties `every 2 weeks` to today's weekday, and here it goes by the task's own day.
                let is_period =
                    |word: &str| word.parse::<u16>().is_ok() || PERIOD.contains(&word.trim_end_matches('s'));
                when.rrule = when.rrule.map(|rule| {
                    if phrase.split_whitespace().all(is_period) { rule.unanchored() } else { rule }
                });
                let item = &mut self.item;
                item.after_done = counts_from_done && when.rrule.is_some();
                let first = read(starting).and_then(|start| start.date);
                if item.date.or(first).is_none() && when.date.is_some() {
                    item.set_when(when.placed);
                }
                (item.date, item.time, item.rrule) =
                    (item.date.or(first).or(when.date), item.time.or(when.time), when.rrule);
            }
            None => self.keep_unread(words, found),
        }
    }

    /// The key of a task in a format that has no ids.
    pub fn title_and_day(&self) -> String {
        format!("{} {}", self.item.title, self.item.date.unwrap_or_default())
    }

    pub fn keep_unread(&mut self, words: &str, found: &mut Found) {
        self.note(&format!("When: {words}"));
        found.remark(format!(
            "Line {}: “{}” could not be read as a date or a repeat, and is kept in the notes.",
            self.line,
            qilife_domain::excerpt(words)
        ));
    }

    pub fn add_to(mut self, found: &mut Found) {
        // The finished round of a repeat does not come again: the file has the open one too.
        self.item.rrule = self.item.rrule.filter(|_| !self.item.done);
        found.add(self.line, &self.key, self.text, vec![self.item]);
    }
}

pub(super) fn iso_date(text: &str) -> Option<NaiveDate> {
    NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().filter(|_| text.len() == 10)
}

/// `unit` is d, b (a working day), w, m, q or y.
pub(super) fn every(count: u16, unit: char) -> Option<Repeat> {
    let (frequency, count) = match unit {
        'b' if count == 1 => ("WEEKLY;BYDAY=MO,TU,WE,TH,FR", 1),
        'd' => ("DAILY", count),
        'w' => ("WEEKLY", count),
        'm' => ("MONTHLY", count),
        'q' => ("MONTHLY", count.checked_mul(3)?),
        'y' => ("YEARLY", count),
        _ => return None,
    };
    if count == 1 { format!("FREQ={frequency}") } else { format!("FREQ={frequency};INTERVAL={count}") }
        .parse()
        .ok()
}

/// Puts the words of each `[words](address)` in its place, and returns the addresses too.
pub(super) fn without_links(text: &str) -> (String, Vec<&str>) {
    let (mut words, mut links, mut rest) = (String::new(), Vec::new(), text);
    while let Some((before, after)) = rest.split_once("](")
        && let Some(((lead, label), (address, after))) = before.rsplit_once('[').zip(after.split_once(')'))
    {
        words += &format!("{lead}{label}");
        links.push(address);
        rest = after;
    }
    (words + rest, links)
}
