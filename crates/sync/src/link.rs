//! A vault's tie to one storage: starting it, joining it, and keeping its key file there.

use qilife_vault::{Merger, Setting, Vault, VaultError};
use serde::{Deserialize, Serialize};

use crate::cipher::random;
use crate::lock::KeyFile;
use crate::name::{FORMAT, Name, Role, VaultId};
use crate::storage::{Address, Listing, Storage};
use crate::{Key, Result, SyncError};

/// It holds no secret, and is kept in the vault.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub address: Address,
    lock: KeyFile,
}

impl Link {
    pub fn of(vault: &Vault) -> Result<Option<Self>> {
        let stored = vault.setting(Setting::SyncLink)?.filter(|link| !link.is_empty());
        Ok(stored.map(|link| serde_json::from_str(&link)).transpose().map_err(VaultError::from)?)
    }

    pub fn vault(&self) -> VaultId {
        self.lock.vault
    }

    /// Starts on an empty storage, with a new key.
    pub fn init(
        vault: &mut Merger,
        address: Address,
        storage: &dyn Storage,
        passphrase: &str,
    ) -> Result<(Self, Key)> {
        let key = Key(random()?);
        let link = Self { address, lock: KeyFile::new(&key, VaultId::random(), 1, passphrase)? };
        let listing = Listing::of(storage)?;
        if listing.names().any(|name| name.role != Role::Key) {
            return Err(SyncError::Occupied);
        }
        if !listing.is_empty() {
            // A start that was killed, or lost its connection, leaves only a key file. The same passphrase goes on from it.
            return Self::join(vault, link.address, storage, passphrase).map_err(|error| match error {
                SyncError::WrongPassphrase | SyncError::Vacant => SyncError::Occupied,
                other => other,
            });
        }
        let (json, key_file) = (link.to_json()?, link.publish(storage)?);
        // A key file left behind would make the next try find the storage occupied.
        vault.link(Some(&json)).inspect_err(|_| drop(storage.delete(&key_file.to_string())))?;
        Ok((link, key))
    }

    /// Whatever the vault already has is merged with the storage's by the next sync.
    pub fn join(
        vault: &mut Merger,
        address: Address,
        storage: &dyn Storage,
        passphrase: &str,
    ) -> Result<(Self, Key)> {
        let (lock, key) = open_newest(storage, None, passphrase)?;
        let link = Self { address, lock };
        vault.link(Some(&link.to_json()?))?;
        Ok((link, key))
    }

    /// The passphrase may be one that another device has set since this one last synced.
    pub fn unlock(&self, storage: &dyn Storage, passphrase: &str) -> Result<Key> {
        match self.lock.open(passphrase) {
            Some(key) => Ok(key),
            None => match open_newest(storage, Some(self.vault()), passphrase) {
                Err(SyncError::Vacant) => Err(SyncError::WrongPassphrase),
                opened => opened.map(|(_, key)| key),
            },
        }
    }

    pub fn fits(&self, key: &Key) -> bool {
        self.lock.is_of(key)
    }

    /// The key stays, so nothing is encrypted again. The next sync replaces the key file.
    pub fn set_passphrase(&mut self, vault: &mut Merger, key: &Key, passphrase: &str) -> Result<()> {
        self.lock = KeyFile::new(key, self.vault(), self.lock.generation.saturating_add(1), passphrase)?;
        Ok(vault.relink(&self.to_json()?)?)
    }

    /// Leaves the newest genuine key file both here and in the storage, and no older one there.
    pub(crate) fn agree_on_lock(
        &mut self,
        vault: &mut Merger,
        storage: &dyn Storage,
        listing: &Listing,
        key: &Key,
    ) -> Result<()> {
        let names: Vec<_> = listing.of_vault(self.vault(), Role::Key).map(|(name, _)| name).collect();
        let mut newest = None;
        for name in names.iter().rev().filter(|name| name.sequence >= self.lock.generation) {
            newest = match read(storage, *name) {
                // One file that the storage fails to give is replaced, like one that is damaged.
                Err(SyncError::Storage(_) | SyncError::Refused(_)) => None,
                lock => lock?.filter(|lock| lock.is_of(key)),
            };
            if newest.is_some() {
                break;
            }
        }
        match newest {
            Some(lock) if lock.generation > self.lock.generation => {
                self.lock = lock;
                vault.relink(&self.to_json()?)?;
            }
            Some(_) => {}
            None => drop(self.publish(storage)?),
        }
        let mut older = names.iter().filter(|name| name.sequence < self.lock.generation);
        older.try_for_each(|name| storage.delete(&name.to_string()))
    }

    fn publish(&self, storage: &dyn Storage) -> Result<Name> {
        let name = Name::fresh(self.vault(), self.lock.generation, Role::Key);
        let bytes = serde_json::to_vec(&self.lock).map_err(VaultError::from)?;
        let put = || {
            storage.put(&name.to_string(), bytes)?;
            read(storage, name)?.filter(|lock| *lock == self.lock).ok_or(SyncError::not_read_back())
        };
        // Even a put that failed may have left the file.
        put().map(|_| name).inspect_err(|_| drop(storage.delete(&name.to_string())))
    }

    fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string(self).map_err(VaultError::from)?)
    }
}

/// An older passphrase opens nothing, even while its file is still there.
fn open_newest(storage: &dyn Storage, wanted: Option<VaultId>, passphrase: &str) -> Result<(KeyFile, Key)> {
    let listing = Listing::of(storage)?;
    let names = listing
        .names()
        .filter(|name| name.role == Role::Key && wanted.is_none_or(|vault| vault == name.vault));
    let (mut locks, mut has_newer) = (Vec::new(), false);
    for name in names {
        has_newer |= name.format > FORMAT;
        locks.extend(read(storage, name)?);
    }
    let is_newest = |lock: &&KeyFile| {
        locks.iter().all(|other| other.vault != lock.vault || other.generation <= lock.generation)
    };
    let opened = locks.iter().filter(is_newest).find_map(|lock| Some((lock.clone(), lock.open(passphrase)?)));
    opened.ok_or(match locks.is_empty() {
        true if has_newer => SyncError::Newer,
        true => SyncError::Vacant,
        false => SyncError::WrongPassphrase,
    })
}

fn read(storage: &dyn Storage, name: Name) -> Result<Option<KeyFile>> {
    let lock =
        storage.get(&name.to_string())?.and_then(|bytes| serde_json::from_slice::<KeyFile>(&bytes).ok());
    Ok(lock.filter(|lock| (lock.vault, lock.generation, FORMAT) == (name.vault, name.sequence, name.format)))
}
