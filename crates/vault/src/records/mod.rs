//! The ledger's records: read, and changed by hand.

mod author;
mod bill;
mod budget;
mod debts;
mod delete;
mod edit;
mod follow;
pub(crate) mod implied;
mod join;
mod known;
mod like;
pub(crate) mod loose_shares;
mod merge;
pub(crate) mod netting;
pub(crate) mod offer;
mod people;
mod plan;
pub(crate) mod repeating;
mod series;
mod settle;
mod settlement_id;

mod why;

pub(crate) use author::Author;
pub(crate) use bill::bill_behind;
pub(crate) use debts::{has_later_repayment, is_repaid, outstanding, owed_with, shares, since_settled};
pub(crate) use delete::{delete, note_deletion, restore_debts_of};
pub(crate) use edit::{by_hand, revise};
pub(crate) use join::{has_file, join, joined_to, shown_for};
pub use like::Correction;
pub(crate) use merge::hand_over;
pub(crate) use people::people;
use qilife_domain::{Names, Record, RecordId, RecordKind};
use rusqlite::Connection;
use serde::Serialize;
pub(crate) use series::open_occurrence;
pub(crate) use series::repeat;
pub use settle::Settlement;
pub(crate) use settle::settlement_title;
pub(crate) use settlement_id::unused;
use ts_rs::TS;
pub use why::{Provenance, Revision};

use crate::document::{self, Entry};
pub use crate::tables::open_debts::Outstanding;
use crate::tables::{name_key, read};
use crate::{Result, Vault, VaultError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct RecordRef {
    pub kind: RecordKind,
    pub id: RecordId,
}

impl From<&Record> for RecordRef {
    fn from(record: &Record) -> Self {
        Self { kind: record.kind().shown(), id: record.id }
    }
}

impl Vault {
    /// A record, deleted or not, and whether it is live.
    pub fn record(&self, id: RecordId) -> Result<(Record, bool)> {
        self.read(|db| any(db, id))
    }

    pub fn is_live(&self, id: RecordId) -> Result<bool> {
        self.read(|db| Ok(live(db, id)?.is_some()))
    }

    /// The names of what `records` refer to.
    pub fn names(&self, records: &[Record]) -> Result<Names> {
        self.read(|db| names(db, records))
    }

    pub fn by_name(&self, kind: RecordKind, name: &str) -> Result<Option<Record>> {
        self.read(|db| by_name(db, kind, name))
    }
}

pub(crate) fn kind_of(db: &Connection, id: RecordId) -> Result<Option<RecordKind>> {
    let sql = "SELECT kind FROM documents WHERE id = ?1 UNION ALL SELECT 'obligation' FROM obligations WHERE id = ?1 LIMIT 1";
    let kind = read::all(db, sql, [id.to_string()], |row| Ok(row.get::<String>(0)?))?.pop();
    Ok(kind.and_then(|kind| kind.parse().ok()))
}

pub(crate) fn live(db: &Connection, id: RecordId) -> Result<Option<Record>> {
    let Some(kind) = kind_of(db, id)? else { return Ok(None) };
    Ok(read::records(db, kind, "WHERE id = ?1", [id.to_string()])?.pop())
}

pub(crate) fn any(db: &Connection, id: RecordId) -> Result<(Record, bool)> {
    if let Some(record) = live(db, id)? {
        return Ok((record, true));
    }
    Ok((stored(db, id)?, false))
}

/// As its document has it, which a deleted record keeps.
pub(crate) fn stored(db: &Connection, id: RecordId) -> Result<Record> {
    let Some((entry, _)) = document::load_entry(db, id.0)? else {
        return live(db, id)?.ok_or_else(|| not_found(id));
    };
    match crate::erasing::follow(db, &entry)?.unwrap_or(entry) {
        Entry::Record(record) => Ok(record),
        _ => Err(not_found(id)),
    }
}

/// Whether it went with an accept that was taken back, and so returns with that accept.
pub(crate) fn was_withdrawn(db: &Connection, id: RecordId) -> Result<bool> {
    document::load(db, id.0)?.map_or(Ok(false), |mut doc| doc.was_withdrawn())
}

pub(crate) fn existing(db: &Connection, id: RecordId) -> Result<Record> {
    match live(db, id)? {
        Some(record) => Ok(record),
        None if document::exists(db, id.0)? => Err(VaultError::Deleted),
        None => Err(not_found(id)),
    }
}

fn not_found(id: RecordId) -> VaultError {
    VaultError::NotFound { wanted: "live record", part: id.to_string() }
}

/// The person, thread or bucket called `name`; the oldest, should two share it.
pub(crate) fn by_name(db: &Connection, kind: RecordKind, name: &str) -> Result<Option<Record>> {
    Ok(read::records(db, kind, "WHERE name_key = ?1 ORDER BY created_at, id LIMIT 1", [name_key(name)])?
        .pop())
}

pub(crate) fn names(db: &Connection, records: &[Record]) -> Result<Names> {
    let mut names = Names::new();
    for id in records.iter().flat_map(Record::references) {
        if !names.contains_key(&id) && kind_of(db, id)?.is_some() {
            names.insert(id, any(db, id)?.0.title);
        }
    }
    Ok(names)
}

/// The live records that refer to this one.
pub(crate) fn dependants(db: &Connection, id: RecordId) -> Result<Vec<RecordId>> {
    let sql = "SELECT record_id FROM refs WHERE target_id = ?1";
    read::all(db, sql, [id.to_string()], |row| row.required("record_id").map(RecordId))
}
