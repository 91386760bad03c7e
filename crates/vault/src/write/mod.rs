//! The one write path. Every change opens its transaction here, is saved to its document and its
//! rows together, is recorded for undo, and is announced to whoever has the vault open.

mod chunk;
mod counts;
mod job;
mod put;
mod queue;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use chrono::{DateTime, Utc};
pub(crate) use chunk::CHUNK;
pub(crate) use counts::Writes;
use qilife_domain::KnownPart;
use rusqlite::{Connection, TransactionBehavior};
use strum::IntoEnumIterator;
use uuid::Uuid;

use crate::document::Stamp;
use crate::tables::{open_debts, tabs};
use crate::undo::journal::{self, Change, StepLabel};
use crate::{Area, Cause, Result, Vault, VaultError, folder};

/// A file in the vault's folder that is rewritten after each commit. The database's own files will
/// not do for watching, because they change before the commit can be read.
pub const CHANGE_SIGNAL: &str = "qilife.changed";

/// An open write transaction.
pub(crate) struct Write<'a> {
    pub db: &'a Connection,
    pub dir: &'a Path,
    pub now: DateTime<Utc>,
    stamp: Stamp,
    /// The capture being accepted or the record being deleted, so that it can be taken back by itself later.
    pub part: Option<Uuid>,
    /// Only a write that has one becomes an undo step.
    step_label: Option<StepLabel>,
    changes: Vec<Change>,
    areas: BTreeSet<Area>,
    /// Whether open windows are to be told.
    is_news: bool,
    writes: &'a mut Writes,
}

impl Write<'_> {
    /// Makes this write one step of the owner's undo history.
    pub fn undoable(&mut self, label: String) {
        self.step_label = Some(StepLabel { label, subject: None });
    }

    /// As `undoable`, for a step that the timeline can follow to its capture or record.
    pub fn undoable_on(&mut self, subject: Uuid, label: String) {
        self.step_label = Some(StepLabel { label, subject: Some(subject) });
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
        let (recorded, step_label) = (self.changes.len(), self.step_label.clone());
        self.db.execute_batch("SAVEPOINT attempt")?;
        let value = match work(self) {
            Err(VaultError::Refused(_) | VaultError::UnknownBucket { .. }) => {
                self.db.execute_batch("ROLLBACK TO attempt")?;
                self.changes.truncate(recorded);
                self.step_label = step_label;
                None
            }
            other => Some(other?),
        };
        self.db.execute_batch("RELEASE attempt")?;
        Ok(value)
    }

    /// Has open views refresh for a change that no document shows.
    pub fn announce(&mut self) {
        self.announce_in(Area::iter());
        self.writes.count(&KnownPart::ALL);
    }

    /// As `announce`, for a change that reaches only `areas`.
    pub fn announce_in(&mut self, areas: impl IntoIterator<Item = Area>) {
        self.areas.extend(areas);
        self.is_news = true;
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
        let waiting = queue::join_queue(&self.dir);
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        drop(waiting);
        let mut write = Write {
            db: &transaction,
            dir: &self.dir,
            now,
            stamp: Stamp::new(cause, now),
            part: None,
            step_label: None,
            changes: Vec::new(),
            areas: BTreeSet::new(),
            is_news: false,
            writes: &mut self.writes,
        };
        let value = work(&mut write)?;
        let Write { step_label, changes, areas, is_news, .. } = write;
        crate::changes::mark(&transaction, cause, areas)?;
        let record = |step_label| {
            journal::record(&transaction, self.grouping.joined(), cause, now, &step_label, &changes)
        };
        let step = step_label.filter(|_| !changes.is_empty()).map(record).transpose()?;
        // A sync comes in many chunks, and brings the accounts up to date once, as it ends. A reader can
        // work an account out meanwhile, but not a tab.
        if cause != Cause::Sync || tabs::is_stale(&transaction)? {
            open_debts::refresh(&transaction)?;
        }
        transaction.commit()?;
        if let Some(step) = step {
            self.grouping.follow(step);
        }

        if is_news && let Err(error) = folder::touch(&self.dir.join(CHANGE_SIGNAL)) {
            tracing::warn!(%error, "saved, but open windows could not be told");
        }
        Ok(value)
    }
}
