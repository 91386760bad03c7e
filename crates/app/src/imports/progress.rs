//! How far a long job in this process has come, and stopping it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, Result};

/// By each vault's folder.
static UNDER_WAY: Mutex<BTreeMap<PathBuf, Work>> = Mutex::new(BTreeMap::new());

/// It hears how many of how many are done, and says whether to go on.
pub type OnProgress<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

#[derive(Debug, Clone, Copy, Default, Serialize, TS)]
pub struct Work {
    pub done: usize,
    pub total: usize,
    #[serde(skip)]
    is_stopped: bool,
}

fn under_way() -> MutexGuard<'static, BTreeMap<PathBuf, Work>> {
    UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job` so that [`ShowWork`] can follow it.
pub(crate) fn watched<T>(engine: &mut Engine, job: impl FnOnce(&mut Engine, OnProgress<'_>) -> T) -> T {
    let dir = engine.vault.dir().to_owned();
    under_way().insert(dir.clone(), Work::default());
    let outcome = job(engine, &mut |done, total| {
        let mut all = under_way();
        let work = all.entry(dir.clone()).or_default();
        (work.done, work.total) = (done, total);
        !work.is_stopped
    });
    under_way().remove(&dir);
    outcome
}

#[derive(Debug, Deserialize, TS)]
pub struct ShowWork {
    /// Stops it after the chunk that it is on.
    pub stop: bool,
}

impl Command for ShowWork {
    const NAME: &'static str = "show_work";
    type Reply = Option<Work>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(under_way().get_mut(engine.vault.dir()).map(|work| {
            work.is_stopped |= self.stop;
            *work
        }))
    }
}
