//! Resolving the names in an item, and making the people and threads that are new.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use qilife_domain::{
    DraftId, Field, Filing, Item, ItemKind, Money, Origin, Reach, Record, RecordId, RecordKind, excerpt,
};
use rusqlite::Connection;

use super::{by_name, live};
use crate::document::Entry;
use crate::tables::read;
use crate::write::Write;
use crate::{Result, VaultError};

/// Who is writing, and when: an accepted draft, or the owner by hand.
#[derive(Clone)]
pub(crate) struct Author {
    origin: Option<Origin>,
    /// What the ids of new people and threads derive from.
    pub names_from: Option<DraftId>,
    pub at: DateTime<Utc>,
    pub zone: Tz,
    /// The records written beside the one that was asked for.
    pub made: Vec<RecordId>,
    /// False when the same words say what was paid.
    pub offers_payments: bool,
    pub reach: Reach,
}

impl Author {
    pub fn new(origin: Option<Origin>, at: DateTime<Utc>, zone: Tz) -> Self {
        Self {
            origin,
            names_from: origin.map(|origin| origin.draft),
            at,
            zone,
            made: Vec::new(),
            offers_payments: true,
            reach: Reach::ThisDay,
        }
    }

    pub fn now(&self) -> DateTime<Tz> {
        self.at.with_timezone(&self.zone)
    }

    /// The place in the ledger of a new record `id` that says what `item` says.
    pub fn file(&mut self, write: &mut Write<'_>, item: &Item, id: RecordId) -> Result<Filing> {
        let (mut people, mut ids, mut thread) = (Vec::new(), HashMap::new(), None);
        if !item.kind.is_named() {
            for name in &item.people {
                let person = self.named(write, &Item::new(ItemKind::Person, name))?;
                ids.insert(name, person);
                if !people.contains(&person) {
                    people.push(person);
                }
            }
            let named =
                item.thread.as_ref().map(|name| self.named(write, &Item::new(ItemKind::Thread, name)));
            thread = named.transpose()?;
        }
        let mut account = |name: &Option<String>| {
            // A new one is in the currency of its first record.
            let money = item.money.map(|money| Money::clamped(0, money.currency()));
            let named = name
                .as_ref()
                .filter(|_| item.kind.has(Field::Account))
                .map(|name| Item { money, ..Item::new(ItemKind::Account, name) });
            named.map(|named| self.named(write, &named)).transpose()
        };
        let (account, other_account) = (account(&item.account)?, account(&item.other_account)?);
        let bucket = match item.bucket.as_ref().map(|name| bucket(write.db, name)) {
            // A bucket that was suggested may have been renamed or deleted since.
            Some(Err(VaultError::UnknownBucket { .. })) if self.origin.is_some() => None,
            found => found.transpose()?,
        };
        Ok(Filing {
            id,
            created_at: self.at,
            zone: self.zone,
            origin: self.origin,
            people,
            split: item.split.as_ref().map(|split| split.map(|name| ids.get(name).copied())),
            thread,
            bucket,
            account,
            other_account,
            bill: None,
            implied_by: None,
        })
    }

    /// The person, thread, bucket or account that `item` names, made if there is none.
    pub fn named(&mut self, write: &mut Write<'_>, item: &Item) -> Result<RecordId> {
        let name = item.title.trim();
        let (kind, derived) = match item.kind {
            ItemKind::Person => (RecordKind::Person, self.names_from.map(|draft| draft.person(name))),
            ItemKind::Bucket => (RecordKind::Bucket, None),
            ItemKind::Account => (RecordKind::Account, Some(crate::accounts::new_id(write.db, name)?)),
            _ => (RecordKind::Thread, self.names_from.map(|draft| draft.thread(name))),
        };
        let id = derived.unwrap_or_else(RecordId::random);
        // The second look finds one that another item of this draft made, and that was since renamed.
        if let Some(existing) = by_name(write.db, kind, name)?.or(live(write.db, id)?) {
            return Ok(existing.id);
        }
        let filing = self.file(write, item, id)?;
        write.put(Entry::Record(Record::from_item(item, filing)?))?;
        self.made.push(id);
        Ok(id)
    }
}

fn bucket(db: &Connection, name: &str) -> Result<RecordId> {
    if let Some(bucket) = by_name(db, RecordKind::Bucket, name)? {
        return Ok(bucket.id);
    }
    let valid = read::records(db, RecordKind::Bucket, "ORDER BY name_key", [])?;
    Err(VaultError::UnknownBucket {
        name: excerpt(name),
        valid: valid.into_iter().map(|bucket| bucket.title).collect(),
    })
}
