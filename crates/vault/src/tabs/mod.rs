//! A thread's tab: who is owed what in it, and the payments that would leave everyone square.

mod balances;
mod nets;
mod paying;

pub(crate) use balances::{Balance, balances};
pub use nets::{Cost, Member, TabSums};
pub(crate) use paying::{filed_in_its_tab, that_expects};
