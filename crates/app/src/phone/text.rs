//! A text file that grows gives only its new text.
//!
//! A capture's id comes from the file's name and all of its text as far as that capture's end. So the
//! vault itself says how far the file has been read, by whichever computer read it.

use base64::prelude::{BASE64_STANDARD, Engine};
use qilife_domain::{CaptureId, CaptureText};
use qilife_exchange::ImportError;
use qilife_vault::Vault;
use sha2::{Digest, Sha256};

use crate::Result;

pub(super) fn new_pieces(vault: &Vault, name: &str, bytes: &[u8]) -> Result<Vec<(CaptureId, String)>> {
    let text = std::str::from_utf8(bytes)
        .map_err(|_| ImportError::Encoding("UTF-8"))?
        .trim_start_matches('\u{feff}');
    let (mut hash, mut end, mut ends) = (Sha256::new().chain_update(name), 0, Vec::new());
    for word in text.split_inclusive(char::is_whitespace) {
        if !word.trim().is_empty() {
            // Only the words count, since editors differ in how they end lines.
            hash.update([b" ", word.trim().as_bytes()].concat());
            ends.push((
                end + word.trim_end().len(),
                CaptureId::of_content(&BASE64_STANDARD.encode(hash.clone().finalize())),
            ));
        }
        end += word.len();
    }
    let known = vault.captured(ends.iter().map(|(_, id)| *id))?;
    let mut start = ends.iter().rfind(|(_, id)| known.contains(id)).map_or(0, |(end, _)| *end);

    let mut pieces = Vec::new();
    for (at, &(end, id)) in ends.iter().enumerate() {
        let is_last =
            ends.get(at + 1).is_none_or(|(next, _)| next.saturating_sub(start) > CaptureText::MAX_BYTES);
        if end > start && is_last {
            pieces.push((id, text[start..end].trim().to_owned()));
            start = end;
        }
    }
    Ok(pieces)
}
