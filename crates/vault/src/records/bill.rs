//! Keeping a bill's shares in step with it.

use qilife_domain::{Body, Money, Owed, Record, Refusal};
use rusqlite::Connection;

use super::{live, shares};
use crate::Result;
use crate::document::Entry;
use crate::write::Write;

/// The shares of a bill follow its amount, its day and its thread.
pub(super) fn follow(write: &mut Write<'_>, old: &Record, new: &Record) -> Result<()> {
    let (Body::Transaction(was), Body::Transaction(is)) = (&old.body, &new.body) else { return Ok(()) };
    let is_no_bill = (was.claim.direction, was.nature) != (is.claim.direction, is.nature)
        || (is.claim.value.minor() == 0 && was.claim.value.minor() > 0);
    if is_no_bill && !shares(write.db, old.id)?.is_empty() {
        return Err(Refusal::HasShares.into());
    }
    if (was.claim.value, was.when.date, old.thread) == (is.claim.value, is.when.date, new.thread) {
        return Ok(());
    }
    for mut share in shares(write.db, old.id)? {
        if let Body::Obligation(debt) = &mut share.body
            && let Owed::Money(money) = &mut debt.claim.value
        {
            if was.claim.value != is.claim.value {
                *money = money.follow_bill(
                    debt.share.and_then(|share| share.ways),
                    was.claim.value,
                    is.claim.value,
                );
            }
            debt.incurred = Some(is.when.date);
            share.thread = if share.thread == old.thread { new.thread } else { share.thread };
            write.put(Entry::Record(share))?;
        }
    }
    Ok(())
}

/// `share` as it would be had it followed its bill, when it was waiting or deleted as that was corrected.
/// An unequal one can follow only from `billed`, the amount that it was worked out from.
pub(crate) fn caught_up(db: &Connection, share: &Record, billed: Option<Money>) -> Result<Option<Record>> {
    let (Some(bill), mut share) = (bill_of(db, share)?, share.clone()) else { return Ok(None) };
    let Body::Obligation(debt) = &mut share.body else { return Ok(None) };
    let ways = debt.share.and_then(|share| share.ways);
    let (Owed::Money(money), true) =
        (&mut debt.claim.value, billed.map_or(ways.is_some(), |was| was != bill))
    else {
        return Ok(None);
    };
    *money = money.follow_bill(ways, billed.unwrap_or(bill), bill);
    Ok(Some(share))
}

pub(super) fn ensure_within_bill(db: &Connection, share: &Record) -> Result<()> {
    match bill_of(db, share)?.zip(amount(share)) {
        Some((bill, own)) if own.currency() == bill.currency() && own.minor() > bill.minor() => {
            Err(Refusal::MoreThanItsBill(bill).into())
        }
        _ => Ok(()),
    }
}

/// The amount of the bill that `share` is a part of, while that is in the ledger.
fn bill_of(db: &Connection, share: &Record) -> Result<Option<Money>> {
    let Body::Obligation(debt) = &share.body else { return Ok(None) };
    let bill = debt.share.map(|share| live(db, share.bill)).transpose()?.flatten();
    Ok(bill.as_ref().and_then(amount))
}

fn amount(record: &Record) -> Option<Money> {
    match &record.body {
        Body::Transaction(bill) => Some(bill.claim.value),
        _ => record.claim()?.value.money(),
    }
}
