//! Attachments on their way in and out.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use qilife_domain::File;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use crate::{AppError, Command, Engine, Result};

/// A file's name and bytes. In JSON the bytes are base64.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Upload {
    pub name: String,
    #[serde(serialize_with = "encode", deserialize_with = "decode")]
    #[ts(type = "string")]
    pub bytes: Vec<u8>,
}

fn encode<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn decode<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

impl Upload {
    pub(super) fn into_files(uploads: Vec<Self>) -> Result<Vec<File>> {
        uploads.into_iter().map(|upload| Ok(File::new(upload.name, upload.bytes)?)).collect()
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct ReadFile {
    pub sha256: String,
}

impl Command for ReadFile {
    const NAME: &'static str = "read_file";
    type Reply = Upload;

    fn run(self, engine: &mut Engine) -> Result<Upload> {
        let file = engine.vault.file(&self.sha256)?;
        Ok(Upload { name: file.attachment().name.clone(), bytes: file.bytes().to_vec() })
    }
}

/// Saves a copy in the downloads folder, and replies with its path. It never replaces a file.
#[derive(Debug, Deserialize, TS)]
pub struct SaveFile {
    pub sha256: String,
}

impl Command for SaveFile {
    const NAME: &'static str = "save_file";
    type Reply = String;

    fn run(self, engine: &mut Engine) -> Result<String> {
        let file = engine.vault.file(&self.sha256)?;
        save_download(&file.attachment().name, file.bytes())
    }
}

/// Returns the path.
pub(super) fn save_download(name: &str, bytes: &[u8]) -> Result<String> {
    let folder = dirs::download_dir().or_else(dirs::home_dir).unwrap_or_else(std::env::temp_dir);
    let saved = save_new(&folder, name, bytes).map_err(|source| AppError::CannotSave { folder, source })?;
    Ok(saved.display().to_string())
}

fn save_new(folder: &Path, name: &str, bytes: &[u8]) -> std::io::Result<PathBuf> {
    // The name is the owner's text: it must not be able to name another folder, or a hidden file.
    let name = name.replace(|letter: char| letter.is_control() || "/\\:".contains(letter), "_");
    let name = Some(name.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("attachment");
    let mut path = folder.join(name);
    for copy in 2.. {
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("{copy} {name}"))
            }
            made => return made?.write_all(bytes).map(|()| path),
        }
    }
    Ok(path)
}
