use qilife_domain::RecordKind;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Command, Done, Engine, Result};

/// Makes one person, or one account, of two. Each is a name or an id.
#[derive(Debug, Deserialize, TS)]
pub struct Merge {
    pub from: String,
    pub into: String,
}

impl Command for Merge {
    const NAME: &'static str = "merge";
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let person = |name| {
            engine
                .named(&[RecordKind::Person], name)
                .or_else(|missing| engine.named(&[RecordKind::Account], name).map_err(|_| missing))
        };
        let (from, into) = (person(&self.from)?, person(&self.into)?);
        let step = engine.vault.merge(from, into)?;
        Ok(engine.done(step, [from, into]))
    }
}
