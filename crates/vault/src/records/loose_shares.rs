//! Version 0.1.0 stored a bill as an expense, and a debt for each share. Those stay as they are, and in step with
//! each other, until the owner changes who paid or who shares.

use qilife_domain::{Body, Direction, Money, Owed, Record, RecordId, Refusal, Transaction};
use rusqlite::Connection;

use super::{live, shares};
use crate::Result;
use crate::document::Entry;
use crate::write::Write;

/// The shares follow the amount, the day, the title and the thread. They go once the expense is a bill, which has its own.
pub(super) fn follow(write: &mut Write<'_>, old: &Record, new: &Record, shares: Vec<Record>) -> Result<()> {
    if new.bill().is_some() {
        return shares.iter().try_for_each(|share| write.set_live(share.id.0, false));
    }
    let (Body::Transaction(was), Body::Transaction(is)) = (&old.body, &new.body) else { return Ok(()) };
    let is_no_bill = (was.claim.direction, was.nature) != (is.claim.direction, is.nature);
    if is_no_bill && !shares.is_empty() {
        return Err(Refusal::HasShares.into());
    }
    if (was.claim.value, was.when.date, old.thread, &old.title)
        == (is.claim.value, is.when.date, new.thread, &new.title)
    {
        return Ok(());
    }
    for mut share in shares {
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
            if share.title == old.title {
                share.title.clone_from(&new.title);
            }
            share.thread = if share.thread == old.thread { new.thread } else { share.thread };
            write.put(Entry::Record(share))?;
        }
    }
    Ok(())
}

/// Has `share` follow a bill that was corrected while it was waiting or deleted. An unequal one can
/// follow the amount only from `billed`, which it was worked out from.
pub(crate) fn catch_up(db: &Connection, share: &mut Record, billed: Option<Money>) -> Result<()> {
    let Some((bill, thread)) = bill_of(db, share)? else { return Ok(()) };
    let Body::Obligation(debt) = &mut share.body else { return Ok(()) };
    if (bill.claim.direction, bill.nature) != (Direction::Out, None) {
        debt.share = None;
        return Ok(());
    }
    let (ways, is) = (debt.share.and_then(|share| share.ways), bill.claim.value);
    if let Owed::Money(money) = &mut debt.claim.value
        && billed.map_or(ways.is_some(), |was| was != is)
    {
        *money = money.follow_bill(ways, billed.unwrap_or(is), is);
    }
    if debt.incurred.unwrap_or(share.created_at.with_timezone(&bill.when.zone).date_naive()) != bill.when.date
    {
        debt.incurred = Some(bill.when.date);
    }
    share.thread = share.thread.or(thread);
    Ok(())
}

/// With the bill's other shares, so that two shares of 60 cannot each be 50. One that is made smaller always may
/// be, or shares that are already too large could never be mended.
pub(crate) fn ensure_within_bill(db: &Connection, share: &Record) -> Result<()> {
    let (Some((bill, _)), Some(id)) = (bill_of(db, share)?, share.filing(chrono_tz::UTC).bill) else {
        return Ok(());
    };
    let total = bill.claim.value;
    let size = |share: &Record| {
        let money = share.claim().and_then(|claim| claim.value.money());
        money
            .filter(|money| money.currency() == total.currency())
            .map_or(0, |money| i128::from(money.minor()))
    };
    let (old, others): (Vec<_>, Vec<_>) = shares(db, id)?.into_iter().partition(|other| other.id == share.id);
    let is_other_currency = |share: &Record| {
        share
            .claim()
            .and_then(|claim| claim.value.money())
            .is_some_and(|money| money.currency() != total.currency())
    };
    if is_other_currency(share) && old.iter().any(|old| !is_other_currency(old)) {
        return Err(Refusal::ShareInOtherCurrency(total.currency().code()).into());
    }
    let stated = size(share) + others.iter().map(size).sum::<i128>();
    if stated <= total.minor().into() || old.iter().any(|old| size(old) >= size(share)) {
        Ok(())
    } else if others.is_empty() || size(share) > total.minor().into() {
        Err(Refusal::MoreThanItsBill(total).into())
    } else {
        Err(Refusal::SharesOverBill { stated: Money::clamped(stated, total.currency()), total }.into())
    }
}

/// The bill that `share` is a part of, while that is in the ledger, and its thread.
fn bill_of(db: &Connection, share: &Record) -> Result<Option<(Transaction, Option<RecordId>)>> {
    let Body::Obligation(debt) = &share.body else { return Ok(None) };
    Ok(match debt.share.map(|share| live(db, share.bill)).transpose()?.flatten() {
        Some(Record { body: Body::Transaction(bill), thread, .. }) => Some((bill, thread)),
        _ => None,
    })
}
