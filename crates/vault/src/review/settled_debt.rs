//! `paid Sam back 20` with no debt on record must not leave Sam owing 20, so accepting it also
//! writes the debt that it settled.

use qilife_domain::{Card, Claim, Draft, Item, ItemKey, ItemKind, Owed, RecordKind, debts, same_name};
use rusqlite::Connection;

use crate::tables::{instant, read};
use crate::{Result, Vault, records};

impl Vault {
    /// Whether accepting this item now would also write the debt that it settled.
    pub fn would_write_debt(&self, draft: &Draft, key: ItemKey) -> Result<bool> {
        self.read(|db| is_needed(db, draft, key))
    }
}

pub(super) fn is_needed(db: &Connection, draft: &Draft, key: ItemKey) -> Result<bool> {
    let item = draft.card(key)?.item;
    let (ItemKind::Repayment, Some(paid), [name]) = (item.kind, claim(item), &item.people[..]) else {
        return Ok(false);
    };
    if let Some(chosen) = item.write_debt {
        return Ok(chosen);
    }
    let person = records::by_name(db, RecordKind::Person, name)?.map(|person| person.id);
    if records::owed_with(db, person)?.iter().any(|debt| debts::settles(&paid, debt)) {
        return Ok(false);
    }
    // A debt that was typed earlier may still be waiting, and the inbox lists the newest first.
    let is_its_debt = |card: Card<'_>| {
        card.item.kind == ItemKind::Obligation
            && card.item.people.iter().any(|other| same_name(other, name))
            && claim(card.item).is_some_and(|debt| debts::settles(&paid, &debt))
    };
    if draft.pending().take_while(|card| card.key < key).any(is_its_debt) {
        return Ok(false);
    }
    let earlier = read::drafts(
        db,
        include_str!("earlier_drafts.sql"),
        (draft.id.to_string(), instant(draft.captured_at), name),
    )?;
    Ok(!earlier.iter().any(|other| other.pending().any(is_its_debt)))
}

fn claim(item: &Item) -> Option<Claim<Owed>> {
    Some(Claim { direction: item.direction?, value: item.owed()? })
}
