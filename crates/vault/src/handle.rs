use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use rusqlite::{Connection, TransactionState};

use crate::version::Writes;
use crate::write::Stepping;
use crate::{Cause, Result, VaultError, backups, open};

/// A handle that can read, capture and stage drafts, and can decide nothing.
pub struct Vault {
    pub(crate) db: Connection,
    pub(crate) dir: PathBuf,
    pub(crate) writes: Writes,
    pub(crate) stepping: Stepping,
    /// Unset, the system's.
    clock: Option<DateTime<Utc>>,
}

/// The handle that the window and the command line hold: the only one that can commit.
pub struct Owner(Vault);

/// The handle that sync holds. It merges what the owner did on other devices, and can change no value itself.
pub struct Merger(pub(crate) Vault);

impl Vault {
    /// Opens the vault in `dir`, making it on first use.
    pub fn open(dir: &Path) -> Result<Self> {
        let db = open::connect(dir).map_err(|error| error.diagnose(dir))?;
        let mut vault = Self {
            db,
            dir: dir.into(),
            writes: Writes::default(),
            stepping: Stepping::default(),
            clock: None,
        };
        vault.ensure_default_buckets()?;
        // Left by a sync that is under way, or was killed.
        if vault.read(|db| Ok(db.prepare("SELECT 1 FROM stale_accounts")?.exists([])?))? {
            vault.transact(Cause::Setup, |_| Ok(()))?;
        }
        Ok(vault)
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.clock.unwrap_or_else(Utc::now)
    }

    /// Holds this handle's clock at one instant, so that a past can be lived through.
    pub fn set_clock(&mut self, at: Option<DateTime<Utc>>) {
        self.clock = at;
    }

    /// Writes a whole copy into `dir`, which must not hold a vault yet.
    pub fn copy_to(&self, dir: &Path) -> Result<()> {
        backups::copy(&self.db, dir).map_err(|error| error.diagnose(dir))
    }

    /// Whether a file written at `path` would replace the database, a lock or a backup.
    pub fn owns(&self, path: &Path) -> bool {
        let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let is_named_so = path
            .file_name()
            .is_some_and(|name| name.to_ascii_lowercase().as_encoded_bytes().starts_with(b"qilife."));
        let own = self.dir.canonicalize().ok();
        // The database may itself be a link to another disk.
        let is_database = self.dir.join(open::DATABASE).canonicalize().is_ok_and(|database| database == path);
        is_database
            || folder.zip(own).is_some_and(|(folder, own)| {
                folder == own.join(backups::FOLDER) || (folder == own && is_named_so)
            })
    }

    /// Whether it has nothing but buckets.
    pub fn is_empty(&self) -> Result<bool> {
        self.read(|db| Ok(!db.prepare_cached("SELECT 1 FROM documents WHERE kind <> 'bucket'")?.exists([])?))
    }

    /// Waits until no other process holds the lock of this name, and holds it until the file is dropped.
    pub fn take_turn(&self, lock: &str) -> std::io::Result<std::fs::File> {
        crate::folder::lock(&self.dir.join(lock))
    }

    pub fn exists_in(dir: &Path) -> bool {
        dir.join(open::DATABASE).exists()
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
    pub fn open(dir: &Path) -> Result<Self> {
        Vault::open(dir).map(Self)
    }
}

impl Merger {
    pub fn open(dir: &Path) -> Result<Self> {
        Vault::open(dir).map(Self)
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
