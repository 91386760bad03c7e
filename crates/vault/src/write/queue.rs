//! How a writer that waits lets a long job know of it.

use std::path::Path;

use crate::folder::{self, File};

/// Each writer holds a shared lock on it while it waits for its turn.
pub(super) const QUEUE: &str = "qilife.queue.lock";

/// Tells a long job that a writer is waiting, until it is dropped. Without it, that writer only waits longer.
pub(super) fn join_queue(dir: &Path) -> Option<File> {
    open_queue(dir).filter(|queue| queue.lock_shared().is_ok())
}

pub(super) fn is_anyone_waiting(dir: &Path) -> bool {
    open_queue(dir).is_some_and(|queue| queue.try_lock().is_err())
}

pub(super) fn open_queue(dir: &Path) -> Option<File> {
    folder::open_private(&dir.join(QUEUE)).ok()
}
