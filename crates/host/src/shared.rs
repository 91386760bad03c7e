//! What a window's calls, its watcher and its workers share.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Mutex, MutexGuard, PoisonError};

use notify::RecommendedWatcher;
use qilife_app::{Engine, Options};

pub(crate) struct Shared {
    pub options: Options,
    /// Opened on the first call that can, so the window shows why it could not and can try again.
    pub engine: Option<Engine>,
    pub watched: Option<(PathBuf, Watch)>,
    /// The watched file was deleted, which ends the watch.
    pub is_unwatched: bool,
    pub on_change: Box<dyn Fn() + Send>,
    /// Each is told of every change, by this process too.
    pub workers: Vec<Sender<()>>,
    pub seen: Option<i64>,
    /// Whether to sync at once, whatever the timer says.
    pub is_sync_hurried: bool,
}

/// Dropping it ends the watch.
pub(crate) enum Watch {
    Events {
        _watcher: RecommendedWatcher,
    },
    /// When the system refuses a watcher, as Linux does once other programs have used them all.
    Polling {
        _stop: Sender<()>,
    },
}

pub(crate) fn wake(workers: &mut Vec<Sender<()>>) {
    workers.retain(|worker| worker.send(()).is_ok());
}

/// A panic rolls its transaction back, so the engine behind a poisoned lock is still whole.
pub(crate) fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
