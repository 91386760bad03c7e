//! The owner's decisions on drafts.

mod accept;
mod bulk;
mod commit;

mod highlight;
mod later_export;
mod moves;
mod settled_debt;

pub(crate) use accept::accept;
pub use accept::{Acceptance, Accepted, Teacher, Threshold};
pub use bulk::BulkAccepted;
pub use moves::Move;
pub(crate) use settled_debt::stood_in_for;
