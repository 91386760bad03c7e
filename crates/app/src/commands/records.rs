//! One record: explained, made, changed and deleted by hand.

use qilife_domain::{Item, ItemKind, ItemView};
use serde::Deserialize;
use ts_rs::TS;

use crate::views::{RecordView, WhyView};
use crate::{Command, Engine, Result, Typed, clock};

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
pub struct Create {
    pub fields: Vec<Typed>,
}

impl Command for Create {
    const NAME: &'static str = "create";
    type Reply = RecordView;

    fn run(self, engine: &mut Engine) -> Result<RecordView> {
        let item = engine.typed_item(Item::default(), &self.fields)?;
        let id = engine.vault.create(&item, clock::now()?)?;
        engine.refresh_drafts([id], &[]);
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
        let (_, item) = engine.record_and_item(id)?;
        let edits = engine.edits(&item, &self.fields)?;
        engine.vault.edit(id, edits, clock::now()?)?;
        engine.refresh_drafts([id], &[]);
        RecordView::load(&engine.vault, id)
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
        engine.vault.delete(id)?;
        engine.refresh_drafts([id], &[]);
        RecordView::load(&engine.vault, id)
    }
}
