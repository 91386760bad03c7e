//! Dismissing, snoozing and muting.

use chrono::{DateTime, Utc};
use qilife_domain::{Dismissal, Finding, Mute, NoticeId, RecordId};
use rusqlite::Connection;

use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault};

/// Nothing when the notice was never dismissed, and otherwise until when it is.
pub(crate) fn of(db: &Connection, id: NoticeId) -> Result<Option<Option<DateTime<Utc>>>> {
    Ok(read::all(db, "SELECT until FROM hushes WHERE id = ?1", [id.0.to_string()], |row| {
        row.optional("until")
    })?
    .pop())
}

pub(crate) fn is_shown(db: &Connection, finding: &Finding) -> Result<bool> {
    let mutes = [None, finding.thread].map(|thread| Mute { topic: finding.topic(), thread }.id());
    for id in mutes.into_iter().chain([finding.id()]) {
        if of(db, id)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Vault {
    pub fn is_dismissed(&self, id: NoticeId) -> Result<bool> {
        self.read(|db| Ok(of(db, id)?.is_some()))
    }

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
    pub fn dismiss_notices(&mut self, dismissals: Vec<Dismissal>, label: String) -> Result<()> {
        self.transact(Cause::Dismissal, |write| {
            write.undoable(label);
            dismissals.into_iter().try_for_each(|dismissal| write.put(Entry::Dismissal(dismissal)))
        })
    }

    pub fn unmute(&mut self, mute: Mute, label: String) -> Result<()> {
        self.transact(Cause::Dismissal, |write| {
            write.undoable(label);
            write.set_live(mute.id().0, false)
        })
    }
}
