//! Changing a bill through one of the debts that follow from it, and reading an old expense as a bill.

use qilife_domain::{Body, Direction, Edit, Field, Item, ItemKind, Party, Record, RecordId, Refusal};
use rusqlite::Connection;

use super::{existing, names, shares};
use crate::tables::read;
use crate::{Result, Vault};

impl Vault {
    /// `record`, or the bill that it is with its shares.
    pub fn as_bill(&self, record: Record) -> Result<Record> {
        Ok(self.read(|db| as_bill(db, &record))?.unwrap_or(record))
    }

    /// `id`, or the bill that it follows from.
    pub fn stored_id(&self, id: RecordId) -> Result<RecordId> {
        Ok(self.read(|db| bill_behind(db, id))?.unwrap_or(id))
    }
}

/// For an expense from version 0.1.0 that has shares.
pub(crate) fn as_bill(db: &Connection, record: &Record) -> Result<Option<Record>> {
    let Body::Transaction(_) = record.body else { return Ok(None) };
    let mut loose = read::records(
        db,
        qilife_domain::RecordKind::Obligation,
        "WHERE bill_id = ?1 AND NOT of_bill",
        [record.id.to_string()],
    )?;
    loose.sort_by_key(|share| {
        (record.people.iter().position(|person| share.people.contains(person)), share.people.clone())
    });
    Ok(record.with_shares(&loose))
}

/// For a debt that has no document, the bill that it follows from.
pub(crate) fn bill_behind(db: &Connection, debt: RecordId) -> Result<Option<RecordId>> {
    let sql = "SELECT bill_id FROM obligations WHERE id = ?1 AND of_bill";
    Ok(read::all(db, sql, [debt.to_string()], |row| row.required("bill_id").map(RecordId))?.pop())
}

/// The shares that are documents of their own.
pub(super) fn loose(db: &Connection, record: &Record) -> Result<Vec<Record>> {
    if let Body::Transaction(_) = record.body { shares(db, record.id) } else { Ok(Vec::new()) }
}

/// The item that `edits` apply to. An old expense stays one, unless they say who paid or who shares.
pub(super) fn item_to_edit(db: &Connection, record: &Record, edits: &[Edit]) -> Result<Item> {
    let is_of_split = |edit: &Edit| {
        matches!(edit.field(), Field::People | Field::Paid | Field::Shares)
            || matches!(edit, Edit::Kind(ItemKind::Bill))
    };
    let bill = edits.iter().any(is_of_split).then(|| as_bill(db, record)).transpose()?.flatten();
    let record = bill.as_ref().unwrap_or(record);
    Ok(record.to_item(&names(db, std::slice::from_ref(record))?))
}

/// The bill that `debt` follows from, and what `edits` of the debt are for that. With none, the debt is taken out.
pub(super) fn through_debt(
    db: &Connection,
    debt: &Record,
    edits: Option<&[Edit]>,
) -> Result<Option<(Record, Vec<Edit>)>> {
    let Some(bill) = bill_behind(db, debt.id)?.map(|id| existing(db, id)).transpose()? else {
        return Ok(None);
    };
    let names = names(db, std::slice::from_ref(&bill))?;
    let (mut item, own) = (bill.to_item(&names), debt.to_item(&names));
    let (person, total) = own.people.first().zip(item.money).ok_or(Refusal::EditTheBill)?;
    let is_mine = (own.direction == Some(Direction::IOwe)) == item.nature.is_none();
    let sharer = if is_mine { Party::Me } else { Party::Person(person.clone()) };

    let (mut translated, nothing) = (Vec::new(), [Edit::Amount(Some(total.less(total.minor())))]);
    let mut in_order = Vec::from(edits.unwrap_or(&nothing));
    // The share is found by its person's name, so that changes last.
    in_order.sort_by_key(|edit| edit.field() == Field::People);
    for edit in in_order {
        let mut changed = own.clone();
        changed.edit(edit.clone());
        let edit = match edit {
            _ if changed.values() == own => continue,
            Edit::Amount(Some(money)) if money.currency() != total.currency() => {
                return Err(Refusal::ShareInOtherCurrency(total.currency().code()).into());
            }
            Edit::Amount(Some(money)) => Edit::Split(item.split.clone().unwrap_or_default().with_share(
                total,
                &sharer,
                money.minor(),
            )?),
            Edit::People(named) if named.len() == 1 && !item.people.contains(&named[0]) => Edit::People(
                item.people
                    .iter()
                    .map(|name| if name == person { &named[0] } else { name })
                    .cloned()
                    .collect(),
            ),
            Edit::Date(due) => Edit::Due(due),
            Edit::Incurred(day @ Some(_)) => Edit::Date(day),
            Edit::Title(_) | Edit::Category(_) | Edit::Thread(_) | Edit::Bucket(_) | Edit::Rates(_) => edit,
            _ => return Err(Refusal::EditTheBill.into()),
        };
        item.edit(edit.clone());
        translated.push(edit);
    }
    Ok(Some((bill, translated)))
}
