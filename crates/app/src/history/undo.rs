use qilife_vault::{UndoOutcome, Wanted};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Command, Engine, Result};

/// Of a large import, only so many records have waiting drafts read again for their sake.
const MOST_LOOKED_AT: usize = 500;

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Undo {
    /// A capture, a record made from it or an import, whose accept to take back. Unset, the last step.
    pub id: Option<String>,
    /// For an import: whether to take back the records that have been changed since too.
    pub even_changed: Option<bool>,
}

impl Command for Undo {
    const NAME: &'static str = "undo";
    const WAITS: bool = true;
    type Reply = UndoOutcome;

    fn run(self, engine: &mut Engine) -> Result<UndoOutcome> {
        if let Some(import) = self.id.as_deref().map(|id| engine.import_id(id)).transpose()?.flatten() {
            let outcome = engine.vault.unaccept_import(import, self.even_changed == Some(true))?;
            return Ok(refreshed(engine, outcome));
        }
        let outcome = match self.id.map(|id| engine.capture_id(&id, Wanted::Anything)).transpose()? {
            Some(capture) => engine.vault.unaccept(capture)?,
            None => engine.vault.undo()?,
        };
        Ok(refreshed(engine, outcome))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Redo {}

impl Command for Redo {
    const NAME: &'static str = "redo";
    const WAITS: bool = true;
    type Reply = UndoOutcome;

    fn run(self, engine: &mut Engine) -> Result<UndoOutcome> {
        let outcome = engine.vault.redo()?;
        Ok(refreshed(engine, outcome))
    }
}

fn refreshed(engine: &mut Engine, outcome: UndoOutcome) -> UndoOutcome {
    let captures = &outcome.captures[..outcome.captures.len().min(MOST_LOOKED_AT)];
    engine.refresh_drafts(outcome.records.iter().map(|record| record.id).take(MOST_LOOKED_AT), captures);
    outcome
}
