//! The one filter language, which serves search, the tables of actions and money, saved filters and Ask.

mod complete;
mod explain;
pub(crate) mod period;
mod results;
mod saved;
mod syntax;
mod terms;

pub use explain::Chip;
pub use syntax::Mistake;
pub use terms::{Key, term};

pub(crate) mod commands {
    pub use super::complete::Completion;
    pub use super::explain::{Chip, ExplainFilter, Explained};
    pub use super::results::{Find, FindTotals, FoundRecord, FoundSums, KindTotal};
    pub use super::saved::{Pin, Pinned, RemoveFilter, SaveFilter, SavedFilters};
    pub use super::syntax::Mistake;
}
