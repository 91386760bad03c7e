use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use rusqlite::{Connection, TransactionState};

use crate::undo::Grouping;
use crate::write::Writes;
use crate::{Result, VaultError};

/// A handle that can read, capture and stage drafts, and can decide nothing.
pub struct Vault {
    pub(crate) db: Connection,
    pub(crate) dir: PathBuf,
    pub(crate) writes: Writes,
    pub(crate) grouping: Grouping,
    /// Unset, the system's.
    clock: Option<DateTime<Tz>>,
}

/// The handle that the window and the command line hold: the only one that can commit.
pub struct Owner(pub(crate) Vault);

/// The handle that sync holds. It merges what the owner did on other devices, and can change no value itself.
pub struct Merger(pub(crate) Vault);

impl Vault {
    pub(crate) fn around(db: Connection, dir: &Path) -> Self {
        Self { db, dir: dir.into(), writes: Writes::default(), grouping: Grouping::default(), clock: None }
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.clock.map_or_else(Utc::now, |at| at.to_utc())
    }

    /// The zone of a clock that is being held.
    pub fn held_zone(&self) -> Option<Tz> {
        self.clock.map(|at| at.timezone())
    }

    /// Holds this handle's clock at one instant, so that a past can be lived through.
    pub fn set_clock(&mut self, at: Option<DateTime<Tz>>) {
        self.clock = at;
    }

    /// Whether it has nothing but buckets.
    pub fn is_empty(&self) -> Result<bool> {
        self.read(|db| {
            Ok(!db
                .prepare_cached(
                    "SELECT 1 FROM documents WHERE kind NOT IN ('bucket', 'home_currency', 'erasure')",
                )?
                .exists([])?)
        })
    }

    /// Waits until no other process holds the lock of this name, and holds it until the file is dropped.
    pub fn take_turn(&self, lock: &str) -> std::io::Result<crate::folder::File> {
        crate::folder::lock(&self.dir.join(lock))
    }

    /// Has every read in `work` see one snapshot, which also spares each its own locking.
    pub fn at_once<T, E: From<VaultError>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.read(|_| Ok(work()))?
    }

    /// Runs queries on one snapshot, so that another process cannot commit between them.
    pub(crate) fn read<T>(&self, queries: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let snapshot = self.db.is_autocommit().then(|| self.db.unchecked_transaction()).transpose();
        let read = snapshot.map_err(Into::into).and_then(|_snapshot| {
            let read = queries(&self.db);
            // A write from a snapshot is refused at once whenever another process is writing.
            debug_assert!(
                !self.db.transaction_state(Some("main")).is_ok_and(|state| state == TransactionState::Write)
            );
            read
        });
        read.map_err(|error| error.diagnose(&self.dir))
    }
}

impl Owner {
    pub fn dir(&self) -> &Path {
        &self.dir
    }
}

impl Deref for Merger {
    type Target = Vault;

    fn deref(&self) -> &Vault {
        &self.0
    }
}

impl Deref for Owner {
    type Target = Vault;

    fn deref(&self) -> &Vault {
        &self.0
    }
}

impl DerefMut for Owner {
    fn deref_mut(&mut self) -> &mut Vault {
        &mut self.0
    }
}
