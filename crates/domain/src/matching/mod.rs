//! Whether a bank's row or a receipt, and another record, are one payment.

mod fit;
mod pairing;
mod receipt;

use std::collections::BTreeSet;

use chrono::NaiveDate;
pub use fit::fit;
pub use pairing::pair;
pub use receipt::{TYPED_AFTER_RECEIPT, fit_by_receipt};
use serde::Serialize;
use ts_rs::TS;

use crate::{BankRow, CaptureId, Format, ImportId, Leg, Nature, RecordId, RecordKind, likeness};

/// A bank books a payment up to this many days after it was made.
pub const BOOKED_WITHIN: i64 = 7;
/// One format dates a row by the purchase, and another by its booking.
pub const POSTED_WITHIN: i64 = 4;
/// What banks write on all sorts of rows.
const BANK_WORDS: [&str; 10] =
    ["card", "payment", "debit", "credit", "purchase", "pos", "direct", "online", "ltd", "inc"];

/// One leg of a record, or of the record that an item would become.
#[derive(Debug, Clone, PartialEq)]
pub struct Payment {
    pub record: RecordId,
    pub kind: RecordKind,
    pub leg: Leg,
    pub day: NaiveDate,
    /// The record's own. Once a bank's row has joined it, `day` is the bank's.
    pub told_on: NaiveDate,
    /// Whether this is the far end of a transfer.
    pub is_far: bool,
    /// The account at the other end of a transfer.
    pub opposite: Option<RecordId>,
    pub nature: Option<Nature>,
    pub category: Option<String>,
    pub words: BTreeSet<String>,
    /// The words by which the owner named a shop, as in `groceries at Lidl`.
    pub shop: BTreeSet<String>,
    /// Those whom it is with or, for a bank's row, those whom its text names.
    pub people: Vec<RecordId>,
    /// Whether its account is cash, which no bank knows of.
    pub is_cash: bool,
    /// Whether the owner's words mention cash.
    pub says_cash: bool,
    /// Whether its account is the default one, and so may not be the one that paid.
    pub is_account_assumed: bool,
    /// The bank's row that its record came from.
    pub origin: Option<Booked>,
    /// The bank's row that has told of this leg: its own, or one that joined it.
    pub cleared_by: Option<Booked>,
    /// The capture that has its receipt: its own, or one that joined it.
    pub receipt: Option<CaptureId>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Booked {
    pub capture: CaptureId,
    pub import: ImportId,
    pub format: Format,
    pub text: String,
    pub row: BankRow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// The bank confirms what the owner, or a group's export, has told.
    Clears,
    /// They are the two ends of a transfer.
    Transfer,
    /// Another of the bank's files had this row.
    Again,
    /// One of them has the receipt of the other.
    Receipt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    /// Taken as another payment unless the owner says otherwise.
    Possible,
    /// It waits for the owner to say.
    Likely,
    /// Accepting joins them.
    Sure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fit {
    pub relation: Relation,
    pub certainty: Certainty,
    /// Orders those that are equally certain. A word in common counts for more than any nearness of days.
    pub score: i64,
}

impl Fit {
    pub const FOR_A_WORD: i64 = 100;
    pub const FOR_A_CATEGORY: i64 = 20;
}

/// The words of `text` that could tell one payment from another, without their endings.
pub fn telling_words(text: &str) -> BTreeSet<String> {
    let is_telling = |word: &String| {
        word.chars().count() > 2
            && word.chars().all(char::is_alphabetic)
            && !BANK_WORDS.contains(&word.as_str())
    };
    likeness::words(text).filter(is_telling).map(|word| word.chars().take(5).collect()).collect()
}

/// The telling words of `title` that say where it was paid.
pub fn shop_words(title: &str) -> BTreeSet<String> {
    let words =
        title.split_whitespace().skip_while(|word| !["at", "from", "@"].contains(&&*word.to_lowercase()));
    telling_words(&Vec::from_iter(words.skip(1)).join(" "))
}
