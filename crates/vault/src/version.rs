//! Telling what has changed in the ledger since an earlier look.

use qilife_domain::KnownPart;

use crate::write::Writes;
use crate::{Result, Vault};

/// Differs whenever the ledger may have changed, by this handle or any other process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Version {
    pub by_others: i64,
    own: Writes,
}

impl Vault {
    pub fn version(&self) -> Result<Version> {
        let by_others = self.read(|db| Ok(db.pragma_query_value(None, "data_version", |row| row.get(0))?))?;
        Ok(Version { by_others, own: self.writes })
    }
}

impl Version {
    pub fn changed_since(self, old: Option<Self>) -> Vec<KnownPart> {
        let old = old.filter(|old| old.by_others == self.by_others);
        let is_changed = |&part: &KnownPart| old.is_none_or(|old| old.own.of(part) != self.own.of(part));
        KnownPart::ALL.into_iter().filter(is_changed).collect()
    }
}
