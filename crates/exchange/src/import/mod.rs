//! A file is recognised by its content, and read into rows. Each row becomes a capture with its own draft.

mod bank;
mod calendar;
mod category;
mod email;
mod google_tasks;
mod group;
mod markdown;
mod task_fields;
mod taskwarrior;
mod text;
mod ticktick;
mod todo_txt;
mod todoist;
mod unknown;

use std::collections::HashMap;

pub use bank::{
    Bank, BankFile, BankLine, Column, FileAccount, Layout, Naming, Question, Summary, destination, payee,
};
pub(crate) use bank::{MOST_ACCOUNTS, MOST_COLUMNS};
pub use calendar::is_calendar;
use chrono::{DateTime, NaiveDate, Utc};
use chrono_tz::Tz;
use qilife_domain::{CaptureId, CaptureText, Currency, Format, GroupRow, Item, Locale, RecordId, Span};
use qilife_interpret::{Context, Ledger};
use serde::Serialize;
use text::Decoded;
use ts_rs::TS;

use crate::table::{self, Line, OPENING};
use crate::{ImportError, Result};

pub const MOST_BYTES: usize = 100_000_000;
/// Of any file but a bank's, since those are held whole.
pub(crate) const MOST_ROWS: usize = 100_000;
const TOO_LONG: &str = "It is longer than the 64 KiB that a capture can hold.";

pub struct ImportOptions<'a> {
    /// The file's name, which for Todoist is the project's.
    pub name: &'a str,
    pub now: DateTime<Tz>,
    pub locale: &'a Locale,
    /// For an amount that names none.
    pub currency: Currency,
    pub ledger: &'a Ledger,
    /// Unset, UTF-8, or what a byte-order mark says.
    pub encoding: Option<&'a str>,
    /// For a file that is not UTF-8 and does not name its own.
    pub usual_encoding: Option<&'a str>,
    /// The owner's column in a group's file.
    pub me: Option<&'a str>,
    /// The name of a group.
    pub account: &'a str,
    /// Of the account that a bank's file is known to be of.
    pub account_type: Option<qilife_domain::AccountType>,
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
    /// The ids that the tasks had which the file says were deleted or cancelled.
    pub gone: Vec<CaptureId>,
    /// What was attached to an email.
    pub files: Vec<qilife_domain::File>,
    /// What was assumed, and what does not add up.
    pub remarks: Vec<String>,
    /// What a calendar calls itself.
    pub name: Option<String>,
    /// For a group, the day of its total row.
    pub exported_on: Option<NaiveDate>,
    /// For a group, once it is known which.
    pub thread: Option<String>,
    /// How often each key has come, since two equal rows are two purchases.
    occurrences: HashMap<String, u32>,
}

pub enum File {
    Rows(Found),
    Bank(BankFile),
}

/// It takes the bytes, so that a large file is not held beside its text.
pub fn read(bytes: Vec<u8>, options: &ImportOptions<'_>) -> Result<File> {
    if bytes.len() > MOST_BYTES {
        return Err(ImportError::TooLarge);
    }
    unknown::by_signature(&bytes).map_or(Ok(()), Err)?;
    if bytes.starts_with(b"SQLite format 3") {
        return Err(ImportError::OwnExport);
    }
    let Some(sheets) = crate::spreadsheet::read(&bytes)? else { return read_text(bytes, options) };
    let (remark, mut text) = (sheets.remark(), sheets.largest);
    drop(bytes);
    text.insert(0, '\u{feff}');
    let mut file = read_text(text.into_bytes(), options)?;
    match &mut file {
        File::Rows(found) => found.remarks.extend(remark),
        File::Bank(bank) => bank.summary.remarks.extend(remark),
    }
    Ok(file)
}

fn read_text(bytes: Vec<u8>, options: &ImportOptions<'_>) -> Result<File> {
    let Decoded { mut text, encoding, undecoded } =
        text::decode(calendar::with_whole_letters(bytes), options)?;
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    if text.trim_start().starts_with(r#"{"format":"qilife""#) {
        return Err(ImportError::OwnExport);
    }
    // An email names the encoding of each of its parts.
    if let Some(found) = email::read(undecoded.as_deref().unwrap_or(text.as_bytes()), &text, options) {
        return found.finished();
    }
    match (undecoded.is_some(), text.contains('\0')) {
        (true, true) => return Err(ImportError::Seems("a binary file", "")),
        (false, false) => {}
        _ => return Err(ImportError::Encoding(encoding.name())),
    }
    if let Some(file) = BankFile::of_named_format(&mut text, options)? {
        return Ok(File::Bank(file));
    }
    unknown::by_text(&text).map_or(Ok(()), Err)?;
    // The first that knows the file reads it, so the loosest formats come last.
    for read in [
        calendar::read,
        refuse_own_table,
        google_tasks::read,
        taskwarrior::read,
        ticktick::read,
        todoist::read,
        group::read,
        markdown::read,
    ] {
        if let Some(found) = read(&text, options)? {
            return found.finished();
        }
    }
    match BankFile::of_table(&mut text, options)? {
        Some(file) => Ok(File::Bank(file)),
        None => todo_txt::read(&text, options)?.ok_or_else(|| unknown::at_last(&text))?.finished(),
    }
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
            gone: Vec::new(),
            files: Vec::new(),
            remarks: Vec::new(),
            name: None,
            exported_on: None,
            thread: None,
            occurrences: HashMap::new(),
        }
    }

    fn finished(mut self) -> Result<File> {
        self.skipped.sort_by_key(|skipped| skipped.line);
        if self.rows.len() > MOST_ROWS { Err(ImportError::TooManyRows) } else { Ok(File::Rows(self)) }
    }

    /// `key` is what makes a row the same one in a later export.
    fn add(&mut self, line: usize, key: &str, text: String, mut items: Vec<Item>) {
        if self.rows.len() > MOST_ROWS {
            return;
        }
        if text.len() > CaptureText::MAX_BYTES {
            return self.skip(line, TOO_LONG);
        }
        if items.iter().any(|item| item.title.trim().is_empty()) {
            return self.skip(line, "It has no title.");
        }
        let record = key.parse().ok().map(RecordId);
        let key = self.whole_key(key);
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

    fn skip_gone(&mut self, line: usize, key: &str, reason: &str) {
        self.gone.push(CaptureId::of_content(&format!("1 {}", self.whole_key(key))));
        self.skip(line, reason);
    }

    fn whole_key(&self, key: &str) -> String {
        format!("{} {}", self.format, qilife_domain::one_line(&key.to_lowercase()))
    }

    fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) && self.remarks.len() < MOST_REMARKS {
            self.remarks.push(remark);
        }
    }
}

const MOST_REMARKS: usize = 20;

impl<'a> ImportOptions<'a> {
    /// With nothing said of any file.
    pub fn new(now: DateTime<Tz>, locale: &'a Locale, currency: Currency, ledger: &'a Ledger) -> Self {
        Self {
            name: "",
            now,
            locale,
            currency,
            ledger,
            encoding: None,
            usual_encoding: None,
            me: None,
            account: "",
            account_type: None,
            layout: &|_| Layout::default(),
        }
    }

    fn context(&self) -> Context<'_> {
        Context::new(self.now, self.locale, self.currency, self.ledger)
    }
}
