//! Sealing what is to be sent, one pack at a time.

use std::collections::VecDeque;

use qilife_vault::{KnownPack, Merger, Piece, PieceId};

use crate::name::{Name, Role, VaultId};
use crate::storage::Listing;
use crate::{Key, Result, pack};

/// A file of this size or more has a pack to itself, which a phone need not fetch.
const LARGE_FILE: usize = 64 << 10;

pub(crate) struct Outgoing {
    vault: VaultId,
    sequence: u32,
    /// Those whose size has not been looked at.
    files: VecDeque<String>,
    small_files: Vec<PieceId>,
    documents: VecDeque<PieceId>,
}

pub(crate) struct Sealed {
    pub name: Name,
    pub pack: KnownPack,
    pub pieces: Vec<Piece>,
    pub bytes: Vec<u8>,
}

impl Outgoing {
    pub fn new(ids: Vec<PieceId>, vault: VaultId, listing: &Listing) -> Self {
        let sequence = listing.of_vault(vault, Role::Pack).map(|(name, _)| name.sequence).max().unwrap_or(0);
        let (mut files, mut documents) = (VecDeque::new(), VecDeque::new());
        for id in ids {
            match id {
                PieceId::File(hash) => files.push_back(hash),
                PieceId::Document(_) => documents.push_back(id),
            }
        }
        Self { vault, sequence, files, small_files: Vec::new(), documents }
    }

    pub fn left(&self) -> usize {
        self.files.len() + self.small_files.len() + self.documents.len()
    }

    /// The files come first, since the documents that name them wait for them.
    pub fn next(&mut self, vault: &mut Merger, key: &Key) -> Result<Option<Sealed>> {
        self.sequence = self.sequence.saturating_add(1);
        while let Some(hash) = self.files.pop_front() {
            let id = PieceId::File(hash.clone());
            let pieces = vault.gather(&mut [id.clone()].into_iter(), pack::FULL)?;
            if pieces.iter().any(|piece| piece.bytes.len() >= LARGE_FILE) {
                return seal(Name::of_file(self.vault, self.sequence, key, &hash), key, pieces);
            }
            self.small_files.push(id);
        }
        let mut ids = std::iter::from_fn(|| self.small_files.pop().or_else(|| self.documents.pop_front()));
        match vault.gather(&mut ids, pack::FULL)? {
            pieces if pieces.is_empty() => Ok(None),
            pieces => seal(Name::fresh(self.vault, self.sequence, Role::Pack), key, pieces),
        }
    }
}

fn seal(name: Name, key: &Key, pieces: Vec<Piece>) -> Result<Option<Sealed>> {
    let bytes = pack::seal(key, name.vault, &pieces)?;
    Ok(Some(Sealed {
        name,
        pack: KnownPack { name: name.to_string(), size: bytes.len() as u64 },
        pieces,
        bytes,
    }))
}
