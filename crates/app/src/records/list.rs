//! Reading the ledger.

use qilife_domain::{RecordId, RecordKind};
use qilife_vault::Page;
use serde::Deserialize;
use ts_rs::TS;

use super::view::RecordView;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct List {
    pub kind: RecordKind,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for List {
    const NAME: &'static str = "list";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.listed(self.kind, self.page)?)
    }
}

/// The records that belong to a person, a thread or a bucket.
#[derive(Debug, Deserialize, TS)]
pub struct Related {
    pub id: RecordId,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Related {
    const NAME: &'static str = "related";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.related(self.id, self.page)?)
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
