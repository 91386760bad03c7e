//! The one list of commands. The command line runs them as typed values, the window by name, and
//! the window's TypeScript is generated from the same list.

mod accept;
mod actions;
mod backups;
mod batches;
mod capture;
mod context;
mod export;
mod files;
mod flags;
mod import;
mod inbox;
mod insights;
mod jobs;
mod ledger;
mod lessons;
mod money;
mod move_vault;
mod overlap;
mod profiles;
mod questions;
mod records;
mod reminders;
mod report;
mod review;
mod runs;
mod search;
mod settings;
mod snooze;
mod sync;
mod timeline;
mod today;
#[cfg(test)]
mod typescript;
mod undo;
mod upkeep;
mod work;

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ts_rs::TS;

pub use accept::{Accept, AcceptReady, AcceptedRecords, ItemEdits, ReadyAccepted};
pub use actions::{Actions, Calendar, Skip};
pub use backups::{BackUp, Backups, Restore, Restored};
pub use batches::{AcceptImport, BatchRow, BatchRows, Batches, RejectImport};
pub use capture::{Capture, CaptureLines, Captured, KeepUnsent, Preview, Reread};
pub use context::{Context, ShowSubject};
pub use export::{Export, ExportFormat, Written};
pub use files::{ReadFile, SaveFile, Upload};
pub use flags::{DismissFlag, FixFlag, FlagRef, Flags, MuteFlags};
pub use import::{Import, ImportReport};
pub use inbox::{Captures, Inbox, Overview, ShowCapture};
pub use insights::{Figures, Insights, Ratio};
pub use jobs::{JobMoved, JobStep, MoveJob, NewJob, OpenJobs, ShowJob};
pub use ledger::{List, Members, Places, Related, Vocabulary};
pub use lessons::{Forget, Lessons, Teach};
pub use money::{Accounts, Activity, Balances, Repayments, Settle, Shares, Split, Statement};
pub use move_vault::MoveVault;
pub use profiles::{ListModels, ProfileView, Profiles, RemoveProfile, Server, SetProfile, TryModel};
pub use questions::{Answer, Answered, Choose, Shown};
pub use records::{
    Create, Delete, DeleteMany, Done, EditMany, EditRecord, KeepAsNote, Merge, ShowRecord, TryFields,
    Undelete, Why,
};
pub use reminders::{HushReminders, ReminderView, Reminders, Ring};
pub(crate) use report::{ALL_TIME, month_of};
pub use report::{ExportReport, Report, ReportRows, Totals};
pub use review::{Amend, BulkEdit, Changed, Dismiss, LeaveOut, Reject, Take};
pub use runs::{Assign, Feedback, Process, Reconnected, Sent, SetPrivate, ShowRun, Steer, Steering};
pub use search::{Ask, AskReply, Hit, Search};
pub use settings::{Currencies, Preference, Preferences, Set, Settings};
pub use snooze::{Snooze, TrySnooze};
pub use sync::{
    Exchanged, LinkSync, Linking, SetPassphrase, ShowSync, StopSync, SyncNow, SyncState, SyncStatus,
};
pub use timeline::{Moment, Timeline};
pub use today::{Planned, Section, Today, TodayRow};
pub use undo::{Redo, Undo};
pub use upkeep::{Check, Checked, Rebuild};
pub use work::{GoOn, ShowWork};

use crate::{AppError, Engine, Result};

pub trait Command: DeserializeOwned + TS + 'static {
    const NAME: &'static str;
    /// Whether it may take long, or wait on a server or the keyring, and so must not hold up the window's other commands.
    const WAITS: bool = false;
    /// In place of `run`, for one that needs only the vault's folder, and so works when the vault does not open.
    const ON_FOLDER: Option<OnFolder<Self>> = None;
    type Reply: Serialize + TS + 'static;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let run =
            Self::ON_FOLDER.ok_or_else(|| AppError::BadRequest(format!("“{}” does nothing", Self::NAME)))?;
        run(self, engine.vault.dir())
    }
}

pub type OnFolder<C> = fn(C, &Path) -> Result<<C as Command>::Reply>;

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
    visitor.visit::<Members>();
    visitor.visit::<Places>();
    visitor.visit::<Balances>();
    visitor.visit::<Context>();
    visitor.visit::<Search>();
    visitor.visit::<Why>();
    visitor.visit::<TryFields>();
    visitor.visit::<Create>();
    visitor.visit::<EditRecord>();
    visitor.visit::<Delete>();
    visitor.visit::<ShowRecord>();
    visitor.visit::<EditMany>();
    visitor.visit::<DeleteMany>();
    visitor.visit::<Undelete>();
    visitor.visit::<KeepAsNote>();
    visitor.visit::<Merge>();
    visitor.visit::<ShowSubject>();
    visitor.visit::<Today>();
    visitor.visit::<Actions>();
    visitor.visit::<Calendar>();
    visitor.visit::<Skip>();
    visitor.visit::<Accounts>();
    visitor.visit::<Activity>();
    visitor.visit::<Settle>();
    visitor.visit::<Split>();
    visitor.visit::<Shares>();
    visitor.visit::<Repayments>();
    visitor.visit::<Statement>();
    visitor.visit::<Report>();
    visitor.visit::<ReportRows>();
    visitor.visit::<ExportReport>();
    visitor.visit::<Timeline>();
    visitor.visit::<Ask>();
    visitor.visit::<Flags>();
    visitor.visit::<FixFlag>();
    visitor.visit::<DismissFlag>();
    visitor.visit::<MuteFlags>();
    visitor.visit::<Reminders>();
    visitor.visit::<Ring>();
    visitor.visit::<HushReminders>();
    visitor.visit::<Settings>();
    visitor.visit::<Set>();
    visitor.visit::<Currencies>();
    visitor.visit::<MoveVault>();
    visitor.visit::<NewJob>();
    visitor.visit::<ShowJob>();
    visitor.visit::<OpenJobs>();
    visitor.visit::<MoveJob>();
    visitor.visit::<ReadFile>();
    visitor.visit::<SaveFile>();
    visitor.visit::<Lessons>();
    visitor.visit::<Teach>();
    visitor.visit::<Forget>();
    visitor.visit::<Take>();
    visitor.visit::<Profiles>();
    visitor.visit::<SetProfile>();
    visitor.visit::<RemoveProfile>();
    visitor.visit::<ListModels>();
    visitor.visit::<TryModel>();
    visitor.visit::<Assign>();
    visitor.visit::<Process>();
    visitor.visit::<ShowRun>();
    visitor.visit::<Steer>();
    visitor.visit::<Reconnected>();
    visitor.visit::<Sent>();
    visitor.visit::<Feedback>();
    visitor.visit::<SetPrivate>();
    visitor.visit::<Insights>();
    visitor.visit::<ShowSync>();
    visitor.visit::<SyncNow>();
    visitor.visit::<LinkSync>();
    visitor.visit::<SetPassphrase>();
    visitor.visit::<StopSync>();
    visitor.visit::<Import>();
    visitor.visit::<Batches>();
    visitor.visit::<BatchRows>();
    visitor.visit::<AcceptImport>();
    visitor.visit::<RejectImport>();
    visitor.visit::<ShowWork>();
    visitor.visit::<Export>();
    visitor.visit::<BackUp>();
    visitor.visit::<Backups>();
    visitor.visit::<Restore>();
    visitor.visit::<Check>();
    visitor.visit::<Rebuild>();
}

/// A command that takes and gives JSON, by what it needs.
pub(crate) enum Handler {
    Quick(fn(&mut Engine, Value) -> Result<Value>),
    Waits(fn(&mut Engine, Value) -> Result<Value>),
    OnFolder(fn(&Path, Value) -> Result<Value>),
}

pub(crate) fn find(name: &str) -> Result<Handler> {
    struct Find<'a>(&'a str, Option<Handler>);
    impl Visitor for Find<'_> {
        fn visit<C: Command>(&mut self) {
            let run = |engine: &mut Engine, request| in_json(request, |command: C| command.run(engine));
            let on_folder = |dir: &Path, request| {
                C::ON_FOLDER.map_or(Ok(Value::Null), |run| in_json(request, |command| run(command, dir)))
            };
            if C::NAME == self.0 {
                self.1 = Some(match C::ON_FOLDER {
                    Some(_) => Handler::OnFolder(on_folder),
                    None if C::WAITS => Handler::Waits(run),
                    None => Handler::Quick(run),
                });
            }
        }
    }
    let mut find = Find(name, None);
    each(&mut find);
    find.1.ok_or_else(|| AppError::BadRequest(format!("there is no command “{name}”")))
}

fn in_json<C: Command>(request: Value, run: impl FnOnce(C) -> Result<C::Reply>) -> Result<Value> {
    let bad = |error: serde_json::Error| AppError::BadRequest(error.to_string());
    serde_json::to_value(run(serde_json::from_value(request).map_err(bad)?)?).map_err(bad)
}
