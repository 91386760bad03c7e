//! The background threads. Each sleeps until it has something due or the vault changes.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use qilife_models::{Limits, Turn};

use super::{Host, lock};
use crate::Failure;
use crate::commands::{ReminderView, Ring};

/// A timer stands still while the machine sleeps, so a long wait is checked against the clock this often.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const AFTER_A_FAILURE: TimeDelta = TimeDelta::minutes(1);

impl Host {
    /// Rings reminders from now on, and gives `notify` those that belong on the desktop.
    pub fn ring_reminders(&self, notify: impl Fn(Vec<ReminderView>) + Send + 'static) {
        let mut expected = None;
        self.work(Duration::from_millis(800), move |host| {
            let ringing = host.with_engine(|engine| engine.run(Ring { expected }))?;
            expected = Some(ringing.next);
            if !ringing.rang.is_empty() {
                (lock(&host.0).on_change)();
                ringing.notify.then(|| notify(ringing.rang));
            }
            Ok(expected)
        });
    }

    /// Works through the model runs from now on.
    pub fn run_models(&self) {
        self.work(Duration::from_millis(50), |host| {
            let next = || host.with_engine(|engine| Ok(engine.vault.next_run_at()?));
            if next()?.is_some_and(|at| at <= Utc::now()) {
                host.engine_apart()?.process(Turn::Due, Limits::default())?;
            }
            next()
        });
    }

    /// Syncs after each change and on a timer, from now on.
    pub fn run_sync(&self) {
        self.work(Duration::from_secs(1), |host| {
            let next = || host.with_engine(|engine| engine.next_sync_at());
            if next()?.is_some_and(|at| at <= Utc::now()) {
                let synced = host.engine_apart()?.sync(&mut |_| (lock(&host.0).on_change)());
                // A failure that was noted is shown, and has set when to try again.
                if let Err(error) = synced
                    && next()?.is_some_and(|at| at <= Utc::now())
                {
                    return Err(error.into());
                }
            }
            next()
        });
    }

    /// `turn` says when it next has something to do. After a change it waits for `settling`, so that a
    /// run of quick decisions is looked at once.
    fn work(
        &self,
        settling: Duration,
        mut turn: impl FnMut(&Self) -> Result<Option<DateTime<Utc>>, Failure> + Send + 'static,
    ) {
        let (worker, changes) = channel();
        lock(&self.0).workers.push(worker);
        let host = Arc::downgrade(&self.0);
        std::thread::spawn(move || {
            while let Some(outcome) = host.upgrade().map(|shared| turn(&Self(shared))) {
                let next = outcome.unwrap_or_else(|failure| {
                    tracing::warn!(code = %failure.code, "background work failed, and will be tried again");
                    Some(Utc::now() + AFTER_A_FAILURE)
                });
                if wait_for_change(&changes, next) {
                    std::thread::sleep(settling);
                    changes.try_iter().for_each(drop);
                }
            }
        });
    }
}

/// False when the clock passed `until` first.
fn wait_for_change(changes: &Receiver<()>, until: Option<DateTime<Utc>>) -> bool {
    let Some(until) = until else { return changes.recv().is_ok() };
    while let Ok(left) = (until - Utc::now()).to_std() {
        match changes.recv_timeout(left.min(LONGEST_WAIT)) {
            Err(RecvTimeoutError::Timeout) => {}
            woken => return woken.is_ok(),
        }
    }
    false
}
