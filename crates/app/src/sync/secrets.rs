//! The vault's key and the storage's login. They live in the keyring and, where there is none, for as long as this process.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use qilife_sync::storage::{Address, Login};
use qilife_sync::{Key, Link, VaultId};
use serde::{Deserialize, Serialize};

use crate::Platform;

static IN_MEMORY: Mutex<BTreeMap<VaultId, Secrets>> = Mutex::new(BTreeMap::new());
/// The vaults whose secrets the keyring failed to take, with the number of syncs since.
static NOT_KEPT: Mutex<BTreeMap<VaultId, u32>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Secrets {
    pub key: Key,
    pub login: Login,
}

fn in_memory() -> MutexGuard<'static, BTreeMap<VaultId, Secrets>> {
    IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner)
}

fn not_kept() -> MutexGuard<'static, BTreeMap<VaultId, u32>> {
    NOT_KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn account(link: &Link) -> String {
    format!("sync:{}", link.vault())
}

impl crate::Engine {
    /// Where this vault syncs, for the server that carries a phone's files there and back. It is given no key.
    pub fn sync_storage(&self) -> crate::Result<(Address, Login)> {
        let link = self.link()?;
        let needs_login = !matches!(link.address, Address::Folder(_));
        let secrets = needs_login.then(|| Secrets::find(self.options.platform, &link)).flatten();
        Ok((link.address, secrets.map(|secrets| secrets.login).unwrap_or_default()))
    }
}

impl Secrets {
    pub fn find(platform: &dyn Platform, link: &Link) -> Option<Self> {
        let remembered = in_memory().get(&link.vault()).cloned();
        let found = remembered.or_else(|| serde_json::from_str(&platform.secret(&account(link))?).ok());
        found.filter(|found| link.fits(&found.key)).inspect(|found| found.remember(link))
    }

    pub fn remember(&self, link: &Link) {
        in_memory().insert(link.vault(), self.clone());
    }

    /// Returns whether the keyring took them.
    pub fn keep(&self, platform: &dyn Platform, link: &Link) -> bool {
        self.remember(link);
        let is_kept = serde_json::to_string(self)
            .is_ok_and(|json| platform.store_secret(&account(link), &json).is_ok());
        if is_kept {
            not_kept().remove(&link.vault());
        } else {
            not_kept().entry(link.vault()).or_default();
        }
        is_kept
    }

    /// After a sync, offers the keyring what it failed to take. The pauses double, since a locked keyring
    /// asks the owner for its password each time.
    pub fn keep_if_due(platform: &dyn Platform, link: &Link) {
        let syncs = not_kept().get_mut(&link.vault()).map_or(0, |syncs| {
            *syncs += 1;
            *syncs
        });
        let remembered = in_memory().get(&link.vault()).cloned();
        if let Some(secrets) = remembered.filter(|_| syncs > 1 && syncs.is_power_of_two()) {
            secrets.keep(platform, link);
        }
    }

    pub fn forget(platform: &dyn Platform, link: &Link) {
        in_memory().remove(&link.vault());
        not_kept().remove(&link.vault());
        if platform.store_secret(&account(link), "").is_err() {
            tracing::debug!("the keyring is missing or locked, so any sync key in it stays");
        }
    }
}
