//! Backups, and restoring. Listing and restoring also work on a vault that does not open.

use std::path::PathBuf;

use chrono::{DateTime, TimeDelta, Utc};
use qilife_authority::OWNER;
use qilife_vault::{Backup, Contents, LaterChange, Occasion, Problem, Restoration, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, OnFolder, Result};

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

#[derive(Debug, Serialize, TS)]
pub struct BackedUp {
    #[serde(flatten)]
    pub backup: Backup,
    /// What is damaged in the vault, and so in the backup.
    pub damaged: Vec<Problem>,
}

impl Command for BackUp {
    const NAME: &'static str = "back_up";
    const WAITS: bool = true;
    type Reply = BackedUp;

    fn run(self, engine: &mut Engine) -> Result<BackedUp> {
        let backup = engine.vault.back_up(Occasion::Manual)?;
        Ok(BackedUp { damaged: if backup.verified { Vec::new() } else { engine.vault.damage()? }, backup })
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
    const ON_FOLDER: Option<OnFolder<Self>> = Some(|request, _, dir| {
        let all = Vault::backups_in(dir).into_iter();
        let is_good = |backup: &Backup| Restoration::read(&backup.path, dir).is_ok();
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
    /// Null when the vault does not open, or is too damaged to be rolled back.
    pub replaces: Option<Contents>,
    pub syncs: bool,
    /// In a vault that syncs, what has changed here since.
    pub later: Vec<LaterChange>,
    /// What was damaged in the file, and what became of it.
    pub damaged: Vec<Problem>,
    /// Why the other devices' latest changes could not be fetched before a roll-back, so that they stay.
    pub not_synced: Option<String>,
    /// Where what it replaced was saved first.
    pub saved: Option<PathBuf>,
}

impl Restored {
    fn preview(restoration: &Restoration, vault: Option<&Vault>, syncs: bool) -> Result<Self> {
        // A vault that opens may still be too damaged to read.
        let later = vault.filter(|_| syncs).and_then(|vault| vault.changes_since(restoration).ok());
        Ok(Self {
            restores: restoration.contents()?,
            replaces: vault.and_then(|vault| vault.contents().ok()),
            syncs,
            later: later.unwrap_or_default(),
            damaged: restoration.damaged.clone(),
            not_synced: None,
            saved: None,
        })
    }
}

impl Command for Restore {
    const NAME: &'static str = "restore";
    const ON_FOLDER: Option<OnFolder<Self>> = Some(|request, options, dir| {
        let restoration = Restoration::read(&options.platform.typed_path(&request.path), dir)?;
        let vault = Vault::open(dir).ok().filter(Vault::is_sound);
        let preview = Restored::preview(&restoration, vault.as_ref(), Vault::syncs_in(dir))?;
        drop(vault);
        Ok(Restored {
            saved: (!request.dry_run).then(|| restoration.apply(dir, OWNER)).transpose()?,
            ..preview
        })
    });
    type Reply = Restored;
}

/// Returns every device to a backup or an export, as one step that can be undone.
#[derive(Debug, Deserialize, TS)]
pub struct RollBack {
    pub path: String,
}

impl Command for RollBack {
    const NAME: &'static str = "roll_back";
    const WAITS: bool = true;
    type Reply = Restored;

    fn run(self, engine: &mut Engine) -> Result<Restored> {
        let restoration =
            Restoration::read(&engine.options.platform.typed_path(&self.path), engine.vault.dir())?;
        let syncs = Vault::syncs_in(engine.vault.dir());
        // Only what has arrived here can be taken back.
        let not_synced =
            syncs.then(|| engine.sync(&mut |_| ()).err()).flatten().map(|error| error.to_string());
        let preview = Restored::preview(&restoration, Some(&engine.vault), syncs)?;
        let saved = engine.vault.back_up(Occasion::Restore)?.path;
        engine.vault.roll_back(&restoration, "Rolled back to a backup")?;
        let later = preview.later.into_iter().map(|change| LaterChange { stays: false, ..change }).collect();
        Ok(Restored { later, not_synced, saved: Some(saved), ..preview })
    }
}
