//! One small Automerge document for each synced thing. Its root map holds a JSON string for each
//! field, so a field merges as a whole and fields from a newer version pass through untouched.

mod branches;
mod dispute;
mod entry;
mod erasure;
mod field_names;
mod history;
mod home_currency;
mod paragraphs;
mod steps;
mod store;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use automerge::transaction::{CommitOptions, Transactable};
use automerge::{ActorId, AutoCommit, ChangeHash, ROOT, ReadDoc};
pub(crate) use branches::{Disputed, MissedEdits};
use chrono::{DateTime, Utc};
pub(crate) use dispute::BOOKKEEPING;
pub(crate) use entry::{Entry, Kind};
pub(crate) use erasure::Erasure;
pub(crate) use field_names::{LIFE, PROPOSED, STEPS};
pub(crate) use home_currency::HomeCurrency;
pub(crate) use steps::carried_steps;
pub(crate) use store::{exists, is_live, is_whole, load, load_entry, parse, save, save_bytes};
use uuid::Uuid;

use crate::{Cause, Result};

/// Field names and their JSON. A field that is empty is absent.
pub(crate) type Fields = BTreeMap<String, String>;

/// A point in a document's history. Empty before its first change.
pub(crate) type Heads = Vec<ChangeHash>;

const WORTH_COMPRESSING: usize = 2000;
const BORN: &str = "born";
const DELETED: &str = "deleted";
/// Written in place of deleting a key, which would lose silently to another device's value.
pub(crate) const EMPTY: &str = "null";

#[derive(Clone)]
pub(crate) struct Document(AutoCommit);

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct State {
    pub fields: Fields,
    pub live: bool,
}

/// What the changes of one transaction have in common.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp {
    /// Random, so a copied vault is just another branch. Where two devices disagree it decides which side
    /// is shown, which is then the same for a bill and its shares.
    actor: Uuid,
    cause: Cause,
    at: DateTime<Utc>,
}

impl Stamp {
    pub fn new(cause: Cause, at: DateTime<Utc>) -> Self {
        Self { actor: Uuid::new_v4(), cause, at }
    }
}

impl Document {
    /// The first change is a pure function of `id` and `fields`, so two devices that create the same
    /// record write the same bytes. The actor is a hash of both because Automerge refuses to merge
    /// two different changes by one actor.
    pub fn create(id: Uuid, fields: &Fields) -> Result<Self> {
        let actor = Uuid::new_v5(&id, &serde_json::to_vec(fields)?);
        let mut doc = AutoCommit::new().with_actor(ActorId::from(actor.as_bytes()));
        // The same operations as a put of each field in order, at a fraction of the cost.
        let values: HashMap<_, _> =
            fields.iter().map(|(name, json)| (name.as_str(), json.as_str().into())).collect();
        doc.init_root_from_hydrate(&values.into())?;
        doc.put(ROOT, LIFE, BORN)?;
        doc.commit_with(CommitOptions::default().with_time(0));
        Ok(Self(doc))
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        Ok(Self(AutoCommit::load(bytes)?))
    }

    /// Setting up the compressor costs more than all the rest, and saves little of a usual document.
    pub fn save(&mut self) -> Vec<u8> {
        Some(self.0.save_nocompress())
            .filter(|bytes| bytes.len() < WORTH_COMPRESSING)
            .unwrap_or_else(|| self.0.save())
    }

    /// Every value that it has ever held, among other bytes.
    pub fn all_text(&mut self) -> String {
        String::from_utf8_lossy(&self.0.save_nocompress()).into_owned()
    }

    /// Takes in whatever `other` has and this has not.
    pub fn merge(&mut self, other: &mut Self) -> Result<()> {
        Ok(self.0.merge(&mut other.0).map(drop)?)
    }

    pub fn heads(&mut self) -> Heads {
        self.0.get_heads()
    }

    /// Whether it has each change of `hashes`, which stand one after another.
    pub fn has_changes(&mut self, hashes: &[u8]) -> bool {
        let mut hashes = hashes.chunks(32).map(ChangeHash::try_from);
        hashes.all(|hash| hash.is_ok_and(|hash| self.0.get_change_by_hash(&hash).is_some()))
    }

    /// As it was when `change` had just been made.
    pub fn up_to(&mut self, change: ChangeHash) -> Result<Self> {
        Ok(Self(self.0.fork_at(&[change])?))
    }

    /// Writes the fields in which `to` differs from `from`, and no others. Every change has a fresh `life`
    /// token, so an edit survives a deletion made elsewhere.
    pub fn change(&mut self, from: &Fields, to: &State, stamp: Stamp) -> Result<()> {
        let Stamp { actor, cause, at } = stamp;
        self.0.set_actor(ActorId::from(actor.as_bytes()));
        let names: BTreeSet<_> = from.keys().chain(to.fields.keys()).map(String::as_str).collect();
        let mut changed: BTreeSet<_> =
            names.into_iter().filter(|&name| from.get(name) != to.fields.get(name)).collect();
        // A decision brings the reading that it was made on, so no other device's new reading replaces that.
        if changed.iter().any(|name| field_names::is_review(name)) {
            changed.insert(PROPOSED);
        }
        for name in changed {
            // Automerge would skip a value that is already shown.
            self.0.delete(ROOT, name)?;
            self.0.put(ROOT, name, to.fields.get(name).map_or(EMPTY, String::as_str))?;
        }
        self.0.delete(ROOT, LIFE)?;
        self.0.put(ROOT, LIFE, if to.live { Uuid::new_v4().simple().to_string() } else { DELETED.into() })?;
        self.0.commit_with(
            CommitOptions::default().with_time(at.timestamp()).with_message(<&str>::from(cause)),
        );
        Ok(())
    }

    pub fn state(&mut self) -> Result<State> {
        let heads = self.heads();
        self.state_at(&heads)
    }

    pub fn state_at(&self, heads: &[ChangeHash]) -> Result<State> {
        let (mut fields, mut contested) = (Fields::new(), Vec::new());
        for field in self.0.map_range_at(ROOT, .., heads).filter(|field| field.key != LIFE) {
            contested.extend(field.conflict.then(|| field.key.to_string()));
            fields.extend(
                field.value.into_value().as_str().map(|json| (field.key.into_owned(), json.to_owned())),
            );
        }
        self.pick_shown(&mut fields, &contested, heads)?;
        fields.retain(|_, json| json != EMPTY);
        let lives = self.0.get_all_at(ROOT, LIFE, heads)?;
        Ok(State { fields, live: lives.iter().any(|(life, _)| life.as_str() != Some(DELETED)) })
    }
}

#[cfg(test)]
mod tests;
