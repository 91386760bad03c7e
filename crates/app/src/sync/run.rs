//! Running a sync, and remembering how it went.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use chrono::{DateTime, TimeDelta, Utc};
use qilife_authority::OWNER;
use qilife_domain::ErrorCode;
use qilife_sync::storage::Login;
use qilife_sync::{Link, Progress, Synced};
use qilife_vault::{Merger, Setting, VaultError};
use serde::{Deserialize, Serialize};

use super::secrets::Secrets;
use crate::{AppError, Engine, Result};

/// How often a device with nothing to send looks for the others' changes.
const LOOKS_EVERY: TimeDelta = TimeDelta::minutes(1);

/// By each vault's folder, for the syncs that this process is running.
static UNDER_WAY: Mutex<BTreeMap<PathBuf, Progress>> = Mutex::new(BTreeMap::new());

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub tried_at: Option<DateTime<Utc>>,
    pub succeeded_at: Option<DateTime<Utc>>,
    pub synced: Synced,
    /// In a row, with the last one's code and message.
    pub failures: u32,
    pub failure: Option<(ErrorCode, String)>,
}

pub(super) fn under_way() -> MutexGuard<'static, BTreeMap<PathBuf, Progress>> {
    UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn passphrase_of_environment() -> Option<String> {
    std::env::var("QILIFE_SYNC_PASSPHRASE").ok().filter(|passphrase| !passphrase.is_empty())
}

impl Engine {
    /// It uses a handle of its own, which can only merge.
    pub fn sync(&mut self, tell: &mut dyn FnMut(Progress)) -> Result<Synced> {
        let (mut link, mut merger, dir) = (self.link()?, self.merger()?, self.vault.dir().to_owned());
        self.fix_home_currency()?;
        let synced = self.secrets(&link).and_then(|Secrets { key, login }| {
            let mut note = |progress| {
                under_way().insert(dir.clone(), progress);
                tell(progress);
            };
            let storage = self.options.platform.open_storage(&link.address, login)?;
            Ok(qilife_sync::sync(&mut merger, &mut link, &*storage, &key, &mut note)?)
        });
        self.conclude_sync(&link, &mut merger, synced)
    }

    pub(super) fn conclude_sync(
        &mut self,
        link: &Link,
        merger: &mut Merger,
        synced: Result<Synced>,
    ) -> Result<Synced> {
        let was_shown = under_way().remove(self.vault.dir()).is_some();

        let (old, tried_at) = (self.sync_outcome()?, Some(self.vault.now()));
        let new = match &synced {
            Ok(synced) => {
                Outcome { tried_at, succeeded_at: tried_at, synced: synced.clone(), ..Outcome::default() }
            }
            Err(error) => Outcome {
                tried_at,
                failures: old.failures + 1,
                failure: Some((error.code(), error.to_string())),
                succeeded_at: old.succeeded_at,
                synced: old.synced.clone(),
            },
        };
        let is_news = was_shown
            || old.tried_at.is_none()
            || (&new.failure, new.synced.newer) != (&old.failure, old.synced.newer);
        let concluded = merger.conclude(&serde_json::to_string(&new).map_err(VaultError::from)?, is_news);
        Secrets::keep_if_due(self.options.platform, link);
        synced.and_then(|synced| Ok(concluded.map(|()| synced)?))
    }

    /// Until now it followed this device's locale, and the next device may have another. An empty vault takes the
    /// currency of the one that it joins.
    fn fix_home_currency(&mut self) -> Result<()> {
        if self.vault.home_currency()?.is_none() && !self.vault.is_empty()? {
            let currency = self.home()?.currency;
            self.vault.set_home_currency(Some(currency))?;
        }
        Ok(())
    }

    /// At once after a change, unless the last try failed: those wait from five seconds to ten minutes.
    pub fn next_sync_at(&self) -> Result<Option<DateTime<Utc>>> {
        if Link::of(&self.vault)?.is_none() {
            return Ok(None);
        }
        let (now, Outcome { tried_at, failures, .. }) = (self.vault.now(), self.sync_outcome()?);
        let pause = match failures {
            0 if self.vault.backlog()?.pending > 0 => TimeDelta::zero(),
            0 => LOOKS_EVERY,
            _ => TimeDelta::seconds((5 << (failures - 1).min(7)).min(600)),
        };
        // A try that lies in the future was made before the clock was put back.
        Ok(Some(tried_at.filter(|&at| at <= now).map_or(now, |at| at + pause)))
    }

    pub(crate) fn sync_outcome(&self) -> Result<Outcome> {
        self.json_setting(Setting::SyncOutcome)
    }

    pub(crate) fn sync_progress(&self) -> Option<Progress> {
        under_way().get(self.vault.dir()).copied()
    }

    pub(crate) fn link(&self) -> Result<Link> {
        Link::of(&self.vault)?.ok_or(AppError::NoSync)
    }

    pub(crate) fn merger(&self) -> Result<Merger> {
        Ok(Merger::open(self.vault.dir(), OWNER)?)
    }

    pub(crate) fn secrets(&self, link: &Link) -> Result<Secrets> {
        if let Some(secrets) = Secrets::find(self.options.platform, link) {
            return Ok(secrets);
        }
        let passphrase = passphrase_of_environment().ok_or(AppError::PassphraseNeeded)?;
        let key =
            link.unlock(&*self.options.platform.open_storage(&link.address, Login::default())?, &passphrase)?;
        let secrets = Secrets { key, login: Login::default() };
        secrets.remember(link);
        Ok(secrets)
    }
}
