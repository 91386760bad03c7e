//! Setting sync up, changing its passphrase, and turning it off.

use qilife_sync::Link;
use qilife_sync::storage::{Address, Login};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::run::passphrase_of_environment;
use super::secrets::Secrets;
use crate::{AppError, Command, Done, Engine, Result};

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Linking {
    /// On an empty storage.
    Init,
    Join,
    /// Gives the secrets again, for the storage that is set.
    Unlock,
}

/// Nothing is sent or merged until the next sync. It has no `Debug`, because it holds secrets.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct LinkSync {
    pub how: Linking,
    pub address: String,
    /// Unset, that of `QILIFE_SYNC_PASSPHRASE`.
    pub passphrase: Option<String>,
    pub user: Option<String>,
    pub password: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Linked {
    /// False when there is no keyring, so that the next process will need the secrets again.
    pub kept: bool,
}

impl Command for LinkSync {
    const NAME: &'static str = "link_sync";
    const WAITS: bool = true;
    type Reply = Linked;

    fn run(self, engine: &mut Engine) -> Result<Linked> {
        let (address, in_address) = match self.how {
            Linking::Unlock => (engine.link()?.address, Login::default()),
            _ => Address::parse(&engine.options.platform.typed_path(&self.address).to_string_lossy())?,
        };
        let passphrase =
            self.passphrase.or_else(passphrase_of_environment).ok_or(AppError::PassphraseNeeded)?;
        let login = Login { user: self.user, password: self.password }.or(in_address);
        let (storage, mut merger) =
            (engine.options.platform.open_storage(&address, login.clone())?, engine.merger()?);
        let (link, key) = match self.how {
            Linking::Init => {
                address.make().and_then(|()| Link::init(&mut merger, address, &*storage, &passphrase))?
            }
            Linking::Join => Link::join(&mut merger, address, &*storage, &passphrase)?,
            Linking::Unlock => {
                let link = engine.link()?;
                link.unlock(&*storage, &passphrase).map(|key| (link, key))?
            }
        };
        Ok(Linked { kept: Secrets { key, login }.keep(engine.options.platform, &link) })
    }
}

/// It needs the key and not the old passphrase, so any device that still syncs can do it.
#[derive(Deserialize, TS)]
pub struct SetPassphrase {
    pub passphrase: String,
}

impl Command for SetPassphrase {
    const NAME: &'static str = "set_passphrase";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        // First, so that it comes after any that another device has set.
        engine.sync(&mut |_| ())?;
        let mut link = engine.link()?;
        let key = engine.secrets(&link)?.key;
        link.set_passphrase(&mut engine.merger()?, &key, &self.passphrase)?;
        engine.sync(&mut |_| ())?;
        Ok(Done { step: "Set a new passphrase. Devices that have the key go on as they are".into() })
    }
}

/// This vault and the storage both stay as they are.
#[derive(Debug, Deserialize, TS)]
pub struct StopSync {}

impl Command for StopSync {
    const NAME: &'static str = "stop_sync";
    const WAITS: bool = true;
    type Reply = Done;

    fn run(self, engine: &mut Engine) -> Result<Done> {
        let link = engine.link()?;
        engine.merger()?.link(None)?;
        Secrets::forget(engine.options.platform, &link);
        Ok(Done { step: "Turned sync off on this device. Nothing was deleted".into() })
    }
}
