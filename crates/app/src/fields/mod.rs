//! Fields take what people type: `fri 3pm`, `12,50`, `sam`.

mod edits;
mod entries;
mod form;
mod money;
mod preview;
mod rates;
mod sharers;
mod times;
mod typed;
mod vocabulary;

pub use entries::BETWEEN_ARGUMENTS;
pub use preview::TryFields;
pub(crate) use rates::rates;
pub use typed::Typed;
pub(crate) use typed::{too_long, yes_or_no};
pub use vocabulary::{Vocabulary, VocabularyView};
