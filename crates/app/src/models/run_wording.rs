//! What each state of a run says, and what the owner can do in it.

use qilife_domain::{Run, RunState, Task, ToolStatus};
use serde::Serialize;
use ts_rs::TS;

use crate::words::counted;

pub(super) fn operation(task: &Task) -> &'static str {
    match task {
        Task::Read { .. } => "Reading your words",
        Task::Check { .. } => "Checking this draft",
        Task::Delegated { .. } => "Planning this task",
        Task::Steps { .. } => "Breaking it into steps",
        Task::Stuck { .. } => "Looking for why it is stuck",
        Task::Ask { .. } => "Looking for the answer",
    }
}

pub(super) fn message(
    run: &Run,
    place: Option<(u32, u32)>,
    is_slow: bool,
    sureness: Option<&RunConfidence>,
) -> String {
    let (operation, items) = (operation(&run.task), counted(run.output.items.len(), "item"));
    let (cause, doubt) = (
        run.fault.map_or("", |fault| fault.code.message()),
        sureness.map(|sureness| sureness.reason.as_str()),
    );
    let again = match run.due_at {
        Some(_) => format!("It will be sent again, as try {} of {}.", run.failures + 1, Run::MOST_FAILURES),
        None => String::new(),
    };
    let words = match run.state {
        RunState::Idle => "Cancelled. Your words are as you left them.".into(),
        RunState::Validating => "Checking that it can be sent.".into(),
        RunState::Queued => format!(
            "Waiting for the model: {} of {} in the queue.",
            place.unwrap_or_default().0,
            place.unwrap_or_default().1
        ),
        RunState::Generating if is_slow => {
            format!("{operation}. This is taking longer than usual, and you can go on meanwhile.")
        }
        RunState::Generating | RunState::Streaming => format!("{operation}."),
        RunState::ToolUse => tool(run).into(),
        RunState::NeedsInput => {
            if cause.is_empty() {
                format!("The model’s reading has a gap. {}", doubt.unwrap_or_default())
            } else {
                cause.into()
            }
        }
        RunState::Partial => format!("{cause} It read {items}, and not the rest."),
        RunState::LowConfidence => match (&run.task, doubt) {
            (Task::Ask { .. }, _) if run.tool.is_none() => {
                "The model looked nothing up, so this answer is not from your ledger. It may not support tools.".into()
            }
            (Task::Ask { .. }, _) => "This answer cites no record, so it could not be checked.".into(),
            (_, Some(doubt)) => format!("The model’s reading is in doubt. {doubt}"),
            (_, None) => "The model found nothing to suggest.".into(),
        },
        RunState::ReviewRequired => {
            format!("The model suggests {items}. Nothing is written until you accept.")
        }
        RunState::Complete if matches!(run.task, Task::Ask { .. }) => {
            "Answered by a model, from the records listed.".into()
        }
        RunState::Complete => "You have decided on this.".into(),
        RunState::RateLimited => format!("{cause} {again}"),
        RunState::ProviderError => format!("{cause} Your words are safe. {again}"),
        RunState::SafetyBlocked => format!("{cause} You can go on by hand."),
        RunState::Offline => format!("{cause} This is saved, and will be read when it is back."),
    };
    let is_blind = run.without_tools && run.fault.is_none() && run.state != RunState::Complete;
    let blind =
        if is_blind { " Its server refused tools, so it could look nothing up in your ledger." } else { "" };
    format!("{}{blind}", words.trim())
}

fn tool(run: &Run) -> &'static str {
    match run.tool.as_ref().map(|tool| (tool.name.as_str(), tool.status)) {
        Some((_, ToolStatus::Failed)) => "A lookup failed, and the model was told why.",
        Some(("find_people", _)) => "Looking up people.",
        Some(("find_threads", _)) => "Looking up threads.",
        Some(("open_debts" | "show_tab", _)) => "Looking up what is owed.",
        Some(("open_actions", _)) => "Looking up open actions.",
        Some(("create_task", _)) => "Handing part of it to another profile.",
        _ => "Searching your records.",
    }
}

pub(super) fn recovery(run: &Run) -> Vec<Recovery> {
    use Recovery::*;
    let mut offered = match run.state {
        RunState::Validating => vec![Edit, Cancel],
        RunState::Queued | RunState::Generating | RunState::ToolUse => vec![Cancel],
        RunState::Streaming => vec![Keep, Manual],
        RunState::NeedsInput if run.fault.is_some() => vec![Settings, Retry, Manual],
        RunState::NeedsInput | RunState::LowConfidence => vec![Edit, Retry],
        RunState::Idle | RunState::Partial => vec![Retry],
        RunState::ReviewRequired | RunState::Complete => Vec::new(),
        RunState::RateLimited => vec![Manual],
        RunState::ProviderError => vec![Retry, SwitchProfile, Manual, CopyDiagnostics],
        RunState::SafetyBlocked => vec![Edit, Manual],
        RunState::Offline => vec![Retry, Keep, Copy, Manual],
    };
    offered.retain(|&way| way != Keep || !run.output.items.is_empty());
    offered
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RunConfidence {
    pub level: Level,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Low,
    Medium,
    High,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    Cancel,
    Keep,
    Retry,
    SwitchProfile,
    Settings,
    Edit,
    Copy,
    Manual,
    CopyDiagnostics,
}
