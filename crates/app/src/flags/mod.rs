//! Flags: what looks wrong in the ledger, and the fixes that are offered for it.
//!
//! A new flag is a `FlagReason` in `domain/src/flag.rs`, a query that finds it in `vault/src/flags`, and its
//! words and fixes in `finding.rs`.

mod conflict;
mod decide;
mod duplicate_sides;
mod finding;
mod list;
mod same_payment;
mod view;

pub use decide::{DismissFlag, FixFlag, FlagRef, MuteFlags};
pub use list::Flags;
pub use view::{Fix, FlagView, Side};
