//! The engine as a window uses it: called by name from any thread, and watching for other processes.

mod instance;
mod workers;

pub use instance::{Instance, Summons};

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use qilife_vault::CHANGE_SIGNAL;
use serde_json::Value;

use crate::commands::{Handler, Restore};
use crate::{Command, Engine, Failure, Options, Result, commands};

#[derive(Clone)]
pub struct Host(Arc<Mutex<Shared>>);

struct Shared {
    options: Options,
    /// Opened on the first call that can, so the window shows why it could not and can try again.
    engine: Option<Engine>,
    watched: Option<(PathBuf, Option<RecommendedWatcher>)>,
    /// The watched file was deleted, which ends the watch.
    is_unwatched: bool,
    on_change: Box<dyn Fn() + Send>,
    /// Each is told of every change, by this process too.
    workers: Vec<Sender<()>>,
    seen: Option<i64>,
}

impl Host {
    pub fn new(options: Options) -> Self {
        let on_change = Box::new(|| ());
        let shared = Shared {
            options,
            engine: None,
            watched: None,
            is_unwatched: false,
            on_change,
            workers: Vec::new(),
            seen: None,
        };
        Self(Arc::new(Mutex::new(shared)))
    }

    pub fn call(&self, name: &str, request: Value) -> Result<Value, Failure> {
        match commands::find(name)? {
            Handler::Quick(run) => self.with_engine(|engine| run(engine, request)),
            Handler::Waits(run) => Ok(run(&mut self.engine_apart()?, request)?),
            Handler::OnFolder(run) => {
                let reply = run(&self.folder()?, request);
                // A restore may have put another file in the open one's place.
                if name == Restore::NAME {
                    lock(&self.0).engine = None;
                }
                Ok(reply?)
            }
        }
    }

    pub fn folder(&self) -> Result<PathBuf> {
        let shared = lock(&self.0);
        shared.watched.as_ref().map_or_else(|| shared.options.folder(), |(dir, _)| Ok(dir.clone()))
    }

    pub fn run<C: Command>(&self, command: C) -> Result<C::Reply, Failure> {
        self.with_engine(|engine| engine.run(command))
    }

    /// Has the page refresh, for a change that another window of this process made.
    pub fn show(&self) {
        (lock(&self.0).on_change)();
    }

    /// Runs a command that the page did not ask for, and has the page show what it changed.
    pub fn run_and_show<C: Command>(&self, command: C) -> Result<C::Reply, Failure> {
        let reply = self.run(command);
        self.show();
        reply
    }

    /// Calls `listener` whenever the vault has changed other than at the page's asking.
    pub fn on_change(&self, listener: impl Fn() + Send + 'static) {
        lock(&self.0).on_change = Box::new(listener);
    }

    /// Closes the vault, so that its log is folded into its one file. Every later call waits for ever,
    /// which keeps a worker from opening it again while the process ends.
    pub fn close(&self) {
        let mut shared = lock(&self.0);
        shared.engine = None;
        std::mem::forget(shared);
    }

    /// A second engine on the same vault, for work that must not hold up the first.
    fn engine_apart(&self) -> Result<Engine, Failure> {
        let options = self.with_engine(|engine| {
            Ok(Options { vault: Some(engine.vault.dir().into()), ..engine.options.clone() })
        })?;
        Ok(Engine::open(&options)?)
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T, Failure> {
        let mut shared = lock(&self.0);
        let Shared { options, engine, watched, is_unwatched, seen, workers, .. } = &mut *shared;
        let engine = match engine {
            Some(open) => open,
            closed => {
                let vault = watched.as_ref().map(|(dir, _)| dir.clone());
                let reopened =
                    Engine::open(&Options { vault: vault.or(options.vault.clone()), ..options.clone() })?;
                closed.insert(Engine { options: options.clone(), ..reopened })
            }
        };
        let reply = work(engine);
        // After the first call, and after one that went over to another vault.
        let dir = engine.vault.dir();
        if std::mem::take(is_unwatched) || watched.as_ref().is_none_or(|(old, _)| old != dir) {
            let watcher = watch(dir, Arc::downgrade(&self.0)).inspect_err(
                |error| tracing::warn!(%error, "changes by other programs will show only on focus"),
            );
            *watched = Some((dir.into(), watcher.ok()));
            *seen = engine.vault.version().ok().map(|version| version.by_others);
            wake(workers);
        }
        Ok(reply?)
    }
}

fn wake(workers: &mut Vec<Sender<()>>) {
    workers.retain(|worker| worker.send(()).is_ok());
}

/// A panic rolls its transaction back, so the engine behind a poisoned lock is still whole.
fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(dir: &Path, shared: Weak<Mutex<Shared>>) -> notify::Result<RecommendedWatcher> {
    let (signals, received) = channel::<notify::Result<notify::Event>>();
    let mut watcher = notify::recommended_watcher(signals)?;
    // The file and not its folder, in which every page that SQLite writes would wake the watcher.
    let signal = dir.join(CHANGE_SIGNAL);
    File::options().create(true).append(true).open(&signal)?;
    watcher.watch(&signal, RecursiveMode::NonRecursive)?;
    std::thread::spawn(move || {
        for event in received.into_iter().flatten().filter(|event| !event.kind.is_access()) {
            let Some(shared) = shared.upgrade() else { return };
            let mut shared = lock(&shared);
            shared.is_unwatched |= event.kind.is_remove();
            wake(&mut shared.workers);
            let version = shared.engine.as_ref().and_then(|engine| engine.vault.version().ok());
            let version = version.map(|version| version.by_others);
            if std::mem::replace(&mut shared.seen, version) != version {
                (shared.on_change)();
            }
        }
    });
    Ok(watcher)
}
