//! Which vault to open, and as whom.

use std::path::PathBuf;

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{Locale, Source};

use crate::{Platform, Result, clock};

#[derive(Debug, Clone)]
pub struct Options {
    /// Unset, the one chosen in Settings, or else the platform's data folder.
    pub vault: Option<PathBuf>,
    /// Unset, the one chosen in Settings, or else the system's.
    pub locale: Option<Locale>,
    pub source: Source,
    /// Holds the clock at one moment. Unset, the system's runs.
    pub clock: Option<DateTime<Tz>>,
    pub platform: &'static dyn Platform,
}

impl Options {
    pub fn folder(&self) -> Result<PathBuf> {
        self.vault.clone().map_or_else(|| self.platform.chosen_vault(), Ok)
    }

    pub fn locale(&self) -> Locale {
        self.locale.clone().or_else(|| sys_locale::get_locale()?.parse().ok()).unwrap_or_default()
    }

    pub fn now(&self) -> Result<DateTime<Tz>> {
        self.clock.map_or_else(clock::now, Ok)
    }
}
