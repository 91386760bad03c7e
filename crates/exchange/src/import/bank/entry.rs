//! What every bank format is read into, one entry at a time, so that a large file is never held as rows.

use chrono::NaiveDate;
use qilife_domain::{AccountType, Currency, Money};

use crate::Skipped;
use crate::table::Signed;

pub(super) const NOT_BOOKED: &str = "It is not booked: it is pending, or did not go through.";

pub(super) enum Entry {
    Row(Booking),
    Skipped(Skipped),
    /// What the file says of one of its accounts.
    Account(About),
    Balance(Stated),
}

/// A row that went through.
#[derive(Clone)]
pub(super) struct Booking {
    pub line: usize,
    /// What tells the file's accounts apart. Empty in a file of one.
    pub account: String,
    /// What makes it the same row in a later export. It does not depend on how the file is read.
    pub key: String,
    /// What the file says.
    pub text: String,
    pub day: NaiveDate,
    /// Negative when it went out.
    pub amount: Signed,
    /// What was charged beside the amount, signed likewise.
    pub fee: Option<Signed>,
    /// The account's, after it or at the end of its day.
    pub balance: Option<i64>,
    pub original: Option<Money>,
    /// The cells that could name its payee, best first.
    pub titles: Vec<String>,
    /// All the words that say what it was.
    pub details: String,
    pub category: String,
    /// Whether nothing in the file shows which way it went.
    pub is_way_unknown: bool,
}

#[derive(Clone, Default)]
pub(super) struct About {
    pub account: String,
    pub number: Option<String>,
    pub account_type: Option<AccountType>,
    pub currency: Option<Currency>,
}

/// A balance that the file states apart from its rows.
#[derive(Clone)]
pub(super) struct Stated {
    pub account: String,
    pub end: End,
    pub day: Option<NaiveDate>,
    pub amount: Signed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Opening,
    Closing,
    /// The balance when the file was made, which can be long after its last row.
    Later,
}

impl Booking {
    pub fn new(line: usize, day: NaiveDate, amount: Signed) -> Self {
        Self {
            line,
            day,
            amount,
            account: String::new(),
            key: String::new(),
            text: String::new(),
            fee: None,
            balance: None,
            original: None,
            titles: Vec::new(),
            details: String::new(),
            category: String::new(),
            is_way_unknown: false,
        }
    }

    /// What it does to the balance.
    pub fn effect(&self) -> i64 {
        self.amount.minor() + self.fee.map_or(0, Signed::minor)
    }

    pub fn currency(&self) -> Currency {
        self.amount.money.currency()
    }
}

impl Entry {
    pub fn skipped(line: usize, reason: impl Into<String>) -> Self {
        Self::Skipped(Skipped { line, reason: reason.into() })
    }
}

pub(super) fn joined<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    cells.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
}
