//! Captures and their drafts: stored, staged and listed.

mod inbox;
mod load;

mod settle;
mod stage;

pub use inbox::{InboxCounts, InboxTab};
pub use load::Filed;
pub(crate) use load::{capture, current_draft, draft, drafts, is_captured, next_attempt, rivals};
use load::{current, with_draft};
pub(crate) use settle::settle;
pub(crate) use stage::put_revised;
