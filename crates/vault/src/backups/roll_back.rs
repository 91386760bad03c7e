//! Returning to a backup by new changes, which reach every device and can be undone like any others.

use rusqlite::Connection;
use uuid::Uuid;

use super::Restoration;
use super::later::differing;
use crate::document::{self, Document, Entry, Heads};
use crate::merging::uploads;
use crate::tables::{self, read};
use crate::write::Write;
use crate::{Cause, Owner, Result, runs};

const PRIVATE: &str = "private";

impl Owner {
    /// Gives every document the values that `backup` has for it, and withdraws those that were made later.
    /// It is one step. One that was cut off is finished by rolling back again.
    pub fn roll_back(&mut self, backup: &Restoration, label: &str) -> Result<()> {
        let backup = &backup.db;
        if !self.damage()?.is_empty() {
            self.rebuild()?;
        }
        self.transact(Cause::RollBack, |write| copy_files(write.db, backup))?;
        // What a document refers to comes back before it, and is withdrawn after it.
        let (mut ids, own) = self.read(|db| Ok((differing(backup, db)?, differing(db, backup)?)))?;
        for id in own.into_iter().rev() {
            ids.extend((!document::exists(backup, id)?).then_some(id));
        }
        let mut left = ids.into_iter();
        self.as_one_step(|vault| {
            while left.len() > 0 {
                vault.chunk(Cause::RollBack, |write| {
                    write.undoable(label.into());
                    write.chunk_of(&mut left)?.try_for_each(|id| match document::load(backup, id)? {
                        Some(then) => return_to(write, id, then),
                        None => withdraw(write, id),
                    })
                })?;
            }
            Ok(())
        })?;
        self.finish_erasing();
        Ok(())
    }
}

fn copy_files(db: &Connection, backup: &Connection) -> Result<()> {
    for hash in read::all(backup, "SELECT sha256 FROM blobs", [], |row| Ok(row.get::<String>(0)?))? {
        if !db.prepare_cached("SELECT 1 FROM blobs WHERE sha256 = ?1")?.exists([&hash])? {
            let sql = "SELECT bytes FROM blobs WHERE sha256 = ?1";
            let bytes: Vec<u8> = backup.query_row(sql, [&hash], |row| row.get(0))?;
            db.execute("INSERT INTO blobs VALUES (?1, ?2)", (&hash, bytes))?;
            uploads::mark_pending(db, &hash)?;
        }
    }
    Ok(())
}

fn withdraw(write: &mut Write<'_>, id: Uuid) -> Result<()> {
    runs::cancel_all(write, id)?;
    write.set_live(id, false)
}

fn return_to(write: &mut Write<'_>, id: Uuid, mut then: Document) -> Result<()> {
    let mut wanted = then.state()?;
    let entry = Entry::from_fields(&wanted.fields)?;
    let Some(mut doc) = document::load(write.db, id)? else {
        return write.save(then, Heads::new(), &entry, wanted.live);
    };
    // History that only the backup has is taken in first, or it would dispute the roll-back when it came by sync.
    let before = doc.heads();
    doc.merge(&mut then)?;
    let now = doc.state()?;
    let shown = Entry::from_fields(&now.fields)?;
    if doc.heads() != before {
        tables::make_way(write.db, &Entry::from_fields(&doc.state_at(&before)?.fields)?, &shown)?;
        write.save(doc.clone(), before, &shown, now.live)?;
    }

    // Going back must never open a capture to models again.
    if matches!(&shown, Entry::Capture(capture) if capture.private) {
        wanted.fields.extend(now.fields.get(PRIVATE).map(|json| (PRIVATE.into(), json.clone())));
    }
    let (mut from, were_disputed) = (now.fields.clone(), then.disputes(&entry)?);
    // A later dispute ends too, also where the value that is shown is the right one.
    let disputed: Vec<_> =
        doc.disputes(&shown)?.into_iter().filter(|name| !were_disputed.contains(name)).collect();
    if (now == wanted && disputed.is_empty()) || (!now.live && !wanted.live) {
        return Ok(());
    }
    from.extend(disputed.into_iter().filter(|name| name != document::LIFE).map(|name| (name, String::new())));
    write.change(doc, &from, &wanted)
}
