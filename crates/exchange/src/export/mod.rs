//! The ledger, for other tools and for people. These leave things out: only the JSON export restores.

mod calendar;
mod journal;
mod markdown;
mod spreadsheet;

pub use calendar::{alarms, tasks};
pub use journal::{Book, journal};
pub use markdown::markdown;
use qilife_domain::{Item, Money, Party, Record, one_line};
pub use spreadsheet::{spreadsheet, table};

/// A record, with the names that it refers to in its item.
pub struct Entry {
    pub record: Record,
    pub item: Item,
}

/// A bill's payers and its shares, as they could be typed.
fn in_words(item: &Item) -> Option<(String, String)> {
    let (amounts, currency) = (item.amounts()?, item.money?.currency());
    let each = |(who, minor): &(Party<String>, i64)| {
        format!("{} {}", who.name(), Money::signed_decimal((*minor).into(), currency))
    };
    let [paid, shares] =
        [&amounts.paid, &amounts.shares].map(|all| all.iter().map(each).collect::<Vec<_>>().join(", "));
    Some((paid, shares))
}
