//! What may leave the machine.

use qilife_domain::{Body, Capture, CaptureId, Record, RecordId};
use rusqlite::Connection;

use super::capture;
use crate::document::Entry;
use crate::tables::read;
use crate::{Cause, Owner, Result, Vault, runs};

impl Vault {
    /// Whether a private capture made or changed it, or its bill, so that it is kept from models and agents too.
    pub fn is_private(&self, record: &Record) -> Result<bool> {
        self.read(|db| is_private(db, record))
    }
}

pub(crate) fn is_private(db: &Connection, record: &Record) -> Result<bool> {
    let bill =
        if let Body::Obligation(debt) = &record.body { debt.share.map(|share| share.bill) } else { None };
    let sql = "SELECT 1 FROM qibits WHERE private
               AND (id = ?1 OR id IN (SELECT source_id FROM links WHERE target_id IN (?2, ?3)))";
    let ids = [record.origin.map(|origin| origin.capture.0), Some(record.id.0), bill.map(|bill| bill.0)];
    Ok(db.prepare_cached(sql)?.exists(ids.map(|id| id.map(|id| id.to_string())))?)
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
