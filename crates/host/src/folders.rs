//! Where the vault is kept on a computer.

use std::fs;
use std::path::{Path, PathBuf};

use qilife_app::{AppError, Result};

use crate::saving;

const POINTER: &str = "vault";

/// The one chosen in Settings, or else the platform's data folder.
pub(crate) fn chosen_vault() -> Result<PathBuf> {
    let chosen = || Some(PathBuf::from(fs::read_to_string(pointer()?).ok()?.trim_end_matches(['\r', '\n'])));
    let default = || Some(default_folder(&dirs::data_dir()?, &dirs::data_local_dir()?));
    chosen().or_else(default).ok_or(AppError::NoDataFolder)
}

/// The two data folders differ only on Windows, which copies the roaming one between machines and
/// may keep it on a server. Neither is safe for SQLite, but a vault that is there already stays in use.
fn default_folder(roaming: &Path, local: &Path) -> PathBuf {
    // The local `qilife` is where the installer puts the program.
    let (old, new) = (roaming.join("qilife"), local.join("qilife-vault"));
    let is_vault =
        |dir| fs::read_dir(dir).is_ok_and(|files| files.flatten().any(|file| file.file_name() != POINTER));
    if roaming == local || (!new.exists() && is_vault(&old)) { old } else { new }
}

/// The file that names the chosen vault. It cannot be a setting, since settings are in the vault.
fn pointer() -> Option<PathBuf> {
    dirs::config_dir().map(|config| config.join("qilife").join(POINTER))
}

/// Makes `vault` the one that opens from now on.
pub(crate) fn choose_vault(vault: &Path) -> Result<()> {
    let pointer = pointer().ok_or(AppError::NoDataFolder)?;
    let folder = pointer.parent().unwrap_or(&pointer).to_owned();
    fs::create_dir_all(&folder).map_err(|source| AppError::CannotSave { folder, source })?;
    saving::replace(&pointer, |out| Ok(out.write_all(vault.as_os_str().as_encoded_bytes()))).map(drop)
}

/// A path as people type it, with `~` for their home.
pub(crate) fn typed_path(typed: &str) -> PathBuf {
    let in_home = typed.trim().strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
    in_home.unwrap_or_else(|| typed.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vault_is_in_the_roaming_folder_only_if_it_was_made_there() {
        for (files, expected) in [
            (&[][..], "Local/qilife-vault"),
            (&["Roaming/qilife/vault"], "Local/qilife-vault"),
            (&["Roaming/qilife/qilife.db"], "Roaming/qilife"),
            (&["Roaming/qilife/qilife.db", "Local/qilife/qilife.exe"], "Roaming/qilife"),
            // Its database is lost, and its backups must still be offered.
            (&["Roaming/qilife/backups/one.db"], "Roaming/qilife"),
            (&["Roaming/qilife/qilife.db", "Local/qilife-vault/qilife.db"], "Local/qilife-vault"),
        ] {
            let home = tempfile::tempdir().unwrap();
            let at = |path| home.path().join(path);
            for &file in files {
                fs::create_dir_all(at(file).parent().unwrap()).unwrap();
                fs::write(at(file), "").unwrap();
            }
            assert_eq!(default_folder(&at("Roaming"), &at("Local")), at(expected), "{files:?}");
        }
    }

    #[test]
    fn with_one_data_folder_the_vault_is_qilife_in_it() {
        let data = tempfile::tempdir().unwrap();
        assert_eq!(default_folder(data.path(), data.path()), data.path().join("qilife"));
    }
}
