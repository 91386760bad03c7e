use qilife_domain::{Item, ItemKind, ItemView};
use serde::Deserialize;
use ts_rs::TS;

use super::typed::Typed;
use crate::{Command, Engine, Result};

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
        Ok(engine.new_item(Item::new(self.kind, ""), &self.fields)?.into())
    }
}
