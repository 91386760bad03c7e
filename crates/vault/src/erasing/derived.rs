//! What was made from a document, and so holds its words too.

use std::collections::BTreeMap;

use qilife_domain::{Attachment, Body, Lesson, Source};
use rusqlite::Connection;
use uuid::Uuid;

use crate::Result;
use crate::document::{self, Document, Entry};
use crate::tables::read;

/// Documents by id. One that could exist, such as the expense that a tick would suggest, has no entry.
pub(super) type Found = BTreeMap<Uuid, Option<Entry>>;

/// What it was made from. People, threads and buckets outlive the capture that first named them.
pub(super) fn sources(entry: &Entry) -> Vec<Uuid> {
    let record = match entry {
        Entry::Draft(draft) => return vec![draft.capture.0],
        Entry::Record(record) if !record.kind().is_named() => record,
        _ => return Vec::new(),
    };
    let whole = match &record.body {
        Body::Action(action) => action.series.map(|series| series.first),
        Body::Obligation(debt) => debt.share.map(|share| share.bill).or(debt.implied_by),
        _ => None,
    };
    record.origin.map(|origin| origin.capture.0).into_iter().chain(whole.map(|id| id.0)).collect()
}

/// `roots`, and all that was made from them.
pub(super) fn with_derived(db: &Connection, roots: impl IntoIterator<Item = Uuid>) -> Result<Found> {
    let unlisted = unlisted(db)?;
    let (mut found, mut left) = (Found::new(), Vec::from_iter(roots));
    while let Some(id) = left.pop() {
        if found.contains_key(&id) {
            continue;
        }
        let entry = match unlisted.get(&id) {
            Some(entry) => Some(entry.clone()),
            None => document::load_entry(db, id)?.map(|(entry, _)| entry),
        };
        if let Some(Entry::Record(record)) = &entry {
            left.extend(
                record
                    .action()
                    .map(|_| record.id.offer().0)
                    .into_iter()
                    .chain(record.job().map(|_| record.id.payment().0)),
            );
            let about = "SELECT id FROM qibits WHERE source = ?1 AND substr(text, -length(?2)) = ?2";
            if record.action().is_some() || record.kind().is_named() {
                left.extend(read::all(
                    db,
                    about,
                    (<&str>::from(Source::Model), format!(" {}", record.title)),
                    |row| row.required::<Uuid>("id"),
                )?);
            }
        }
        found.insert(id, entry);
        left.extend(read::all(db, include_str!("made_from.sql"), [id.to_string()], |row| {
            row.required::<Uuid>("id")
        })?);
        left.extend(unlisted.iter().filter(|(_, entry)| sources(entry).contains(&id)).map(|(&id, _)| id));
    }
    Ok(found)
}

/// The documents that have no row: deleted, waiting behind a flag, joined to another, or held.
pub(super) fn unlisted(db: &Connection) -> Result<BTreeMap<Uuid, Entry>> {
    let sql = "SELECT bytes FROM documents WHERE NOT live OR id IN (SELECT id FROM set_aside UNION SELECT id FROM joins WHERE joined) UNION ALL SELECT bytes FROM held";
    let entries = read::all(db, sql, [], |row| {
        let state = Document::load(&row.get::<Vec<u8>>(0)?).and_then(|mut doc| doc.state());
        Ok(state.and_then(|state| Entry::from_fields(&state.fields)).ok())
    })?;
    Ok(entries.into_iter().flatten().map(|entry| (entry.id(), entry)).collect())
}

pub(super) fn attachments(entry: &Entry) -> Vec<&Attachment> {
    match entry {
        Entry::Capture(capture) => capture.attachments.iter().collect(),
        Entry::Record(record) => record
            .job()
            .into_iter()
            .flat_map(|job| &job.proofs)
            .flat_map(|proof| &proof.attachments)
            .collect(),
        _ => Vec::new(),
    }
}

/// The lessons that `found` could have taught, each with whether some capture that stays has its words too.
pub(super) fn lessons(db: &Connection, found: &Found) -> Result<Vec<(Lesson, bool)>> {
    let (mut texts, mut names) = (Vec::new(), Vec::new());
    for entry in found.values().flatten() {
        match entry {
            Entry::Capture(capture) => texts.push(capture.text.to_lowercase()),
            Entry::Record(record) if record.kind().is_named() => names.push(record.title.to_lowercase()),
            _ => {}
        }
    }
    let deleted = unlisted(db)?
        .into_values()
        .filter_map(|entry| if let Entry::Lesson(lesson) = entry { Some(lesson) } else { None });
    let mut taught = Vec::new();
    for lesson in crate::lessons::all(db)?.into_iter().chain(deleted) {
        if names.contains(&lesson.means.to_lowercase()) {
            taught.push((lesson, false));
        } else if texts.iter().any(|text| lesson.words.split(' ').all(|word| text.contains(word))) {
            let others = crate::search::with_phrase(db, &lesson.words, found.len() + 1)?;
            let is_elsewhere = others.iter().any(|id| !found.contains_key(id));
            taught.push((lesson, is_elsewhere));
        }
    }
    Ok(taught)
}
