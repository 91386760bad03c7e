//! `paid Sam back 20` with no debt on record must not leave Sam owing 20, so accepting it also
//! writes the debt that it settled.

use qilife_domain::{Claim, Draft, Item, ItemKey, ItemKind, Owed, RecordKind, debts, same_name};
use rusqlite::Connection;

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
    // `borrowed 50 from Sam, paid back 20` names its own debt, whichever is accepted first.
    let in_draft = draft.pending().into_iter().any(|card| {
        card.key < key
            && card.item.kind == ItemKind::Obligation
            && card.item.people.iter().any(|other| same_name(other, name))
            && claim(card.item).is_some_and(|debt| debts::settles(&paid, &debt))
    });
    let Some(person) = records::by_name(db, RecordKind::Person, name)? else { return Ok(!in_draft) };
    let history = records::debts_and_repayments(db, Some(person.id))?;
    Ok(!in_draft && !debts::open(&history).iter().any(|debt| debts::settles(&paid, &debt.remaining)))
}

pub(super) fn of(repayment: &Item) -> Item {
    let direction = repayment.direction.and_then(|direction| direction.for_kind(ItemKind::Obligation));
    let title = repayment.thing.clone().unwrap_or_else(|| "Earlier debt".into());
    Item { kind: ItemKind::Obligation, title, direction, date: None, time: None, ..repayment.clone() }
}

fn claim(item: &Item) -> Option<Claim<Owed>> {
    Some(Claim { direction: item.direction?, value: item.owed()? })
}
