//! A run is one piece of work given to a model. Every transition is here, and is given the clock.

mod fault;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use ts_rs::TS;
use uuid::Uuid;

pub use fault::{Fault, FaultCode};

use crate::{CaptureId, Item, Model, RecordId, RunId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RunState {
    Idle,
    Validating,
    Queued,
    Generating,
    Streaming,
    ToolUse,
    NeedsInput,
    Partial,
    LowConfidence,
    ReviewRequired,
    Complete,
    RateLimited,
    ProviderError,
    SafetyBlocked,
    Offline,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "task", rename_all = "snake_case")]
pub enum Task {
    Read {
        capture: CaptureId,
    },
    /// Reads it again, with the draft in view.
    Check {
        capture: CaptureId,
    },
    /// Does what a `create_task` call asked, whose description is that capture.
    Delegated {
        capture: CaptureId,
    },
    Steps {
        action: RecordId,
    },
    Stuck {
        thread: RecordId,
    },
    Ask {
        question: String,
    },
}

/// What a model has given so far, already checked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub items: Vec<Item>,
    /// Its remark on the items, or its answer to a question.
    pub text: Option<String>,
    /// What an answer cites.
    pub records: Vec<RecordId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ToolUse {
    pub name: String,
    pub status: ToolStatus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ToolStatus {
    Running,
    Done,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub id: RunId,
    pub task: Task,
    /// The profile's name.
    pub profile: String,
    /// For a sub-task, the run that made it.
    pub parent: Option<RunId>,
    pub state: RunState,
    /// When it is next tried without being asked.
    pub due_at: Option<DateTime<Utc>>,
    pub started_at: Option<DateTime<Utc>>,
    /// Counts its starts, so that news from an attempt that was cancelled is told from the next one's.
    pub ticket: u32,
    pub failures: u8,
    /// Times in a row that it was offline. They use up no retries.
    pub outages: u8,
    pub model: Option<Model>,
    pub tool: Option<ToolUse>,
    /// The server refused a request with tools, and was asked again without them.
    #[serde(default)]
    pub without_tools: bool,
    pub output: Output,
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum RunEvent {
    Start,
    Generate(Model),
    Stream(Vec<Item>),
    Tool(ToolUse),
    GoOnWithoutTools,
    Finish(Output),
    /// With a number from 0 to 1, by which the wait is stretched so that retries do not bunch.
    Fail(Fault, f32),
    /// There is nothing left to do: the capture was decided, or the record has gone.
    Drop,
    /// The owner stops it, and keeps what has come.
    Keep,
    Cancel,
    /// The network may be back.
    Wake,
    /// The owner tries again, with another profile if one is named.
    Retry(Option<String>),
}

impl RunState {
    /// Whether some process is working on it, or was when it ended.
    pub fn is_active(self) -> bool {
        matches!(self, Self::Validating | Self::Generating | Self::Streaming | Self::ToolUse)
    }
}

impl Task {
    /// The capture or record that it is about.
    pub fn subject(&self) -> Option<Uuid> {
        match self {
            Self::Steps { action: id } | Self::Stuck { thread: id } => Some(id.0),
            _ => self.capture().map(|capture| capture.0),
        }
    }

    pub fn capture(&self) -> Option<CaptureId> {
        match self {
            Self::Read { capture } | Self::Check { capture } | Self::Delegated { capture } => Some(*capture),
            _ => None,
        }
    }
}

impl Run {
    pub const MOST_FAILURES: u8 = 4;
    /// A connection that keeps breaking in mid-reply is not an outage, and each try is paid for.
    const MOST_LOSSES: u8 = 6;

    pub fn new(id: RunId, task: Task, profile: &str, parent: Option<RunId>, now: DateTime<Utc>) -> Self {
        let (profile, state, output) = (profile.into(), RunState::Queued, Output::default());
        Self {
            id,
            task,
            profile,
            parent,
            state,
            due_at: Some(now),
            started_at: None,
            ticket: 0,
            failures: 0,
            outages: 0,
            model: None,
            tool: None,
            without_tools: false,
            output,
            fault: None,
        }
    }

    /// Whether it is being worked on, or will be without being asked.
    pub fn is_under_way(&self) -> bool {
        self.state.is_active() || self.due_at.is_some()
    }

    /// Whether it has ended in items for the owner to review.
    pub fn has_result(&self) -> bool {
        use RunState::*;
        matches!(self.state, NeedsInput | Partial | LowConfidence | ReviewRequired)
            && !self.output.items.is_empty()
    }

    /// The capture that its draft belongs to.
    pub fn capture(&self) -> CaptureId {
        self.task.capture().unwrap_or(self.id.capture("result"))
    }

    /// The run after `event`, or nothing when that cannot happen in its state.
    pub fn after(&self, event: RunEvent, now: DateTime<Utc>) -> Option<Self> {
        let (is_active, run) = (self.state.is_active(), Self { due_at: None, ..self.clone() });
        let afresh =
            Self { tool: None, without_tools: false, output: Output::default(), fault: None, ..run.clone() };
        Some(match event {
            RunEvent::Start if self.due_at.is_some() => {
                Self { state: RunState::Validating, started_at: Some(now), ticket: self.ticket + 1, ..afresh }
            }
            RunEvent::Generate(model) if is_active => {
                Self { state: RunState::Generating, model: Some(model), ..run }
            }
            RunEvent::Stream(items) if is_active => {
                Self { state: RunState::Streaming, output: Output { items, ..Output::default() }, ..run }
            }
            RunEvent::Tool(tool) if is_active => Self { state: RunState::ToolUse, tool: Some(tool), ..run },
            RunEvent::GoOnWithoutTools if is_active => Self { without_tools: true, ..run },
            RunEvent::Finish(output) if is_active => Self { state: self.verdict(&output), output, ..run },
            RunEvent::Fail(fault, jitter) if is_active => run.failed(fault, jitter, now),
            RunEvent::Drop if is_active => Self { state: RunState::Complete, ..afresh },
            RunEvent::Keep if self.is_under_way() && !self.output.items.is_empty() => {
                Self { state: RunState::Partial, fault: None, ..run }
            }
            RunEvent::Cancel if self.is_under_way() || self.fault.is_some() => {
                Self { state: RunState::Idle, ..afresh }
            }
            RunEvent::Wake if self.state == RunState::Offline => Self { due_at: Some(now), ..run },
            RunEvent::Retry(profile) if !is_active => {
                let profile = profile.unwrap_or(run.profile);
                Self {
                    state: RunState::Queued,
                    due_at: Some(now),
                    failures: 0,
                    outages: 0,
                    profile,
                    ..afresh
                }
            }
            _ => return None,
        })
    }

    fn verdict(&self, Output { items, records, .. }: &Output) -> RunState {
        match self.task {
            Task::Ask { .. } if !records.is_empty() => RunState::Complete,
            _ if items.iter().any(|item| item.required().iter().any(|&field| item.is_missing(field))) => {
                RunState::NeedsInput
            }
            _ if items.is_empty() || !items.iter().all(Item::is_complete) => RunState::LowConfidence,
            _ => RunState::ReviewRequired,
        }
    }

    fn failed(self, fault: Fault, jitter: f32, now: DateTime<Utc>) -> Self {
        use FaultCode::*;
        let is_outage =
            fault.code == Unreachable || (fault.code == ConnectionLost && self.outages < Self::MOST_LOSSES);
        let (failures, outages) =
            if is_outage { (self.failures, self.outages.saturating_add(1)) } else { (self.failures + 1, 0) };
        let may_retry =
            fault.code.is_passing() && fault.code != ConnectionLost && failures < Self::MOST_FAILURES;
        let (state, retries) = match fault.code {
            _ if is_outage => (RunState::Offline, true),
            Interrupted if may_retry => (RunState::Queued, true),
            Declined => (RunState::SafetyBlocked, false),
            NoModel | KeyNeeded | KeyringUnavailable | PlainHttp => (RunState::NeedsInput, false),
            _ if !self.output.items.is_empty() => (RunState::Partial, false),
            RateLimited if may_retry => (RunState::RateLimited, true),
            _ => (RunState::ProviderError, may_retry),
        };
        // From four seconds, doubling to about four minutes.
        let pause = if state == RunState::Queued { 0 } else { 2_u32 << failures.max(outages).min(7) };
        let pause = pause.max(fault.retry_after.unwrap_or(0));
        let due_at = now
            + TimeDelta::milliseconds((f64::from(pause) * 1000.0 * (1.0 + f64::from(jitter) / 4.0)) as i64);
        let output = if state == RunState::SafetyBlocked { Output::default() } else { self.output.clone() };
        Self {
            state,
            due_at: retries.then_some(due_at),
            failures,
            outages,
            fault: Some(fault),
            output,
            ..self
        }
    }
}

#[cfg(test)]
mod tests;
