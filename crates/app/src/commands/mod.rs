//! The one list of commands. The command line runs them as typed values, the window by name, and
//! the window's TypeScript is generated from the same list.

mod accept;
mod capture;
mod files;
mod inbox;
mod jobs;
mod ledger;
mod lessons;
mod questions;
mod records;
mod review;
mod snooze;
#[cfg(test)]
mod typescript;
mod undo;
mod upkeep;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

pub use accept::{Accept, AcceptReady, AcceptedRecords, ItemEdits, ReadyAccepted};
pub use capture::{Capture, CaptureLines, Captured, KeepUnsent, Preview, Reread};
pub use files::{ReadFile, SaveFile, Upload};
pub use inbox::{Captures, Inbox, Overview, ShowCapture};
pub use jobs::{JobMoved, JobStep, MoveJob, NewJob, OpenJobs, SetLiveFloor, ShowJob};
pub use ledger::{Balances, Context, Hit, List, Related, Search, Vocabulary};
pub use lessons::{Forget, Lessons, Teach};
pub use questions::{Answer, Answered, Choose, Reword, Shown};
pub use records::{Create, Delete, EditRecord, TryFields, Why};
pub use review::{Amend, BulkEdit, Changed, Dismiss, LeaveOut, Reject};
pub use snooze::{Snooze, TrySnooze};
pub use undo::{Redo, Undo};
pub use upkeep::{Check, Checked, Rebuild};

use crate::{AppError, Engine, Result};

pub trait Command: DeserializeOwned + TS + 'static {
    const NAME: &'static str;
    type Reply: Serialize + TS + 'static;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply>;
}

trait Visitor {
    fn visit<C: Command>(&mut self);
}

fn each(visitor: &mut impl Visitor) {
    visitor.visit::<Overview>();
    visitor.visit::<Vocabulary>();
    visitor.visit::<KeepUnsent>();
    visitor.visit::<Preview>();
    visitor.visit::<Capture>();
    visitor.visit::<CaptureLines>();
    visitor.visit::<Reread>();
    visitor.visit::<Inbox>();
    visitor.visit::<Captures>();
    visitor.visit::<ShowCapture>();
    visitor.visit::<Accept>();
    visitor.visit::<AcceptReady>();
    visitor.visit::<Amend>();
    visitor.visit::<Shown>();
    visitor.visit::<Answer>();
    visitor.visit::<Choose>();
    visitor.visit::<Reword>();
    visitor.visit::<BulkEdit>();
    visitor.visit::<LeaveOut>();
    visitor.visit::<Dismiss>();
    visitor.visit::<Reject>();
    visitor.visit::<Snooze>();
    visitor.visit::<TrySnooze>();
    visitor.visit::<Undo>();
    visitor.visit::<Redo>();
    visitor.visit::<List>();
    visitor.visit::<Related>();
    visitor.visit::<Balances>();
    visitor.visit::<Context>();
    visitor.visit::<Search>();
    visitor.visit::<Why>();
    visitor.visit::<TryFields>();
    visitor.visit::<Create>();
    visitor.visit::<EditRecord>();
    visitor.visit::<Delete>();
    visitor.visit::<NewJob>();
    visitor.visit::<ShowJob>();
    visitor.visit::<OpenJobs>();
    visitor.visit::<MoveJob>();
    visitor.visit::<SetLiveFloor>();
    visitor.visit::<ReadFile>();
    visitor.visit::<SaveFile>();
    visitor.visit::<Lessons>();
    visitor.visit::<Teach>();
    visitor.visit::<Forget>();
    visitor.visit::<Check>();
    visitor.visit::<Rebuild>();
}

pub(crate) fn dispatch(engine: &mut Engine, name: &str, request: Value) -> Result<Value> {
    type Handler = fn(&mut Engine, Value) -> Result<Value>;
    struct Find<'a>(&'a str, Option<Handler>);

    impl Visitor for Find<'_> {
        fn visit<C: Command>(&mut self) {
            if C::NAME == self.0 {
                self.1 = Some(|engine, request| {
                    let bad = |error: serde_json::Error| AppError::BadRequest(error.to_string());
                    serde_json::to_value(serde_json::from_value::<C>(request).map_err(bad)?.run(engine)?)
                        .map_err(bad)
                });
            }
        }
    }

    let mut find = Find(name, None);
    each(&mut find);
    find.1.ok_or_else(|| AppError::BadRequest(format!("there is no command “{name}”")))?(engine, request)
}
