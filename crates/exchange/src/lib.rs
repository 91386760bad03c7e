//! Other tools' files in, and the ledger out. No I/O and no vault: an import only gives rows to be staged as drafts.

mod error;
pub mod export;
mod import;
mod table;

pub use error::{ImportError, Result};
pub use import::{Bank, Column, Found, Layout, MOST_BYTES, Row, Setting, Skipped, read};
