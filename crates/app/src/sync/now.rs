//! Syncing because the owner asks.

use qilife_sync::Synced;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::status::ShowSync;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct SyncNow {}

#[derive(Debug, Serialize, TS)]
pub struct Exchanged {
    pub sent: usize,
    pub received: usize,
    pub notices: Vec<String>,
}

impl Engine {
    pub fn exchanged(&mut self, Synced { sent, received, .. }: Synced) -> Result<Exchanged> {
        Ok(Exchanged { sent, received, notices: ShowSync {}.run(self)?.notices })
    }
}

impl Command for SyncNow {
    const NAME: &'static str = "sync";
    const WAITS: bool = true;
    type Reply = Exchanged;

    fn run(self, engine: &mut Engine) -> Result<Exchanged> {
        let synced = engine.sync(&mut |_| ())?;
        engine.exchanged(synced)
    }
}
