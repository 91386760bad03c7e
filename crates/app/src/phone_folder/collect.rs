//! Making captures of the files in the folder, each once.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, CaptureText, File, Refusal, Source};
use qilife_vault::Setting;
use serde::{Deserialize, Serialize};

use super::text;
use crate::capture::Upload;
use crate::imports::Import;
use crate::{AppError, Engine, Result};

const TEXT: [&str; 3] = ["txt", "md", "markdown"];
const ATTACHED: [&str; 8] = ["jpg", "jpeg", "png", "heic", "heif", "webp", "gif", "pdf"];

/// It differs when a file has changed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FileStamp {
    pub size: u64,
    pub modified: DateTime<Utc>,
}

/// By each file's name: how it stood when it was last read, and why that failed.
type Record = BTreeMap<String, (FileStamp, Option<String>)>;

#[derive(Debug, Default, Serialize)]
pub struct Collected {
    pub captured: usize,
    /// Files that may still be being written.
    pub waiting: usize,
    pub problems: Vec<String>,
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

/// Hidden files, and a sync tool's partial ones, have no ending that is read.
fn is_read(name: &str) -> bool {
    TEXT.iter().chain(&ATTACHED).chain(&["eml"]).any(|known| *known == ending(name))
        && !name.starts_with(['.', '~'])
}

impl Engine {
    /// Takes in those of `files` that are new. `read` gives nothing for one that may still be being written.
    pub fn collect_files(
        &mut self,
        mut files: BTreeMap<String, FileStamp>,
        mut read: impl FnMut(&str, FileStamp) -> Option<Result<Vec<u8>>>,
    ) -> Result<Collected> {
        files.retain(|name, stamp| is_read(name) && stamp.size > 0);
        let (before, mut collected) = (self.collected()?, Collected::default());
        let mut record = before.clone();
        let seen_before: BTreeMap<String, text::Seen> = self.json_setting(Setting::CollectedLines)?;
        let mut seen = seen_before.clone();
        // A note that was emptied or removed has no lines, so the same words in it later are new.
        seen.iter_mut()
            .filter(|(name, _)| !files.contains_key(*name))
            .for_each(|(_, file)| file.lines.clear());
        record.retain(|name, (stamp, _)| files.get(name) == Some(stamp));
        // One that failed is tried again, since the cause may have gone.
        files.retain(|name, _| record.get(name).is_none_or(|(_, problem)| problem.is_some()));
        let mut files = Vec::from_iter(files);
        files.sort_by_key(|(name, _)| text::original(name) != *name);
        for (name, stamp) in files {
            let too_large = (stamp.size > File::MAX_BYTES as u64)
                .then(|| Err(Refusal::FileTooLarge(name.clone()).into()));
            let Some(bytes) = too_large.or_else(|| read(&name, stamp)) else {
                collected.waiting += 1;
                continue;
            };
            let problem = match bytes.and_then(|bytes| self.collect(&name, bytes, stamp.modified, &mut seen))
            {
                Ok(captured) => {
                    collected.captured += captured;
                    None
                }
                Err(error @ (AppError::Vault(_) | AppError::UnknownZone(_))) => return Err(error),
                Err(error) if error.to_string().contains(&name) => Some(error.to_string()),
                Err(error) => Some(format!("{name}: {error}")),
            };
            record.insert(name, (stamp, problem));
        }
        if seen != seen_before {
            self.set_json_setting(Setting::CollectedLines, &seen)?;
        }
        if record != before {
            self.set_json_setting(Setting::Collected, &record)?;
        }
        Ok(Collected { problems: self.phone_problems()?, ..collected })
    }

    pub fn phone_folder(&self) -> Result<Option<PathBuf>> {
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
    fn collect(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        written_at: DateTime<Utc>,
        seen: &mut BTreeMap<String, text::Seen>,
    ) -> Result<usize> {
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
                (text::new_pieces(&self.vault, name, file.bytes(), written_at, seen)?, Vec::new())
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
        self.reader.stage(&mut self.vault, captures.iter().map(|capture| (capture.clone(), Vec::new())));
        Ok(captures.len())
    }
}
