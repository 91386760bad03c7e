//! The backups in a vault's folder: their names, their order, and which are surplus.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use serde::Serialize;
use strum::{Display, EnumString};
use ts_rs::TS;

use crate::Vault;

pub(crate) const FOLDER: &str = "backups";
pub(crate) const UNFINISHED: &str = ".unfinished-";
pub(super) const STAMP: &str = "%Y-%m-%d-%H%M%S%3f";
const DAMAGED: &str = ".damaged";
pub(super) const SET_ASIDE: &str = "damaged-";
const NEWEST_KEPT: usize = 5;
/// Within so many days, the newest of each such period is kept: each day, week, month and year.
const PERIODS: [(i64, &str); 4] = [(7, "%F"), (35, "%G-%V"), (366, "%Y-%m"), (i32::MAX as i64, "%Y")];
/// To a clock that is years ahead every backup looks old, so one new backup may cost only so many.
const MOST_THINNED: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, EnumString, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Occasion {
    Daily,
    /// These three are made just before it.
    Migration,
    Import,
    /// Never thinned, since it may be the only copy of what was replaced.
    Restore,
    /// Never thinned.
    Manual,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Backup {
    pub path: PathBuf,
    /// By the clock of the time, which may have been wrong.
    pub at: DateTime<Utc>,
    pub occasion: Occasion,
    pub bytes: u64,
    /// False when some document or file in it was found damaged. The rest can be restored.
    pub verified: bool,
    /// Counts up as backups are made. Those of 0.1.0 have 0.
    #[serde(skip)]
    pub(super) number: u64,
}

impl Backup {
    pub(super) fn name(at: DateTime<Utc>, number: u64, occasion: Occasion, verified: bool) -> String {
        format!("qilife-{}-{number}-{occasion}{}.db", at.format(STAMP), if verified { "" } else { DAMAGED })
    }

    fn at_path(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_prefix("qilife-")?.strip_suffix(".db")?;
        let (rest, occasion) = name.trim_end_matches(DAMAGED).rsplit_once('-')?;
        let (at, number) = NaiveDateTime::parse_and_remainder(rest, STAMP).ok()?;
        Some(Self {
            at: at.and_utc(),
            number: if number.is_empty() { 0 } else { number.strip_prefix('-')?.parse().ok()? },
            occasion: occasion.parse().ok()?,
            verified: !name.ends_with(DAMAGED),
            bytes: path.metadata().ok()?.len(),
            path,
        })
    }
}

impl Vault {
    /// The folders that hold a damaged database which a restore replaced.
    pub fn damaged_copies_in(dir: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(dir.join(FOLDER)).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(SET_ASIDE))
            .map(|entry| entry.path())
            .filter(|path| path.is_dir())
            .collect()
    }

    /// Newest first, whatever the clock said. It needs no vault that opens.
    pub fn backups_in(dir: &Path) -> Vec<Backup> {
        let entries = fs::read_dir(dir.join(FOLDER)).into_iter().flatten().flatten();
        let mut all: Vec<_> = entries.filter_map(|entry| Backup::at_path(entry.path())).collect();
        // Among those with no number there is only the time to go by, and one still to come is wrong.
        let now = Utc::now();
        all.sort_by_key(|backup| Reverse((backup.number, backup.at <= now, backup.at)));
        all
    }
}

/// The newest verified backup always stays, since it has what later ones have damaged.
pub(super) fn surplus(newest_first: &[Backup], now: DateTime<Utc>) -> Vec<&Backup> {
    let (mut seen, last_verified) = (HashSet::new(), newest_first.iter().find(|backup| backup.verified));
    let automatic = newest_first
        .iter()
        .filter(|backup| ![Occasion::Manual, Occasion::Restore].contains(&backup.occasion))
        .enumerate();
    let is_surplus = |(place, backup): &(usize, &Backup)| {
        let periods = PERIODS.iter().filter(|(days, _)| now - backup.at < TimeDelta::days(*days));
        periods.filter(|(_, period)| seen.insert((period, backup.at.format(period).to_string()))).count() == 0
            && *place >= NEWEST_KEPT
            && Some(*backup) != last_verified
    };
    automatic.filter(is_surplus).map(|(_, backup)| backup).take(MOST_THINNED).collect()
}
