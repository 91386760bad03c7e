//! What may leave the machine, and what has come in from agents.

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, Record};

use super::capture;
use crate::document::Entry;
use crate::tables::instant;
use crate::{Cause, Owner, Result, Vault, runs};

impl Vault {
    /// Whether it came from a private capture, and so is kept from models and agents too.
    pub fn is_private(&self, record: &Record) -> Result<bool> {
        record.origin.map_or(Ok(false), |origin| self.read(|db| Ok(capture(db, origin.capture)?.private)))
    }

    /// How many captures agents have sent since then, and how many of theirs wait in the inbox.
    pub fn sent_by_agents(&self, since: DateTime<Utc>) -> Result<(u32, u32)> {
        let sql = "SELECT (SELECT count(*) FROM qibits WHERE source = 'agent' AND written_at >= ?1),
                          (SELECT count(*) FROM inbox CROSS JOIN qibits ON id = qibit_id WHERE source = 'agent')";
        self.read(|db| Ok(db.prepare_cached(sql)?.query_row([instant(since)], |row| row.try_into())?))
    }
}

impl Owner {
    /// It is no undo step, so that undoing something else can never make a capture public.
    pub fn set_private(&mut self, id: CaptureId, private: bool) -> Result<()> {
        self.transact(Cause::Review, |write| {
            write.put(Entry::Capture(Capture { private, ..capture(write.db, id)? }))?;
            if private { runs::cancel_all(write, id.0) } else { Ok(()) }
        })
    }
}
