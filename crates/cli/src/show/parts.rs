//! The pieces that several replies share.

use std::fmt::Display;

use chrono::{DateTime, Utc};
use qilife_domain::{Attachment, CaptureId, Decision, Question, excerpt};

pub(crate) fn list<T>(rows: &[T], line: fn(&T) -> String) -> String {
    if rows.is_empty() { "None.".into() } else { rows.iter().map(line).collect::<Vec<_>>().join("\n") }
}

pub(super) fn question(question: &Question) -> String {
    let id = question.id.map(|id| format!("  (qilife answer {} …)", short(id.0))).unwrap_or_default();
    format!("? {}{id}", [question.question.as_str(), &question.options.join(" / ")].join(" ").trim_end())
}

pub(super) fn attachment(file: &Attachment) -> String {
    format!("Attached: {}  (qilife attachment {})", file.name, short(&file.sha256))
}

/// Enough of an id to be unique in any likely vault.
pub(crate) fn short(id: impl Display) -> String {
    id.to_string().chars().take(8).collect()
}

pub(super) fn moment(at: chrono::DateTime<chrono::Utc>) -> impl Display {
    at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M")
}

pub(super) const DISPUTED: &str = " (with a disputed amount: see `qilife flags`)";

pub(super) fn glance(id: CaptureId, written_at: DateTime<Utc>, status: Decision, text: &str) -> String {
    format!("{}  {}  {:<8}  {}", short(id), moment(written_at), <&str>::from(status), excerpt(text))
}
