//! Keys live in the system keyring, each under the scheme, host and port that it is for.

use std::sync::mpsc;
use std::time::Duration;

use qilife_domain::{Model, Profile};
use qilife_vault::Vault;

use crate::{ModelError, Result};

const SERVICE: &str = "qilife";
const VARIABLE: &str = "QILIFE_API_KEY";
/// A locked keyring waits for its password for ever.
const PATIENCE: Duration = Duration::from_secs(8);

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
    Ok(match with_entry(model, |entry| entry.get_password()) {
        Some(Ok(key)) => Key::Found(key),
        Some(Err(keyring::Error::NoEntry)) => Key::Unset,
        _ => Key::Unknown,
    })
}

/// An empty key removes the one that is there.
pub fn store(model: &Model, key: &str) -> Result<()> {
    let key = key.trim().to_owned();
    match with_entry(
        model,
        move |entry| if key.is_empty() { entry.delete_credential() } else { entry.set_password(&key) },
    ) {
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
    model: &Model,
    work: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Option<keyring::Result<T>> {
    let (origin, (done, outcome)) = (model.origin(), mpsc::channel());
    std::thread::spawn(move || done.send(keyring::Entry::new(SERVICE, &origin).and_then(work)).is_ok());
    outcome.recv_timeout(PATIENCE).ok()
}
