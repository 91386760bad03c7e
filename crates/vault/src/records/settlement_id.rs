//! The id of a settlement, which is the same on two devices that settle the same debts.

use qilife_domain::{Body, Claim, Record, RecordId, Refusal, debts};
use rusqlite::Connection;

use super::debts::balances;
use super::{Outstanding, existing, outstanding};
use crate::Result;

/// The id for a record that is added by hand. One that pays off a debt, or a whole balance, is the same
/// settlement as on any other device that does so.
pub(super) fn id_for(db: &Connection, record: &Record) -> Result<RecordId> {
    let (Body::Repayment(repayment), Some(&person)) = (&record.body, record.people.first()) else {
        return Ok(record.id);
    };
    let (open, paid) = (outstanding(db, Some(person))?, &repayment.claim);
    let named = open.iter().find(|debt| Some(debt.id) == repayment.toward);
    if let Some((owed, money)) = named.and_then(|debt| debt.remaining.value.money()).zip(paid.value.money())
        && owed.currency() != money.currency()
    {
        return Err(Refusal::OtherCurrency { paid: money, owed }.into());
    }
    let owed: Vec<_> = open.iter().map(|debt| debt.remaining.clone()).collect();
    let is_balance = balances(person, &owed)
        .any(|all| (all.direction, Some(all.value)) == (paid.direction, paid.value.money()));
    let debt = named.or_else(|| open.iter().find(|debt| debts::settles(paid, &debt.remaining)));
    match debt.filter(|debt| is_balance || debt.remaining.value == paid.value) {
        Some(debt) => settlement_id(db, debt, false),
        None => Ok(record.id),
    }
}

/// It goes by the debt's capture and the person's name, which are the same in every reading of it.
pub(super) fn settlement_id(db: &Connection, debt: &Outstanding, is_netting: bool) -> Result<RecordId> {
    let first = existing(db, debt.id)?.origin.map_or(debt.id.0, |origin| origin.capture.0);
    let Claim { direction, value } = &debt.remaining;
    let owed = value.money().map_or(value.thing().unwrap_or_default(), |money| money.currency().code());
    let (name, way) = (existing(db, debt.person)?.title.to_lowercase(), <&str>::from(direction));
    let what = format!("{name}:{way}:{owed}:{}", if is_netting { "netted" } else { "closed" });
    unused(db, |turn| RecordId::settlement(first, &what, turn))
}

/// The first of `ids` that no record in the ledger has.
pub(crate) fn unused(db: &Connection, ids: impl Fn(u32) -> RecordId) -> Result<RecordId> {
    let mut turn = 1;
    while super::live(db, ids(turn))?.is_some() || crate::erasing::is_erased(db, ids(turn))? {
        turn += 1;
    }
    Ok(ids(turn))
}
