//! Where the files are kept: one flat folder, wherever that is.

mod address;
#[cfg(feature = "storages")]
mod computer;
pub(crate) mod multistatus;
mod s3;
mod transport;
mod web_dav;

use std::collections::BTreeMap;

pub use address::{Address, Login};
pub use transport::{Connect, Request, Transport};

use crate::Result;
use crate::name::{FORMAT, Name, Role, VaultId};

/// No pack is written that is half of this, so a larger file is not read.
pub const MOST_BYTES: u64 = 64 << 20;

pub trait Storage {
    /// Each file's name and size.
    fn list(&self) -> Result<Vec<(String, u64)>>;
    /// Nothing when there is no such file, or it is too large to be one of ours.
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>>;
    /// No name is ever put twice with different bytes.
    fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()>;
    /// A file that has already gone is no failure.
    fn delete(&self, name: &str) -> Result<()>;
}

/// Whether sync could have given a file this name.
pub fn is_own_name(name: &str) -> bool {
    Name::parse(name).is_some()
}

/// The files that are QiLife's, with their sizes.
pub(crate) struct Listing(BTreeMap<Name, u64>);

impl Listing {
    pub fn of(storage: &dyn Storage) -> Result<Self> {
        Ok(Self(
            storage
                .list()?
                .into_iter()
                .filter_map(|(name, size)| Some((Name::parse(&name)?, size.min(u32::MAX.into()))))
                .collect(),
        ))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: Name) -> bool {
        self.0.contains_key(&name)
    }

    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.0.keys().copied()
    }

    /// Those in this version's format, in sequence.
    pub fn of_vault(&self, vault: VaultId, role: Role) -> impl Iterator<Item = (Name, u64)> {
        let files = self.0.iter().map(|(&name, &size)| (name, size));
        files.filter(move |(name, _)| (name.vault, name.role, name.format) == (vault, role, FORMAT))
    }
}
