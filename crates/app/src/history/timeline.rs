use chrono::{DateTime, Utc};
use qilife_domain::CaptureId;
use qilife_vault::{Cause, Found, Page, TimelineEntry, TimelineTab};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::review::CaptureView;
use crate::{Command, Engine, Result};

/// Captures and decisions, newest first.
#[derive(Debug, Deserialize, TS)]
pub struct Timeline {
    pub tab: TimelineTab,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum TimelineRow {
    Capture(Box<CaptureView>),
    Step(Box<StepView>),
}

#[derive(Debug, Serialize, TS)]
pub struct StepView {
    pub id: String,
    pub at: DateTime<Utc>,
    pub cause: Cause,
    pub label: String,
    /// What it was done to, if anything.
    pub capture: Option<CaptureId>,
    pub record: Option<RecordView>,
}

impl Command for Timeline {
    const NAME: &'static str = "timeline";
    type Reply = Vec<TimelineRow>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let moment = |happening| match happening {
            TimelineEntry::Captured(id) => Ok(TimelineRow::Capture(CaptureView::load(engine, id)?.into())),
            TimelineEntry::Step { number, at, cause, label, subject } => {
                let mut step =
                    StepView { id: format!("step-{number}"), at, cause, label, capture: None, record: None };
                match subject {
                    Some(Found::Capture(id)) => step.capture = Some(id),
                    Some(Found::Record(id)) => step.record = Some(RecordView::load(&engine.vault, id)?),
                    _ => {}
                }
                Ok(TimelineRow::Step(step.into()))
            }
        };
        engine.vault.timeline(self.tab, self.page)?.into_iter().map(moment).collect()
    }
}
