//! The key file: the vault's random key, wrapped by a passphrase.

use std::collections::BTreeSet;

use argon2::{Algorithm, Argon2, Params, Version};
use base64::prelude::{BASE64_STANDARD as BASE64, Engine};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::cipher::random;
use crate::name::{FORMAT, VaultId};
use crate::{Key, Result, SyncError};

/// RFC 9106's second choice, on one lane.
const MEMORY_KIB: u32 = 64 * 1024;
const PASSES: u32 = 3;
/// A key file is read before it can be trusted, so what it may ask for is limited.
const MOST_MEMORY_KIB: u32 = 1024 * 1024;
const MOST_PASSES: u32 = 16;
/// Whoever holds the storage can guess at leisure. Only a new passphrase is held to these: any opens its key file.
pub(crate) const SHORTEST_PASSPHRASE: usize = 8;
pub(crate) const FEWEST_DIFFERENT: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeyFile {
    pub vault: VaultId,
    /// One more for each new passphrase.
    pub generation: u32,
    memory_kib: u32,
    passes: u32,
    salt: String,
    wrapped: String,
    /// Shows a device that has the key, and not this passphrase, that the file is genuine.
    proof: String,
}

impl KeyFile {
    pub fn new(key: &Key, vault: VaultId, generation: u32, passphrase: &str) -> Result<Self> {
        let letters: Vec<_> = passphrase.trim().nfc().collect();
        if letters.len() < SHORTEST_PASSPHRASE || BTreeSet::from_iter(letters).len() < FEWEST_DIFFERENT {
            return Err(SyncError::WeakPassphrase);
        }
        let (salt, [wrapped, proof]) = (BASE64.encode(random::<16>()?), Default::default());
        let mut lock =
            Self { vault, generation, memory_kib: MEMORY_KIB, passes: PASSES, salt, wrapped, proof };
        let wrapping = lock.derive(passphrase).ok_or(SyncError::WrongPassphrase)?;
        lock.wrapped = BASE64.encode(wrapping.seal(&lock.context(), &key.0)?);
        lock.proof = BASE64.encode(key.seal(&lock.proven(), &[])?);
        Ok(lock)
    }

    pub fn open(&self, passphrase: &str) -> Option<Key> {
        let key = self.derive(passphrase)?.open(&self.context(), &BASE64.decode(&self.wrapped).ok()?)?;
        key.try_into().ok().map(Key)
    }

    pub fn is_of(&self, key: &Key) -> bool {
        BASE64.decode(&self.proof).is_ok_and(|proof| key.open(&self.proven(), &proof).is_some())
    }

    fn derive(&self, passphrase: &str) -> Option<Key> {
        let is_modest = self.memory_kib <= MOST_MEMORY_KIB && self.passes <= MOST_PASSES;
        let params = Params::new(self.memory_kib, self.passes, 1, Some(32)).ok().filter(|_| is_modest)?;
        // Keyboards differ in how they spell an accent.
        let (typed, mut key) = (passphrase.trim().nfc().collect::<String>(), [0; 32]);
        let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
        argon2.hash_password_into(typed.as_bytes(), &BASE64.decode(&self.salt).ok()?, &mut key).ok()?;
        Some(Key(key))
    }

    fn context(&self) -> String {
        format!("qilife key {FORMAT} {} {}", self.vault, self.generation)
    }

    fn proven(&self) -> String {
        format!("{} {} {} {} {}", self.context(), self.memory_kib, self.passes, self.salt, self.wrapped)
    }
}
