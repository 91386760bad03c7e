//! The inbox, and the owner's decisions on its drafts.

mod accept;
mod amend;
mod by_item;
mod context;
mod inbox;
mod lessons;
mod papers;
mod questions;
mod refresh;
mod snooze;
mod view;

pub use accept::{Accept, AcceptReady, AcceptedRecords, ItemEdits, ReadyAccepted};
pub use amend::{Amend, BulkEdit, Changed, Dismiss, LeaveOut, Reject, Take};
pub use by_item::{GivenLine, ItemSplit, SplitByItem, TryByItem};
pub use context::{Context, ContextView};
pub use inbox::{Captures, Inbox, ShowCapture};
pub use lessons::{Forget, LessonView, Lessons, Teach};
pub use papers::{PaperView, Papers};
pub use questions::{Answer, Answered, Choose, Shown};
pub use snooze::{Snooze, TrySnooze};
pub use view::{CaptureView, CardView, DraftView, Offer};
