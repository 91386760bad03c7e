//! Making a capture private, and telling whether that comes too late.

use qilife_domain::{Capture, CaptureId, RecordId};
use rusqlite::Connection;

use crate::captures::capture;
use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, runs};

impl Vault {
    pub fn was_sent(&self, id: CaptureId) -> Result<bool> {
        self.read(|db| was_sent(db, id))
    }
}

/// Whether a model is known to have been sent its words or one of its records, here or on another device.
fn was_sent(db: &Connection, id: CaptureId) -> Result<bool> {
    let sql = "SELECT 1 FROM runs JOIN events ON run_id = runs.id AND name = ?2 WHERE subject_id = ?1
        UNION ALL SELECT 1 FROM ai_outputs WHERE qibit_id = ?1 AND interpreter = 'model'
        UNION ALL SELECT 1 FROM links JOIN run_requests ON instr(body, target_id) WHERE source_id = ?1";
    Ok(db.prepare_cached(sql)?.exists([&id.to_string(), <&str>::from(crate::Event::RequestStarted)])?)
}

impl Owner {
    /// It is no undo step, so that undoing something else can never make a capture public.
    pub fn set_private(&mut self, id: CaptureId, private: bool) -> Result<()> {
        self.transact(Cause::Review, |write| {
            let offers = if private { offers_of(write.db, id)? } else { Vec::new() };
            for id in offers.into_iter().chain([id]) {
                write.put(Entry::Capture(Capture { private, ..capture(write.db, id)? }))?;
                if private {
                    runs::cancel_all(write, id.0)?;
                }
            }
            Ok(())
        })
    }
}

/// The captures that stand for ticking off the payments that this one made or changed.
fn offers_of(db: &Connection, id: CaptureId) -> Result<Vec<CaptureId>> {
    let sql = "SELECT target_id FROM links WHERE source_id = ?1 AND target_type = 'actions'";
    let mut offers = Vec::new();
    for action in read::all(db, sql, [id.to_string()], |row| row.required("target_id").map(RecordId))? {
        let offer = read::captures(db, "WHERE id = ?1", [action.offer().to_string()])?.pop();
        offers.extend(offer.map(|offer| offer.id));
    }
    Ok(offers)
}
