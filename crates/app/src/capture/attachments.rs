//! Attachments on their way in and out.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use qilife_domain::File;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use crate::{Command, Engine, Result};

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
    pub(crate) fn into_files(uploads: Vec<Self>) -> Result<Vec<File>> {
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
        engine.options.platform.save_download(&file.attachment().name, file.bytes())
    }
}
