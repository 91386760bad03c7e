//! The queue of work for models. It belongs to this device, and survives a restart.

mod result;

use chrono::{DateTime, Utc};
use qilife_domain::{Run, RunEvent, RunId, RunState, Task};
use rusqlite::{Connection, Params};
use serde::Serialize;
use ts_rs::TS;
use uuid::Uuid;

use crate::events::{self, Event};
use crate::tables::{instant, read};
use crate::write::Write;
use crate::{Area, Cause, Result, Vault, lookup};

/// Older requests are forgotten, since each holds a copy of what it sent.
const REQUESTS_KEPT: u32 = 500;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SentRequest {
    pub at: DateTime<Utc>,
    pub url: String,
    pub body: String,
}

impl Vault {
    /// Queues each task, unless the same is already under way or the id is taken. Returns the runs.
    pub fn queue(
        &mut self,
        tasks: Vec<(RunId, Task)>,
        profile: &str,
        parent: Option<RunId>,
    ) -> Result<Vec<Run>> {
        self.transact(Cause::Read, |write| {
            let mut queued = Vec::new();
            for (id, task) in tasks {
                let same = runs(
                    write.db,
                    "WHERE id = ?1 OR (subject_id = ?2 AND due_at IS NOT NULL)",
                    (id.0.to_string(), task.subject().map(|id| id.to_string())),
                )?;
                queued.push(match same.into_iter().find(|run| run.id == id || run.task == task) {
                    Some(run) => run,
                    None => save(write, None, Run::new(id, task, profile, parent, write.now))?,
                });
            }
            Ok(queued)
        })
    }

    /// Moves a run on, and stages its result in the same transaction. Nothing when the event is out
    /// of turn, or `ticket` is from an attempt that has since been cancelled.
    pub fn advance(&mut self, id: RunId, ticket: Option<u32>, event: RunEvent) -> Result<Option<Run>> {
        self.transact(Cause::Read, |write| {
            let old = by_id(write.db, id)?.filter(|run| ticket.is_none_or(|ticket| ticket == run.ticket));
            old.map_or(Ok(None), |old| advance(write, &old, event))
        })
    }

    /// By any unique part of its id.
    pub fn run(&self, part: &str) -> Result<Run> {
        let (part, matches) = lookup::matching(part);
        lookup::only(self.read(|db| runs(db, &format!("WHERE {matches} LIMIT 2"), [&part]))?, "run", part)
    }

    pub fn has_run(&self, id: RunId) -> Result<bool> {
        self.read(|db| Ok(by_id(db, id)?.is_some()))
    }

    /// The last run that was about a capture or a record.
    pub fn latest_run(&self, subject: Uuid) -> Result<Option<Run>> {
        self.read(|db| {
            Ok(runs(db, "WHERE subject_id = ?1 ORDER BY number DESC LIMIT 1", [subject.to_string()])?.pop())
        })
    }

    /// Those that are being worked on or are waiting their turn, oldest first.
    pub fn runs_under_way(&self) -> Result<Vec<Run>> {
        self.read(|db| runs(db, "INDEXED BY runs_under_way WHERE due_at IS NOT NULL ORDER BY number", []))
    }

    /// When there is next work to do. One that a process was working on is due at once.
    pub fn next_run_at(&self) -> Result<Option<DateTime<Utc>>> {
        let sql =
            "SELECT nullif(due_at, '') AS at FROM runs WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1";
        let first = self.read(|db| Ok(read::all(db, sql, [], |row| row.optional("at"))?.pop()))?;
        Ok(first.map(|at| at.unwrap_or_else(|| self.now())))
    }

    /// Its place in the queue, from 1, and the queue's length.
    pub fn place_of(&self, id: RunId) -> Result<(u32, u32)> {
        let sql = "SELECT count(*) FILTER (WHERE number <= (SELECT number FROM runs WHERE id = ?1)), count(*)
                   FROM runs INDEXED BY runs_under_way WHERE due_at IS NOT NULL AND state = 'queued'";
        self.read(|db| Ok(db.prepare_cached(sql)?.query_row([id.0.to_string()], |row| row.try_into())?))
    }

    pub fn sub_tasks(&self, parent: RunId) -> Result<Vec<Run>> {
        self.read(|db| runs(db, "WHERE parent_id = ?1", [parent.0.to_string()]))
    }

    /// Keeps a request's body, before it is sent.
    pub fn note_request(&mut self, run: RunId, url: &str, body: &str) -> Result<()> {
        self.transact(Cause::Read, |write| {
            // It may have been erased meanwhile, and is then neither kept nor sent.
            by_id(write.db, run)?
                .ok_or_else(|| crate::VaultError::NotFound { wanted: "run", part: run.0.to_string() })?;
            let sql = "INSERT INTO run_requests (run_id, at, url, body) VALUES (?1, ?2, ?3, ?4)";
            let number =
                write.db.prepare_cached(sql)?.insert([&run.0.to_string(), &instant(write.now), url, body])?;
            write.db.execute("DELETE FROM run_requests WHERE number <= ?1 - ?2", (number, REQUESTS_KEPT))?;
            events::log(write, Event::RequestStarted, Some(run), None)
        })
    }

    pub fn requests(&self, run: RunId) -> Result<Vec<SentRequest>> {
        self.read(|db| {
            read::all(
                db,
                "SELECT * FROM run_requests WHERE run_id = ?1 ORDER BY number",
                [run.0.to_string()],
                |row| {
                    Ok(SentRequest { at: row.required("at")?, url: row.get("url")?, body: row.get("body")? })
                },
            )
        })
    }
}

/// Stops every run that is about `subject`.
pub(crate) fn cancel_all(write: &mut Write<'_>, subject: Uuid) -> Result<()> {
    let under_way = runs(write.db, "WHERE subject_id = ?1 AND due_at IS NOT NULL", [subject.to_string()])?;
    under_way.iter().try_for_each(|run| advance(write, run, RunEvent::Cancel).map(drop))
}

fn advance(write: &mut Write<'_>, old: &Run, event: RunEvent) -> Result<Option<Run>> {
    let recovery = match &event {
        RunEvent::Retry(_) => Some("retry"),
        RunEvent::Keep => Some("keep"),
        RunEvent::Cancel => Some("cancel"),
        _ => None,
    };
    let Some(mut new) = old.after(event, write.now) else { return Ok(None) };
    if recovery.is_some() {
        events::log(write, Event::RecoveryUsed, Some(new.id), recovery)?;
    }
    if new.state == RunState::Idle {
        for sub_task in runs(write.db, "WHERE parent_id = ?1 AND due_at IS NOT NULL", [new.id.0.to_string()])?
        {
            advance(write, &sub_task, RunEvent::Cancel)?;
        }
    }
    if new.has_result() && !result::stage(write, &new)? {
        new.state = RunState::Complete;
    }
    save(write, Some(old.state), new).map(Some)
}

fn save(write: &mut Write<'_>, was: Option<RunState>, run: Run) -> Result<Run> {
    let sql =
        "INSERT INTO runs (id, subject_id, parent_id, state, due_at, run) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
               ON CONFLICT (id) DO UPDATE SET state = ?4, due_at = ?5, run = ?6";
    let (subject, parent) =
        (run.task.subject().map(|id| id.to_string()), run.parent.map(|id| id.0.to_string()));
    let due_at = if run.state.is_active() { Some(String::new()) } else { run.due_at.map(instant) };
    let state = <&str>::from(run.state);
    write.db.prepare_cached(sql)?.execute((
        run.id.0.to_string(),
        subject,
        parent,
        state,
        due_at,
        serde_json::to_string(&run)?,
    ))?;
    if was != Some(run.state) {
        events::log(write, Event::StateChanged, Some(run.id), Some(state))?;
    }
    write.announce_in([Area::Inbox]);
    Ok(run)
}

fn by_id(db: &Connection, id: RunId) -> Result<Option<Run>> {
    Ok(runs(db, "WHERE id = ?1", [id.0.to_string()])?.pop())
}

fn runs(db: &Connection, clauses: &str, params: impl Params) -> Result<Vec<Run>> {
    read::all(db, &format!("SELECT run FROM runs {clauses}"), params, |row| row.json("run"))
}
