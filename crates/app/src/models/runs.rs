//! Giving work to models, and steering it.

use qilife_domain::{
    Capture, CaptureId, Profile, Readiness, RecordId, RecordKind, Refusal, RunEvent, RunId, RunState, Task,
};
use qilife_vault::{Event, SentRequest, Wanted};
use serde::Deserialize;
use ts_rs::TS;

use super::run_view::RunView;
use crate::settings::ModelUse;
use crate::{AppError, Command, Engine, Result};

impl Engine {
    /// Queues a model's reading of those captures that the owner wants one for. They are already
    /// saved and read, so a failure here is only logged.
    pub(crate) fn queue_readings(&mut self, captures: &[CaptureId], is_requested: bool) {
        let mut queue = || -> Result<()> {
            let usage = if is_requested { ModelUse::Always } else { self.model_use()? };
            if usage == ModelUse::OnRequest || self.vault.own_model(Profile::TRIAGE)?.is_none() {
                return Ok(());
            }
            let mut tasks = Vec::new();
            for filed in captures.iter().map(|&id| self.vault.filed(id)) {
                let qilife_vault::Filed { capture, draft } = filed?;
                let is_wanted = usage == ModelUse::Always
                    || draft.is_none_or(|draft| draft.readiness() != Readiness::Complete);
                if is_wanted && may_be_read(&capture) {
                    tasks.push((RunId::random(), Task::Read { capture: capture.id }));
                }
            }
            Ok(self.vault.queue(tasks, Profile::TRIAGE, None).map(drop)?)
        };
        if let Err(error) = queue() {
            tracing::warn!(code = %crate::Failure::from(error).code, "captures are saved, but were not queued for a model");
        }
    }
}

fn may_be_read(capture: &Capture) -> bool {
    !capture.private && capture.is_typed() && capture.counts.is_none()
}

/// Gives each run that is due, or was offline, one turn.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Process {
    pub only: Option<RunId>,
}

impl Command for Process {
    const NAME: &'static str = "process";
    const WAITS: bool = true;
    type Reply = Vec<RunView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let here = engine.here()?;
        let runs = engine.options.platform.run_models(&mut engine.vault, &here, self.only)?;
        runs.into_iter().map(|run| RunView::new(&engine.vault, run)).collect()
    }
}

/// Asks a model for something. Each but `ask` takes an id, and gives a draft.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Assign {
    Read(String),
    Check(String),
    Steps(String),
    /// A thread, also by name.
    Stuck(String),
    Ask(String),
}

impl Command for Assign {
    const NAME: &'static str = "assign";
    type Reply = RunView;

    fn run(self, engine: &mut Engine) -> Result<RunView> {
        let capture = |id: &str| {
            let filed = engine.vault.filed(engine.capture_id(id, Wanted::CaptureOrDraft)?)?;
            filed.draft.iter().try_for_each(|draft| draft.ensure_pending())?;
            match filed.capture {
                Capture { private: true, .. } => Err(Refusal::Private.into()),
                capture if may_be_read(&capture) => Ok(capture.id),
                _ => Err(AppError::NotForModel(
                    "Only words that you typed, and have not begun to accept, can be read by a model",
                )),
            }
        };
        let public = |id: RecordId| {
            if !engine.vault.public()?.has(&engine.vault.record(id)?.0) {
                Err(AppError::from(Refusal::Private))
            } else {
                Ok(id)
            }
        };
        let (profile, task) = match self {
            Self::Read(id) => (Profile::TRIAGE, Task::Read { capture: capture(&id)? }),
            Self::Check(id) => (Profile::QA, Task::Check { capture: capture(&id)? }),
            Self::Steps(id) => match engine.vault.record(engine.record_id(&id)?)? {
                (action, true) if action.kind() == RecordKind::Action => {
                    (Profile::ARCHITECT, Task::Steps { action: public(action.id)? })
                }
                _ => return Err(AppError::NotForModel("Only an action can be broken into steps")),
            },
            Self::Stuck(name) => {
                (Profile::DEBUG, Task::Stuck { thread: public(engine.named(&[RecordKind::Thread], &name)?)? })
            }
            Self::Ask(question) => (Profile::TRIAGE, Task::Ask { question }),
        };
        engine.vault.model_for(profile)?.ok_or(AppError::NoModel)?;
        let run = engine.vault.queue(vec![(RunId::random(), task)], profile, None)?.swap_remove(0);
        RunView::new(&engine.vault, run)
    }
}

/// A run by its id, or the last that was about a record.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ShowRun {
    Id(String),
    About(RecordId),
}

impl Command for ShowRun {
    const NAME: &'static str = "show_run";
    type Reply = Option<RunView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let run = match self {
            Self::Id(id) => Some(engine.vault.run(&id)?),
            Self::About(record) => engine.vault.latest_run(record.0)?,
        };
        run.map(|run| RunView::new(&engine.vault, run)).transpose()
    }
}

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Steering {
    Cancel,
    /// Stops it, and keeps what has come.
    Keep,
    Retry,
}

/// One that comes too late changes nothing, and the reply says how the run stands.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Steer {
    pub id: String,
    pub how: Steering,
    /// For a retry, another profile to use.
    pub profile: Option<String>,
}

impl Command for Steer {
    const NAME: &'static str = "steer";
    type Reply = RunView;

    fn run(self, engine: &mut Engine) -> Result<RunView> {
        let run = engine.vault.run(&self.id)?;
        let event = match self.how {
            Steering::Cancel => RunEvent::Cancel,
            Steering::Keep => RunEvent::Keep,
            Steering::Retry => RunEvent::Retry(
                self.profile.map(|name| engine.vault.profile(&name)).transpose()?.map(|profile| profile.name),
            ),
        };
        let run = engine.vault.advance(run.id, None, event)?.unwrap_or(run);
        RunView::new(&engine.vault, run)
    }
}

/// The network is back, so what was offline need wait no longer.
#[derive(Debug, Deserialize, TS)]
pub struct Reconnected {}

impl Command for Reconnected {
    const NAME: &'static str = "reconnected";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        for run in engine.vault.runs_under_way()?.into_iter().filter(|run| run.state == RunState::Offline) {
            engine.vault.advance(run.id, Some(run.ticket), RunEvent::Wake)?;
        }
        Ok(())
    }
}

/// Exactly what a run sent.
#[derive(Debug, Deserialize, TS)]
pub struct Sent {
    pub id: String,
}

impl Command for Sent {
    const NAME: &'static str = "sent";
    type Reply = Vec<SentRequest>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.vault.requests(engine.vault.run(&self.id)?.id)?)
    }
}

/// Noted on this device, and sent nowhere.
#[derive(Debug, Deserialize, TS)]
pub struct Feedback {
    pub id: RunId,
    pub helpful: bool,
}

impl Command for Feedback {
    const NAME: &'static str = "feedback";
    type Reply = ();

    fn run(self, engine: &mut Engine) -> Result<()> {
        Ok(engine.vault.note(
            Event::FeedbackSubmitted,
            self.id,
            if self.helpful { "helpful" } else { "unhelpful" },
        )?)
    }
}
