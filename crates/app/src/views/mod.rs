//! What commands reply with. These keys are a promise to scripts: add to them, never take away.

mod capture;
mod job;
mod record;
mod why;

pub use capture::{CaptureView, CardView, DraftView, FlagView, Offer, Run, RunState};
pub use job::{JobView, LiveView, TermView};
pub use record::{BalanceView, RecordView};
pub use why::{CaptureRef, DraftRef, RevisionView, WhyView};
