//! What the tables say of a document. When the document is damaged, that is its latest copy.

use qilife_domain::{Dismissal, Mute, NoticeId, RecordId};
use rusqlite::Connection;
use uuid::Uuid;

use crate::document::{Entry, HomeCurrency};
use crate::tables::read;
use crate::{Result, currencies, lessons, profiles, records};

/// Nothing for one that has no row, as when it is deleted, or whose row cannot be read either.
pub(super) fn entry(db: &Connection, id: Uuid) -> Option<Entry> {
    let find = || -> Result<Option<Entry>> {
        let (clause, key) = ("WHERE id = ?1", [id.to_string()]);
        let dismissals = read::all(db, "SELECT * FROM hushes WHERE id = ?1", key.clone(), |row| {
            let thread = row.optional("thread_id")?.map(RecordId);
            let mute = row.optional("topic")?.map(|topic| Mute { topic, thread });
            Ok(Entry::Dismissal(Dismissal { id: NoticeId(id), until: row.optional("until")?, mute }))
        })?;
        let mut candidates = (records::live(db, RecordId(id))?.into_iter().map(Entry::Record))
            .chain(read::captures(db, clause, key.clone())?.into_iter().map(Entry::Capture))
            .chain(read::drafts(db, clause, key)?.into_iter().map(Entry::Draft))
            .chain(lessons::all(db)?.into_iter().map(Entry::Lesson))
            .chain(crate::categories::all(db)?.0.into_iter().map(Entry::Category))
            .chain(profiles::all(db)?.into_iter().map(Entry::Profile))
            .chain(crate::saved_filters::all(db)?.into_iter().map(Entry::SavedFilter))
            .chain(currencies::home(db)?.map(|currency| Entry::HomeCurrency(HomeCurrency { currency })))
            .chain(dismissals);
        Ok(candidates.find(|entry| entry.id() == id))
    };
    find().ok().flatten()
}
