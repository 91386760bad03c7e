//! Records that outlive their words, as new documents.

use std::collections::BTreeMap;

use automerge::ChangeHash;
use qilife_domain::{Body, Evidence, Record, RecordId};
use uuid::Uuid;

use super::Erasure;
use super::derived::{self, Found};
use super::successors::named_ids;
use crate::document::{self, Entry, State};
use crate::write::Write;
use crate::{Result, records};

/// The title of a record that another device made meanwhile, when its own could hold the words.
const UNTITLED: &str = "Erased";
/// What may hold the words, or names the old documents, and so is never carried over.
const NOT_CARRIED: [&str; 9] =
    ["id", "origin", "title", "share", "implied_by", "series", "job.terms", "job.answers", "aliases"];

pub(super) type Successors = BTreeMap<RecordId, RecordId>;

pub(super) fn successors<'a>(kept: impl Iterator<Item = &'a Record> + Clone) -> Successors {
    let mut next: Successors = kept.clone().map(|record| (record.id, record.id.successor())).collect();
    // A job finds its expense, and a repeat its first day, by id.
    for record in kept {
        next.entry(record.id.payment()).and_modify(|payment| *payment = record.id.successor().payment());
        next.extend(
            record
                .action()
                .and_then(|action| action.series)
                .map(|series| (series.first, series.first.successor())),
        );
    }
    next
}

/// With its values, and nothing of how they were read from the words.
pub(super) fn anew(record: &Record, title: &str, next: &Successors, erased: &Found) -> Record {
    let mut kept = Record { id: next[&record.id], title: title.into(), origin: None, ..record.clone() };
    let follow = |id: &mut RecordId| {
        *id = next.get(id).copied().unwrap_or(if erased.contains_key(&id.0) { id.successor() } else { *id })
    };
    kept.people_mut().into_iter().for_each(follow);
    named_ids(&mut kept).into_iter().for_each(follow);
    if let Body::Action(action) = &mut kept.body
        && let Some(job) = &mut action.job
    {
        job.answers.clear();
        // A scope is read from the same words as the title.
        job.terms.scope.iter_mut().filter(|_| title != record.title).for_each(|scope| *scope = title.into());
        for evidence in job.terms.evidence.values_mut() {
            *evidence = Evidence::new(None, evidence.confidence, "This is from words that were erased.");
        }
    }
    kept
}

/// Gives each successor the changes that this device has, and that the erasing one had not seen.
pub(super) fn carry_changes(write: &mut Write<'_>, erasure: &Erasure) -> Result<()> {
    for &(old, new) in &erasure.successors {
        let heads = erasure.seen.iter().find(|(id, _)| *id == old).into_iter().flat_map(|(_, heads)| heads);
        let heads: Vec<ChangeHash> = heads.filter_map(|hash| hash.parse().ok()).collect();
        let documents = document::load(write.db, old)?.zip(document::load(write.db, new)?);
        let Some((mut own, mut successor)) = documents.filter(|_| !heads.is_empty()) else { continue };
        let (names, now) = (own.written_since(&heads)?, own.state()?);
        let from = successor.state()?;
        let mut to =
            State { live: from.live && (now.live || !names.contains(document::LIFE)), ..from.clone() };
        for name in
            names.iter().filter(|name| *name != document::LIFE && !NOT_CARRIED.contains(&name.as_str()))
        {
            to.fields.remove(name);
            to.fields.extend(now.fields.get(name).map(|json| (name.clone(), json.clone())));
        }
        if to != from && Entry::from_fields(&to.fields).is_ok() {
            write.change(successor, &from.fields, &to)?;
        }
    }
    Ok(())
}

/// Keeps the records that this device made from what was kept, and returns their successors.
pub(super) fn made_meanwhile(write: &mut Write<'_>, erasure: &Erasure, found: &Found) -> Result<Successors> {
    let is_kept = |id: Uuid| erasure.successors.iter().any(|&(old, _)| old == id);
    let going = erasure
        .documents
        .iter()
        .copied()
        .filter(|&id| matches!(found.get(&id), Some(Some(Entry::Record(_)))) && !is_kept(id));
    let going = derived::with_derived(write.db, going)?;
    let mut made = Vec::new();
    for &id in
        found.keys().filter(|id| erasure.keeps && !erasure.documents.contains(id) && !going.contains_key(id))
    {
        made.extend(
            records::live(write.db, RecordId(id))?
                .filter(|record| record.origin.is_none_or(|origin| origin.capture.note() != record.id)),
        );
    }

    let mut titles = BTreeMap::new();
    for &(old, new) in &erasure.successors {
        if let (Some(Some(Entry::Record(old))), Some(new)) =
            (found.get(&old), records::live(write.db, RecordId(new))?)
        {
            titles.insert(&old.title, new.title);
        }
    }
    let own = successors(made.iter());
    let next = erasure
        .successors
        .iter()
        .map(|&(old, new)| (RecordId(old), RecordId(new)))
        .chain(own.clone())
        .collect();
    for record in &made {
        // What came straight from the erased words has a title that the owner has not seen listed.
        let is_of_words = record.origin.is_some_and(|origin| {
            erasure.documents.contains(&origin.capture.0) && !is_offer(found, origin.capture.0)
        });
        let unseen = if erasure.retitles || is_of_words { UNTITLED } else { &record.title };
        let kept = anew(record, titles.get(&record.title).map_or(unseen, String::as_str), &next, found);
        if !super::is_known(write.db, kept.id.0)? {
            write.put(Entry::Record(kept))?;
        }
    }
    Ok(own)
}

fn is_offer(found: &Found, capture: Uuid) -> bool {
    found.keys().any(|&action| RecordId(action).offer().0 == capture)
}
