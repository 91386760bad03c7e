use qilife_vault::{Travelled, Wanted};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Command, Engine, Result};

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Undo {
    /// A capture, or a record made from it, whose accept to take back. Unset, the last step.
    pub id: Option<String>,
}

impl Command for Undo {
    const NAME: &'static str = "undo";
    type Reply = Travelled;

    fn run(self, engine: &mut Engine) -> Result<Travelled> {
        let travelled = match self.id.map(|id| engine.capture_id(&id, Wanted::Anything)).transpose()? {
            Some(capture) => engine.vault.unaccept(capture)?,
            None => engine.vault.undo()?,
        };
        Ok(refreshed(engine, travelled))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Redo {}

impl Command for Redo {
    const NAME: &'static str = "redo";
    type Reply = Travelled;

    fn run(self, engine: &mut Engine) -> Result<Travelled> {
        let travelled = engine.vault.redo()?;
        Ok(refreshed(engine, travelled))
    }
}

fn refreshed(engine: &mut Engine, travelled: Travelled) -> Travelled {
    engine.refresh_drafts(travelled.records.iter().map(|record| record.id), &travelled.captures);
    travelled
}
