//! Search, and questions answered from the ledger with no model. Drafts count in no answer.

mod accounts;
mod actions;
mod answer;
mod asker;
mod money;
mod period;
mod question;
mod search;

pub use answer::{Ask, AskReply};
pub use search::{Hit, Search};
