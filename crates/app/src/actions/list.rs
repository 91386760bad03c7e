//! The lists of actions, and an action's steps.

use qilife_domain::{RecordId, StepChange};
use qilife_vault::{ActionFilter, ActionTab, Area, Page, Trait};
use serde::Deserialize;
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Done, Engine, Result};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Actions {
    pub tab: Option<ActionTab>,
    /// In place of a tab.
    pub filter: Option<String>,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Actions {
    const NAME: &'static str = "actions";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Inbox, Area::Names]);
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        if let Some(filter) = self.filter {
            let found = engine.found(&engine.filter(&filter)?.and(Trait::Action), None, self.page)?;
            return Ok(found.into_iter().map(|found| found.record).collect());
        }
        let tab = self.tab.unwrap_or_default();
        let records = engine.vault.actions(ActionFilter { tab, within: None }, self.page)?;
        let mut views = RecordView::of_live(&engine.vault, &records)?;
        // A pinned time is stored in the order of the zone where it was written.
        if tab != ActionTab::Done {
            views.sort_by_key(|view| {
                let qilife_domain::Item { date, time, .. } = view.item.item;
                (date.is_none(), date, time.is_none(), time)
            });
        }
        Ok(views)
    }
}

/// Moves a repeating action on to its next day without doing it.
#[derive(Debug, Deserialize, TS)]
pub struct Skip {
    pub id: String,
}

impl Command for Skip {
    const NAME: &'static str = "skip";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (id, now) = (engine.record_id(&self.id)?, engine.now()?);
        let step = engine.vault.skip(id, now)?;
        Ok(engine.done(step, [id]))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ChangeSteps {
    pub id: RecordId,
    #[serde(flatten)]
    pub change: StepChange,
}

impl Command for ChangeSteps {
    const NAME: &'static str = "change_steps";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        if let StepChange::Add { lines: text } | StepChange::Rename { to: text, .. } = &self.change {
            qilife_domain::CaptureText::new(text.clone())?;
        }
        let now = engine.now()?;
        let step = engine.vault.change_steps(self.id, &self.change, now)?;
        Ok(engine.done(step, [self.id]))
    }
}
