//! Finding what two devices disagree about.

use qilife_domain::{
    Body, CaptureId, Closed, Decision, Draft, Item, ItemKey, NoticeId, Record, RecordId, Review,
};
use rusqlite::Connection;
use uuid::Uuid;

use super::{Conflict, ConflictKind, ESCROW, escrow, has_arrived, ticked};
use crate::document::{self, Entry, LIFE};
use crate::tables::{MISFIT_ESCROW, SHARES, STILL_USED, TICKED, WITHDRAWN, read};
use crate::{Result, Vault, captures, records};

impl Vault {
    /// The records that keeping this draft's accepts would have in the ledger, as they now stand.
    pub fn kept_with(&self, draft: &Draft, key: Option<ItemKey>) -> Result<Vec<Item>> {
        self.read(|db| {
            let mut items = Vec::new();
            for card in draft
                .cards()
                .filter(|card| card.decision == Decision::Accepted && key.is_none_or(|key| key == card.key))
            {
                match document::load_entry(db, draft.id.record(card.key).0)? {
                    Some((Entry::Record(record), live)) if live || records::was_withdrawn(db, record.id)? => {
                        items.push(record.to_item(&records::names(db, std::slice::from_ref(&record))?));
                    }
                    Some(_) => {}
                    None => items.push(card.item.clone()),
                }
            }
            Ok(items)
        })
    }

    pub fn conflicts(&self) -> Result<Vec<Conflict>> {
        self.read(all)
    }

    /// The records whose money, or whose place in the ledger, is not agreed.
    pub fn disputed_money(&self) -> Result<Vec<Record>> {
        self.read(|db| {
            let mut disputed = Vec::new();
            for Conflict { kind, .. } in all(db)? {
                match kind {
                    ConflictKind::Values { field, versions } if field == ESCROW => {
                        disputed.extend(records::live(db, versions[0].id.payment())?);
                    }
                    ConflictKind::Values { field, versions } => {
                        let moves_money = ["between", "claim", "kind", "nature", "people", "rates", "when"]
                            .contains(&field.as_str());
                        if field == "claim" {
                            disputed.extend(records::shares(db, versions[0].id)?);
                        }
                        disputed.extend(versions.into_iter().filter(|_| moves_money));
                    }
                    ConflictKind::Shares(bill, shares) => disputed.extend(shares.into_iter().chain([bill])),
                    ConflictKind::Deleted(record) => disputed.push(record),
                    ConflictKind::MergedBothWays(people) => {
                        for person in *people {
                            disputed.extend(records::since_settled(db, person.id)?);
                        }
                    }
                    ConflictKind::Escrow(job, _) => disputed.extend(records::live(db, job.id.payment())?),
                    ConflictKind::Ticked(ticked) => disputed.extend(ticked.expenses(db)?),
                    ConflictKind::Readings(_, drafts) | ConflictKind::Decisions(_, _, drafts) => {
                        // Also those that are not shown, since the balance lacks them.
                        for &id in drafts
                            .iter()
                            .flat_map(|draft| draft.reviews.values())
                            .flat_map(|review| &review.records)
                        {
                            disputed.extend(
                                records::kind_of(db, id)?.map(|_| records::stored(db, id)).transpose()?,
                            );
                        }
                    }
                    ConflictKind::StillUsed(_)
                    | ConflictKind::Lessons(_)
                    | ConflictKind::HomeCurrencies(_)
                    | ConflictKind::Profiles { .. } => {}
                }
            }
            Ok(disputed)
        })
    }
}

pub(super) fn all(db: &Connection) -> Result<Vec<Conflict>> {
    let mut conflicts = Vec::new();
    let mut add = |about: Uuid, what: &str, kind| {
        conflicts.push(Conflict { id: NoticeId::about(RecordId(about), &format!("conflict:{what}")), kind })
    };
    for (id, field) in read::all(db, include_str!("disputes.sql"), [WITHDRAWN, LIFE], |row| {
        Ok((row.required::<Uuid>("id")?, row.get::<String>("field")?))
    })? {
        match field.as_str() {
            TICKED => ticked::find(db, RecordId(id))?
                .into_iter()
                .for_each(|ticked| add(id, &ticked.name(), ConflictKind::Ticked(ticked.into()))),
            _ => disputed(db, id, &field)?.into_iter().for_each(|kind| add(id, &field, kind)),
        }
    }
    let sql = "SELECT qibit_id FROM set_aside
               UNION SELECT qibit_id FROM ai_outputs INDEXED BY ai_outputs_overruled WHERE taken AND closed IS NOT NULL";
    for id in read::all(db, sql, [], |row| row.required("qibit_id").map(CaptureId))? {
        overruled(db, id)?.into_iter().for_each(|kind| add(id.0, "reading", kind));
    }
    // A tick stays in the history, so its conflict ends by a note that the owner has chosen.
    let mut open = Vec::new();
    for conflict in conflicts {
        let is_chosen =
            db.prepare_cached("SELECT 1 FROM hushes WHERE id = ?1")?.exists([conflict.id.0.to_string()])?;
        open.extend((!is_chosen).then_some(conflict));
    }
    Ok(open)
}

fn disputed(db: &Connection, id: Uuid, field: &str) -> Result<Option<ConflictKind>> {
    let record = || records::existing(db, RecordId(id));
    if [LIFE, STILL_USED].contains(&field)
        && let Some(other) = merged_both_ways(db, RecordId(id))?
    {
        return (id < other.id.0)
            .then(|| Ok(ConflictKind::MergedBothWays([record()?, other].into())))
            .transpose();
    }
    match field {
        LIFE | WITHDRAWN => return Ok(Some(ConflictKind::Deleted(record()?))),
        STILL_USED => return Ok(Some(ConflictKind::StillUsed(record()?))),
        MISFIT_ESCROW => return Ok(Some(ConflictKind::Escrow(record()?, escrow::choices(db, &record()?)?))),
        SHARES => return Ok(Some(ConflictKind::Shares(record()?, loose_shares(db, &record()?)?))),
        _ => {}
    }
    let (mut versions, mut drafts, mut lessons, mut profiles) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut currencies = Vec::new();
    for entry in document::load(db, id)?.map(|mut doc| doc.versions(field)).transpose()?.unwrap_or_default() {
        match entry {
            Entry::Record(record) if has_arrived(db, &record)? && !versions.contains(&record) => {
                versions.push(record)
            }
            Entry::Draft(draft) => drafts.push(draft),
            Entry::Lesson(lesson) => lessons.push(lesson),
            Entry::HomeCurrency(home) => currencies.push(home.currency),
            Entry::Profile(profile) if !profiles.contains(&profile) => profiles.push(profile),
            _ => {}
        }
    }
    if currencies.len() > 1 {
        return Ok(Some(ConflictKind::HomeCurrencies(currencies)));
    }
    if lessons.len() > 1 {
        return Ok(Some(ConflictKind::Lessons(lessons)));
    }
    if profiles.len() > 1 {
        return Ok(Some(ConflictKind::Profiles { field: field.into(), versions: profiles }));
    }
    if let Some(shown) = versions.first().cloned() {
        for version in &mut versions[1..] {
            version.title = version.title_after(&shown).unwrap_or(version.title.clone());
        }
    }
    for version in versions.iter_mut().filter(|version| field == "nature" && version.is_settlement()) {
        version.title = records::settlement_title(version.to_item(&Default::default()).nature).into();
    }
    // Titles that differ only in the amount that they hold follow the choice of the amount.
    for amount in ["claim", "money"].into_iter().filter(|_| field == "title") {
        if let Some(ConflictKind::Values { versions: amounts, .. }) = disputed(db, id, amount)?
            && versions.iter().all(|version| amounts.iter().any(|other| other.title == version.title))
        {
            return Ok(None);
        }
    }
    let key = field.strip_prefix("reviews.").and_then(|key| key.parse().ok()).map(ItemKey);
    match key.zip(drafts.first().map(|draft| draft.capture)) {
        Some((key, capture)) => decisions(db, capture, key, drafts),
        None => Ok((versions.len() > 1).then(|| ConflictKind::Values { field: field.into(), versions })),
    }
}

/// Those with documents of their own. Beside a bill they do not count.
fn loose_shares(db: &Connection, bill: &Record) -> Result<Vec<Record>> {
    let sql = "SELECT id FROM stray_shares WHERE bill_id = ?1 ORDER BY id";
    match bill.bill() {
        Some(_) => read::all(db, sql, [bill.id.to_string()], |row| {
            records::stored(db, RecordId(row.required("id")?))
        }),
        None => records::shares(db, bill.id),
    }
}

/// The person that `id` was merged into, if that one was merged into `id` and both are still shown.
fn merged_both_ways(db: &Connection, id: RecordId) -> Result<Option<Record>> {
    let into = |id| {
        Ok::<_, crate::VaultError>(match records::stored(db, id)?.body {
            Body::Person(person) => person.merged_into,
            _ => None,
        })
    };
    match into(id)?.map(|other| records::live(db, other)).transpose()?.flatten() {
        Some(other) if into(other.id)? == Some(id) => Ok(Some(other)),
        _ => Ok(None),
    }
}

/// Nothing when the draft no longer stands, or the versions differ only in when they were made.
fn decisions(
    db: &Connection,
    capture: CaptureId,
    key: ItemKey,
    all: Vec<Draft>,
) -> Result<Option<ConflictKind>> {
    let Some(capture) = read::captures(db, "WHERE id = ?1", [capture.to_string()])?.pop() else {
        return Ok(None);
    };
    let stands = captures::current_draft(db, &capture)?
        .is_some_and(|own| own.id == all[0].id && own.decision() != Decision::Rejected);
    // The choice between readings comes first, and settles this one too.
    let stands = stands
        && captures::drafts(db, capture.id)?
            .iter()
            .all(|other| other.id == all[0].id || !other.has_accepted());
    let gist = |draft: &Draft| draft.card(key).ok().map(|card| (card.decision, card.item.values()));
    let mut versions: Vec<Draft> = Vec::new();
    for draft in all {
        versions.extend(versions.iter().all(|other| gist(other) != gist(&draft)).then_some(draft));
    }
    versions.extend(with_all_added(&versions, key));
    Ok((stands && versions.len() > 1).then_some(ConflictKind::Decisions(capture, Some(key), versions)))
}

/// Two devices that each add an item to a draft give it the same key. This is the draft with all of them.
fn with_all_added(versions: &[Draft], key: ItemKey) -> Option<Draft> {
    let (first, others) = versions.split_first().filter(|(_, others)| !others.is_empty())?;
    let mut all = Some(first.clone()).filter(|first| !first.proposed.items.contains_key(&key))?;
    for other in others {
        let card = other.card(key).ok().filter(|card| card.decision == Decision::Pending)?;
        all.add(card.item.clone()).ok()?;
    }
    Some(all)
}

/// For a capture whose accepted draft another device closed.
fn overruled(db: &Connection, id: CaptureId) -> Result<Option<ConflictKind>> {
    let Some(capture) = read::captures(db, "WHERE id = ?1", [id.to_string()])?.pop() else { return Ok(None) };
    let Some(counting) = captures::current_draft(db, &capture)?.filter(Draft::has_accepted) else {
        return Ok(None);
    };
    let mut others = captures::drafts(db, id)?;
    others.retain(|draft| draft.has_accepted() && draft.id != counting.id);
    if !others.is_empty() {
        return Ok(Some(ConflictKind::Readings(capture, [vec![counting], others].concat())));
    }
    let mut rejected = counting.clone();
    rejected.reviews.values_mut().for_each(take_back);
    let versions = vec![Draft { closed: None, ..counting }, rejected];
    Ok((versions[1].closed == Some(Closed::Rejected))
        .then_some(ConflictKind::Decisions(capture, None, versions)))
}

pub(super) fn take_back(review: &mut Review) {
    if review.decision == Decision::Accepted {
        (review.decision, review.records) = (Decision::Pending, Vec::new());
    }
}
