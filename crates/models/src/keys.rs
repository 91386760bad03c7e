//! Keys live in the system keyring, each under the scheme, host and port that it is for.

use std::sync::mpsc;
use std::time::Duration;

use qilife_domain::{Model, Profile};
use qilife_vault::Vault;

use crate::{ModelError, Result};

const SERVICE: &str = "qilife";
const VARIABLE: &str = "QILIFE_API_KEY";
/// A locked keyring waits for its password for ever.
const TIMEOUT: Duration = Duration::from_secs(8);

/// It has no `Debug` or `Serialize`, so that it cannot reach a log or the vault.
#[derive(Clone)]
pub enum Key {
    Found(String),
    Unset,
    /// The keyring is missing or locked.
    Unknown,
}

pub fn find(vault: &Vault, model: &Model) -> Result<Key> {
    let from_variable = std::env::var(VARIABLE).ok().filter(|key| !key.trim().is_empty());
    if let Some(key) = from_variable
        && variable_is_for(vault)?.is_none_or(|origin| origin == model.origin())
    {
        return Ok(Key::Found(key.trim().into()));
    }
    Ok(stored(&model.origin()))
}

/// What the keyring has under `account`: a model's origin, or a vault that syncs.
pub fn stored(account: &str) -> Key {
    match with_entry(account, |entry| entry.get_password()) {
        Some(Ok(key)) => Key::Found(key),
        Some(Err(keyring::Error::NoEntry)) => Key::Unset,
        _ => Key::Unknown,
    }
}

/// An empty key removes the one that is there.
pub fn store(account: &str, key: &str) -> Result<()> {
    let key = key.trim().to_owned();
    match with_entry(account, move |entry| {
        if key.is_empty() { entry.delete_credential() } else { entry.set_password(&key) }
    }) {
        Some(Ok(()) | Err(keyring::Error::NoEntry)) => Ok(()),
        _ => Err(ModelError::Keyring),
    }
}

/// The variable names no host, so it is for one only: that of `triage`, or of the first profile with a model.
fn variable_is_for(vault: &Vault) -> Result<Option<String>> {
    for Profile { name, .. } in vault.profiles()? {
        if let Some(model) = vault.own_model(&name)? {
            return Ok(Some(model.origin()));
        }
    }
    Ok(None)
}

/// On a thread of its own, which is left behind if the keyring does not answer.
fn with_entry<T: Send + 'static>(
    account: &str,
    work: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Option<keyring::Result<T>> {
    let (account, (done, outcome)) = (account.to_owned(), mpsc::channel());
    std::thread::spawn(move || done.send(entry(&account).and_then(work)).is_ok());
    outcome.recv_timeout(TIMEOUT).ok()
}

/// `Entry::new` connects once for the life of the process, and keeps a failure too. The service may start
/// after the app does, or restart, so each use connects afresh.
#[cfg(target_os = "linux")]
fn entry(account: &str) -> keyring::Result<keyring::Entry> {
    use keyring_core::api::CredentialStoreApi;

    let store = zbus_secret_service_keyring_store::Store::new()?;
    Ok(keyring::Entry { inner: store.build(SERVICE, account, None)? })
}

#[cfg(not(target_os = "linux"))]
fn entry(account: &str) -> keyring::Result<keyring::Entry> {
    keyring::Entry::new(SERVICE, account)
}
