//! Records made, changed and deleted by hand.

use qilife_domain::{Field, Item, Nature, Reach, RecordId, Status};
use qilife_vault::Wanted;
use serde::Deserialize;
use ts_rs::TS;

use super::view::RecordView;
use crate::fields::Typed;
use crate::{Command, Done, Engine, Result};

impl Engine {
    pub(crate) fn done(&mut self, step: String, changed: impl IntoIterator<Item = RecordId>) -> Done {
        self.refresh_drafts(changed, &[]);
        Done { step }
    }

    /// A failure loses nothing: they are drafted at the next look.
    pub(crate) fn draft_due_payments(&mut self) {
        if let Err(error) = self.vault.draft_due_payments() {
            tracing::warn!(code = %error.code(), "payments that are due were not drafted");
        }
    }

    /// A share may be gone once it is changed, and its bill stays.
    fn stored_ids(&self, ids: &[RecordId]) -> Result<Vec<RecordId>> {
        ids.iter().map(|&id| Ok(self.vault.stored_id(id)?)).collect()
    }

    fn changed(&mut self, id: RecordId) -> Result<RecordView> {
        self.refresh_drafts([id], &[]);
        RecordView::load(&self.vault, id)
    }
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Create {
    pub fields: Vec<Typed>,
    /// For a repayment, the debt that it pays first.
    pub toward: Option<RecordId>,
}

impl Command for Create {
    const NAME: &'static str = "create";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let (item, now) = (
            engine.new_item(Item { target_id: self.toward, ..Item::default() }, &self.fields)?,
            engine.now()?,
        );
        let id = engine.vault.create(&item, now)?;
        engine.changed(id)
    }
}

/// Keeps a capture's words as a note, beside whatever else is made of them.
#[derive(Debug, Deserialize, TS)]
pub struct KeepAsNote {
    pub id: String,
}

impl Command for KeepAsNote {
    const NAME: &'static str = "keep_as_note";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let capture = engine.capture_id(&self.id, Wanted::CaptureOrDraft)?;
        let id = engine.vault.keep_as_note(capture)?;
        RecordView::load(&engine.vault, id)
    }
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct EditRecord {
    pub id: String,
    pub fields: Vec<Typed>,
    /// Whether a new date or time is for the later days of a repeat too.
    pub series: Option<bool>,
}

impl Command for EditRecord {
    const NAME: &'static str = "edit";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let id = engine.record_id(&self.id)?;
        let stored = engine.vault.stored_id(id)?;
        EditMany { ids: vec![id], fields: self.fields, series: self.series }.run(engine)?;
        // A share that went to someone else, or came to nothing, leaves its bill to show.
        RecordView::load(&engine.vault, if engine.vault.is_live(id)? { id } else { stored })
    }
}

/// Sets the same fields on several records, as one step.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct EditMany {
    pub ids: Vec<RecordId>,
    pub fields: Vec<Typed>,
    pub series: Option<bool>,
}

impl Command for EditMany {
    const NAME: &'static str = "edit_many";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (mut changes, now) = (Vec::new(), engine.now()?);
        for &id in &self.ids {
            let (_, item) = engine.record_and_item(id)?;
            // Among many, a repayment has no category to set and a transfer needs none. They are passed over.
            let is_transfer = item.nature == Some(Nature::Transfer)
                && self.fields.iter().all(|typed| typed.field != Field::Nature);
            let fits = |typed: &&Typed| {
                self.ids.len() == 1
                    || (item.kind.has(typed.field) && !(is_transfer && typed.field == Field::Category))
                    || (typed.field == Field::Due && item.kind.has(Field::Date) && !item.kind.is_money())
            };
            let fields: Vec<_> = self.fields.iter().filter(fits).cloned().collect();
            if !fields.is_empty() || self.fields.is_empty() {
                changes.push((id, engine.edits(&item, &fields)?));
            }
        }
        if let (None, Some(&first)) = (changes.first(), self.ids.first()) {
            let (_, item) = engine.record_and_item(first)?;
            engine.edits(&item, &self.fields)?;
        }
        let reach = if self.series == Some(true) { Reach::ThisAndLater } else { Reach::ThisDay };
        let stored = engine.stored_ids(&self.ids)?;
        let step = engine.vault.edit_reaching(reach, changes, now)?;
        Ok(engine.done(step, stored))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Delete {
    pub id: String,
}

impl Command for Delete {
    const NAME: &'static str = "delete";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let id = engine.record_id(&self.id)?;
        let (was, stored) = (RecordView::load(&engine.vault, id)?, engine.vault.stored_id(id)?);
        engine.vault.delete(&[id])?;
        engine.refresh_drafts([stored], &[]);
        if stored == id {
            RecordView::load(&engine.vault, id)
        } else {
            Ok(RecordView { status: Status::Deleted, remaining: None, ..was })
        }
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct DeleteMany {
    pub ids: Vec<RecordId>,
}

impl Command for DeleteMany {
    const NAME: &'static str = "delete_many";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let stored = engine.stored_ids(&self.ids)?;
        let step = engine.vault.delete(&self.ids)?;
        Ok(engine.done(step, stored))
    }
}

/// Brings back a deleted record, however much has happened since.
#[derive(Debug, Deserialize, TS)]
pub struct Undelete {
    pub id: String,
}

impl Command for Undelete {
    const NAME: &'static str = "undelete";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let id = engine.record_id(&self.id)?;
        engine.vault.restore(id)?;
        engine.changed(id)
    }
}
