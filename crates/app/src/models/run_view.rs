//! The one payload that says what a model is doing, whatever the provider.

use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{
    CaptureId, Confidence, Decision, Draft, FaultCode, Item, ItemView, Provider, Run, RunId, RunState, Task,
    ToolUse,
};
use qilife_vault::Vault;
use serde::Serialize;
use ts_rs::TS;

use super::run_wording as wording;
use super::run_wording::{Level, Recovery, RunConfidence};
use crate::Result;
use crate::records::RecordView;

const SLOW_AFTER: TimeDelta = TimeDelta::seconds(8);

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RunView {
    /// Null when no model was asked.
    pub request_id: Option<RunId>,
    pub state: RunState,
    /// The state in words.
    pub message: String,
    pub output: RunOutput,
    pub preserved_input: String,
    pub progress: Option<Progress>,
    pub tool: Option<ToolUse>,
    pub confidence: Option<RunConfidence>,
    pub provenance: Option<RunSource>,
    pub recovery: Vec<Recovery>,
    pub review: ReviewNeed,
    pub error: Option<RunError>,
    /// When it will be tried again, or will count as slow.
    pub changes_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct RunOutput {
    pub items: Vec<ItemView>,
    pub text: Option<String>,
    pub records: Vec<RecordView>,
    /// The capture that holds its draft.
    pub capture: Option<CaptureId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Progress {
    pub label: &'static str,
    pub current: u32,
    pub total: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RunSource {
    pub profile: String,
    pub provider: Option<Provider>,
    pub model: Option<String>,
    pub server: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReviewNeed {
    pub required: bool,
    pub reason: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RunError {
    pub code: FaultCode,
    pub status: Option<u16>,
    pub safe_message: &'static str,
    pub retryable: bool,
}

impl RunView {
    /// For a capture that no model was asked about.
    pub(crate) fn built_in(text: &str, draft: Option<&Draft>) -> Self {
        let (state, message) = match draft.map(Draft::decision) {
            None => (RunState::Queued, "Saved, and not read yet."),
            Some(Decision::Pending) => {
                (RunState::ReviewRequired, "Nothing enters your ledger until you accept.")
            }
            Some(_) => (RunState::Complete, "You have decided on this."),
        };
        Self::bare(state, message.into(), text.into())
    }

    fn bare(state: RunState, message: String, preserved_input: String) -> Self {
        let required = state == RunState::ReviewRequired;
        let review = ReviewNeed { required, reason: required.then_some("Only you can write the ledger.") };
        Self {
            request_id: None,
            state,
            message,
            output: RunOutput::default(),
            preserved_input,
            progress: None,
            tool: None,
            confidence: None,
            provenance: None,
            recovery: Vec::new(),
            review,
            error: None,
            changes_at: None,
        }
    }

    pub(crate) fn new(vault: &Vault, mut run: Run) -> Result<Self> {
        let has_capture = run.has_result() || run.task.capture().is_some();
        let filed = has_capture.then(|| vault.filed(run.capture())).transpose()?;
        let decision = filed.as_ref().and_then(|filed| filed.draft.as_ref()).map(Draft::decision);
        if decision.is_some_and(|decision| decision != Decision::Pending) && !run.state.is_active() {
            (run.state, run.fault, run.due_at) = (RunState::Complete, None, None);
        }
        let input = match (&run.task, &filed) {
            (Task::Ask { question }, _) => question.clone(),
            (Task::Steps { action: id } | Task::Stuck { thread: id }, _) => vault.record(*id)?.0.title,
            (_, filed) => filed.as_ref().map(|filed| filed.capture.text.clone()).unwrap_or_default(),
        };
        let place = (run.state == RunState::Queued).then(|| vault.place_of(run.id)).transpose()?;
        let progress = run.is_under_way().then(|| Progress {
            label: wording::operation(&run.task),
            current: place.map_or(run.output.items.len() as u32, |(place, _)| place),
            total: place.map(|(_, total)| total),
        });
        let slow_at =
            run.started_at.filter(|_| run.state == RunState::Generating).map(|started| started + SLOW_AFTER);
        let is_slow = slow_at.is_some_and(|at| at <= vault.now());
        let confidence = sureness(&run.output.items);
        let message = wording::message(&run, place, is_slow, confidence.as_ref());

        let records =
            run.output.records.iter().map(|&id| RecordView::load(vault, id)).collect::<Result<_>>()?;
        let (bare, has_result) = (Self::bare(run.state, message, input), run.has_result());
        Ok(Self {
            request_id: Some(run.id),
            recovery: wording::recovery(&run),
            review: if has_result {
                ReviewNeed { required: true, reason: Some("A model can only suggest.") }
            } else {
                bare.review.clone()
            },
            changes_at: run.due_at.filter(|_| run.fault.is_some()).or(slow_at.filter(|_| !is_slow)),
            error: run.fault.map(|fault| RunError {
                code: fault.code,
                status: fault.status,
                safe_message: fault.code.message(),
                retryable: fault.code.is_passing(),
            }),
            provenance: Some(RunSource {
                provider: run.model.as_ref().map(|model| model.provider),
                server: run.model.as_ref().map(|model| model.origin()),
                model: run.model.map(|model| model.model),
                profile: run.profile,
            }),
            output: RunOutput {
                items: run.output.items.into_iter().map(Into::into).collect(),
                text: run.output.text,
                records,
                capture: filed.map(|filed| filed.capture.id),
            },
            tool: run.tool,
            progress,
            confidence,
            ..bare
        })
    }
}

/// As sure as its weakest value, with that value's reason.
fn sureness(items: &[Item]) -> Option<RunConfidence> {
    let judged = items
        .iter()
        .flat_map(|item| item.judged().into_iter().map(move |(field, confidence)| (confidence, field, item)));
    let (confidence, field, item) = judged.min_by_key(|(confidence, ..)| *confidence)?;
    let level = match confidence {
        _ if confidence.is_sure() => Level::High,
        _ if confidence >= Confidence::new(60) => Level::Medium,
        _ => Level::Low,
    };
    let reason = item
        .evidence
        .get(&field)
        .filter(|evidence| evidence.confidence == confidence)
        .map(|evidence| evidence.reason.clone());
    Some(RunConfidence { level, reason: reason.unwrap_or_else(|| format!("It needs {}.", field.wanted())) })
}
