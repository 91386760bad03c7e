//! The engine as a window uses it: called by name from any thread, watching for other processes,
//! and ringing reminders.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use chrono::{DateTime, Utc};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use qilife_vault::CHANGE_SIGNAL;
use serde_json::Value;

use crate::commands::{ReminderView, Ring};
use crate::{Command, Engine, Failure, Options, Result, commands};

/// A timer stands still while the machine sleeps, so a long wait is checked against the clock this often.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// After a change, so that a run of quick decisions is looked at once.
const SETTLING: Duration = Duration::from_millis(800);

#[derive(Clone)]
pub struct Host(Arc<Mutex<Shared>>);

struct Shared {
    options: Options,
    /// Opened on the first call that can, so the window shows why it could not and can try again.
    engine: Option<Engine>,
    watched: Option<(PathBuf, Option<RecommendedWatcher>)>,
    on_change: Box<dyn Fn() + Send>,
    /// Told of every change, by this process too.
    bell: Option<Sender<()>>,
    seen: Option<i64>,
}

impl Host {
    pub fn new(options: Options) -> Self {
        let shared = Shared {
            options,
            engine: None,
            watched: None,
            on_change: Box::new(|| ()),
            bell: None,
            seen: None,
        };
        Self(Arc::new(Mutex::new(shared)))
    }

    pub fn call(&self, name: &str, request: Value) -> Result<Value, Failure> {
        self.with_engine(|engine| commands::dispatch(engine, name, request))
    }

    /// Runs a command that the page did not ask for, and has the page show what it changed.
    pub fn run_and_show<C: Command>(&self, command: C) -> Result<C::Reply, Failure> {
        let reply = self.with_engine(|engine| engine.run(command));
        (lock(&self.0).on_change)();
        reply
    }

    /// Calls `listener` whenever the vault has changed other than at the page's asking.
    pub fn on_change(&self, listener: impl Fn() + Send + 'static) {
        lock(&self.0).on_change = Box::new(listener);
    }

    /// Rings reminders from now on, and gives `notify` those that belong on the desktop.
    pub fn ring_reminders(&self, notify: impl Fn(Vec<ReminderView>) + Send + 'static) {
        let (bell, changes) = channel();
        lock(&self.0).bell = Some(bell);
        let host = Arc::downgrade(&self.0);
        std::thread::spawn(move || {
            let mut expected = None;
            while let Some(shared) = host.upgrade() {
                let ringing = Self(shared.clone()).with_engine(|engine| engine.run(Ring { expected }));
                if let Ok(ringing) = ringing {
                    expected = Some(ringing.next);
                    if !ringing.rang.is_empty() {
                        (lock(&shared).on_change)();
                        ringing.notify.then(|| notify(ringing.rang));
                    }
                }
                drop(shared);
                wait(&changes, expected);
            }
        });
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T, Failure> {
        let mut shared = lock(&self.0);
        let Shared { options, engine, watched, seen, bell, .. } = &mut *shared;
        let engine = match engine {
            Some(open) => open,
            closed => closed.insert(Engine::open(options)?),
        };
        let reply = work(engine);
        // After the first call, and after one that went over to another vault.
        let dir = engine.vault.dir();
        if watched.as_ref().is_none_or(|(old, _)| old != dir) {
            let watcher = watch(dir, Arc::downgrade(&self.0)).inspect_err(
                |error| tracing::warn!(%error, "changes by other programs will show only on focus"),
            );
            *watched = Some((dir.into(), watcher.ok()));
            *seen = engine.vault.version().ok().map(|version| version.by_others);
            bell.as_ref().map(|bell| bell.send(()));
        }
        Ok(reply?)
    }
}

/// A panic rolls its transaction back, so the engine behind a poisoned lock is still whole.
fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until the vault changes or the clock passes `until`. It never spins, even when ringing keeps failing.
fn wait(changes: &Receiver<()>, until: Option<DateTime<Utc>>) {
    loop {
        let left = until.and_then(|until| (until - Utc::now()).to_std().ok());
        match changes.recv_timeout(left.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT)) {
            Ok(()) => break,
            Err(RecvTimeoutError::Timeout) if until.is_some_and(|until| until > Utc::now()) => {}
            Err(_) => return,
        }
    }
    std::thread::sleep(SETTLING);
    changes.try_iter().for_each(drop);
}

fn watch(dir: &std::path::Path, shared: Weak<Mutex<Shared>>) -> notify::Result<RecommendedWatcher> {
    let (signals, received) = channel::<notify::Result<notify::Event>>();
    let mut watcher = notify::recommended_watcher(signals)?;
    watcher.watch(dir, RecursiveMode::NonRecursive)?;
    std::thread::spawn(move || {
        let is_signal = |event: &notify::Event| event.paths.iter().any(|path| path.ends_with(CHANGE_SIGNAL));
        for _ in received.into_iter().flatten().filter(is_signal) {
            let Some(shared) = shared.upgrade() else { return };
            let mut shared = lock(&shared);
            shared.bell.as_ref().map(|bell| bell.send(()));
            let version = shared.engine.as_ref().and_then(|engine| engine.vault.version().ok());
            let version = version.map(|version| version.by_others);
            if std::mem::replace(&mut shared.seen, version) != version {
                (shared.on_change)();
            }
        }
    });
    Ok(watcher)
}
