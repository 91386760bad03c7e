//! Dismissing, snoozing and muting.

use chrono::{DateTime, Utc};
use qilife_domain::{Finding, Hush, Mute, NoticeId, RecordId};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault};

/// Nothing when the notice was never hushed, and otherwise until when it is.
pub(super) fn of(db: &Connection, id: NoticeId) -> Result<Option<Option<DateTime<Utc>>>> {
    Ok(read::all(db, "SELECT until FROM hushes WHERE id = ?1", [id.0.to_string()], |row| {
        row.optional("until")
    })?
    .pop())
}

pub(super) fn is_heard(db: &Connection, finding: &Finding) -> Result<bool> {
    let mutes = [None, finding.thread].map(|thread| Mute { topic: finding.topic(), thread }.id());
    for id in mutes.into_iter().chain([finding.id()]) {
        if of(db, id)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Vault {
    pub fn mutes(&self) -> Result<Vec<Mute>> {
        let sql = "SELECT * FROM hushes WHERE topic IS NOT NULL ORDER BY topic";
        self.read(|db| {
            read::all(db, sql, [], |row| {
                Ok(Mute { topic: row.required("topic")?, thread: row.optional("thread_id")?.map(RecordId) })
            })
        })
    }
}

impl Owner {
    /// Quiets flags or reminders as one step, which `label` describes.
    pub fn hush(&mut self, hushes: Vec<Hush>, label: String) -> Result<()> {
        self.transact(Cause::Hush, |write| {
            write.undoable(label);
            hushes.into_iter().try_for_each(|hush| write.put(Entry::Hush(hush)))
        })
    }

    pub fn unmute(&mut self, mute: Mute, label: String) -> Result<()> {
        self.transact(Cause::Hush, |write| {
            write.undoable(label);
            write.set_live(mute.id().0, false)
        })
    }
}
