use qilife_domain::Source;
use qilife_vault::Wanted;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Command, Done, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct SetPrivate {
    pub id: String,
    pub private: bool,
}

impl Command for SetPrivate {
    const NAME: &'static str = "set_private";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let capture = engine.capture_id(&self.id, Wanted::Anything)?;
        engine.vault.set_private(capture, self.private)?;
        let filed = engine.vault.filed(capture)?.capture;
        let step = match self.private {
            false => "No longer private",
            true if engine.vault.was_sent(capture)? => {
                "Private from now on. A model was already sent it, and that cannot be taken back"
            }
            true if filed.source == Source::Agent => "Private from now on. The agent that sent it knows it",
            true if filed.counts.is_some() && engine.agents_read()? => {
                "Private from now on. Until now, agents could read its records"
            }
            true => "Private: from now on no model or agent is shown it, or its records",
        };
        Ok(Done { step: step.into() })
    }
}
