//! Hearing that the vault has changed, for the page and the workers.

use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, Weak};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};
use qilife_vault::CHANGE_SIGNAL;

use crate::shared::{Shared, Watch, lock, wake};

const POLL_EVERY: Duration = Duration::from_secs(1);

impl Watch {
    pub fn start(dir: &Path, shared: Weak<Mutex<Shared>>) -> Self {
        events(dir, shared.clone()).unwrap_or_else(|error| {
            tracing::warn!(%error, "the vault cannot be watched, and is looked at each second instead");
            polling(shared)
        })
    }
}

fn events(dir: &Path, shared: Weak<Mutex<Shared>>) -> notify::Result<Watch> {
    let (signals, received) = channel::<notify::Result<notify::Event>>();
    let mut watcher = notify::recommended_watcher(signals)?;
    // The file and not its folder, in which every page that SQLite writes would wake the watcher.
    let signal = dir.join(CHANGE_SIGNAL);
    qilife_vault::open_private(&signal)?;
    watcher.watch(&signal, RecursiveMode::NonRecursive)?;
    std::thread::spawn(move || {
        for event in received.into_iter().flatten().filter(|event| !event.kind.is_access()) {
            let Some(shared) = shared.upgrade() else { return };
            let mut shared = lock(&shared);
            shared.is_unwatched |= event.kind.is_remove();
            wake(&mut shared.workers);
            show_changes_by_others(&mut shared);
        }
    });
    Ok(Watch::Events { _watcher: watcher })
}

fn polling(shared: Weak<Mutex<Shared>>) -> Watch {
    let (stop, stopped) = channel();
    std::thread::spawn(move || {
        while stopped.recv_timeout(POLL_EVERY) == Err(RecvTimeoutError::Timeout) {
            let Some(shared) = shared.upgrade() else { return };
            let mut shared = lock(&shared);
            if show_changes_by_others(&mut shared) {
                wake(&mut shared.workers);
            }
        }
    });
    Watch::Polling { _stop: stop }
}

/// Returns whether there were any.
fn show_changes_by_others(shared: &mut Shared) -> bool {
    let version = shared.engine.as_mut().and_then(|engine| engine.vault().version().ok());
    let version = version.map(|version| version.by_others);
    let is_changed = std::mem::replace(&mut shared.seen, version) != version;
    if is_changed {
        (shared.on_change)();
    }
    is_changed
}
