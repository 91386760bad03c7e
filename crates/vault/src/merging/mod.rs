//! The vault's side of sync: what is still to be sent, and taking in what other devices sent.

mod outgoing;
mod receive;
pub(crate) mod uploads;

use std::fmt;

pub(crate) use receive::first_missing;
pub use uploads::{Backlog, KnownPack};
use uuid::Uuid;

/// Held for the whole of a sync.
pub const SYNC_LOCK: &str = "qilife.sync.lock";

/// A whole document, or an attached file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Piece {
    pub id: PieceId,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum PieceId {
    /// Its SHA-256, in hexadecimal.
    File(String),
    Document(Uuid),
}

impl Piece {
    /// Its id, if it is a document whose bytes are not as they were saved.
    fn damaged_document(&self) -> Option<Uuid> {
        let PieceId::Document(id) = self.id else { return None };
        (!crate::document::is_whole(&self.bytes)).then_some(id)
    }
}

impl From<String> for PieceId {
    fn from(id: String) -> Self {
        id.parse().map_or(Self::File(id), Self::Document)
    }
}

impl fmt::Display for PieceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(hash) => hash.fmt(f),
            Self::Document(id) => id.fmt(f),
        }
    }
}
