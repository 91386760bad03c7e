//! What to call a document in a message.

use qilife_domain::{RecordId, excerpt};
use rusqlite::Connection;
use uuid::Uuid;

use super::rows;
use crate::document::Entry;
use crate::records;

/// A document in the owner's terms, to start a sentence with. It is taken from the tables.
pub(crate) fn name(db: &Connection, id: Uuid) -> String {
    match (rows::entry(db, id), records::kind_of(db, RecordId(id))) {
        (Some(entry), _) => name_of(&entry),
        (None, Ok(Some(kind))) => format!("A deleted {} ({id})", <&str>::from(kind)),
        (None, _) => format!("The document {id}"),
    }
}

pub(crate) fn name_of(entry: &Entry) -> String {
    let id = entry.id();
    let words = match entry {
        Entry::Capture(capture) => &capture.text,
        Entry::Record(record) => &record.title,
        Entry::Lesson(lesson) => &lesson.words,
        Entry::Category(category) => &category.name,
        Entry::SavedFilter(saved) => &saved.name,
        Entry::Profile(profile) => &profile.name,
        Entry::Draft(draft) => return format!("A draft ({id}) of the capture {}", draft.capture),
        _ => return format!("The document {id}"),
    };
    format!("The {} “{}” ({id})", entry.kind().name(), excerpt(words))
}
