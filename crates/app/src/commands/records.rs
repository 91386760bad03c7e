//! Records made, changed, deleted and explained by hand.

use qilife_domain::{Item, ItemKind, ItemView, RecordId, RecordKind};
use qilife_vault::Wanted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::{RecordView, WhyView};
use crate::{Command, Engine, Result, Typed};

/// One step of the owner's, which undo takes back.
#[derive(Debug, Serialize, TS)]
pub struct Done {
    /// What was done, in words.
    pub step: String,
}

impl Engine {
    pub(super) fn done(&mut self, step: String, changed: impl IntoIterator<Item = RecordId>) -> Done {
        self.refresh_drafts(changed, &[]);
        Done { step }
    }

    fn changed(&mut self, id: RecordId) -> Result<RecordView> {
        self.refresh_drafts([id], &[]);
        RecordView::load(&self.vault, id)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ShowRecord {
    pub id: String,
}

impl Command for ShowRecord {
    const NAME: &'static str = "show_record";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        RecordView::load(&engine.vault, engine.record_id(&self.id)?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Why {
    pub id: String,
}

impl Command for Why {
    const NAME: &'static str = "why";
    type Reply = WhyView;

    fn run(self, engine: &mut Engine) -> Result<WhyView> {
        WhyView::load(&engine.vault, engine.record_id(&self.id)?)
    }
}

/// What typed fields would be read as, for a form to show before it is saved.
#[derive(Debug, Deserialize, TS)]
pub struct TryFields {
    pub kind: ItemKind,
    pub fields: Vec<Typed>,
}

impl Command for TryFields {
    const NAME: &'static str = "try_fields";
    type Reply = ItemView;

    fn run(self, engine: &mut Engine) -> Result<ItemView> {
        Ok(engine.typed_item(Item::new(self.kind, ""), &self.fields)?.into())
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
            engine.typed_item(Item { target_id: self.toward, ..Item::default() }, &self.fields)?,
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
pub struct EditRecord {
    pub id: String,
    pub fields: Vec<Typed>,
}

impl Command for EditRecord {
    const NAME: &'static str = "edit";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let id = engine.record_id(&self.id)?;
        EditMany { ids: vec![id], fields: self.fields }.run(engine)?;
        RecordView::load(&engine.vault, id)
    }
}

/// Sets the same fields on several records, as one step.
#[derive(Debug, Deserialize, TS)]
pub struct EditMany {
    pub ids: Vec<RecordId>,
    pub fields: Vec<Typed>,
}

impl Command for EditMany {
    const NAME: &'static str = "edit_many";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (mut changes, now) = (Vec::new(), engine.now()?);
        for &id in &self.ids {
            let (_, item) = engine.record_and_item(id)?;
            changes.push((id, engine.edits(&item, &self.fields)?));
        }
        let step = engine.vault.edit(changes, now)?;
        Ok(engine.done(step, self.ids))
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
        engine.vault.delete(&[id])?;
        engine.changed(id)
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
        let step = engine.vault.delete(&self.ids)?;
        Ok(engine.done(step, self.ids))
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

/// Makes one person of two. Each is a name or an id.
#[derive(Debug, Deserialize, TS)]
pub struct Merge {
    pub from: String,
    pub into: String,
}

impl Command for Merge {
    const NAME: &'static str = "merge";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let person = |name| engine.named(&[RecordKind::Person], name);
        let (from, into) = (person(&self.from)?, person(&self.into)?);
        let step = engine.vault.merge(from, into)?;
        Ok(engine.done(step, [from, into]))
    }
}
