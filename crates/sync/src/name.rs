//! The names of files in the storage: `VAULT-SEQUENCE-RANDOM.FORMAT.ROLE`.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Key;

pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct VaultId(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Key,
    Pack,
    /// Says that the pack of the same name could not be read.
    Want,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Name {
    pub vault: VaultId,
    /// One more than any that its writer had seen. Only speed depends on it.
    pub sequence: u32,
    random: u64,
    pub format: u32,
    pub role: Role,
}

impl VaultId {
    pub(crate) fn random() -> Self {
        Self(Uuid::new_v4().as_fields().0)
    }
}

impl Name {
    pub fn fresh(vault: VaultId, sequence: u32, role: Role) -> Self {
        let (high, low) = Uuid::new_v4().as_u64_pair();
        Self { vault, sequence, random: high ^ low, format: FORMAT, role }
    }

    /// For a pack that holds only the file with this hash. To anyone without the key it is as random as any name.
    pub fn of_file(vault: VaultId, sequence: u32, key: &Key, sha256: &str) -> Self {
        let fresh = Self::fresh(vault, sequence, Role::Pack);
        Self { random: marked(key, fresh.random as u16, sha256), ..fresh }
    }

    pub fn is_of_a_file(self, key: &Key) -> bool {
        self.random == with_check(key, (self.random >> 32) as u32)
    }

    /// It is true of another file once in 65,536 times, which costs only a download.
    pub fn may_hold(self, key: &Key, sha256: &str) -> bool {
        self.random == marked(key, (self.random >> 48) as u16, sha256)
    }

    /// Nothing for any other file, such as a temporary one or a "conflicted copy".
    pub fn parse(text: &str) -> Option<Self> {
        let [vault, sequence, random, format, role] = text.split(['-', '.']).collect::<Vec<_>>()[..] else {
            return None;
        };
        let name = Self {
            vault: VaultId(u32::from_str_radix(vault, 16).ok()?),
            sequence: sequence.parse().ok()?,
            random: u64::from_str_radix(random, 16).ok()?,
            format: format.parse().ok()?,
            role: [Role::Key, Role::Pack, Role::Want].into_iter().find(|own| own.ending() == role)?,
        };
        (name.to_string() == text).then_some(name)
    }

    pub fn as_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

fn marked(key: &Key, salt: u16, sha256: &str) -> u64 {
    with_check(key, u32::from(salt) << 16 | key.mark(&format!("qilife file {salt:04x} {sha256}")) >> 16)
}

fn with_check(key: &Key, start: u32) -> u64 {
    u64::from(start) << 32 | u64::from(key.mark(&format!("qilife name {start:08x}")))
}

impl Role {
    fn ending(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Pack => "pack",
            Self::Want => "want",
        }
    }
}

impl fmt::Display for VaultId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { vault, sequence, random, format, role } = self;
        write!(f, "{vault}-{sequence:08}-{random:016x}.{format}.{}", role.ending())
    }
}
