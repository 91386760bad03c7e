//! Other tools' files in, and the ledger out. No I/O and no vault: an import only gives rows to be staged as drafts.

mod error;
pub mod export;
mod import;
mod reference_rates;
mod spreadsheet;
mod table;
mod xml;

pub use error::{ImportError, Result};
pub use import::{
    Bank, BankFile, BankLine, Column, File, FileAccount, Found, ImportOptions, Layout, MOST_BYTES, Naming,
    Question, Row, Skipped, Summary, destination, is_calendar, payee, read,
};

/// In a calendar, the rest of a repeat after a moved day has the UID of a record that does not exist yet.
/// This property names the record that does, so that an import knows it.
const RECORD_PROPERTY: &str = "X-QILIFE-RECORD";

pub use reference_rates::reference_rates;
