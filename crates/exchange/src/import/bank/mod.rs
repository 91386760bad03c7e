//! A bank's or a card's statement, in whatever format. Its text is gone through several times, and never held as rows.

mod camt;
mod entry;
mod naming;
mod nature;
mod ofx;
mod payee;
mod proof;
mod qif;
mod summary;
mod table;
mod words;

use std::collections::HashMap;

use chrono::NaiveDate;
use entry::{Booking, Entry};
pub use naming::Naming;
pub use nature::destination;
pub use payee::payee;
use qilife_domain::{CaptureId, CaptureText, Format, Money, RecordId};
pub(crate) use summary::MOST_ACCOUNTS;
pub use summary::{FileAccount, Summary};
pub(crate) use table::MOST_COLUMNS;
pub use table::{Bank, Column, Layout, Question};
use table::{Source, Table};

use super::{ImportOptions, Skipped, TOO_LONG};
use crate::Result;

pub struct BankFile {
    text: String,
    form: Form,
    pub summary: Summary,
}

enum Form {
    Table(Box<Table>),
    Ofx(ofx::Ofx),
    Camt,
}

/// One row of a bank's file.
pub struct BankLine {
    booking: Booking,
    /// Two equal rows are two purchases.
    occurrence: u32,
    /// Its place among the file's accounts.
    pub account: usize,
}

impl Form {
    /// For the formats that say what they are.
    fn named_in(text: &str, options: &ImportOptions<'_>) -> Result<Option<Self>> {
        Ok(match ofx::Ofx::open(text, options)? {
            Some(ofx) => Some(Self::Ofx(ofx)),
            None if camt::is_camt(text)? => Some(Self::Camt),
            None if qif::is_qif(text)? => Self::table(text, Source::Qif, options)?,
            None => None,
        })
    }

    fn table(text: &str, source: Source, options: &ImportOptions<'_>) -> Result<Option<Self>> {
        Ok(Table::open(text, source, options)?.map(|table| Self::Table(table.into())))
    }

    fn entries<'a>(&'a self, text: &'a str) -> Box<dyn Iterator<Item = Entry> + 'a> {
        match self {
            Self::Table(table) => Box::new(table.entries(text)),
            Self::Ofx(ofx) => Box::new(ofx.entries(text)),
            Self::Camt => Box::new(camt::entries(text)),
        }
    }

    fn format(&self) -> Format {
        match self {
            Self::Table(table) if table.source == Source::Qif => Format::Qif,
            Self::Table(_) => Format::Bank,
            Self::Ofx(_) => Format::Ofx,
            Self::Camt => Format::Camt,
        }
    }
}

impl BankFile {
    /// OFX, CAMT or QIF. It takes the text if it is one.
    pub(super) fn of_named_format(text: &mut String, options: &ImportOptions<'_>) -> Result<Option<Self>> {
        Form::named_in(text, options)?.map(|form| Self::new(text, form, options)).transpose()
    }

    pub(super) fn of_table(text: &mut String, options: &ImportOptions<'_>) -> Result<Option<Self>> {
        Form::table(text, Source::Delimited, options)?.map(|form| Self::new(text, form, options)).transpose()
    }

    fn new(text: &mut String, form: Form, options: &ImportOptions<'_>) -> Result<Self> {
        Ok(Self { summary: Summary::new(&form, text, options)?, text: std::mem::take(text), form })
    }

    /// Every row, in the file's order, or why it is skipped.
    pub fn lines(&self) -> impl Iterator<Item = Result<BankLine, Skipped>> {
        let mut counts = HashMap::new();
        self.form.entries(&self.text).filter_map(move |entry| match entry {
            Entry::Row(booking) if booking.text.len() > CaptureText::MAX_BYTES => {
                Some(Err(Skipped { line: booking.line, reason: TOO_LONG.into() }))
            }
            Entry::Row(booking) => {
                let repeated = self.summary.repeated(&booking);
                let occurrence = repeated
                    .map_or(1, |hash| *counts.entry(hash).and_modify(|count| *count += 1).or_insert(1));
                Some(Ok(BankLine { account: self.summary.place_of(&booking.account), booking, occurrence }))
            }
            Entry::Skipped(skipped) => Some(Err(skipped)),
            Entry::Account(_) | Entry::Balance(_) => None,
        })
    }
}

impl BankLine {
    /// The same whenever this row is imported into `account`, and however it is read.
    pub fn id(&self, account: Option<RecordId>) -> CaptureId {
        let account = account.map_or(self.booking.account.clone(), |id| id.to_string());
        CaptureId::of_content(&format!("{} bank row {account} {}", self.occurrence, self.booking.key))
    }

    pub fn line(&self) -> usize {
        self.booking.line
    }

    pub fn text(&self) -> &str {
        &self.booking.text
    }

    pub fn day(&self) -> NaiveDate {
        self.booking.day
    }

    /// Of its first item, negative when it went out.
    pub fn minor(&self) -> i64 {
        self.first().minor()
    }

    pub fn money(&self) -> Money {
        self.first().money
    }

    fn first(&self) -> crate::table::Signed {
        self.booking.fee.filter(|_| self.booking.amount.minor() == 0).unwrap_or(self.booking.amount)
    }

    pub fn balance(&self) -> Option<i64> {
        self.booking.balance
    }

    pub fn original(&self) -> Option<Money> {
        self.booking.original
    }
}
