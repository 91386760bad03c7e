//! What a command is. `commands/mod.rs` lists them all.

use std::path::Path;

use qilife_vault::Area;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::{AppError, Engine, Options, Result};

pub trait Command: DeserializeOwned + TS + 'static {
    const NAME: &'static str;
    /// Whether it may take long, or wait on a server or the keyring, and so must not hold up the window's other commands.
    const WAITS: bool = false;
    /// The areas of the vault that its reply is made from, so that the window asks again only when one of them
    /// has changed. Unset, the window asks again after every change.
    const READS: Option<&[Area]> = None;
    /// In place of `run`, for one that needs only the vault's folder, and so works when the vault does not open.
    const ON_FOLDER: Option<OnFolder<Self>> = None;
    type Reply: Serialize + TS + 'static;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let run =
            Self::ON_FOLDER.ok_or_else(|| AppError::BadRequest(format!("“{}” does nothing", Self::NAME)))?;
        run(self, &engine.options, engine.vault.dir())
    }
}

pub type OnFolder<C> = fn(C, &Options, &Path) -> Result<<C as Command>::Reply>;

/// One step of the owner's, which undo takes back.
#[derive(Debug, Serialize, TS)]
pub struct Done {
    /// What was done, in words.
    pub step: String,
}

impl Engine {
    pub fn run<C: Command>(&mut self, command: C) -> Result<C::Reply> {
        command.run(self)
    }
}
