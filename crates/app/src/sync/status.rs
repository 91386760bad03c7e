//! How sync stands, for the status bar and `qilife sync status`.

use chrono::{DateTime, Utc};
use qilife_domain::ErrorCode;
use qilife_sync::{Link, Stage};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::words::counted;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct ShowSync {}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SyncState {
    Off,
    Synced,
    Pending,
    Receiving,
    Sending,
    Offline,
    /// It needs the passphrase, or the storage's login.
    Locked,
    Failed,
}

#[derive(Debug, Serialize, TS)]
pub struct SyncStatus {
    pub state: SyncState,
    pub address: Option<String>,
    /// Documents and files that are still to be sent.
    pub pending: u32,
    /// Of the receiving or the sending.
    pub percent: Option<u8>,
    pub last_success: Option<DateTime<Utc>>,
    /// Why the last try failed.
    pub problem: Option<String>,
    pub notices: Vec<String>,
}

impl Command for ShowSync {
    const NAME: &'static str = "show_sync";
    type Reply = SyncStatus;

    fn run(self, engine: &mut Engine) -> Result<SyncStatus> {
        let (link, outcome) = (Link::of(&engine.vault)?, engine.sync_outcome()?);
        let (backlog, progress) = (engine.vault.backlog()?, engine.sync_progress());
        let state =
            match (progress.map(|progress| progress.stage), outcome.failure.as_ref().map(|(code, _)| code)) {
                _ if link.is_none() => SyncState::Off,
                (Some(Stage::Receiving), _) => SyncState::Receiving,
                (Some(Stage::Sending), _) => SyncState::Sending,
                (_, Some(ErrorCode::Offline)) => SyncState::Offline,
                (
                    _,
                    Some(
                        ErrorCode::PassphraseNeeded | ErrorCode::WrongPassphrase | ErrorCode::StorageRefused,
                    ),
                ) => SyncState::Locked,
                (_, Some(_)) => SyncState::Failed,
                _ if backlog.pending > 0 || outcome.succeeded_at.is_none() => SyncState::Pending,
                _ => SyncState::Synced,
            };
        let unreadable = format!(
            "could not be read. Your other devices will send the contents again. {}",
            outcome.synced.unreadable_cause.unwrap_or_default()
        );
        let notices = [
            (outcome.synced.newer, "file", "from a newer QiLife will be read once you update this one."),
            (
                backlog.unreadable as usize,
                "change",
                "from a newer QiLife will show once you update this one.",
            ),
            (
                outcome.synced.damaged,
                "file",
                "came cut short or damaged. Your other devices will send the contents again.",
            ),
            (outcome.synced.unreadable, "file", &unreadable),
            (
                backlog.damaged as usize,
                "change",
                "came damaged from another device. Update QiLife there and run `qilife rebuild`, which mends it.",
            ),
            (backlog.waiting as usize, "change", "arrived early, and will show when the rest has come."),
        ];
        let notices = notices.into_iter().filter(|(count, ..)| *count > 0 && progress.is_none());
        Ok(SyncStatus {
            state,
            address: link.map(|link| link.address.to_string()),
            pending: backlog.pending,
            percent: progress.map(|progress| (100 * progress.done / progress.total.max(1)) as u8),
            last_success: outcome.succeeded_at,
            problem: outcome.failure.map(|(_, message)| message),
            notices: notices.map(|(count, noun, rest)| format!("{} {rest}", counted(count, noun))).collect(),
        })
    }
}
