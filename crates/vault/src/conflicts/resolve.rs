use qilife_domain::{Body, Capture, Closed, Decision, Draft, ItemKind, Person, Record, excerpt};

use super::find::take_back;
use super::{Conflict, ConflictKind, escrow, follow};
use crate::document::{Entry, HomeCurrency};
use crate::write::Write;
use crate::{Cause, Owner, Result, VaultError, captures, records};

impl Owner {
    /// Takes choice number `choice`, from 0, as one undo step. Refused unless the conflict is still as it was shown.
    pub fn resolve(&mut self, conflict: &Conflict, choice: usize) -> Result<String> {
        self.transact(Cause::Resolve, |write| {
            let gone = || VaultError::NotFound { wanted: "flag", part: conflict.id.0.to_string() };
            if !super::all(write.db)?.contains(conflict) {
                return Err(gone());
            }
            let (subject, title) = match &conflict.kind {
                ConflictKind::Values { field, versions } => {
                    let chosen = versions.get(choice).ok_or_else(gone)?;
                    let has_title = versions.iter().any(|other| other.title != chosen.title);
                    let fields =
                        Vec::from_iter([field.clone()].into_iter().chain(has_title.then(|| "title".into())));
                    write.decide(Entry::Record(chosen.clone()), &fields)?;
                    follow::value(write, field, versions, chosen)?;
                    (chosen.id.0, &chosen.title)
                }
                ConflictKind::Deleted(record) | ConflictKind::StillUsed(record) => {
                    if choice == 0 { follow::keep(write, record) } else { remove(write, record) }?;
                    (record.id.0, &record.title)
                }
                ConflictKind::MergedBothWays(people) => {
                    let (kept, other) =
                        people.get(choice).map(|kept| (kept, &people[1 - choice])).ok_or_else(gone)?;
                    write.decide(Entry::Record(kept.clone()), &[])?;
                    records::hand_over(write, other.id, kept.id)?;
                    (kept.id.0, &kept.title)
                }
                ConflictKind::Shares(bill, shares) => {
                    let chosen =
                        ConflictKind::bills(bill, shares).into_iter().nth(choice).ok_or_else(gone)?;
                    follow::split(write, conflict.id, chosen, shares)?;
                    (bill.id.0, &bill.title)
                }
                ConflictKind::Escrow(job, choices) => {
                    escrow::choose(write, choices.get(choice).ok_or_else(gone)?)?;
                    (job.id.0, &job.title)
                }
                ConflictKind::Ticked(ticked) => {
                    ticked.choose(write, conflict.id, *ticked.choices().get(choice).ok_or_else(gone)?)?;
                    (ticked.edited.id.0, &ticked.edited.title)
                }
                ConflictKind::Lessons(versions) => {
                    let chosen = versions.get(choice).ok_or_else(gone)?;
                    write.decide(Entry::Lesson(chosen.clone()), &["means".into()])?;
                    (chosen.id().0, &chosen.words)
                }
                ConflictKind::Profiles { field, versions } => {
                    let chosen = versions.get(choice).ok_or_else(gone)?;
                    write.decide(Entry::Profile(chosen.clone()), std::slice::from_ref(field))?;
                    (chosen.id().0, &chosen.name)
                }
                ConflictKind::HomeCurrencies(versions) => {
                    let currency = *versions.get(choice).ok_or_else(gone)?;
                    write.decide(Entry::HomeCurrency(HomeCurrency { currency }), &["currency".into()])?;
                    (HomeCurrency::id(), &"Home currency".to_owned())
                }
                ConflictKind::Readings(capture, drafts) => {
                    keep_reading(write, capture, drafts.get(choice).ok_or_else(gone)?, drafts)?;
                    (capture.id.0, &capture.text)
                }
                ConflictKind::Decisions(capture, key, versions) => {
                    let field = key.map_or("closed".into(), |key| format!("reviews.{key}"));
                    let mut chosen = versions.get(choice).ok_or_else(gone)?.clone();
                    // The device that took the accept back also closed the draft.
                    if chosen.has_accepted() && chosen.closed == Some(Closed::Undone) {
                        chosen.closed = None;
                    }
                    rewrite(write, &versions[0], chosen, field)?;
                    if key.is_none() && choice > 0 {
                        write.put(Entry::Capture(Capture { counts: None, ..capture.clone() }))?;
                    }
                    captures::settle(write, capture.id)?;
                    (capture.id.0, &capture.text)
                }
            };
            let label = format!("Settled a conflict in “{}”", excerpt(title));
            write.undoable_on(subject, label.clone());
            Ok(label)
        })
    }
}

/// A person who was merged away is merged again, with whatever has come to name them.
fn remove(write: &mut Write<'_>, record: &Record) -> Result<()> {
    match records::stored(write.db, record.id)?.body {
        Body::Person(Person { merged_into: Some(into), .. }) if records::live(write.db, into)?.is_some() => {
            records::hand_over(write, record.id, into)
        }
        _ => records::delete(write, record),
    }
}

fn keep_reading(write: &mut Write<'_>, capture: &Capture, chosen: &Draft, all: &[Draft]) -> Result<()> {
    write
        .decide(Entry::Capture(Capture { counts: Some(chosen.id), ..capture.clone() }), &["counts".into()])?;
    for other in all.iter().filter(|other| other.id != chosen.id) {
        let mut closed = Draft { closed: Some(Closed::Superseded), ..other.clone() };
        closed.reviews.values_mut().for_each(take_back);
        rewrite(write, other, closed, "closed".into())?;
    }
    rewrite(write, chosen, Draft { closed: None, ..chosen.clone() }, "closed".into())
}

/// Writes `new`, and makes the records that the draft wrote agree with it.
fn rewrite(write: &mut Write<'_>, old: &Draft, new: Draft, field: String) -> Result<()> {
    let is_chosen = |key: &_| field == "closed" || field == format!("reviews.{key}");
    for (key, review) in old.reviews.iter().filter(|(key, _)| is_chosen(key)) {
        let stays = new.reviews.get(key).is_some_and(|review| review.decision == Decision::Accepted);
        let is_update = old.card(*key).is_ok_and(|card| card.item.kind == ItemKind::Update);
        if let Some(&target) = review.records.first().filter(|_| is_update && !stays) {
            follow::take_back_update(write, old, target)?;
        }
        for &id in &review.records {
            let is_own = records::kind_of(write.db, id)?.is_some()
                && records::any(write.db, id)?.0.origin.is_some_and(|origin| origin.draft == old.id);
            // An accept that another device took back has lost its records. What the owner deleted stays so.
            let moves = if stays {
                records::was_withdrawn(write.db, id)?
            } else {
                records::dependants(write.db, id)?.is_empty()
            };
            if is_own && moves {
                write.set_live(id.0, stays)?;
                for needed in records::stored(write.db, id)?.references().filter(|_| stays) {
                    write.set_live(needed.0, true)?;
                }
            }
        }
    }
    // An accept that is kept is written again, so that it meets an opposite choice on another device as a new conflict.
    let kept =
        new.reviews.iter().filter(|(key, review)| is_chosen(key) && review.decision == Decision::Accepted);
    let fields: Vec<_> = kept.map(|(key, _)| format!("reviews.{key}")).chain([field.clone()]).collect();
    write.decide(Entry::Draft(new), &fields)
}
