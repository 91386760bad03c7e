use qilife_vault::Problem;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct Check {}

#[derive(Debug, Serialize, TS)]
pub struct Checked {
    pub problems: Vec<Problem>,
}

impl Command for Check {
    const NAME: &'static str = "check";
    type Reply = Checked;

    fn run(self, engine: &mut Engine) -> Result<Checked> {
        Ok(Checked { problems: engine.vault.check()? })
    }
}

/// Derives the tables afresh from the documents, then checks them.
#[derive(Debug, Deserialize, TS)]
pub struct Rebuild {}

impl Command for Rebuild {
    const NAME: &'static str = "rebuild";
    type Reply = Checked;

    fn run(self, engine: &mut Engine) -> Result<Checked> {
        engine.vault.rebuild()?;
        Check {}.run(engine)
    }
}
