//! The ledger, for other tools and for people. These leave things out: only the JSON export restores.

mod calendar;
mod journal;
mod markdown;
mod spreadsheet;

use qilife_domain::{Item, Record, one_line};

pub use calendar::{alarms, tasks};
pub use journal::journal;
pub use markdown::markdown;
pub use spreadsheet::{spreadsheet, table};

/// A record, with the names that it refers to in its item.
pub struct Entry {
    pub record: Record,
    pub item: Item,
}
