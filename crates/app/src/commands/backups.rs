//! Backups, and restoring. Listing and restoring also work on a vault that does not open.

use std::path::PathBuf;

use chrono::{DateTime, TimeDelta, Utc};
use qilife_vault::{Backup, Contents, Occasion, Restoration, Setting, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::OnFolder;
use crate::{Command, Engine, Result, options};

const DAY: TimeDelta = TimeDelta::days(1);

impl Engine {
    /// Makes the day's backup if it is due, and says when the next is. An empty vault has none.
    pub fn back_up_daily(&self) -> Result<Option<DateTime<Utc>>> {
        let now = self.vault.now();
        let last =
            Vault::backups_in(self.vault.dir()).into_iter().map(|backup| backup.at).find(|&at| at <= now);
        match last.filter(|&at| now - at < DAY) {
            Some(last) => Ok(Some(last + DAY)),
            None if !self.vault.is_empty()? => Ok(Some(self.vault.back_up(Occasion::Daily)?.at + DAY)),
            None => Ok(None),
        }
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct BackUp {}

impl Command for BackUp {
    const NAME: &'static str = "back_up";
    const WAITS: bool = true;
    type Reply = Backup;

    fn run(self, engine: &mut Engine) -> Result<Backup> {
        Ok(engine.vault.back_up(Occasion::Manual)?)
    }
}

/// Newest first.
#[derive(Debug, Deserialize, TS)]
pub struct Backups {
    /// Lists only the newest that can be restored.
    pub newest_good: bool,
}

impl Command for Backups {
    const NAME: &'static str = "backups";
    const ON_FOLDER: Option<OnFolder<Self>> = Some(|request, dir| {
        let all = Vault::backups_in(dir).into_iter();
        let is_good = |backup: &Backup| Restoration::read(&backup.path).is_ok();
        Ok(if request.newest_good { all.filter(is_good).take(1).collect() } else { all.collect() })
    });
    type Reply = Vec<Backup>;
}

#[derive(Debug, Deserialize, TS)]
pub struct Restore {
    /// Of a backup, or of an export in JSON.
    pub path: String,
    pub dry_run: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Restored {
    pub restores: Contents,
    /// Null when the vault does not open.
    pub replaces: Option<Contents>,
    /// Whether the vault syncs, so that later changes will come back from the other devices.
    pub syncs: bool,
    /// Where what it replaced was saved first.
    pub saved: Option<PathBuf>,
}

impl Command for Restore {
    const NAME: &'static str = "restore";
    const ON_FOLDER: Option<OnFolder<Self>> = Some(|request, dir| {
        let (restoration, old) =
            (Restoration::read(&options::typed_path(&request.path))?, Vault::open(dir).ok());
        let link = old.as_ref().and_then(|old| old.setting(Setting::SyncLink).ok().flatten());
        let (restores, replaces) = (restoration.contents()?, old.and_then(|old| old.contents().ok()));
        let saved = (!request.dry_run).then(|| restoration.apply(dir)).transpose()?;
        Ok(Restored { restores, replaces, syncs: link.is_some_and(|link| !link.is_empty()), saved })
    });
    type Reply = Restored;
}
