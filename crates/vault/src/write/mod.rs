//! The one write path. Every change opens its transaction here, is saved to its document and its
//! rows together, is recorded for undo, and is announced to whoever has the vault open.

mod put;

use chrono::{DateTime, Utc};
use qilife_domain::CaptureId;
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;

use crate::undo::journal::{self, Change};
use crate::{Result, Vault, VaultError};

/// A file in the vault's folder that is rewritten after each commit. The database's own files will
/// not do for watching, because they change before the commit can be read.
pub const CHANGE_SIGNAL: &str = "qilife.changed";

/// Why something was written. It is kept in each document's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    Setup,
    Capture,
    Read,
    Review,
    Accept,
    Unaccept,
    Create,
    Edit,
    Delete,
    Job,
    Undo,
    Redo,
}

/// An open write transaction.
pub(crate) struct Write<'a> {
    pub db: &'a Connection,
    pub now: DateTime<Utc>,
    cause: Cause,
    /// The capture whose accept is being written, so that it can be taken back by itself later.
    pub accepting: Option<CaptureId>,
    /// What the owner did, in words. Only a write that has one becomes an undo step.
    label: Option<String>,
    changes: Vec<Change>,
    changed_anything: bool,
    changed_ledger: bool,
}

impl Write<'_> {
    /// Makes this write one step of the owner's undo history.
    pub fn undoable(&mut self, label: String) {
        self.label = Some(label);
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Does `work`, or none of it when a rule of the ledger refuses some part.
    pub fn unless_refused<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (recorded, label) = (self.changes.len(), self.label.clone());
        self.db.execute_batch("SAVEPOINT attempt")?;
        let value = match work(self) {
            Err(VaultError::Refused(_) | VaultError::UnknownBucket { .. }) => {
                self.db.execute_batch("ROLLBACK TO attempt")?;
                self.changes.truncate(recorded);
                self.label = label;
                None
            }
            other => Some(other?),
        };
        self.db.execute_batch("RELEASE attempt")?;
        Ok(value)
    }

    /// Has open views refresh for a change that no document shows.
    pub fn announce(&mut self) {
        (self.changed_anything, self.changed_ledger) = (true, true);
    }
}

impl Vault {
    pub(crate) fn transact<T>(
        &mut self,
        cause: Cause,
        work: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        self.commit(cause, work).map_err(|error| error.diagnose(&self.dir))
    }

    fn commit<T>(&mut self, cause: Cause, work: impl FnOnce(&mut Write<'_>) -> Result<T>) -> Result<T> {
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut write = Write {
            db: &transaction,
            now: Utc::now(),
            cause,
            accepting: None,
            label: None,
            changes: Vec::new(),
            changed_anything: false,
            changed_ledger: false,
        };
        let value = work(&mut write)?;
        let Write { label, changes, changed_anything, changed_ledger, .. } = write;
        if let Some(label) = label.filter(|_| !changes.is_empty()) {
            journal::record(&transaction, cause, &label, &changes)?;
        }
        transaction.commit()?;

        self.ledger_writes += u64::from(changed_ledger);
        if changed_anything && let Err(error) = std::fs::write(self.dir.join(CHANGE_SIGNAL), []) {
            tracing::warn!(%error, "saved, but open windows could not be told");
        }
        Ok(value)
    }
}
