//! One sync: read what is new, send what the storage lacks, and cover small packs with a snapshot.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use qilife_vault::{IS_IN_BROWSER, KnownPack, Merger, Piece, PieceId};
use serde::{Deserialize, Serialize};

use crate::name::{FORMAT, Name, Role};
use crate::outgoing::{Outgoing, Sealed};
use crate::storage::{Listing, Storage};
use crate::{Key, Link, Result, SyncError, pack};

/// A snapshot is made when there are more small packs than this. Larger ones are left alone until
/// they are mostly out of date, so no device ever has to read the whole vault again.
const MOST_SMALL: usize = 32;
const SMALL: u64 = 512 << 10;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Synced {
    /// Documents and files that the storage lacked.
    pub sent: usize,
    /// Those that changed this vault.
    pub received: usize,
    /// Packs that are cut short or damaged. Whoever has them whole is asked to send them again.
    pub damaged: usize,
    /// Packs that the storage lists but fails to give, which are asked for too, and the last such failure.
    pub unreadable: usize,
    pub unreadable_cause: Option<String>,
    /// Packs that only a newer version can read. They are left as they are.
    pub newer: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Counted in bytes.
    Receiving,
    /// Counted in pieces.
    Sending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

enum Fetched {
    Whole(KnownPack, Vec<Piece>),
    /// It has gone, or is cut short or damaged.
    Damaged,
    /// The storage works, but fails to give this one file.
    Unreadable(SyncError),
}

struct Exchange<'a> {
    vault: &'a mut Merger,
    storage: &'a dyn Storage,
    link: &'a Link,
    key: &'a Key,
    listing: Listing,
    tell: &'a mut dyn FnMut(Progress),
    synced: Synced,
}

/// It can fail or be killed at any point, and the next one goes on from there.
pub fn sync(
    vault: &mut Merger,
    link: &mut Link,
    storage: &dyn Storage,
    key: &Key,
    tell: &mut dyn FnMut(Progress),
) -> Result<Synced> {
    let _lock = vault.take_turn(qilife_vault::SYNC_LOCK)?;
    let listing = own_listing(storage, link)?;
    link.agree_on_lock(vault, storage, &listing, key)?;

    let newer = listing
        .names()
        .filter(|name| name.vault == link.vault() && name.role == Role::Pack && name.format > FORMAT);
    let synced = Synced { newer: newer.count(), received: vault.retry_unreadable()?, ..Synced::default() };
    let mut exchange = Exchange { vault, storage, link, key, listing, tell, synced };
    let mut spoiled = exchange.receive()?;
    spoiled.extend(exchange.holding_erased()?);
    exchange.vault.finish_erasing();
    let covered = exchange.to_cover(spoiled)?;
    exchange.send(&covered)?;
    exchange.remove(covered)?;
    Ok(exchange.synced)
}

pub(crate) fn own_listing(storage: &dyn Storage, link: &Link) -> Result<Listing> {
    let listing = Listing::of(storage)?;
    match !listing.is_empty() && listing.names().all(|name| name.vault != link.vault()) {
        true => Err(SyncError::OtherVault),
        false => Ok(listing),
    }
}

pub(crate) fn known_packs(vault: &Merger) -> Result<BTreeMap<Name, u64>> {
    Ok(vault
        .known_packs()?
        .into_iter()
        .filter_map(|pack| Some((Name::parse(&pack.name)?, pack.size)))
        .collect())
}

/// The packs to merge, with their sizes. A phone leaves a large file's pack until that file is looked at.
pub(crate) fn unread(
    listing: &Listing,
    known: &BTreeMap<Name, u64>,
    link: &Link,
    key: &Key,
) -> Vec<(Name, u64)> {
    let new = listing
        .of_vault(link.vault(), Role::Pack)
        .filter(|(name, size)| *size == 0 || known.get(name) != Some(size));
    new.filter(|(name, _)| !(IS_IN_BROWSER && name.is_of_a_file(key))).collect()
}

impl Exchange<'_> {
    /// Returns the packs that this device once had whole, and that no longer are.
    fn receive(&mut self) -> Result<BTreeSet<Name>> {
        let mut known = known_packs(self.vault)?;
        let new = unread(&self.listing, &known, self.link, self.key);
        let (mut done, total) = (0, new.iter().map(|(_, size)| size).sum());
        let (mut spoiled, mut lost) = (BTreeSet::new(), Vec::new());
        for (name, size) in new {
            (self.tell)(Progress { stage: Stage::Receiving, done, total });
            done += size;
            match (self.read(name)?, known.remove(&name)) {
                (Fetched::Whole(pack, pieces), _) => {
                    self.synced.received += self.vault.receive(&pack, &pieces)?
                }
                (_, Some(1..)) => drop(spoiled.insert(name)),
                (failed, _) => {
                    if let Fetched::Unreadable(cause) = failed {
                        self.synced.unreadable += 1;
                        self.synced.unreadable_cause = Some(cause.to_string());
                    } else {
                        self.synced.damaged += 1;
                    }
                    lost.push(name.to_string());
                    self.ask_for(name)?;
                }
            }
        }
        // Only now, since a snapshot that was just read may have all that a missing pack had.
        lost.extend(known.into_keys().filter(|&name| !self.listing.has(name)).map(|name| name.to_string()));
        self.vault.forget_packs(&lost)?;
        Ok(spoiled)
    }

    /// The packs that still have something erased. One that cannot be read now is looked at again next time.
    fn holding_erased(&mut self) -> Result<Vec<Name>> {
        let mut holding = Vec::new();
        for name in self.vault.suspect_packs()?.iter().filter_map(|name| Name::parse(name)) {
            if let Fetched::Whole(pack, pieces) = self.read(name)?
                && self.vault.has_erased(&pack.name, &pieces)?
            {
                holding.push(name);
            }
        }
        Ok(holding)
    }

    fn ask_for(&self, pack: Name) -> Result<()> {
        let want = pack.as_role(Role::Want);
        if self.listing.has(want) { Ok(()) } else { self.storage.put(&want.to_string(), b"want".into()) }
    }

    /// The packs to replace. Each is one that this device has merged whole.
    fn to_cover(&self, mut covered: BTreeSet<Name>) -> Result<BTreeSet<Name>> {
        let known = known_packs(self.vault)?;
        covered.extend(known.keys().filter(|name| self.listing.has(name.as_role(Role::Want))));
        let small: Vec<_> = known
            .iter()
            .filter(|(_, size)| **size < SMALL)
            .filter(|(name, _)| !name.is_of_a_file(self.key))
            .map(|(name, _)| *name)
            .collect();
        if small.len() > MOST_SMALL {
            covered.extend(small);
            covered.extend(self.vault.outdated_packs()?.iter().filter_map(|name| Name::parse(name)));
        }
        Ok(covered)
    }

    /// Sends what is pending, and all that is in `covered`.
    fn send(&mut self, covered: &BTreeSet<Name>) -> Result<()> {
        let (pending, mut ids) = (self.vault.pending()?, Vec::<PieceId>::new());
        for &name in covered {
            match self.read(name)? {
                Fetched::Whole(_, pieces) => ids.extend(pieces.into_iter().map(|piece| piece.id)),
                _ => ids.extend(self.vault.uploaded_in(&name.to_string())?),
            }
        }
        self.synced.sent = pending.len();
        ids.extend(pending);
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(id.clone()));

        let (total, mut outgoing) = (ids.len() as u64, Outgoing::new(ids, self.link.vault(), &self.listing));
        while outgoing.left() > 0 {
            (self.tell)(Progress { stage: Stage::Sending, done: total - outgoing.left() as u64, total });
            let Some(Sealed { name, pack, pieces, bytes }) = outgoing.next(self.vault, self.key)? else {
                break;
            };
            self.storage.put(&pack.name, bytes)?;
            if !covered.is_empty() && !matches!(self.read(name)?, Fetched::Whole(_, back) if back == pieces) {
                // Or it would lie there damaged, with no device entitled to replace it.
                self.storage.delete(&pack.name)?;
                return Err(SyncError::not_read_back());
            }
            self.vault.published(&pack, &pieces)?;
        }
        Ok(())
    }

    fn remove(&mut self, covered: BTreeSet<Name>) -> Result<()> {
        let names: Vec<_> = covered.iter().map(Name::to_string).collect();
        names.iter().try_for_each(|name| self.storage.delete(name))?;
        self.vault.forget_packs(&names)?;
        let is_answered = |pack| covered.contains(&pack) || !self.listing.has(pack);
        let wants = self.listing.of_vault(self.link.vault(), Role::Want).map(|(want, _)| want);
        wants
            .filter(|want| is_answered(want.as_role(Role::Pack)))
            .try_for_each(|want| self.storage.delete(&want.to_string()))
    }

    /// An error means that the whole storage has failed. One bad file must not stop the rest of a sync.
    fn read(&self, name: Name) -> Result<Fetched> {
        let sealed = match self.storage.get(&name.to_string()) {
            Ok(Some(sealed)) => sealed,
            Ok(None) => return Ok(Fetched::Damaged),
            // A broken connection may be this file's fault or the network's. A listing tells which.
            Err(error @ SyncError::Unreachable(_)) if self.storage.list().is_err() => return Err(error),
            Err(error) => return Ok(Fetched::Unreadable(error)),
        };
        let pack = KnownPack { name: name.to_string(), size: sealed.len() as u64 };
        Ok(pack::open(self.key, name.vault, &sealed)
            .map_or(Fetched::Damaged, |pieces| Fetched::Whole(pack, pieces)))
    }
}
