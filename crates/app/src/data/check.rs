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
    const WAITS: bool = true;
    type Reply = Checked;

    fn run(self, engine: &mut Engine) -> Result<Checked> {
        Ok(Checked { problems: engine.vault.check()? })
    }
}

/// Mends what is damaged, derives the tables afresh from the documents, then checks them.
#[derive(Debug, Deserialize, TS)]
pub struct Rebuild {}

#[derive(Debug, Serialize, TS)]
pub struct Rebuilt {
    /// What was damaged, and what became of it.
    pub mended: Vec<Problem>,
    #[serde(flatten)]
    pub checked: Checked,
}

impl Command for Rebuild {
    const NAME: &'static str = "rebuild";
    const WAITS: bool = true;
    type Reply = Rebuilt;

    fn run(self, engine: &mut Engine) -> Result<Rebuilt> {
        Ok(Rebuilt { mended: engine.vault.rebuild()?, checked: Check {}.run(engine)? })
    }
}
