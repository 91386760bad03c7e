//! Accounts: their balances and registers, reconciling, and net worth.

mod book;
mod list;
mod net_worth;
mod reconcile;
mod register;

pub(crate) use book::Book;
pub use list::{AccountView, Accounts, BankBalance};
pub use net_worth::{NetWorth, NetWorthView, Worth};
pub use reconcile::{Explanation, Reconcile, Reconciliation};
pub use register::{Register, RegisterRow};
