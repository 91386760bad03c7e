//! Making, changing and deleting records by hand.

use chrono::DateTime;
use chrono_tz::Tz;
use qilife_domain::{Edit, Escrow, Filing, Item, Record, RecordId, RecordKind, Refusal, excerpt};
use rusqlite::Connection;

use super::{Author, by_name, dependants, existing, follow, names};
use crate::document::Entry;
use crate::write::Write;
use crate::{Cause, Owner, Result, VaultError};

impl Owner {
    pub fn create(&mut self, item: &Item, now: DateTime<Tz>) -> Result<RecordId> {
        self.transact(Cause::Create, |write| {
            let filing = by_hand(now).file(write, item, RecordId::random())?;
            let record = Record::from_item(item, filing)?;
            ensure_name_is_free(write.db, &record)?;
            write.undoable(format!("Added “{}”", excerpt(&record.title)));
            let id = record.id;
            write.put(Entry::Record(record)).map(|()| id)
        })
    }

    pub fn edit(&mut self, id: RecordId, edits: Vec<Edit>, now: DateTime<Tz>) -> Result<()> {
        self.transact(Cause::Edit, |write| {
            let record = existing(write.db, id)?;
            let verb = if edits == [Edit::Done(true)] { "Completed" } else { "Changed" };
            write.undoable(format!("{verb} “{}”", excerpt(&record.title)));
            revise(write, &mut by_hand(now), &record, edits).map(drop)
        })
    }

    /// Deletes a record that nothing refers to. Its document stays, so undo brings it back whole.
    pub fn delete(&mut self, id: RecordId) -> Result<()> {
        self.transact(Cause::Delete, |write| {
            let record = existing(write.db, id)?;
            let title = excerpt(&record.title);
            if record.job().and_then(|job| job.escrow).is_some_and(Escrow::is_held) {
                return Err(Refusal::EscrowHeld(title).into());
            }
            match dependants(write.db, id)? {
                0 => write.undoable(format!("Deleted “{title}”")),
                count => return Err(VaultError::InUse { title, count }),
            }
            write.set_live(id.0, false)?;
            follow::implied_debt(write, &record, None)
        })
    }
}

pub(crate) fn by_hand(now: DateTime<Tz>) -> Author {
    Author::new(None, now.to_utc(), now.timezone())
}

/// Edits a record, and whatever follows from it.
pub(crate) fn revise(
    write: &mut Write<'_>,
    author: &mut Author,
    old: &Record,
    edits: Vec<Edit>,
) -> Result<Record> {
    let was = old.to_item(&names(write.db, std::slice::from_ref(old))?);
    let mut item = was.clone();
    edits.into_iter().for_each(|edit| item.edit(edit));

    // A name is looked up only when it was edited, since two people can come to share one.
    let (kept, named) = (old.filing(author.zone), author.file(write, &item, old.id)?);
    let filing = Filing {
        people: if item.people == was.people { kept.people.clone() } else { named.people },
        thread: if item.thread == was.thread { kept.thread } else { named.thread },
        bucket: named.bucket,
        ..kept
    };
    let new = old.revised(&item, filing, author.at)?;
    if new.title != old.title {
        ensure_name_is_free(write.db, &new)?;
    }
    write.put(Entry::Record(new.clone()))?;

    author.made.extend(follow::repeat(write, old, &new, author.today())?);
    follow::shares(write, old, &new)?;
    follow::implied_debt(write, old, Some(&new))?;
    Ok(new)
}

fn ensure_name_is_free(db: &Connection, record: &Record) -> Result<()> {
    let is_named = matches!(record.kind(), RecordKind::Person | RecordKind::Thread);
    if is_named && by_name(db, record.kind(), &record.title)?.is_some_and(|other| other.id != record.id) {
        return Err(VaultError::NameTaken(excerpt(&record.title)));
    }
    Ok(())
}
