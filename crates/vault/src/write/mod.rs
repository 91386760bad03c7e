//! The one write path. Every change opens its transaction here, is saved to its document and its
//! rows together, is recorded for undo, and is announced to whoever has the vault open.

mod chunk;
mod job;
mod put;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use chrono::{DateTime, Utc};
use qilife_domain::KnownPart;
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};
use ts_rs::TS;
use uuid::Uuid;

pub(crate) use chunk::CHUNK;
pub(crate) use job::Stepping;

use crate::document::Stamp;
use crate::tables::accounts;
use crate::undo::journal::{self, Change, Deed};
use crate::version::Writes;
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
    Restore,
    Merge,
    Hush,
    Job,
    Undo,
    Redo,
    /// The owner chose between what two devices did.
    Resolve,
    /// Another device's changes came in. No change is written with this cause.
    Sync,
}

/// An open write transaction.
pub(crate) struct Write<'a> {
    pub db: &'a Connection,
    dir: &'a Path,
    pub now: DateTime<Utc>,
    stamp: Stamp,
    /// The capture being accepted or the record being deleted, so that it can be taken back by itself later.
    pub part: Option<Uuid>,
    /// Only a write that has one becomes an undo step.
    deed: Option<Deed>,
    changes: Vec<Change>,
    changed_anything: bool,
    writes: &'a mut Writes,
}

impl Write<'_> {
    /// Makes this write one step of the owner's undo history.
    pub fn undoable(&mut self, label: String) {
        self.deed = Some(Deed { label, subject: None });
    }

    /// As `undoable`, for a step that the timeline can follow to its capture or record.
    pub fn undoable_on(&mut self, subject: Uuid, label: String) {
        self.deed = Some(Deed { label, subject: Some(subject) });
    }

    /// Does bookkeeping that follows from a decision and is no part of its undo step.
    pub fn unrecorded(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let recorded = self.changes.len();
        work(self)?;
        self.changes.truncate(recorded);
        Ok(())
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Does `work`, or none of it when a rule of the ledger refuses some part.
    pub fn unless_refused<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (recorded, deed) = (self.changes.len(), self.deed.clone());
        self.db.execute_batch("SAVEPOINT attempt")?;
        let value = match work(self) {
            Err(VaultError::Refused(_) | VaultError::UnknownBucket { .. }) => {
                self.db.execute_batch("ROLLBACK TO attempt")?;
                self.changes.truncate(recorded);
                self.deed = deed;
                None
            }
            other => Some(other?),
        };
        self.db.execute_batch("RELEASE attempt")?;
        Ok(value)
    }

    /// Has open views refresh for a change that no document shows.
    pub fn announce(&mut self) {
        self.changed_anything = true;
        self.writes.count(&KnownPart::ALL);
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

    /// For what can be worked out again. It does not wait for the disk, so a power cut can take it back,
    /// whole, until the next ordinary commit or checkpoint.
    pub(crate) fn transact_lightly<T>(
        &mut self,
        cause: Cause,
        work: impl FnOnce(&mut Write<'_>) -> Result<T>,
    ) -> Result<T> {
        self.db.execute_batch("PRAGMA synchronous = NORMAL")?;
        let done = catch_unwind(AssertUnwindSafe(|| self.transact(cause, work)));
        self.db.execute_batch("PRAGMA synchronous = FULL")?;
        done.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn commit<T>(&mut self, cause: Cause, work: impl FnOnce(&mut Write<'_>) -> Result<T>) -> Result<T> {
        let now = self.now();
        let waiting = chunk::join_queue(&self.dir);
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        drop(waiting);
        let mut write = Write {
            db: &transaction,
            dir: &self.dir,
            now,
            stamp: Stamp::new(cause, now),
            part: None,
            deed: None,
            changes: Vec::new(),
            changed_anything: false,
            writes: &mut self.writes,
        };
        let value = work(&mut write)?;
        let Write { deed, changes, changed_anything, .. } = write;
        let record =
            |deed| journal::record(&transaction, self.stepping.joined(), cause, now, &deed, &changes);
        let step = deed.filter(|_| !changes.is_empty()).map(record).transpose()?;
        // A sync comes in many chunks, and brings the accounts up to date once, as it ends.
        if cause != Cause::Sync {
            accounts::refresh(&transaction)?;
        }
        transaction.commit()?;
        if let Some(step) = step {
            self.stepping.follow(step);
        }

        if changed_anything && let Err(error) = std::fs::write(self.dir.join(CHANGE_SIGNAL), []) {
            tracing::warn!(%error, "saved, but open windows could not be told");
        }
        Ok(value)
    }
}
