//! Decisions that take many transactions and are one undo step, and keeping other work clear of them.

use super::{Write, queue};
use crate::folder::File;
use crate::undo::{Grouping, journal};
use crate::{Cause, Result, Vault, VaultError, folder};

/// Each job holds a shared lock on it while it runs.
const JOBS: &str = "qilife.jobs.lock";

impl Vault {
    /// All that `job` decides is one step, which ends as the newest, whatever else was decided meanwhile.
    pub(crate) fn as_one_step<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let running =
            folder::open_private(&self.dir.join(JOBS)).and_then(|file| file.lock_shared().map(|()| file));
        let _running = running.map_err(|source| VaultError::in_folder(&self.dir, source))?;
        self.grouping = Grouping::Job(None);
        let done = job(self);
        let (step, done) = (std::mem::take(&mut self.grouping).joined(), done?);
        step.map_or(Ok(()), |step| {
            self.transact(Cause::Setup, |write| journal::make_newest(write.db, step))
        })?;
        Ok(done)
    }

    /// Waits for any job and transaction to end, and keeps all writers out until the locks are dropped.
    pub(crate) fn hold_still(&self) -> Result<Vec<File>> {
        let lock = |name| folder::lock(&self.dir.join(name));
        let locks = [JOBS, queue::QUEUE].into_iter().map(lock).collect::<Result<_, _>>();
        let locks = locks.map_err(|source| VaultError::in_folder(&self.dir, source))?;
        // A writer leaves the queue as its transaction begins.
        self.db
            .execute_batch("BEGIN IMMEDIATE; COMMIT")
            .map_err(|error| VaultError::from(error).diagnose(&self.dir))?;
        Ok(locks)
    }
}

impl Write<'_> {
    /// A job's step is still growing, so nothing can be taken back or done again yet. Until the file is
    /// dropped, the caller counts as the only job.
    pub fn refuse_during_job(&self) -> Result<File> {
        let jobs = folder::open_private(&self.dir.join(JOBS))
            .map_err(|source| VaultError::in_folder(self.dir, source))?;
        jobs.try_lock().map(|()| jobs).map_err(|_| VaultError::JobRunning)
    }
}
