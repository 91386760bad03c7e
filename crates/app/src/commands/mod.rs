//! The one list of commands. The command line runs them as typed values, the window by name, and
//! the window's TypeScript is generated from the same list.
//!
//! The keys of their replies are a promise to scripts: add to them, never take away.

#[cfg(test)]
mod typescript;

use std::collections::BTreeSet;
use std::path::Path;

use qilife_vault::{Area, Marks};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use crate::accounts::*;
pub use crate::actions::*;
pub use crate::ask::*;
pub use crate::budgets::*;
pub use crate::calendar::*;
pub use crate::capture::*;
pub use crate::command::Done;
pub use crate::data::*;
pub use crate::fields::*;
pub use crate::find::commands::*;
pub use crate::flags::*;
pub use crate::history::*;
pub use crate::imports::*;
pub use crate::jobs::*;
pub use crate::models::*;
pub use crate::money::*;
pub use crate::overview::*;
pub use crate::people::*;
pub use crate::phones::*;
pub use crate::records::*;
pub use crate::review::*;
pub use crate::settings::*;
pub use crate::sync::*;
use crate::{
    AppError, Command, Engine, Options, Result, accounts, actions, ask, budgets, calendar, capture, data,
    fields, find, flags, history, imports, jobs, models, money, overview, people, phones, records, review,
    settings, sync,
};

trait Visitor {
    fn visit<C: Command>(&mut self);
}

fn each(visitor: &mut impl Visitor) {
    visitor.visit::<accounts::Accounts>();
    visitor.visit::<accounts::Register>();
    visitor.visit::<accounts::Reconcile>();
    visitor.visit::<accounts::NetWorth>();

    visitor.visit::<actions::Today>();
    visitor.visit::<actions::Actions>();
    visitor.visit::<actions::ChangeSteps>();
    visitor.visit::<actions::Rank>();
    visitor.visit::<actions::Skip>();
    visitor.visit::<actions::Reminders>();
    visitor.visit::<actions::Ring>();
    visitor.visit::<actions::DismissReminders>();

    visitor.visit::<ask::Search>();
    visitor.visit::<ask::SearchCaptures>();
    visitor.visit::<ask::Ask>();

    visitor.visit::<budgets::Budgets>();
    visitor.visit::<budgets::Categories>();
    visitor.visit::<budgets::RenameCategory>();
    visitor.visit::<budgets::GroupCategory>();

    visitor.visit::<calendar::Calendar>();
    visitor.visit::<calendar::PlaceAction>();
    visitor.visit::<calendar::AddToCalendar>();
    visitor.visit::<calendar::Subscriptions>();
    visitor.visit::<calendar::Subscribe>();
    visitor.visit::<calendar::Unsubscribe>();
    visitor.visit::<calendar::RefreshCalendars>();

    visitor.visit::<capture::KeepUnsent>();
    visitor.visit::<capture::Preview>();
    visitor.visit::<capture::Capture>();
    visitor.visit::<capture::CaptureLines>();
    visitor.visit::<capture::Reread>();
    visitor.visit::<capture::HasPictureModels>();
    visitor.visit::<capture::DownloadPictureModels>();
    visitor.visit::<capture::DrawPdfPage>();
    visitor.visit::<capture::ReadFile>();
    visitor.visit::<capture::SaveFile>();
    visitor.visit::<capture::SetPrivate>();

    visitor.visit::<data::MoveVault>();
    visitor.visit::<data::Export>();
    visitor.visit::<data::BackUp>();
    visitor.visit::<data::Backups>();
    visitor.visit::<data::Restore>();
    visitor.visit::<data::RollBack>();
    visitor.visit::<data::Check>();
    visitor.visit::<data::Rebuild>();

    visitor.visit::<fields::Vocabulary>();
    visitor.visit::<fields::TryFields>();

    visitor.visit::<find::commands::Find>();
    visitor.visit::<find::commands::FindTotals>();
    visitor.visit::<find::commands::ExplainFilter>();
    visitor.visit::<find::commands::SavedFilters>();
    visitor.visit::<find::commands::SaveFilter>();
    visitor.visit::<find::commands::RemoveFilter>();
    visitor.visit::<find::commands::Pinned>();

    visitor.visit::<flags::Flags>();
    visitor.visit::<flags::FixFlag>();
    visitor.visit::<flags::DismissFlag>();
    visitor.visit::<flags::MuteFlags>();

    visitor.visit::<history::Undo>();
    visitor.visit::<history::Redo>();
    visitor.visit::<history::Why>();
    visitor.visit::<history::Timeline>();

    visitor.visit::<imports::Import>();
    visitor.visit::<imports::Batches>();
    visitor.visit::<imports::BatchRows>();
    visitor.visit::<imports::AcceptImport>();
    visitor.visit::<imports::RejectImport>();
    visitor.visit::<imports::Tick>();
    visitor.visit::<imports::Imports>();
    visitor.visit::<imports::RowsLike>();
    visitor.visit::<imports::CorrectRowsLike>();
    visitor.visit::<imports::ShowWork>();

    visitor.visit::<jobs::NewJob>();
    visitor.visit::<jobs::ShowJob>();
    visitor.visit::<jobs::OpenJobs>();
    visitor.visit::<jobs::MoveJob>();

    visitor.visit::<models::Profiles>();
    visitor.visit::<models::SetProfile>();
    visitor.visit::<models::AddProfile>();
    visitor.visit::<models::RemoveProfile>();
    visitor.visit::<models::ListModels>();
    visitor.visit::<models::TryModel>();
    visitor.visit::<models::Assign>();
    visitor.visit::<models::Process>();
    visitor.visit::<models::ShowRun>();
    visitor.visit::<models::Steer>();
    visitor.visit::<models::Reconnected>();
    visitor.visit::<models::Sent>();
    visitor.visit::<models::Feedback>();
    visitor.visit::<models::Insights>();

    visitor.visit::<money::Balances>();
    visitor.visit::<money::Debtors>();
    visitor.visit::<money::Breakdown>();
    visitor.visit::<money::BreakdownRecords>();
    visitor.visit::<money::NotItemised>();
    visitor.visit::<money::CountAsSpending>();
    visitor.visit::<money::ComingUp>();
    visitor.visit::<money::DecideSubscription>();
    visitor.visit::<money::Settle>();
    visitor.visit::<money::TryPayment>();
    visitor.visit::<money::SettleIn>();
    visitor.visit::<money::TrySettleIn>();
    visitor.visit::<money::TotalBalance>();
    visitor.visit::<money::FetchRates>();
    visitor.visit::<money::TryBill>();
    visitor.visit::<money::Tab>();
    visitor.visit::<money::OpenTabs>();
    visitor.visit::<money::PayInTab>();
    visitor.visit::<money::SaveTab>();
    visitor.visit::<money::Split>();

    visitor.visit::<money::Shares>();
    visitor.visit::<money::Repayments>();
    visitor.visit::<money::Statement>();
    visitor.visit::<money::Report>();

    visitor.visit::<money::ExportReport>();

    visitor.visit::<overview::Overview>();
    visitor.visit::<Changes>();

    visitor.visit::<people::Members>();
    visitor.visit::<people::Places>();
    visitor.visit::<people::Merge>();
    visitor.visit::<people::ShowSubject>();

    visitor.visit::<phones::ShowPhones>();
    visitor.visit::<phones::ServePhones>();
    visitor.visit::<phones::StopServingPhones>();
    visitor.visit::<phones::NewPairingCode>();
    visitor.visit::<phones::RevokePhone>();

    visitor.visit::<records::List>();
    visitor.visit::<records::Related>();
    visitor.visit::<records::Create>();
    visitor.visit::<records::EditRecord>();
    visitor.visit::<records::Delete>();
    visitor.visit::<records::ShowRecord>();
    visitor.visit::<records::EditMany>();
    visitor.visit::<records::DeleteMany>();
    visitor.visit::<records::Undelete>();
    visitor.visit::<records::Join>();
    visitor.visit::<records::Unjoin>();
    visitor.visit::<records::Erase>();
    visitor.visit::<records::KeepAsNote>();

    visitor.visit::<review::Inbox>();
    visitor.visit::<review::Captures>();
    visitor.visit::<review::ShowCapture>();
    visitor.visit::<review::Accept>();
    visitor.visit::<review::AcceptReady>();
    visitor.visit::<review::Amend>();
    visitor.visit::<review::Shown>();
    visitor.visit::<review::Answer>();
    visitor.visit::<review::Choose>();
    visitor.visit::<review::BulkEdit>();
    visitor.visit::<review::LeaveOut>();
    visitor.visit::<review::Dismiss>();
    visitor.visit::<review::Reject>();
    visitor.visit::<review::Snooze>();
    visitor.visit::<review::TrySnooze>();
    visitor.visit::<review::Context>();
    visitor.visit::<review::Papers>();
    visitor.visit::<review::TryByItem>();
    visitor.visit::<review::SplitByItem>();
    visitor.visit::<review::Lessons>();
    visitor.visit::<review::Teach>();
    visitor.visit::<review::Forget>();
    visitor.visit::<review::Take>();

    visitor.visit::<settings::Settings>();
    visitor.visit::<settings::Set>();
    visitor.visit::<settings::Currencies>();

    visitor.visit::<sync::ShowSync>();
    visitor.visit::<sync::SyncNow>();
    visitor.visit::<sync::LinkSync>();
    visitor.visit::<sync::SetPassphrase>();
    visitor.visit::<sync::StopSync>();
}

/// Which commands would still reply as they did at `since`, so that the window need not ask them again.
#[derive(Debug, Deserialize, TS)]
pub struct Changes {
    pub since: Marks,
}

#[derive(Debug, Serialize, TS)]
pub struct ChangesReply {
    pub marks: Marks,
    pub unchanged: Vec<&'static str>,
}

impl Command for Changes {
    const NAME: &'static str = "changes";
    type Reply = ChangesReply;

    fn run(self, engine: &mut Engine) -> Result<ChangesReply> {
        struct Unchanged(BTreeSet<Area>, Vec<&'static str>);
        impl Visitor for Unchanged {
            fn visit<C: Command>(&mut self) {
                if C::READS.is_some_and(|areas| !areas.iter().any(|area| self.0.contains(area))) {
                    self.1.push(C::NAME);
                }
            }
        }
        let marks = engine.vault.marks()?;
        let mut unchanged = Unchanged(marks.changed_since(&self.since), Vec::new());
        each(&mut unchanged);
        Ok(ChangesReply { marks, unchanged: unchanged.1 })
    }
}

/// A command that takes and gives JSON, by what it needs.
pub enum Handler {
    Quick(fn(&mut Engine, Value) -> Result<Value>),
    Waits(fn(&mut Engine, Value) -> Result<Value>),
    OnFolder(fn(&Options, &Path, Value) -> Result<Value>),
}

pub fn find(name: &str) -> Result<Handler> {
    struct Find<'a>(&'a str, Option<Handler>);
    impl Visitor for Find<'_> {
        fn visit<C: Command>(&mut self) {
            let run = |engine: &mut Engine, request| in_json(request, |command: C| command.run(engine));
            let on_folder = |options: &Options, dir: &Path, request| {
                C::ON_FOLDER
                    .map_or(Ok(Value::Null), |run| in_json(request, |command| run(command, options, dir)))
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
