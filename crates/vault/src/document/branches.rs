//! What only a document's history tells: which changes were made without sight of each other.

use std::collections::{BTreeMap, BTreeSet};

use automerge::transaction::{CommitOptions, Transactable};
use automerge::{ActorId, ChangeHash, ROOT, ReadDoc};
use qilife_domain::Record;
use uuid::Uuid;

use super::{BOOKKEEPING, DELETED, Document, Entry, Fields, LIFE, Stamp};
use crate::{Cause, Result};

const DONE: &str = "done";
/// These belong to one day of a repeat, and do not go on to the next.
const OF_ONE_DAY: [&str; 4] = [DONE, "start", "waiting", "someday"];

/// Edits that a device had not seen when it ticked an action off.
pub(crate) struct MissedEdits {
    pub tick: ChangeHash,
    pub names: Vec<String>,
    /// The action as it was ticked off.
    pub ticked: Fields,
}

/// Each field in dispute with its values, the one that is shown first.
pub(crate) type Disputed = BTreeMap<String, Vec<String>>;

impl Document {
    /// Of an action that is done: the edits that the expense and the next day, which the tick made, lack.
    pub fn missed_by_tick(&mut self) -> Result<Option<MissedEdits>> {
        let ticks: Vec<_> = self.0.get_all(ROOT, DONE)?.into_iter().map(|(_, id)| id).collect();
        let heads = self.heads();
        for tick in ticks {
            let Some(tick) = self.0.hash_for_opid(&tick).filter(|&tick| heads != [tick]) else { continue };
            let (ticked, now) = (self.state_at(&[tick])?.fields, self.state()?.fields);
            let titles = |record: &Record| {
                Vec::from_iter(
                    record.action().into_iter().flat_map(|own| &own.steps).map(|step| step.title.clone()),
                )
            };
            let (has_left, has_other_turn, has_other_steps) =
                match (Entry::from_fields(&ticked)?, Entry::from_fields(&now)?) {
                    (Entry::Record(was), Entry::Record(is)) => (
                        is.has_left_series(),
                        is.has_other_hours_than(&was) || is.is_skipped_from(&was),
                        titles(&is) != titles(&was),
                    ),
                    _ => (false, false, false),
                };
            let goes_on = |name: &str| {
                match name {
                    // Moving this day alone, however far, is no change to the later ones.
                    "rrule" | "after_done" if has_left => return false,
                    "due" => return has_other_turn,
                    // The steps go on to the next day, but their ticks do not.
                    super::STEPS if !has_other_steps => return false,
                    _ => {}
                }
                let is_own =
                    OF_ONE_DAY.contains(&name) || BOOKKEEPING.contains(&name) || name.starts_with("job.");
                name == "money" || (now.contains_key("rrule") || ticked.contains_key("rrule")) && !is_own
            };
            let names: BTreeSet<_> = ticked.keys().chain(now.keys()).collect();
            let differing: Vec<_> = names
                .into_iter()
                .filter(|&name| goes_on(name) && ticked.get(name) != now.get(name))
                .collect();
            if differing.is_empty() || !is_done(&ticked) {
                continue;
            }
            let mut still_open = Vec::new();
            for change in self.0.get_changes(&[tick]) {
                still_open
                    .extend(Some(self.state_at(&[change.hash()])?.fields).filter(|fields| !is_done(fields)));
            }
            let was_edited =
                |name: &&String| still_open.iter().any(|fields| fields.get(*name) == now.get(*name));
            let mut names: Vec<_> = differing.into_iter().filter(was_edited).cloned().collect();
            // A field with two values is asked about by itself.
            names.retain(|name| self.values_at(name, &heads).is_ok_and(|values| values.len() == 1));
            if !names.is_empty() {
                return Ok(Some(MissedEdits { tick, names, ticked }));
            }
        }
        Ok(None)
    }

    pub fn change_hashes(&mut self) -> Vec<ChangeHash> {
        self.0.get_changes(&[]).iter().map(|change| change.hash()).collect()
    }

    /// The fields that were written by changes which `heads` do not cover. `heads` may name changes that it lacks.
    pub fn written_since(&mut self, heads: &[ChangeHash]) -> Result<BTreeSet<String>> {
        let known: Vec<_> =
            heads.iter().copied().filter(|hash| self.0.get_change_by_hash(hash).is_some()).collect();
        let mut names = BTreeSet::new();
        for change in self.0.get_changes(&known).into_iter().filter(|change| !change.deps().is_empty()) {
            let (was, is) = (self.state_at(change.deps())?, self.state_at(&[change.hash()])?);
            let all = was.fields.keys().chain(is.fields.keys());
            names.extend(all.filter(|&name| was.fields.get(name) != is.fields.get(name)).cloned());
            names.extend((was.live != is.live).then(|| LIFE.to_owned()));
        }
        Ok(names)
    }

    /// The disputes that were there at `before`, and that the change up to `after` ended.
    pub fn ended_between(&self, before: &[ChangeHash], after: &[ChangeHash]) -> Result<Disputed> {
        let mut ended = Disputed::new();
        for name in self.0.keys_at(ROOT, before) {
            let mut values = self.values_at(&name, before)?;
            if name == LIFE {
                // Any number of edits agree that it lives.
                values.sort_by_key(|life| life == DELETED);
                values.dedup_by_key(|life| life == DELETED);
            }
            if values.len() > 1 && self.values_at(&name, after)?.len() == 1 {
                ended.insert(name, values);
            }
        }
        Ok(ended)
    }

    /// Writes each value on a branch of its own, as the devices did, so that all of them see the dispute again.
    pub fn dispute_again(&mut self, disputed: &Disputed, stamp: Stamp) -> Result<()> {
        let count = disputed.values().map(Vec::len).max().unwrap_or(0);
        // The greater actor is shown.
        let actors: BTreeSet<_> = (0..count).map(|_| Uuid::new_v4()).collect();
        let mut branches = Vec::new();
        for (at, actor) in actors.into_iter().rev().enumerate() {
            let mut branch = self.0.fork().with_actor(ActorId::from(actor.as_bytes()));
            branch.put(ROOT, LIFE, Uuid::new_v4().simple().to_string())?;
            for (name, json) in disputed.iter().filter_map(|(name, values)| Some((name, values.get(at)?))) {
                branch.delete(ROOT, name)?;
                branch.put(ROOT, name, json)?;
            }
            branch.commit_with(
                CommitOptions::default()
                    .with_time(stamp.at.timestamp())
                    .with_message(<&str>::from(stamp.cause)),
            );
            branches.push(branch);
        }
        branches.iter_mut().try_for_each(|branch| Ok(self.0.merge(branch).map(drop)?))
    }

    /// Whether its last change took it back with an accept or a choice, and was no deletion by the owner.
    pub fn was_withdrawn(&mut self) -> Result<bool> {
        let last = self.history()?.pop().filter(|last| !last.state.live);
        Ok(last
            .is_some_and(|last| matches!(last.cause, Some(Cause::Undo | Cause::Unaccept | Cause::Resolve))))
    }
}

fn is_done(fields: &Fields) -> bool {
    fields.get(DONE).is_some_and(|done| done == "true")
}
