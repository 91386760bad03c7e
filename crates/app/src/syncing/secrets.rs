//! The vault's key and the storage's login. They live in the keyring and, where there is none, for as long as this process.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use qilife_models::keys;
use qilife_sync::storage::Login;
use qilife_sync::{Key, Link, VaultId};
use serde::{Deserialize, Serialize};

static IN_MEMORY: Mutex<BTreeMap<VaultId, Secrets>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Secrets {
    pub key: Key,
    pub login: Login,
}

fn in_memory() -> MutexGuard<'static, BTreeMap<VaultId, Secrets>> {
    IN_MEMORY.lock().unwrap_or_else(PoisonError::into_inner)
}

fn account(link: &Link) -> String {
    format!("sync:{}", link.vault())
}

impl Secrets {
    pub fn find(link: &Link) -> Option<Self> {
        let remembered = in_memory().get(&link.vault()).cloned();
        let found = remembered.or_else(|| match keys::stored(&account(link)) {
            keys::Key::Found(json) => serde_json::from_str(&json).ok(),
            _ => None,
        });
        found.filter(|found| link.fits(&found.key)).inspect(|found| found.remember(link))
    }

    pub fn remember(&self, link: &Link) {
        in_memory().insert(link.vault(), self.clone());
    }

    /// Returns whether the keyring took them.
    pub fn keep(&self, link: &Link) -> bool {
        self.remember(link);
        serde_json::to_string(self).is_ok_and(|json| keys::store(&account(link), &json).is_ok())
    }

    pub fn forget(link: &Link) {
        in_memory().remove(&link.vault());
        if keys::store(&account(link), "").is_err() {
            tracing::debug!("the keyring is missing or locked, so any sync key in it stays");
        }
    }
}
