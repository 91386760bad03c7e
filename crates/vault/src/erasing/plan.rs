//! What erasing one capture or record would take, and what it would leave.

use qilife_domain::{Body, Capture, Lesson, Person, Record, RecordId, RecordKind, excerpt, same_name};
use rusqlite::Connection;
use uuid::Uuid;

use super::derived::{self, Found};
use crate::document::{self, Entry};
use crate::tables::read;
use crate::{Result, Vault, VaultError, records, search};

/// Of the other captures that have the same words.
const MOST_NAMED: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    /// Only the words, the files and the history go.
    Records,
}

#[derive(Debug, Default)]
pub struct ErasePlan {
    pub captures: Vec<Capture>,
    /// Those that go, whether in the ledger or deleted.
    pub records: Vec<Record>,
    /// Those that become new records, with no history and no capture.
    pub kept: Vec<Record>,
    /// The people and threads that it first named, and that stay as they are.
    pub names: Vec<Record>,
    pub files: Vec<String>,
    pub lessons: Vec<Lesson>,
    /// Other captures with the same words, which stay.
    pub also_in: Vec<Capture>,
    pub(super) documents: Found,
    pub(super) spared: Vec<Uuid>,
}

impl Vault {
    /// `id` is a capture or a record. A record's words are in its capture, so that goes with it, and the
    /// capture's other records are kept.
    pub fn plan_erasing(&self, id: Uuid, keep: Keep) -> Result<ErasePlan> {
        self.read(|db| plan(db, id, keep))
    }
}

pub(super) fn plan(db: &Connection, id: Uuid, keep: Keep) -> Result<ErasePlan> {
    let (own, capture) = match document::load_entry(db, id)? {
        Some((Entry::Capture(_), _)) => (id, None),
        Some((Entry::Record(_), _)) => {
            let record = records::stored(db, RecordId(id))?;
            let first = record.action().and_then(|action| action.series).map_or(id, |series| series.first.0);
            (first, record.origin.map(|origin| origin.capture.0))
        }
        _ => return Err(VaultError::NotFound { wanted: "capture or record", part: id.to_string() }),
    };

    // A bank's row that has joined a record tells of the same payment, and would take its place.
    let joined = records::joined_to(db, RecordId(own))?;
    let their_captures = joined.iter().filter_map(|row| Some(row.origin?.capture.0));
    let mut documents = derived::with_derived(
        db,
        [own].into_iter().chain(capture).chain(their_captures.filter(|_| keep == Keep::Nothing)),
    )?;
    let going = if keep == Keep::Records { Found::new() } else { derived::with_derived(db, [own])? };

    let mut plan = ErasePlan::default();
    for entry in documents.values().flatten() {
        match entry {
            Entry::Capture(capture) => plan.captures.push(capture.clone()),
            Entry::Record(record) => {
                // A capture that was kept as a note is its words.
                let is_words = record.origin.is_some_and(|origin| origin.capture.note() == record.id);
                match records::live(db, record.id)?.filter(|_| !is_words && !going.contains_key(&record.id.0))
                {
                    Some(live) => plan.kept.push(live),
                    None => plan.records.push(record.clone()),
                }
            }
            _ => {}
        }
    }

    let users = |id| -> Result<usize> {
        let is_going = |user: &RecordId| plan.records.iter().any(|record| record.id == *user);
        Ok(records::dependants(db, id)?.iter().filter(|user| !is_going(user)).count())
    };
    if let Some(person) = plan.records.iter().find(|record| record.kind() == RecordKind::Person)
        && let count @ 1.. = users(person.id)?
    {
        return Err(VaultError::InUse { title: excerpt(&person.title), count });
    }
    let mut unused = Vec::new();
    for name in
        first_named(db, &plan.captures)?.into_iter().filter(|name| !documents.contains_key(&name.id.0))
    {
        let stays = records::live(db, name.id)?.is_some() && (keep == Keep::Records || users(name.id)? > 0);
        if stays { plan.names.push(name) } else { unused.push(name) }
    }
    documents.extend(unused.iter().map(|name| (name.id.0, Some(Entry::Record(name.clone())))));
    plan.records.extend(unused);

    // Someone who was merged into another lives on there as an alias.
    for gone in plan.records.clone() {
        if let Body::Person(Person { merged_into: Some(into), .. }) = gone.body
            && let Some(mut other) = records::live(db, into)?.filter(|_| !documents.contains_key(&into.0))
        {
            documents.insert(into.0, Some(Entry::Record(other.clone())));
            if let Body::Person(person) = &mut other.body {
                person.aliases.retain(|alias| gone.names().all(|name| !same_name(name, alias)));
            }
            plan.kept.push(other);
        }
    }

    for (lesson, stays) in derived::lessons(db, &documents)? {
        let is_of_kept_name =
            plan.kept.iter().any(|kept| kept.kind().is_named() && same_name(&kept.title, &lesson.means));
        if stays
            || (is_of_kept_name
                && plan.captures.iter().all(|capture| !capture.text.to_lowercase().contains(&lesson.words)))
        {
            plan.spared.push(lesson.id().0)
        } else {
            plan.lessons.push(lesson)
        }
    }
    documents.extend(plan.lessons.iter().map(|lesson| (lesson.id().0, Some(Entry::Lesson(lesson.clone())))));
    for entry in
        documents.values().flatten().filter(|entry| plan.kept.iter().all(|kept| kept.id.0 != entry.id()))
    {
        plan.files.extend(derived::attachments(entry).into_iter().map(|file| file.name.clone()));
    }
    for capture in plan.captures.iter().filter(|capture| capture.is_typed()) {
        for other in search::with_phrase(db, &capture.text, documents.len() + 2 * MOST_NAMED)?
            .iter()
            .filter(|id| !documents.contains_key(id))
        {
            plan.also_in.extend(read::captures(db, "WHERE id = ?1", [other.to_string()])?);
        }
    }
    plan.also_in.truncate(MOST_NAMED);
    plan.captures.sort_by_key(|capture| (!capture.is_typed(), capture.written_at));
    for records in [&mut plan.records, &mut plan.kept] {
        records.sort_by_key(|record| (record.kind().is_named(), record.title.clone(), record.day()));
    }
    Ok(ErasePlan { documents, ..plan })
}

/// The people, threads and buckets that accepting these captures made, deleted or not.
fn first_named(db: &Connection, captures: &[Capture]) -> Result<Vec<Record>> {
    let sql = "SELECT id FROM documents WHERE kind IN ('person', 'thread', 'bucket', 'account')";
    let mut all = read::all(db, sql, [], |row| Ok(records::any(db, RecordId(row.required("id")?))?.0))?;
    all.retain(|name| {
        name.origin.is_some_and(|origin| captures.iter().any(|capture| capture.id == origin.capture))
    });
    Ok(all)
}
