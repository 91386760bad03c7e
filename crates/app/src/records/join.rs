//! Joining two records of one payment by hand, and parting them again.

use serde::Deserialize;
use ts_rs::TS;

use crate::{Command, Done, Engine, Result};

/// One of the two is from a bank's row, or has the other's receipt.
#[derive(Debug, Deserialize, TS)]
pub struct Join {
    pub one: String,
    pub other: String,
}

impl Command for Join {
    const NAME: &'static str = "join";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let (one, other) = (engine.record_id(&self.one)?, engine.record_id(&self.other)?);
        let step = engine.vault.join(one, other)?;
        Ok(engine.done(step, [one, other]))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Unjoin {
    pub id: String,
}

impl Command for Unjoin {
    const NAME: &'static str = "unjoin";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let id = engine.record_id(&self.id)?;
        let step = engine.vault.part(id)?;
        Ok(engine.done(step, [id]))
    }
}
