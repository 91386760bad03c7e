//! Work that is handed to someone else for a price.

mod manage;
mod view;

pub use manage::{JobMoved, JobStep, MoveJob, NewJob, OpenJobs, ShowJob};
pub use view::{JobView, LiveView, TermView};
