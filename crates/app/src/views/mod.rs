//! What commands reply with. These keys are a promise to scripts: add to them, never take away.

mod capture;
mod conflict;
mod flag;
mod job;
mod record;
mod run;
mod run_wording;
mod statement;
mod why;

pub use capture::{CaptureView, CardView, DraftView, Offer};
pub(crate) use flag::Remedy;
pub use flag::{Fix, FlagView};
pub use job::{JobView, LiveView, TermView};
pub use record::{BalanceView, RecordView};
pub use run::RunView;
pub(crate) use statement::statement;
pub use why::{CaptureRef, DraftRef, RevisionView, WhyView};
