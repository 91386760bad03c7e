//! What the owner should see before accepting. A flag changes nothing by itself.

use qilife_domain::{Capture, Draft, Item, ItemKey, ItemKind, Record, RecordId, RecordKind, same_name};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use crate::tables::read;
use crate::{Result, Vault, records};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Flag {
    pub kind: FlagKind,
    pub item: ItemKey,
    pub records: Vec<RecordId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    Duplicate,
}

impl Vault {
    pub fn flags(&self, capture: &Capture, draft: &Draft) -> Result<Vec<Flag>> {
        self.read(|db| of_draft(db, capture, draft))
    }
}

pub(crate) fn of_draft(db: &Connection, capture: &Capture, draft: &Draft) -> Result<Vec<Flag>> {
    let mut flags = Vec::new();
    for card in draft.pending() {
        let records = duplicates(db, capture, card.item)?;
        if !records.is_empty() {
            flags.push(Flag { kind: FlagKind::Duplicate, item: card.key, records });
        }
    }
    Ok(flags)
}

/// Records from other captures that say just what `item` says.
fn duplicates(db: &Connection, capture: &Capture, item: &Item) -> Result<Vec<RecordId>> {
    let today = capture.wall_clock().date();
    let (kind, date) = match item.kind {
        ItemKind::Action => (RecordKind::Action, item.date),
        ItemKind::Obligation => (RecordKind::Obligation, item.date),
        ItemKind::Transaction => (RecordKind::Transaction, item.date.or(Some(today))),
        ItemKind::Repayment => (RecordKind::Repayment, item.date.or(Some(today))),
        _ => return Ok(Vec::new()),
    };
    let clauses = "WHERE title = ?1 COLLATE NOCASE AND date IS ?2 AND qibit_id IS NOT ?3";
    let alike = read::records(db, kind, clauses, (item.title.trim(), date, capture.id.to_string()))?;
    let names = records::names(db, &alike)?;
    let is_duplicate = |record: &&Record| {
        let other = record.to_item(&names);
        // Last month's lunch debt is another debt, though neither has a date.
        let is_current = kind != RecordKind::Obligation
            || record.created_at.with_timezone(&capture.zone).date_naive() == today;
        is_current
            && !other.done
            && (other.direction, other.money, other.time, &other.thing)
                == (item.direction, item.money, item.time, &item.thing)
            && other.people.len() == item.people.len()
            && other.people.iter().all(|name| item.people.iter().any(|own| same_name(name, own)))
    };
    Ok(alike.iter().filter(is_duplicate).map(|record| record.id).collect())
}
