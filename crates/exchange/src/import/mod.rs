//! A file is recognised by its content, and read into rows. Each row becomes a capture with its own draft.

mod bank;
mod calendar;
mod category;
mod email;
mod group;
mod markdown;
mod task_fields;
mod taskwarrior;
mod todo_txt;
mod todoist;

use std::collections::HashMap;

pub use bank::{Bank, Column, Layout};
use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;
use encoding_rs::{Encoding, UTF_8};
use qilife_domain::{
    CaptureId, CaptureText, Currency, Format, GroupRow, Item, Locale, RecordId, Span, excerpt,
};
use qilife_interpret::{Context, Ledger};
use serde::Serialize;
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use crate::table::{self, Line, OPENING};
use crate::{ImportError, Result};

pub const MOST_BYTES: usize = 100_000_000;

pub struct ImportOptions<'a> {
    /// The file's name, which for Todoist is the project's.
    pub name: &'a str,
    pub now: DateTime<Tz>,
    pub locale: &'a Locale,
    pub currency: Currency,
    pub ledger: &'a Ledger,
    /// Unset, UTF-8, or what a byte-order mark says.
    pub encoding: Option<&'a str>,
    /// The owner's column in a group's file.
    pub me: Option<&'a str>,
    /// Tells apart equal rows of two bank accounts, or names a group.
    pub account: &'a str,
    /// What the owner says, or once said, of the bank file with these headings.
    pub layout: &'a dyn Fn(&[String]) -> Layout,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// The same whenever, and however saved, this row is imported.
    pub id: CaptureId,
    pub line: usize,
    /// What the file says, for the capture to keep.
    pub text: String,
    pub written_at: Option<DateTime<Utc>>,
    pub items: Vec<Item>,
    /// The record that it is, should the file be QiLife's own calendar.
    pub record: Option<RecordId>,
    /// In a group's export, this stands for all its cells.
    pub says: Option<CaptureId>,
    pub in_group: Option<GroupRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Skipped {
    pub line: usize,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub format: Format,
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
    /// What was assumed, and what does not add up.
    pub remarks: Vec<String>,
    pub bank: Option<Bank>,
    /// For a group, the day of its total row.
    pub exported_on: Option<NaiveDate>,
    /// For a group, once it is known which.
    pub thread: Option<String>,
    /// How often each key has come, since two equal rows are two purchases.
    occurrences: HashMap<String, u32>,
}

pub fn read(bytes: &[u8], options: &ImportOptions<'_>) -> Result<Found> {
    if bytes.len() > MOST_BYTES {
        return Err(ImportError::TooLarge);
    }
    let named = |label: &str| {
        Encoding::for_label(label.trim().as_bytes()).ok_or(ImportError::UnknownEncoding(excerpt(label)))
    };
    let (text, encoding, is_garbled) = options.encoding.map_or(Ok(UTF_8), named)?.decode(bytes);
    let text: String = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").nfc().collect();
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    if text.starts_with("SQLite format 3") || text.trim_start().starts_with(r#"{"format":"qilife""#) {
        return Err(ImportError::OwnExport);
    }
    // An email names the encoding of each of its parts.
    let mut found = match email::read(if is_garbled { bytes } else { text.as_bytes() }, &text, options) {
        Some(found) => found,
        None if is_garbled && text.contains('\0') => return Err(ImportError::UnknownFormat),
        None if is_garbled || text.contains('\0') => return Err(ImportError::Encoding(encoding.name())),
        None => {
            // The first that knows the file reads it, so the loosest formats come last.
            let readers = [
                calendar::read,
                refuse_own_table,
                taskwarrior::read,
                todoist::read,
                group::read,
                markdown::read,
                bank::read,
                todo_txt::read,
            ];
            readers
                .into_iter()
                .find_map(|read| read(&text, options).transpose())
                .ok_or(ImportError::UnknownFormat)??
        }
    };
    found.skipped.sort_by_key(|skipped| skipped.line);
    Ok(found)
}

/// Read as a bank's, its debts would become income.
fn refuse_own_table(text: &str, _: &ImportOptions<'_>) -> Result<Option<Found>> {
    let is_header = |line: Line| {
        ["kind", "direction", "nature", "bucket"].iter().all(|name| line.column(&[name]).is_some())
    };
    if table::lines(text).take(OPENING).any(is_header) { Err(ImportError::OwnTable) } else { Ok(None) }
}

impl Found {
    fn new(format: Format) -> Self {
        Self {
            format,
            rows: Vec::new(),
            skipped: Vec::new(),
            remarks: Vec::new(),
            bank: None,
            exported_on: None,
            thread: None,
            occurrences: HashMap::new(),
        }
    }

    /// `key` is what makes a row the same one in a later export.
    fn add(&mut self, line: usize, key: &str, text: String, mut items: Vec<Item>) {
        if text.len() > CaptureText::MAX_BYTES {
            return self.skip(line, "It is longer than the 64 KiB that a capture can hold.");
        }
        if items.iter().any(|item| item.title.trim().is_empty()) {
            return self.skip(line, "It has no title.");
        }
        let record = key.parse().ok().map(RecordId);
        let key = format!("{} {}", self.format, qilife_domain::one_line(&key.to_lowercase()));
        let occurrence = self.occurrences.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        for item in &mut items {
            item.span = item.span.or(Some(Span::new(0, text.len())));
        }
        self.rows.push(Row {
            id: CaptureId::of_content(&format!("{occurrence} {key}")),
            line,
            text,
            written_at: None,
            items,
            record,
            says: None,
            in_group: None,
        });
    }

    fn add_saying(&mut self, line: usize, key: &str, cells: &str, text: String, items: Vec<Item>) {
        self.add(line, key, text, items);
        if let Some(row) = self.rows.last_mut().filter(|row| row.line == line) {
            row.says = Some(CaptureId::of_content(&qilife_domain::one_line(&cells.to_lowercase())));
        }
    }

    fn skip(&mut self, line: usize, reason: impl Into<String>) {
        self.skipped.push(Skipped { line, reason: reason.into() });
    }

    fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) && self.remarks.len() < MOST_REMARKS {
            self.remarks.push(remark);
        }
    }
}

const MOST_REMARKS: usize = 20;

impl ImportOptions<'_> {
    fn context(&self) -> Context<'_> {
        Context::new(self.now, self.locale, self.currency, self.ledger)
    }
}
