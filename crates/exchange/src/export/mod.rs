//! The ledger, for other tools and for people. These leave things out: only the JSON export restores.

mod calendar;
mod journal;
mod markdown;
mod spreadsheet;

use qilife_domain::{Item, Record};

pub use calendar::{alarms, tasks};
pub use journal::journal;
pub use markdown::markdown;
pub use spreadsheet::{as_text, spreadsheet};

/// A record, with the names that it refers to in its item.
pub struct Entry {
    pub record: Record,
    pub item: Item,
}

fn one_line(text: &str) -> String {
    text.split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
