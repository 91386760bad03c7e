//! The engine as a window uses it: called by name from any thread, and watching for other processes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use qilife_vault::CHANGE_SIGNAL;
use serde_json::Value;

use crate::{Engine, Failure, Options, Result, commands};

#[derive(Clone)]
pub struct Host(Arc<Mutex<Shared>>);

struct Shared {
    options: Options,
    /// Opened on the first call that can, so the window shows why it could not and can try again.
    open: Option<(Engine, Option<RecommendedWatcher>)>,
    on_change: Box<dyn Fn() + Send>,
    seen: Option<i64>,
}

impl Host {
    pub fn new(options: Options) -> Self {
        Self(Arc::new(Mutex::new(Shared { options, open: None, on_change: Box::new(|| ()), seen: None })))
    }

    pub fn call(&self, name: &str, request: Value) -> Result<Value, Failure> {
        let mut shared = lock(&self.0);
        let (engine, _) = match &mut *shared {
            Shared { open: Some(open), .. } => open,
            Shared { open, options, seen, .. } => {
                let engine = Engine::open(options)?;
                let watcher = watch(&engine, Arc::downgrade(&self.0)).inspect_err(
                    |error| tracing::warn!(%error, "changes by other programs will show only on focus"),
                );
                *seen = engine.vault.version().ok().map(|version| version.by_others);
                open.insert((engine, watcher.ok()))
            }
        };
        Ok(commands::dispatch(engine, name, request)?)
    }

    /// Calls `listener` whenever another process has changed the vault.
    pub fn on_change(&self, listener: impl Fn() + Send + 'static) {
        lock(&self.0).on_change = Box::new(listener);
    }
}

/// A panic rolls its transaction back, so the engine behind a poisoned lock is still whole.
fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(engine: &Engine, shared: Weak<Mutex<Shared>>) -> notify::Result<RecommendedWatcher> {
    let (signals, received) = std::sync::mpsc::channel::<notify::Result<notify::Event>>();
    let mut watcher = notify::recommended_watcher(signals)?;
    watcher.watch(engine.vault.dir(), RecursiveMode::NonRecursive)?;
    std::thread::spawn(move || {
        let is_signal = |event: &notify::Event| event.paths.iter().any(|path| path.ends_with(CHANGE_SIGNAL));
        for _ in received.into_iter().flatten().filter(is_signal) {
            let Some(shared) = shared.upgrade() else { return };
            let mut shared = lock(&shared);
            let version = shared.open.as_ref().and_then(|(engine, _)| engine.vault.version().ok());
            let version = version.map(|version| version.by_others);
            if std::mem::replace(&mut shared.seen, version) != version {
                (shared.on_change)();
            }
        }
    });
    Ok(watcher)
}
