//! What belongs to this machine and stays through a restore: where it syncs, its models, what agents may read.
//! The owner's choices among these are also kept in a file, for when the database is damaged.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::EarlierCopies;
use crate::tables::read;
use crate::{Result, Setting, Vault, settings};

const FILE: &str = "qilife.machine.json";

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct MachineSettings {
    settings: BTreeMap<String, String>,
    /// By profile. No key is in them.
    models: BTreeMap<String, String>,
}

impl MachineSettings {
    pub fn of(db: &Connection) -> Result<Self> {
        Self::with(db, Setting::outlives_restore)
    }

    fn with(db: &Connection, is_wanted: fn(Setting) -> bool) -> Result<Self> {
        let pairs = |sql| read::all(db, sql, [], |row| row.whole()).map(BTreeMap::from_iter);
        let mut settings: BTreeMap<String, String> = pairs("SELECT name, value FROM local_settings")?;
        settings
            .retain(|name, _| Setting::iter().any(|known| is_wanted(known) && name == <&str>::from(known)));
        Ok(Self { settings, models: pairs("SELECT profile, model FROM profile_models")? })
    }

    /// For a vault that is damaged. One that only 0.1.0 has opened has no file, and goes by its newest backup.
    pub fn remembered(dir: &Path) -> Option<Self> {
        Self::in_file(dir).or_else(|| {
            EarlierCopies::of(dir).databases().find_map(|db| Self::with(&db, Setting::is_machine_choice).ok())
        })
    }

    fn in_file(dir: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(dir.join(FILE)).ok()?).ok()
    }

    pub fn syncs(&self) -> bool {
        self.settings.get(<&str>::from(Setting::SyncLink)).is_some_and(|link| !link.is_empty())
    }

    pub fn put_in(&self, db: &Connection) -> Result<()> {
        for setting in Setting::iter().filter(|setting| setting.outlives_restore()) {
            let name = <&str>::from(setting);
            db.execute("DELETE FROM local_settings WHERE name = ?1", [name])?;
            self.settings.get(name).into_iter().try_for_each(|value| settings::set(db, setting, value))?;
        }
        db.execute("DELETE FROM profile_models", [])?;
        for model in &self.models {
            db.execute("INSERT INTO profile_models VALUES (?1, ?2)", model)?;
        }
        Ok(())
    }

    fn write(&self, dir: &Path) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::with_prefix_in(FILE, dir)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.as_file().sync_all()?;
        file.persist(dir.join(FILE)).map(drop).map_err(|failed| failed.error)
    }
}

impl Vault {
    /// Brings the file up to date. The database has the choices already, so a failure is only logged.
    pub(crate) fn remember_machine(&self) {
        let Ok(machine) = self.read(|db| MachineSettings::with(db, Setting::is_machine_choice)) else {
            return;
        };
        if !crate::folder::IS_IN_BROWSER
            && MachineSettings::in_file(&self.dir).unwrap_or_default() != machine
            && let Err(error) = machine.write(&self.dir)
        {
            tracing::debug!(%error, "this machine's settings could not be copied beside the vault");
        }
    }
}
