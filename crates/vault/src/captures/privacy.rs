//! What may leave the machine.

use qilife_domain::{Body, Capture, CaptureId, Record};
use rusqlite::Connection;

use super::capture;
use crate::document::Entry;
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
            write.put(Entry::Capture(Capture { private, ..capture(write.db, id)? }))?;
            if private { runs::cancel_all(write, id.0) } else { Ok(()) }
        })
    }
}
