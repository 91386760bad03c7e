use qilife_domain::{Locale, Profile};
use qilife_vault::{InboxCounts, Setting};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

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
    pub has_phone_pages: bool,
    /// What could not be read in the watched folder.
    pub folder_problems: Vec<String>,
    pub unsent: String,
    pub unsent_is_private: bool,
}

impl Command for Overview {
    const NAME: &'static str = "overview";
    type Reply = OverviewReply;

    fn run(self, engine: &mut Engine) -> Result<OverviewReply> {
        let (home, unsent) = (engine.home()?, engine.vault.setting(Setting::UnsentText)?.unwrap_or_default());
        Ok(OverviewReply {
            folder_problems: engine.phone_problems()?,
            due: engine.vault.due_count(engine.now()?)?,
            has_model: engine.vault.own_model(Profile::TRIAGE)?.is_some(),
            agents_read: engine.agents_read()?,
            locale: home.locale,
            currency: home.currency.code(),
            inbox: engine.vault.inbox_counts(engine.vault.now())?,
            has_phone_pages: engine.setting(Setting::PhonePages)?.unwrap_or(false),
            unsent_is_private: !engine.setting(Setting::UnsentIsPublic)?.unwrap_or(unsent.is_empty()),
            unsent,
        })
    }
}
