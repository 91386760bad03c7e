//! What the owner's corrections have taught. Lessons are written when a corrected item is accepted.

use qilife_domain::{Lesson, Subject, excerpt};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Cause, Owner, Result, Vault, records};

pub(crate) fn all(db: &Connection) -> Result<Vec<Lesson>> {
    read::all(db, "SELECT * FROM lessons ORDER BY about, words", [], |row| {
        Ok(Lesson { about: row.required("about")?, words: row.get("words")?, means: row.get("means")? })
    })
}

/// Keeps what a correction taught, and returns those lessons that are new.
pub(crate) fn learn(write: &mut Write<'_>, mut lessons: Vec<Lesson>) -> Result<Vec<Lesson>> {
    if !lessons.is_empty() {
        let (people, known) = (records::people(write.db)?, all(write.db)?);
        lessons.retain(|lesson| {
            !known.contains(lesson) && (lesson.about != Subject::Person || lesson.person(&people).is_some())
        });
    }
    lessons.iter().try_for_each(|lesson| write.put(Entry::Lesson(lesson.clone())))?;
    Ok(lessons)
}

impl Vault {
    pub fn lessons(&self) -> Result<Vec<Lesson>> {
        self.read(all)
    }
}

impl Owner {
    /// Sets what a lesson's words mean.
    pub fn teach(&mut self, lesson: Lesson) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            write.undoable(format!("Changed what “{}” means", excerpt(&lesson.words)));
            write.put(Entry::Lesson(lesson))
        })
    }

    pub fn forget(&mut self, lesson: &Lesson) -> Result<()> {
        self.transact(Cause::Delete, |write| {
            write.undoable(format!("Forgot “{}”", excerpt(&lesson.words)));
            write.set_live(lesson.id().0, false)
        })
    }
}
