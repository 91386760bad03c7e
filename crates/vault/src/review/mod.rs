//! The owner's decisions on drafts.

mod accept;
mod bulk;
mod commit;
mod fingerprint;
mod highlight;
mod moves;
mod settled_debt;

pub(crate) use accept::accept;
pub use accept::{Acceptance, Accepted, Teacher, Threshold};
pub use bulk::BulkAccepted;
pub use fingerprint::fingerprint;
pub(crate) use fingerprint::values;
pub use moves::Move;
pub(crate) use settled_debt::stood_in_for;
