//! When an accept writes an implied debt, and when it takes the place of one.

use qilife_domain::{Claim, Draft, Item, ItemKey, ItemKind, Owed, Record, RecordKind, debts, likeness};
use rusqlite::Connection;

use crate::records::implied;
use crate::{Result, Vault, captures, records, tabs};

impl Vault {
    /// Whether accepting this item now would also write the debt that it settled.
    pub fn would_write_debt(&self, draft: &Draft, key: ItemKey) -> Result<bool> {
        let item = draft.card(key)?.item;
        // One key accepts the items in order, so a debt before it in the same words is there in time.
        let is_its_debt = |other: &Item| {
            let owed = item.people.first().map(|name| other.debts_with(name)).unwrap_or_default();
            claim(item).is_some_and(|paid| owed.iter().any(|debt| debts::settles(&paid, debt)))
        };
        let has_debt = draft.pending().any(|card| card.key < key && is_its_debt(card.item));
        Ok((item.write_debt.is_some() || !has_debt) && self.read(|db| is_needed(db, draft, key))?)
    }

    /// Whether accepting this debt now would take the place of an implied one.
    pub fn would_replace_debt(&self, draft: &Draft, key: ItemKey) -> Result<bool> {
        let card = draft.card(key)?;
        if !matches!(card.item.kind, ItemKind::Obligation | ItemKind::Bill) {
            return Ok(false);
        }
        self.read(|db| {
            // The live reading of the capture box has no capture yet.
            let stored =
                crate::tables::read::captures(db, "WHERE id = ?1", [draft.capture.to_string()])?.pop();
            let debt = stored.map(|capture| crate::flags::as_it_would_be(db, &capture, draft, card));
            let Some(record) = debt.transpose()?.flatten() else { return Ok(false) };
            record
                .my_debts()
                .iter()
                .chain([&record])
                .try_fold(false, |any, debt| Ok(any || !stood_in_for(db, debt, key)?.is_empty()))
        })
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
    let thread = item
        .thread
        .as_ref()
        .map(|name| records::by_name(db, RecordKind::Thread, name))
        .transpose()?
        .flatten();
    let has_debt = records::owed_with(db, person)?.iter().any(|debt| debts::settles(&paid, debt));
    Ok(!has_debt && tabs::that_expects(db, person, &paid, thread.map(|thread| thread.id))?.is_none())
}

/// The implied debts that were written only because `debt`, typed before their repayments, was still in
/// the inbox. Had the two been accepted in order there would be none, so nothing needs asking.
pub(crate) fn stood_in_for(db: &Connection, debt: &Record, key: ItemKey) -> Result<Vec<Record>> {
    let (Some(origin), Some(&person), RecordKind::Obligation) =
        (debt.origin, debt.people.first(), debt.kind())
    else {
        return Ok(Vec::new());
    };
    let was_waiting = "SELECT 1 FROM documents AS capture, documents AS implied
        WHERE capture.id = ?1 AND implied.id = ?2 AND capture.number < implied.number";
    let mut found = Vec::new();
    for other in implied::with(db, person)? {
        let is_candidate = debt.created_at <= other.created_at && likeness::could_be_implied(debt, &other);
        let Some(paid_in) = other.origin.filter(|_| is_candidate) else { continue };
        let draft = captures::draft(db, paid_in.draft)?;
        let is_unasked = draft.cards().any(|card| {
            draft.id.settled_debt(card.key) == other.id
                && card.item.write_debt.is_none()
                && (paid_in.capture != origin.capture || key < card.key)
        });
        if is_unasked
            && db.prepare_cached(was_waiting)?.exists([origin.capture.to_string(), other.id.to_string()])?
        {
            found.push(other);
        }
    }
    Ok(found)
}

fn claim(item: &Item) -> Option<Claim<Owed>> {
    Some(Claim { direction: item.direction?, value: item.owed()? })
}
