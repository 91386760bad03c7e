//! The background threads. Each sleeps until it has something due or the vault changes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use qilife_app::Failure;
use qilife_app::commands::{FetchRates, RefreshCalendars, ReminderView, Ring};
use qilife_domain::ErrorCode;
use qilife_models::{Limits, Turn};

use crate::computer::from_model;
use crate::shared::{lock, wake};
use crate::{Collector, Host, Server};

/// A timer stands still while the machine sleeps, so a long wait is checked against the clock this often.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// So that the day's backup does not slow the start.
const AFTER_STARTING: TimeDelta = TimeDelta::seconds(20);
/// The bank publishes once each working day.
const BETWEEN_RATES: TimeDelta = TimeDelta::hours(12);
const AFTER_NO_RATES: TimeDelta = TimeDelta::minutes(30);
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
            let next = || host.with_engine(|engine| Ok(engine.vault().next_run_at()?));
            if next()?.is_some_and(|at| at <= Utc::now()) {
                let mut engine = host.engine_apart()?;
                let here = engine.here()?;
                qilife_models::process(engine.vault(), &here, Turn::Due, Limits::default())
                    .map_err(from_model)?;
            }
            next()
        });
    }

    /// Syncs after each change and on a timer, from now on.
    pub fn run_sync(&self) {
        self.work(Duration::from_secs(1), move |host| {
            let next = || host.with_engine(|engine| engine.next_sync_at());
            let is_hurried = std::mem::take(&mut lock(&host.0).is_sync_hurried);
            if next()?.is_some_and(|at| is_hurried || at <= Utc::now()) {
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

    /// A phone has just put something in the storage.
    pub(crate) fn hurry_sync(&self) {
        let mut shared = lock(&self.0);
        shared.is_sync_hurried = true;
        wake(&mut shared.workers);
    }

    /// Serves the phone's page from now on, while the owner has that turned on.
    pub fn serve_phones(&self) {
        let mut running = None;
        self.work(Duration::from_millis(200), move |host| {
            let wanted = host.with_engine(|engine| engine.phone_server())?;
            if running.as_ref().map(|(place, _)| place) == wanted.as_ref() {
                return Ok(None);
            }
            running = None;
            let started =
                wanted.map(|place| Server::start(host, &place).map(|server| (place, server))).transpose();
            let problem = started.map(|server| running = server).err().map(|failure| failure.message);
            host.with_engine(|engine| engine.note_phone_server(problem.clone()))?;
            Ok(problem.map(|_| Utc::now() + AFTER_A_FAILURE))
        });
    }

    /// Makes a backup each day from now on.
    pub fn run_backups(&self) {
        let mut due = Some(Utc::now() + AFTER_STARTING);
        self.work(Duration::from_secs(5), move |host| {
            // One that is due in over a day was planned by a clock that has been put back since.
            if due.is_none_or(|due| due <= Utc::now() || due > Utc::now() + TimeDelta::days(1)) {
                due = host.engine_apart()?.back_up_daily()?;
            }
            Ok(due)
        });
    }

    /// Keeps the reference rates fresh from now on, while the owner has them turned on.
    pub fn fetch_rates(&self) {
        let mut due = None;
        self.work(Duration::from_millis(500), move |host| {
            if !host.with_engine(|engine| engine.fetches_rates())? {
                due = None;
            } else if due.is_none_or(|due| due <= Utc::now() || due > Utc::now() + BETWEEN_RATES) {
                let fetched = host.engine_apart()?.run(FetchRates {});
                due = Some(Utc::now() + if fetched.is_ok() { BETWEEN_RATES } else { AFTER_NO_RATES });
            }
            Ok(due)
        });
    }

    /// Keeps the subscribed calendars fresh from now on.
    pub fn refresh_calendars(&self) {
        self.work(Duration::from_millis(500), |host| {
            let next = || host.with_engine(|engine| engine.next_calendar_reading());
            if next()?.is_some_and(|at| at <= Utc::now()) {
                host.engine_apart()?.run(RefreshCalendars {})?;
            }
            next()
        });
    }

    /// Reads the PDFs and pictures of new captures from now on.
    pub fn read_documents(&self) {
        let mut put_off = std::collections::HashSet::new();
        self.work(Duration::from_millis(100), move |host| {
            if !host.with_engine(|engine| Ok(engine.vault().with_unread_files()?))?.is_empty() {
                host.engine_apart()?.read_documents(None, &mut put_off)?;
            }
            Ok(None)
        });
    }

    /// Takes in what is put in the phone's folder, and keeps its pages fresh, from now on.
    pub fn watch_phone_folder(&self) {
        let (mut collector, mut watched) =
            (Collector::default(), None::<(PathBuf, Option<RecommendedWatcher>)>);
        let waker = self.waker();
        self.work(Duration::from_millis(500), move |host| {
            let Some(folder) = host.with_engine(|engine| engine.phone_folder())? else {
                watched = None;
                return Ok(None);
            };
            if watched.as_ref().is_none_or(|(old, watcher)| *old != folder || watcher.is_none()) {
                let waker = waker.clone();
                let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                    if event.is_ok_and(|event| !event.kind.is_access()) {
                        waker();
                    }
                });
                let watcher = watcher.and_then(|mut watcher| {
                    watcher.watch(&folder, RecursiveMode::NonRecursive).map(|()| watcher)
                });
                watched = Some((folder, watcher.ok()));
            }
            let mut engine = host.engine_apart()?;
            let is_waiting = collector.look(&mut engine)?.waiting > 0;
            engine.write_phone_pages()?;
            let pause = match watched {
                _ if is_waiting => TimeDelta::seconds(1),
                Some((_, None)) => TimeDelta::seconds(10),
                // Some drives give no events, and at midnight Today changes.
                _ => TimeDelta::minutes(5),
            };
            Ok(Some(Utc::now() + pause))
        });
    }

    /// Tells `show` how many captures wait, now and whenever that may have changed.
    pub fn count_inbox(&self, show: impl Fn(u32) + Send + 'static) {
        self.work(Duration::from_millis(300), move |host| {
            let counts = host.with_engine(|engine| Ok(engine.vault().inbox_counts(Utc::now())?))?;
            show(counts.waiting);
            Ok(counts.next_wake)
        });
    }

    fn waker(&self) -> impl Fn() + Clone + Send + 'static {
        let host = Arc::downgrade(&self.0);
        move || host.upgrade().into_iter().for_each(|shared| wake(&mut lock(&shared).workers))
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
            while let Some(shared) = host.upgrade() {
                // One bad turn must not end syncing or backups for good.
                let outcome = catch_unwind(AssertUnwindSafe(|| turn(&Self(shared))));
                let outcome =
                    outcome.unwrap_or_else(|_| Err(Failure::new(ErrorCode::Storage, "It panicked.")));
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
