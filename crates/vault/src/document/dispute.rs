//! Fields that hold more than one value after a merge. Every device shows the same one, by rules that read no clock.

use automerge::{ActorId, Change, ChangeHash, ObjId, ROOT, ReadDoc};
use serde_json::Value;
use uuid::Uuid;

use super::field_names::{LIFE, PROPOSED, STEPS, is_review};
use super::{DELETED, Document, EMPTY, Entry, Fields};
use crate::{Cause, Result};

const PROOFS: &str = "job.proofs";
/// What a record notes by itself. Two devices that do the same thing on different days differ in these.
pub(crate) const BOOKKEEPING: [&str; 10] = [
    "joins",
    "rank",
    super::field_names::SPARE_SPLIT,
    "created_at",
    "origin",
    "done_on",
    "waiting_since",
    "series",
    "job.completed_at",
    "job.answers",
];

/// What two devices that record one settlement can put differently, while the money is the same.
const INCIDENTAL: [&str; 6] = ["title", "when", "day", "toward", "thread", "bucket"];

fn is_accepted(review: &str) -> bool {
    serde_json::from_str::<Value>(review).is_ok_and(|review| review["decision"] == "accepted")
}

/// Proofs are only ever added and judged, so every device's are kept, each with its verdict if it has one.
fn all_proofs(lists: &[String]) -> String {
    let mut proofs: Vec<Value> =
        lists.iter().filter_map(|list| serde_json::from_str::<Vec<Value>>(list).ok()).flatten().collect();
    proofs.sort_by_cached_key(|proof| {
        (proof["at"].to_string(), proof["note"].to_string(), proof["verdict"].is_null())
    });
    proofs.dedup_by(|a, b| (&a["at"], &a["note"]) == (&b["at"], &b["note"]));
    Value::from(proofs).to_string()
}

impl Document {
    /// The fields that the owner should choose in. It has `life` when one device deleted what another changed.
    pub fn disputes(&mut self, entry: &Entry) -> Result<Vec<String>> {
        let contested = self.0.map_range(ROOT, ..).filter(|field| field.conflict);
        let mut disputed = Vec::new();
        for name in contested.map(|field| field.key.into_owned()).collect::<Vec<_>>() {
            let values = self.values(&name)?;
            let matters = match entry {
                Entry::Record(_) if name == LIFE => values.iter().any(|life| life == DELETED),
                Entry::Record(record)
                    if record.is_settlement()
                        && self.is_as_made(&name)?
                        && INCIDENTAL.contains(&name.as_str()) =>
                {
                    false
                }
                Entry::Record(_) => name != PROOFS && name != STEPS && !BOOKKEEPING.contains(&name.as_str()),
                // Where all are accepted, any difference is in their records.
                Entry::Draft(_) => is_review(&name) && !values.iter().all(|review| is_accepted(review)),
                Entry::Lesson(_) => name == "means",
                Entry::Profile(_) | Entry::HomeCurrency(_) => name != LIFE,
                _ => false,
            };
            disputed.extend((matters && values.len() > 1).then_some(name));
        }
        Ok(disputed)
    }

    /// Whether only first changes have written `name`. Their actors are derived, and all others random.
    fn is_as_made(&mut self, name: &str) -> Result<bool> {
        let heads = self.heads();
        let is_derived =
            |actor: &ActorId| Uuid::from_slice(actor.to_bytes()).is_ok_and(|id| id.get_version_num() == 5);
        Ok(self.written(name, &heads)?.iter().all(|(actor, _)| is_derived(actor)))
    }

    /// The entry as it would be with each value of `field`, the one that is shown first.
    pub fn versions(&mut self, field: &str) -> Result<Vec<Entry>> {
        let shown = self.state()?.fields;
        let mut versions = Vec::new();
        for json in self.values(field)? {
            let mut fields = shown.clone();
            fields.insert(field.into(), json);
            fields.retain(|_, json| json != EMPTY);
            versions.extend(self.readable(fields)?.and_then(|fields| Entry::from_fields(&fields).ok()));
        }
        Ok(versions)
    }

    /// The fields as they would be without what accepting an item of `draft` wrote here. A field that was
    /// changed again since stays, and so does another device's value in it.
    pub fn without_accepts_of(&mut self, draft: &mut Document) -> Result<Fields> {
        // One transaction wrote both documents, and its actor is its own.
        let is_accept =
            |change: &Change| change.message().is_some_and(|cause| cause.parse() == Ok(Cause::Accept));
        let accepts: Vec<_> = draft
            .0
            .get_changes(&[])
            .into_iter()
            .filter(is_accept)
            .map(|change| change.actor_id().clone())
            .collect();
        let (heads, mut fields) = (self.heads(), self.state()?.fields);
        for change in self.0.get_changes(&[]).iter().filter(|change| accepts.contains(change.actor_id())) {
            let before = self.state_at(change.deps())?.fields;
            for name in self.0.keys(ROOT).filter(|name| name != LIFE) {
                let (own, others): (Vec<_>, Vec<_>) = self
                    .written(&name, &heads)?
                    .into_iter()
                    .partition(|(actor, _)| actor == change.actor_id());
                if !own.is_empty() {
                    let other = others.into_iter().next().map(|(_, json)| json);
                    let json = other.or_else(|| before.get(&name).cloned()).unwrap_or(EMPTY.into());
                    fields.insert(name, json);
                }
            }
        }
        fields.retain(|_, json| json != EMPTY);
        Ok(fields)
    }

    pub(super) fn pick_shown(
        &self,
        fields: &mut Fields,
        contested: &[String],
        heads: &[ChangeHash],
    ) -> Result<()> {
        for name in contested {
            fields.extend(self.values_at(name, heads)?.into_iter().next().map(|json| (name.clone(), json)));
        }
        if contested.iter().any(|name| name == PROOFS) {
            fields.insert(PROOFS.into(), all_proofs(&self.values_at(PROOFS, heads)?));
        }
        if contested.iter().any(|name| name == STEPS) {
            fields.insert(STEPS.into(), self.merged_steps(heads));
        }
        if contested.iter().any(|name| name == "kind") {
            fields.retain(|_, json| json != EMPTY);
            if let Some(readable) = self.readable(fields.clone())? {
                *fields = readable;
            }
        }
        Ok(())
    }

    /// One item can be accepted as two kinds of record, and each kind's amount has a shape of its own.
    fn readable(&self, fields: Fields) -> Result<Option<Fields>> {
        let others = self.0.get_all(ROOT, "claim")?.into_iter().filter_map(|(claim, _)| {
            let mut other = fields.clone();
            other.insert("claim".into(), claim.as_str()?.into());
            Some(other)
        });
        Ok([fields.clone()].into_iter().chain(others).find(|fields| Entry::from_fields(fields).is_ok()))
    }

    pub(super) fn values(&mut self, name: &str) -> Result<Vec<String>> {
        let heads = self.heads();
        self.values_at(name, &heads)
    }

    /// The different values of a field, best first. Failing a reason, the greater actor wins, so that
    /// of two changes the same one is shown in every field.
    pub(super) fn values_at(&self, name: &str, heads: &[ChangeHash]) -> Result<Vec<String>> {
        if let Some(merged) = self.merged_paragraphs(name, heads) {
            return Ok(vec![merged]);
        }
        // How far each actor's review went: the reading that an accept was made on is the one to show.
        let mut reviewers = Vec::new();
        for field in self.0.keys_at(ROOT, heads).filter(|field| name == PROPOSED && is_review(field)) {
            let reviews = self.written(&field, heads)?.into_iter();
            reviewers.extend(reviews.map(|(actor, review)| (actor, 1 + u8::from(is_accepted(&review)))));
        }
        let weight = |actor: &ActorId, json: &str| match name {
            PROPOSED => {
                reviewers.iter().filter(|(own, _)| own == actor).map(|&(_, weight)| weight).max().unwrap_or(0)
            }
            "private" => u8::from(json == "true"),
            _ => u8::from(is_review(name) && is_accepted(json)),
        };
        let mut written = self.written(name, heads)?;
        written.sort_by_cached_key(|(actor, json)| std::cmp::Reverse((weight(actor, json), actor.clone())));
        let mut values = Vec::new();
        for (_, json) in written {
            values.extend((!values.contains(&json)).then_some(json));
        }
        Ok(values)
    }

    fn written(&self, name: &str, heads: &[ChangeHash]) -> Result<Vec<(ActorId, String)>> {
        let values = self.0.get_all_at(ROOT, name, heads)?.into_iter();
        let by_actor = values.filter_map(|(value, id)| match id {
            ObjId::Id(_, actor, _) => Some((actor, value.as_str()?.to_owned())),
            ObjId::Root => None,
        });
        Ok(by_actor.collect())
    }
}
