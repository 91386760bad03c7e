//! Search, and questions answered from the ledger with no model. Drafts count in no answer.
//!
//! A question is cut into pieces: cues, periods, amounts, names and topics. Its cues choose the kind of answer, which
//! takes the pieces that it can use. If any piece is left over, there is no answer, and the reply says which.

mod accounts;
mod actions;
mod answer;
mod averages;
mod cues;
mod debts;
mod payments;
mod question;
mod scope;
mod search;
mod sums;
mod totals;

pub use answer::{Ask, AskReply};
pub use search::{Hit, Search, SearchCaptures};
