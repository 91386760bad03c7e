//! A phone's way in and out: a folder that some other tool keeps in step with it. Nothing in it is ever deleted.

mod pages;
mod text;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, CaptureText, File, Refusal, Source};
use qilife_vault::Setting;
use serde::{Deserialize, Serialize};

use crate::commands::{Import, Upload};
use crate::{AppError, Engine, Result};

const TEXT: [&str; 3] = ["txt", "md", "markdown"];
const ATTACHED: [&str; 8] = ["jpg", "jpeg", "png", "heic", "heif", "webp", "gif", "pdf"];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    size: u64,
    modified: DateTime<Utc>,
}

/// By each file's name: how it stood when it was last read, and why that failed.
type Record = BTreeMap<String, (Stamp, Option<String>)>;

/// It remembers since when each new file has stood still.
#[derive(Default)]
pub struct Collector(BTreeMap<String, (Stamp, Instant)>);

#[derive(Debug, Default, Serialize)]
pub struct Collected {
    pub captured: usize,
    /// Files that may still be being written.
    pub waiting: usize,
    pub problems: Vec<String>,
}

impl Collector {
    /// A file is read once it has not changed for this long. Its own time will not do, since sync tools keep the phone's.
    pub const STILL_FOR: Duration = Duration::from_secs(3);

    pub fn look(&mut self, engine: &mut Engine) -> Result<Collected> {
        let Some(folder) = engine.phone_folder()? else { return Ok(Collected::default()) };
        let files =
            listed(&folder).map_err(|source| AppError::CannotRead { path: folder.clone(), source })?;
        let (before, mut collected) = (engine.collected()?, Collected::default());
        let mut record = before.clone();
        record.retain(|name, (stamp, _)| files.get(name) == Some(stamp));
        self.0.retain(|name, (stamp, _)| files.get(name) == Some(stamp));
        for (name, stamp) in files {
            if record.contains_key(&name) {
                continue;
            } else if self.0.entry(name.clone()).or_insert((stamp, Instant::now())).1.elapsed()
                < Self::STILL_FOR
            {
                collected.waiting += 1;
                continue;
            }
            let problem = match engine.collect(&folder.join(&name), &name, stamp.modified) {
                Ok(captured) => {
                    collected.captured += captured;
                    None
                }
                Err(error @ (AppError::Vault(_) | AppError::UnknownZone(_))) => return Err(error),
                Err(error) => Some(format!("{name}: {error}")),
            };
            record.insert(name, (stamp, problem));
        }
        if record != before {
            engine.set_json_setting(Setting::Collected, &record)?;
        }
        Ok(Collected { problems: engine.phone_problems()?, ..collected })
    }
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

/// Hidden files, and a sync tool's partial ones, have no ending that is read.
fn listed(folder: &Path) -> io::Result<BTreeMap<String, Stamp>> {
    let file = |entry: fs::DirEntry| {
        let (name, about) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        let is_read = TEXT.iter().chain(&ATTACHED).chain(&["eml"]).any(|known| *known == ending(&name))
            && !name.starts_with(['.', '~']);
        // Some tools give a file no time, or a wild one.
        let since = about.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let modified = DateTime::from_timestamp_nanos(since.as_nanos().try_into().unwrap_or(i64::MAX));
        (is_read && about.is_file() && about.len() > 0)
            .then_some((name, Stamp { size: about.len(), modified }))
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(file).collect())
}

impl Engine {
    pub(crate) fn phone_folder(&self) -> Result<Option<PathBuf>> {
        Ok(self.vault.setting(Setting::PhoneFolder)?.filter(|folder| !folder.is_empty()).map(Into::into))
    }

    pub(crate) fn phone_problems(&self) -> Result<Vec<String>> {
        Ok(match self.phone_folder()? {
            None => Vec::new(),
            Some(folder) if !folder.is_dir() => {
                vec![format!("The folder {} is not there.", folder.display())]
            }
            Some(_) => self.collected()?.into_values().filter_map(|(_, problem)| problem).collect(),
        })
    }

    fn collected(&self) -> Result<Record> {
        self.json_setting(Setting::Collected)
    }

    /// Returns how many captures it made.
    fn collect(&mut self, path: &Path, name: &str, written_at: DateTime<Utc>) -> Result<usize> {
        let mut bytes = Vec::new();
        let read = fs::File::open(path)
            .and_then(|file| file.take(File::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|source| AppError::CannotRead { path: path.into(), source })?;
        let file = File::new(name.into(), bytes)?;
        let (pieces, attached) = match ending(name).as_str() {
            "eml" => {
                let file = Upload { name: name.into(), bytes: file.bytes().into() };
                let import = Import {
                    file,
                    dry_run: false,
                    encoding: None,
                    me: None,
                    account: None,
                    layout: None,
                    limit: Some(0),
                };
                return Ok(self.import(import, &mut |_, _| true)?.rows);
            }
            ending if TEXT.contains(&ending) => {
                (text::new_pieces(&self.vault, name, file.bytes())?, Vec::new())
            }
            _ => (vec![(CaptureId::of_content(&file.attachment().sha256), name.to_owned())], vec![file]),
        };
        let (now, known) = (self.now()?, self.vault.captured(pieces.iter().map(|(id, _)| *id))?);
        let written_at = Some(written_at).filter(|&at| at > DateTime::UNIX_EPOCH).unwrap_or(now.to_utc());
        let here = self.home()?.at(written_at.with_timezone(&now.timezone()).min(now));
        let capture = |(id, text): (CaptureId, String)| {
            let attachments = attached.iter().map(|file| file.attachment().clone()).collect();
            Ok(Capture {
                id,
                author: Some(name.into()),
                attachments,
                ..here.capture(CaptureText::new(text)?, Source::Folder)
            })
        };
        let captures = pieces
            .into_iter()
            .filter(|(id, _)| !known.contains(id))
            .map(capture)
            .collect::<Result<Vec<_>, Refusal>>()?;
        self.vault.store(&captures, &attached)?;
        if attached.is_empty() {
            self.reader.stage(&mut self.vault, captures.iter().map(|capture| (capture.clone(), Vec::new())));
        } else {
            // A file's name is no sentence: `IMG_0412` is not an amount.
            let note = qilife_domain::Reading {
                items: vec![qilife_domain::Item::new(qilife_domain::ItemKind::Note, name)],
                mentions: Vec::new(),
            };
            self.vault.stage(
                captures
                    .iter()
                    .map(|capture| (capture.id, note.clone(), vec![qilife_domain::Span::new(0, name.len())]))
                    .collect(),
            )?;
        }
        Ok(captures.len())
    }
}
