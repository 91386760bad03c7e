//! Telling what has changed in the ledger since an earlier look.

use qilife_domain::{KnownPart, RecordKind};

use crate::document::Kind;
use crate::{Result, Vault};

/// Differs whenever the ledger may have changed, by this handle or any other process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Version {
    pub by_others: i64,
    own: Writes,
}

/// How often one handle has written each [`KnownPart`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Writes([u64; KnownPart::ALL.len()]);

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

impl Writes {
    fn of(self, part: KnownPart) -> u64 {
        self.0[part as usize]
    }

    pub fn count(&mut self, parts: &[KnownPart]) {
        parts.iter().for_each(|&part| self.0[part as usize] += 1);
    }

    /// A change to an old record can reach further than its own table, as when it was the last to name someone.
    pub fn count_document(&mut self, kind: Kind, is_new: bool) {
        self.count(match kind {
            Kind::Record(RecordKind::Action) if is_new => &[KnownPart::Actions],
            Kind::Record(RecordKind::Transaction) if is_new => &[KnownPart::Transactions],
            Kind::Record(RecordKind::Obligation | RecordKind::Repayment) if is_new => &[KnownPart::Debts],
            Kind::Record(_) | Kind::Lesson => &KnownPart::ALL,
            Kind::Capture | Kind::Draft | Kind::Hush | Kind::Profile => &[],
        });
    }
}
