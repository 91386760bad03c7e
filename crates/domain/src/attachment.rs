use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::{Refusal, excerpt};

/// A file kept in the vault. Its bytes are stored once, under their hash.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub name: String,
    pub size: usize,
    pub sha256: String,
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
        Ok(Self { attachment: Attachment { name, size: bytes.len(), sha256 }, bytes })
    }

    pub fn attachment(&self) -> &Attachment {
        &self.attachment
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
