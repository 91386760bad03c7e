use qilife_authority::OWNER;
use qilife_domain::excerpt;
use qilife_vault::{Owner, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppError, Command, Engine, Result};

/// Opens the vault in another folder from now on. Where there is none, this one is copied there
/// first. The old folder is left as it is.
#[derive(Debug, Deserialize, TS)]
pub struct MoveVault {
    pub folder: String,
}

#[derive(Debug, Serialize, TS)]
pub struct VaultMoved {
    pub copied: bool,
    pub folder: String,
}

impl Command for MoveVault {
    const NAME: &'static str = "move_vault";
    type Reply = VaultMoved;

    fn run(self, engine: &mut Engine) -> Result<VaultMoved> {
        let typed = self.folder.trim();
        let folder = engine.options.platform.typed_path(typed);
        if !folder.is_absolute() {
            return Err(AppError::NotASetting { text: excerpt(typed), expected: "a folder's full path" });
        }
        let copied = !Vault::exists_in(&folder);
        if copied {
            engine.vault.copy_to(&folder)?;
        }
        let vault = Owner::open(&folder, OWNER)?;
        engine.options.platform.choose_vault(&folder)?;
        engine.switch_to(vault);
        Ok(VaultMoved { copied, folder: folder.display().to_string() })
    }
}
