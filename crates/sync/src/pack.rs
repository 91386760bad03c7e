//! A pack is a run of frames, sealed as one message.

use qilife_vault::{Piece, PieceId};

use crate::name::{FORMAT, VaultId};
use crate::{Key, Result};

/// A pack is closed once it has this much. One attachment can take it to 29 MiB.
pub(crate) const FULL: usize = 4 << 20;

fn context(vault: VaultId) -> String {
    format!("qilife pack {FORMAT} {vault}")
}

pub(crate) fn seal(key: &Key, vault: VaultId, pieces: &[Piece]) -> Result<Vec<u8>> {
    let mut frames = Vec::new();
    for Piece { id, bytes } in pieces {
        for part in [id.to_string().as_bytes(), bytes] {
            frames.extend((part.len() as u32).to_le_bytes());
            frames.extend(part);
        }
    }
    key.seal(&context(vault), &frames)
}

/// Nothing when it is cut short or damaged.
pub(crate) fn open(key: &Key, vault: VaultId, sealed: &[u8]) -> Option<Vec<Piece>> {
    unframe(&key.open(&context(vault), sealed)?)
}

pub(crate) fn unframe(mut rest: &[u8]) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let id = PieceId::from(String::from_utf8(part(&mut rest)?.into()).ok()?);
        pieces.push(Piece { id, bytes: part(&mut rest)?.into() });
    }
    Some(pieces)
}

fn part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
}
