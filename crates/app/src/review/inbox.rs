//! Looking at captures.

use qilife_vault::{Filed, InboxTab, Page, Wanted};
use serde::Deserialize;
use ts_rs::TS;

use super::view::CaptureView;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct Inbox {
    pub tab: InboxTab,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Inbox {
    const NAME: &'static str = "inbox";
    type Reply = Vec<CaptureView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.draft_due_payments();
        let unread = engine.vault.unread()?.into_iter().map(|capture| (capture, Vec::new()));
        engine.reader.stage(&mut engine.vault, unread);
        views(engine, engine.vault.inbox(self.tab, engine.vault.now(), self.page)?)
    }
}

/// Every capture, whatever became of it.
#[derive(Debug, Deserialize, TS)]
pub struct Captures {
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Captures {
    const NAME: &'static str = "captures";
    type Reply = Vec<CaptureView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        views(engine, engine.vault.captures(self.page)?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ShowCapture {
    pub id: String,
}

impl Command for ShowCapture {
    const NAME: &'static str = "show_capture";
    type Reply = CaptureView;

    fn run(self, engine: &mut Engine) -> Result<CaptureView> {
        CaptureView::load(engine, engine.capture_id(&self.id, Wanted::CaptureOrDraft)?)
    }
}

fn views(engine: &Engine, filed: Vec<Filed>) -> Result<Vec<CaptureView>> {
    engine.vault.at_once(|| filed.into_iter().map(|filed| CaptureView::new(engine, filed)).collect())
}
