//! What has happened: the timeline, why a record is there, undo and redo.

mod timeline;
mod undo;
mod why;

pub use timeline::{StepView, Timeline, TimelineRow};
pub use undo::{Redo, Undo};
pub use why::{CaptureRef, DraftRef, RevisionView, Why, WhyView};
