//! Where two devices did different things. Each waits for the owner's choice, which is an ordinary change.

mod arrived;
mod conflict;
mod escrow;
mod find;
mod follow;
mod resolve;
mod ticked;

use arrived::has_arrived;
use conflict::ESCROW;
pub use conflict::{Conflict, ConflictKind};
pub use escrow::JobChoice;
use find::all;
pub use ticked::{TickChoice, TickConflict};
