//! Budgets, and the categories that they are for.

mod card;
mod categories;
mod status;

pub use card::BudgetLeft;
pub use categories::{Categories, CategoryView, GroupCategory, RenameCategory};
pub(crate) use status::Status;
pub use status::{BudgetView, Budgets};
