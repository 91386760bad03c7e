//! What the task formats share.

use calcard::common::IanaParse;
use calcard::icalendar::ICalendarDuration;
use chrono::{NaiveDate, NaiveDateTime, Timelike};
use qilife_domain::{ClockTime, Item, ItemKind, Repeat, Step};
use qilife_interpret::field::{self, Lean, TypedWhen};

use super::{Found, ImportOptions};

/// Sub-tasks nest no deeper, and a circle of parents ends here.
const DEEPEST: usize = 32;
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

    pub fn label<'a>(&mut self, labels: impl IntoIterator<Item = &'a str>) {
        for label in
            labels.into_iter().map(|label| qilife_domain::one_line(label.trim_start_matches(['@', '#', '+'])))
        {
            if !label.is_empty() && !self.item.labels.iter().any(|own| qilife_domain::same_label(own, &label))
            {
                self.item.labels.push(label);
            }
        }
    }

    /// A step has only a title, so the rest of a sub-task goes in the notes.
    pub fn add_step(&mut self, Self { text, item, .. }: Self) {
        self.text += &format!("\n{text}");
        let due = item.date.map(|date| format!("due {date}"));
        let labels = item.labels.iter().map(|label| format!("@{label}")).reduce(|a, b| format!("{a} {b}"));
        if let Some(more) = due.into_iter().chain(item.notes).chain(labels).reduce(|a, b| format!("{a}. {b}"))
        {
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
        let read = |text| nearest(text, options);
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
                let start = read(starting);
                let first_time = start.as_ref().and_then(|start| start.time);
                let first = start.and_then(|start| start.date);
                if item.date.or(first).is_none() && when.date.is_some() {
                    item.set_when(when.placed);
                }
                (item.date, item.time, item.rrule) =
                    (item.date.or(first).or(when.date), first_time.or(item.time).or(when.time), when.rrule);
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
        if let Some(start) = self
            .item
            .start
            .filter(|&start| self.item.end_date.or(self.item.date).is_some_and(|due| start > due))
        {
            self.item.start = None;
            self.note(&format!("Scheduled for {start}, after its deadline"));
        }
        found.add(self.line, &self.key, self.text, vec![self.item]);
    }
}

/// An export leaves out the year of a day that is to come, or not long past.
fn nearest(words: &str, options: &ImportOptions<'_>) -> Option<TypedWhen> {
    const MOST_DAYS_OVERDUE: i64 = 120;
    let read = |lean| field::when(words, &options.context(), lean);
    let ahead = read(Lean::Ahead)?;
    let is_overdue = |back: &TypedWhen| {
        back.date.zip(ahead.date).is_some_and(|(back, ahead)| {
            (ahead - back).num_days() > 300
                && (options.now.date_naive() - back).num_days() <= MOST_DAYS_OVERDUE
        })
    };
    read(Lean::Back).filter(|back| back.rrule.is_none() && is_overdue(back)).or(Some(ahead))
}

pub(super) fn iso_date(text: &str) -> Option<NaiveDate> {
    NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().filter(|_| text.len() == 10)
}

/// Makes each task that has a parent a step of the task at the top. `parent` gives the place of one's parent.
pub(super) fn add_nested(tasks: Vec<Task>, parent: impl Fn(&usize) -> Option<usize>, found: &mut Found) {
    let mut tasks: Vec<_> = tasks.into_iter().map(Some).collect();
    for at in 0..tasks.len() {
        let root = std::iter::successors(parent(&at), &parent)
            .take(DEEPEST)
            .last()
            .filter(|root| parent(root).is_none());
        if let Some((root, step)) = root.and_then(|root| Some((root, tasks[at].take()?))) {
            tasks[root].as_mut().into_iter().zip([step]).for_each(|(root, step)| root.add_step(step));
        }
    }
    tasks.into_iter().flatten().for_each(|task| task.add_to(found));
}

/// An RFC 5545 rule. Some calendars write `COUNT=0` for one with no end, and TickTick adds parts of its own.
pub(super) fn rule(text: &str) -> Option<Repeat> {
    let text = text.trim().to_uppercase();
    let parts = text
        .trim_start_matches("RRULE:")
        .split(';')
        .filter(|part| *part != "COUNT=0" && !part.starts_with("TT_TIMES"));
    parts.collect::<Vec<_>>().join(";").parse().ok()
}

/// How many minutes before an action the alarm `trigger` rings. For a day with no time, whole days.
pub(super) fn lead(trigger: &str, has_time: bool) -> Option<u32> {
    let minutes = -ICalendarDuration::parse(trigger.trim().as_bytes())?.to_time_delta()?.num_minutes();
    let minutes = u32::try_from(minutes).ok().filter(|&minutes| minutes > 0)?;
    if has_time { Some(minutes) } else { minutes.checked_next_multiple_of(24 * 60) }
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
