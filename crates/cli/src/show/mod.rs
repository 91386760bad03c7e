//! Replies as text for people.

mod captures;
mod data;
mod item;
mod job;
mod ledger;
mod models;
mod overview;

use std::fmt::Display;

use qilife_domain::{Attachment, Question};

pub(crate) use captures::{answered, capture, capture_line, inbox, ready_accepted, travelled, written};
pub(crate) use data::{backup, batch, batch_row, import_accepted, import_report, restored};
pub(crate) use job::job;
pub(crate) use ledger::{balances, checked, hit, record, why};
pub(crate) use models::{insights, profiles, run};
pub(crate) use overview::{answer, flags, moment_line, report, settings, today};

/// Text that a terminal will show and not obey: control characters are spelled out.
pub(crate) fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        match letter.is_control() && !matches!(letter, '\n' | '\t') {
            true => shown.extend(letter.escape_default()),
            false => shown.push(letter),
        }
    }
    shown
}

pub(crate) fn list<T>(rows: &[T], line: fn(&T) -> String) -> String {
    if rows.is_empty() { "None.".into() } else { rows.iter().map(line).collect::<Vec<_>>().join("\n") }
}

fn question(question: &Question) -> String {
    let id = question.id.map(|id| format!("  (qilife answer {} …)", short(id.0))).unwrap_or_default();
    format!("? {}{id}", [question.question.as_str(), &question.options.join(" / ")].join(" ").trim_end())
}

fn attachment(file: &Attachment) -> String {
    format!("Attached: {}  (qilife attachment {})", file.name, short(&file.sha256))
}

/// Enough of an id to be unique in any likely vault.
fn short(id: impl Display) -> String {
    id.to_string().chars().take(8).collect()
}

fn moment(at: chrono::DateTime<chrono::Utc>) -> impl Display {
    at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M")
}

const DISPUTED: &str = " (with a disputed amount: see `qilife flags`)";
