//! The engine as a window uses it: called by name from any thread, and watching for other processes.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use qilife_app::commands::{self, Handler, Restore};
use qilife_app::{Command, Engine, Failure, Options, Result};
use serde_json::Value;

use crate::shared::{Shared, Watch, lock, wake};

#[derive(Clone)]
pub struct Host(pub(crate) Arc<Mutex<Shared>>);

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
            // The last outcome says nothing of a new process, which may lack the key.
            is_sync_hurried: true,
        };
        Self(Arc::new(Mutex::new(shared)))
    }

    pub fn call(&self, name: &str, request: Value) -> Result<Value, Failure> {
        match commands::find(name)? {
            Handler::Quick(run) => self.command(|engine| run(engine, request)),
            Handler::Waits(run) => Ok(run(&mut self.engine_apart()?, request)?),
            Handler::OnFolder(run) => {
                let restores = name == Restore::NAME && request["dry_run"] != true;
                let options = lock(&self.0).options.clone();
                let reply = run(&options, &self.folder()?, request);
                // A restore may have put another file in the open one's place.
                if restores {
                    let mut shared = lock(&self.0);
                    (shared.engine, shared.is_unwatched) = (None, true);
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
        self.command(|engine| engine.run(command))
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
    pub(crate) fn engine_apart(&self) -> Result<Engine, Failure> {
        let (folder, options) =
            (self.with_engine(|engine| Ok(engine.folder().to_owned()))?, lock(&self.0).options.clone());
        Ok(Engine::open_in(&folder, &options)?)
    }

    /// Polling finds only what other connections wrote, so the workers are told of this one's commands here.
    fn command<T>(&self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T, Failure> {
        let reply = self.with_engine(work);
        let mut shared = lock(&self.0);
        if matches!(shared.watched, Some((_, Watch::Polling { .. }))) {
            wake(&mut shared.workers);
        }
        reply
    }

    pub(crate) fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T, Failure> {
        let mut shared = lock(&self.0);
        let Shared { options, engine, watched, is_unwatched, seen, workers, .. } = &mut *shared;
        let engine = match engine {
            Some(open) => open,
            closed => closed.insert(match watched {
                Some((dir, _)) => Engine::open_in(dir, options)?,
                None => Engine::open(options)?,
            }),
        };
        let reply = work(engine);
        // After the first call, and after one that went over to another vault.
        let dir = engine.folder();
        if std::mem::take(is_unwatched) || watched.as_ref().is_none_or(|(old, _)| old != dir) {
            *watched = Some((dir.into(), Watch::start(dir, Arc::downgrade(&self.0))));
            *seen = engine.vault().version().ok().map(|version| version.by_others);
            wake(workers);
        }
        Ok(reply?)
    }
}
