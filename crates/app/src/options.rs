//! Which vault to open, and as whom.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{Locale, Source};

use crate::{AppError, Result, clock, saving};

#[derive(Debug, Clone)]
pub struct Options {
    /// Unset, the one chosen in Settings, or else the platform's data folder.
    pub vault: Option<PathBuf>,
    /// Unset, the one chosen in Settings, or else the system's.
    pub locale: Option<Locale>,
    pub source: Source,
    /// Holds the clock at one moment. Unset, the system's runs.
    pub clock: Option<DateTime<Tz>>,
}

impl Options {
    pub fn folder(&self) -> Result<PathBuf> {
        let chosen =
            || Some(PathBuf::from(fs::read_to_string(pointer()?).ok()?.trim_end_matches(['\r', '\n'])));
        let default = || dirs::data_dir().map(|data| data.join("qilife"));
        self.vault.clone().or_else(chosen).or_else(default).ok_or(AppError::NoDataFolder)
    }

    pub fn locale(&self) -> Locale {
        self.locale.clone().or_else(|| sys_locale::get_locale()?.parse().ok()).unwrap_or_default()
    }

    pub fn now(&self) -> Result<DateTime<Tz>> {
        self.clock.map_or_else(clock::now, Ok)
    }
}

/// The file that names the chosen vault. It cannot be a setting, since settings are in the vault.
fn pointer() -> Option<PathBuf> {
    dirs::config_dir().map(|config| config.join("qilife").join("vault"))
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
