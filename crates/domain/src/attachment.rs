use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::{Place, Refusal, excerpt};

/// A file kept in the vault. Its bytes are stored once, under their hash.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub name: String,
    pub size: usize,
    pub sha256: String,
    /// Absent until a PDF or a picture has been read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub read: Option<FileText>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FileText {
    Rows(Vec<TextRow>),
    /// Why it could not be read, as the end of a sentence.
    Failed(String),
}

/// One row of a page, with a tab between its columns.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TextRow {
    pub text: String,
    /// Whether a letter or a digit of it may have been misread.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub is_faint: bool,
    /// Of each column.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(skip)]
    pub places: Vec<Place>,
}

impl TextRow {
    /// Where these bytes of its text are. The letters of a column are taken to be equally wide.
    pub fn place_of(&self, bytes: Range<usize>) -> Option<Place> {
        let at = |byte: usize| {
            let (column, before) = self.text.get(..byte)?.split('\t').enumerate().last()?;
            let (place, letters) =
                (self.places.get(column)?, self.text.split('\t').nth(column)?.chars().count());
            Some((place, place.at(before.chars().count() as f32 / letters.max(1) as f32)))
        };
        let ((&place, from), (_, to)) = at(bytes.start).zip(at(bytes.end))?;
        Some(Place { from, to, ..place })
    }
}

impl Attachment {
    const DOCUMENTS: [&str; 12] =
        ["pdf", "jpg", "jpeg", "jfif", "png", "webp", "gif", "heic", "heif", "avif", "tif", "tiff"];

    /// Whether its name says that it is a PDF or a picture.
    pub fn is_document(&self) -> bool {
        self.name
            .rsplit_once('.')
            .is_some_and(|(_, ending)| Self::DOCUMENTS.contains(&ending.to_lowercase().as_str()))
    }

    pub fn is_unread(&self) -> bool {
        self.is_document() && self.read.is_none()
    }

    pub fn rows(&self) -> &[TextRow] {
        if let Some(FileText::Rows(rows)) = &self.read { rows } else { &[] }
    }

    /// The text of a capture that has these files, and no words.
    pub fn names(all: &[Self]) -> String {
        all.iter().map(|own| own.name.as_str()).collect::<Vec<_>>().join("\n")
    }
}

/// An attachment with its bytes, on the way into the vault or out of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    attachment: Attachment,
    bytes: Vec<u8>,
}

impl File {
    pub const MAX_BYTES: usize = 25 * 1024 * 1024;
    /// For one capture or one proof.
    pub const MOST_AT_ONCE: usize = 20;

    pub fn new(name: String, bytes: Vec<u8>) -> Result<Self, Refusal> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Refusal::FileTooLarge(excerpt(&name)));
        }
        let sha256 = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { attachment: Attachment { name, size: bytes.len(), sha256, read: None }, bytes })
    }

    pub fn attachment(&self) -> &Attachment {
        &self.attachment
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
