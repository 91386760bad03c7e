//! XChaCha20-Poly1305, with a random nonce before each message.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Result;

const NONCE: usize = 24;

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Key(pub(crate) [u8; 32]);

pub(crate) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(bytes)
}

impl Key {
    /// `context` is not hidden, but the message opens only with the same.
    pub(crate) fn seal(&self, context: &str, message: &[u8]) -> Result<Vec<u8>> {
        let nonce = random::<NONCE>()?;
        let sealed = self.cipher().encrypt(&nonce.into(), Payload { msg: message, aad: context.as_bytes() });
        Ok([&nonce[..], &sealed.map_err(|_| std::io::Error::other("the message is too long"))?].concat())
    }

    /// Nothing when any byte is wrong or missing, or it was sealed with another key.
    pub(crate) fn open(&self, context: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, msg) = sealed.split_first_chunk::<NONCE>()?;
        self.cipher().decrypt(&(*nonce).into(), Payload { msg, aad: context.as_bytes() }).ok()
    }

    /// Four bytes that only a holder of the key can work out from `message`.
    pub(crate) fn mark(&self, message: &str) -> u32 {
        let hash = Sha256::new().chain_update(self.0).chain_update(message).finalize();
        u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.0.into())
    }
}
