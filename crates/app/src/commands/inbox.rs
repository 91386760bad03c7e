//! Looking at captures.

use qilife_domain::{Locale, Profile};
use qilife_vault::{Filed, InboxCounts, Page, Setting, Shelf, Wanted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::CaptureView;
use crate::{Command, Engine, Result};

/// What the window needs before it can draw anything.
#[derive(Debug, Deserialize, TS)]
pub struct Overview {}

#[derive(Debug, Serialize, TS)]
pub struct OverviewReply {
    pub locale: Locale,
    pub currency: &'static str,
    pub inbox: InboxCounts,
    /// How many actions are overdue or due today.
    pub due: u32,
    /// Whether a model is chosen to read captures.
    pub has_model: bool,
    pub agents_read: bool,
    pub unsent: String,
}

impl Command for Overview {
    const NAME: &'static str = "overview";
    type Reply = OverviewReply;

    fn run(self, engine: &mut Engine) -> Result<OverviewReply> {
        let home = engine.home()?;
        Ok(OverviewReply {
            due: engine.vault.due_count(home.today)?,
            has_model: engine.vault.own_model(Profile::TRIAGE)?.is_some(),
            agents_read: engine.agents_read()?,
            locale: home.locale,
            currency: home.currency.code(),
            inbox: engine.vault.inbox_counts(engine.vault.now())?,
            unsent: engine.vault.setting(Setting::UnsentText)?.unwrap_or_default(),
        })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Inbox {
    pub shelf: Shelf,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Inbox {
    const NAME: &'static str = "inbox";
    type Reply = Vec<CaptureView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let unread = engine.vault.unread()?.into_iter().map(|capture| (capture, Vec::new()));
        engine.reader.stage(&mut engine.vault, unread);
        views(engine, engine.vault.inbox(self.shelf, engine.vault.now(), self.page)?)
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
