//! What else changes when a record does.

use qilife_domain::{Draft, Lesson, Record, RecordKind, Subject, same_name};

use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Result, lessons};

/// Or accepting a draft that waits would make a second person, or thread, of the old name.
pub(super) fn waiting_drafts(
    write: &mut Write<'_>,
    old: &Record,
    name: &str,
    follows: impl Fn(&Draft) -> bool,
) -> Result<()> {
    let named = old.to_item(&Default::default());
    let clauses =
        "WHERE id IN (SELECT ai_output_id FROM inbox UNION ALL SELECT ai_output_id FROM import_rows)
                   AND instr(lower(proposed || reviews), lower(?1))";
    for mut draft in read::drafts(write.db, clauses, [serde_json::to_string(&old.title)?])? {
        if follows(&draft) {
            draft.follow_name(&named, name);
            write.put(Entry::Draft(draft))?;
        }
    }
    Ok(())
}

/// A lesson holds a name, and would mean nothing once `old` has another. To be called while it has its own.
pub(super) fn lessons(write: &mut Write<'_>, old: &Record, name: &str) -> Result<()> {
    let about = match old.kind() {
        RecordKind::Person => Subject::Person,
        RecordKind::Thread => Subject::Thread,
        RecordKind::Bucket => Subject::Bucket,
        RecordKind::Account => Subject::Transfer,
        _ => return Ok(()),
    };
    let people = super::people(write.db)?;
    for lesson in lessons::all(write.db)?.into_iter().filter(|lesson| lesson.about == about) {
        // It may have only a first name or an alias.
        let meant = lesson.person(&people).map_or(&lesson.means, |person| &person.name);
        if same_name(meant, &old.title) {
            write.put(Entry::Lesson(Lesson { means: name.to_owned(), ..lesson }))?;
        }
    }
    Ok(())
}
