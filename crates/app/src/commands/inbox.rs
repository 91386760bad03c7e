//! Looking at captures.

use std::path::PathBuf;

use chrono::Utc;
use qilife_domain::Locale;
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
    pub vault: String,
    pub inbox: InboxCounts,
    pub unsent: String,
    pub live_floor: String,
}

impl Command for Overview {
    const NAME: &'static str = "overview";
    type Reply = OverviewReply;

    fn run(self, engine: &mut Engine) -> Result<OverviewReply> {
        let vault =
            std::path::absolute(engine.vault.dir()).unwrap_or_else(|_| PathBuf::from(engine.vault.dir()));
        Ok(OverviewReply {
            locale: engine.locale.clone(),
            currency: engine.locale.currency().code(),
            vault: vault.display().to_string(),
            inbox: engine.vault.inbox_counts(Utc::now())?,
            live_floor: super::jobs::live_floor(engine)?,
            unsent: engine.vault.setting(Setting::UnsentText)?.unwrap_or_default(),
        })
    }
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Inbox {
    pub shelf: Shelf,
    pub limit: Option<u32>,
}

impl Command for Inbox {
    const NAME: &'static str = "inbox";
    type Reply = Vec<CaptureView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let unread = engine.vault.unread()?.into_iter().map(|capture| (capture, Vec::new()));
        engine.reader.stage(&mut engine.vault, unread);
        views(engine, engine.vault.inbox(self.shelf, Utc::now(), Page::from(self.limit))?)
    }
}

/// Every capture, whatever became of it.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Captures {
    pub limit: Option<u32>,
}

impl Command for Captures {
    const NAME: &'static str = "captures";
    type Reply = Vec<CaptureView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        views(engine, engine.vault.captures(Page::from(self.limit))?)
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
        CaptureView::load(&engine.vault, engine.capture_id(&self.id, Wanted::CaptureOrDraft)?)
    }
}

fn views(engine: &Engine, filed: Vec<Filed>) -> Result<Vec<CaptureView>> {
    filed.into_iter().map(|filed| CaptureView::new(&engine.vault, filed)).collect()
}
