use chrono::{DateTime, Utc};
use qilife_domain::CaptureId;
use qilife_vault::{Cause, Found, Happening, Page, TimelineShelf};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::{CaptureView, RecordView};
use crate::{Command, Engine, Result};

/// Captures and decisions, newest first.
#[derive(Debug, Deserialize, TS)]
pub struct Timeline {
    pub shelf: TimelineShelf,
    #[serde(flatten)]
    pub page: Page,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Moment {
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
    type Reply = Vec<Moment>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let moment = |happening| match happening {
            Happening::Captured(id) => Ok(Moment::Capture(CaptureView::load(engine, id)?.into())),
            Happening::Step { number, at, cause, label, subject } => {
                let mut step =
                    StepView { id: format!("step-{number}"), at, cause, label, capture: None, record: None };
                match subject {
                    Some(Found::Capture(id)) => step.capture = Some(id),
                    Some(Found::Record(id)) => step.record = Some(RecordView::load(&engine.vault, id)?),
                    _ => {}
                }
                Ok(Moment::Step(step.into()))
            }
        };
        engine.vault.timeline(self.shelf, self.page)?.into_iter().map(moment).collect()
    }
}
