//! Setting sync up, running it, and saying how it stands.

use chrono::{DateTime, Utc};
use qilife_domain::ErrorCode;
use qilife_sync::storage::{Address, Login};
use qilife_sync::{Link, Stage, Synced};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Done;
use crate::options::typed_path;
use crate::syncing::{Secrets, passphrase_of_environment};
use crate::words::counted;
use crate::{AppError, Command, Engine, Result};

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

#[derive(Debug, Deserialize, TS)]
pub struct SyncNow {}

#[derive(Debug, Serialize, TS)]
pub struct Exchanged {
    pub sent: usize,
    pub received: usize,
    pub notices: Vec<String>,
}

impl Engine {
    pub fn exchanged(&mut self, Synced { sent, received, .. }: Synced) -> Result<Exchanged> {
        Ok(Exchanged { sent, received, notices: ShowSync {}.run(self)?.notices })
    }
}

impl Command for SyncNow {
    const NAME: &'static str = "sync";
    const WAITS: bool = true;
    type Reply = Exchanged;

    fn run(self, engine: &mut Engine) -> Result<Exchanged> {
        let synced = engine.sync(&mut |_| ())?;
        engine.exchanged(synced)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Linking {
    /// On an empty storage.
    Init,
    Join,
    /// Gives the secrets again, for the storage that is set.
    Unlock,
}

/// Nothing is sent or merged until the next sync. It has no `Debug`, because it holds secrets.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct LinkSync {
    pub how: Linking,
    pub address: String,
    /// Unset, that of `QILIFE_SYNC_PASSPHRASE`.
    pub passphrase: Option<String>,
    pub user: Option<String>,
    pub password: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Linked {
    /// False when there is no keyring, so that the next process will need the secrets again.
    pub kept: bool,
}

impl Command for LinkSync {
    const NAME: &'static str = "link_sync";
    const WAITS: bool = true;
    type Reply = Linked;

    fn run(self, engine: &mut Engine) -> Result<Linked> {
        let (address, in_address) = match self.how {
            Linking::Unlock => (engine.link()?.address, Login::default()),
            _ => Address::parse(&typed_path(&self.address).to_string_lossy())?,
        };
        let passphrase =
            self.passphrase.or_else(passphrase_of_environment).ok_or(AppError::PassphraseNeeded)?;
        let login = Login { user: self.user, password: self.password }.or(in_address);
        let (storage, mut merger) = (address.open(login.clone())?, engine.merger()?);
        let (link, key) = match self.how {
            Linking::Init => {
                address.make().and_then(|()| Link::init(&mut merger, address, &*storage, &passphrase))?
            }
            Linking::Join => Link::join(&mut merger, address, &*storage, &passphrase)?,
            Linking::Unlock => {
                let link = engine.link()?;
                link.unlock(&*storage, &passphrase).map(|key| (link, key))?
            }
        };
        Ok(Linked { kept: Secrets { key, login }.keep(&link) })
    }
}

/// It needs the key and not the old passphrase, so any device that still syncs can do it.
#[derive(Deserialize, TS)]
pub struct SetPassphrase {
    pub passphrase: String,
}

impl Command for SetPassphrase {
    const NAME: &'static str = "set_passphrase";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        // First, so that it comes after any that another device has set.
        engine.sync(&mut |_| ())?;
        let mut link = engine.link()?;
        let key = engine.secrets(&link)?.key;
        link.set_passphrase(&mut engine.merger()?, &key, &self.passphrase)?;
        engine.sync(&mut |_| ())?;
        Ok(Done { step: "Set a new passphrase. Devices that have the key go on as they are".into() })
    }
}

/// This vault and the storage both stay as they are.
#[derive(Debug, Deserialize, TS)]
pub struct StopSync {}

impl Command for StopSync {
    const NAME: &'static str = "stop_sync";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let link = engine.link()?;
        engine.merger()?.link(None)?;
        Secrets::forget(&link);
        Ok(Done { step: "Turned sync off on this device. Nothing was deleted".into() })
    }
}
