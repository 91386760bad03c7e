//! The bulk of a sync in short steps, for a device that has one thread and must answer its owner in between.
//!
//! A step asks one thing of the storage, and changes nothing until that has succeeded. So a step that failed can be
//! taken again. [`sync`](crate::sync) comes after the last, and sees to whatever is unusual.

use qilife_vault::{KnownPack, Merger, Piece};

use crate::exchange::{known_packs, own_listing, unread};
use crate::name::{Name, Role};
use crate::outgoing::{Outgoing, Sealed};
use crate::storage::{Listing, Storage};
use crate::{Key, Link, Progress, Result, Stage, SyncError, pack};

/// They take about a tenth of a second to merge.
const PIECES_IN_A_STEP: usize = 100;

#[derive(Default)]
pub struct Steps {
    listing: Option<Listing>,
    /// The last is next.
    unread: Vec<(Name, u64)>,
    bytes_to_read: u64,
    /// With how many of its pieces are merged.
    open: Option<(KnownPack, Vec<Piece>, usize)>,
    /// With how many pieces it began with.
    outgoing: Option<(Outgoing, usize)>,
    sealed: Option<Sealed>,
}

impl Steps {
    /// Nothing once there is no step left.
    pub fn take(
        &mut self,
        vault: &mut Merger,
        link: &Link,
        storage: &dyn Storage,
        key: &Key,
    ) -> Result<Option<Progress>> {
        let listing = match &mut self.listing {
            Some(listing) => listing,
            unlisted => {
                let listing = own_listing(storage, link)?;
                self.unread = unread(&listing, &known_packs(vault)?, link, key);
                self.unread.reverse();
                self.bytes_to_read = self.unread.iter().map(|(_, size)| size).sum();
                unlisted.insert(listing)
            }
        };
        if self.open.is_some() || !self.unread.is_empty() {
            return self.receive(vault, storage, key).map(Some);
        }
        let (outgoing, total) = match &mut self.outgoing {
            Some(begun) => begun,
            unbegun => {
                let outgoing = Outgoing::new(vault.pending()?, link.vault(), listing);
                let total = outgoing.left();
                unbegun.insert((outgoing, total))
            }
        };
        match &self.sealed {
            Some(Sealed { pack, pieces, bytes, .. }) => {
                storage.put(&pack.name, bytes.clone())?;
                vault.published(pack, pieces)?;
                self.sealed = None;
            }
            None if outgoing.left() == 0 => return Ok(None),
            None => self.sealed = outgoing.next(vault, key)?,
        }
        let left = outgoing.left() + self.sealed.as_ref().map_or(0, |sealed| sealed.pieces.len());
        Ok(Some(Progress {
            stage: Stage::Sending,
            done: total.saturating_sub(left) as u64,
            total: *total as u64,
        }))
    }

    fn receive(&mut self, vault: &mut Merger, storage: &dyn Storage, key: &Key) -> Result<Progress> {
        match (&mut self.open, self.unread.last()) {
            (Some((pack, pieces, merged)), _) => {
                let end = pieces.len().min(*merged + PIECES_IN_A_STEP);
                vault.receive_part(pack, &pieces[*merged..end])?;
                *merged = end;
                if end == pieces.len() {
                    vault.received_whole(pack, end)?;
                    self.open = None;
                }
            }
            (None, Some(&(name, _))) => {
                self.open = fetch(storage, name, key)?.map(|(pack, pieces)| (pack, pieces, 0));
                self.unread.pop();
            }
            (None, None) => {}
        }
        let unmerged = |(pack, pieces, merged): &(KnownPack, Vec<Piece>, usize)| {
            pack.size * (pieces.len() - merged) as u64 / pieces.len().max(1) as u64
        };
        let left =
            self.unread.iter().map(|(_, size)| size).sum::<u64>() + self.open.as_ref().map_or(0, unmerged);
        Ok(Progress {
            stage: Stage::Receiving,
            done: self.bytes_to_read.saturating_sub(left),
            total: self.bytes_to_read,
        })
    }
}

/// Brings a large file that a phone has left in the storage. It only reads there, so it too can be taken again.
pub fn fetch_file(
    vault: &mut Merger,
    link: &Link,
    storage: &dyn Storage,
    key: &Key,
    sha256: &str,
) -> Result<()> {
    let listing = own_listing(storage, link)?;
    for (name, _) in listing.of_vault(link.vault(), Role::Pack).filter(|(name, _)| name.may_hold(key, sha256))
    {
        if let Some((pack, pieces)) = fetch(storage, name, key)? {
            vault.receive(&pack, &pieces)?;
        }
    }
    Ok(())
}

/// Nothing for a pack that is damaged or cannot be given.
fn fetch(storage: &dyn Storage, name: Name, key: &Key) -> Result<Option<(KnownPack, Vec<Piece>)>> {
    let sealed = match storage.get(&name.to_string()) {
        Err(SyncError::Storage(_)) => None,
        other => other?,
    };
    Ok(sealed.and_then(|sealed| {
        Some((
            KnownPack { name: name.to_string(), size: sealed.len() as u64 },
            pack::open(key, name.vault, &sealed)?,
        ))
    }))
}
