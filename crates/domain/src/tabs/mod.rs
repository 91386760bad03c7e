//! A thread's tab: its bills, debts and repayments, also those between two other people.
//!
//! Once someone has a bill, money with a third person, or a repayment in a thread, all that they and the
//! owner owe each other there is one balance, apart from their other debts.

mod circles;
mod open;
mod plan;
mod replay;

pub use circles::{Cancelled, Tab};
pub use open::{FromOutside, open_lines};
pub use plan::{Payment, Sums, plan};
pub use replay::{Placement, Replayed, replay};
