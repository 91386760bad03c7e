//! What follows from a choice, as it would have from the same edit on one device.

use qilife_domain::{
    Body, Closed, Decision, Dismissal, Draft, NoticeId, Obligation, Owed, Record, RecordId, RecordKind,
    Repayment,
};

use super::ESCROW;
use crate::document::{self, Entry};
use crate::tables::{SHARES, read};
use crate::write::Write;
use crate::{Result, captures, records, undo};

/// `versions` are the record with each value of `field`, of which `chosen` now holds.
pub(super) fn value(write: &mut Write<'_>, field: &str, versions: &[Record], chosen: &Record) -> Result<()> {
    let today = chosen.action().and_then(|action| action.done_on).unwrap_or(write.now.date_naive());
    for other in versions.iter().filter(|other| *other != chosen) {
        records::repeat(write, other, chosen, today)?;
    }
    records::offer::follow(write, chosen, false)?;
    if let (Body::Transaction(_), "claim") = (&chosen.body, field) {
        let shares = records::shares(write.db, chosen.id)?;
        shares.iter().try_for_each(|share| set_share(write, chosen, share, ways(share)))?;
    }
    if let (Body::Repayment(_), "claim") = (&chosen.body, field) {
        repayment(write, versions, chosen)?;
    }
    if let Some(escrow) = chosen.job().and_then(|job| job.escrow).filter(|_| field == ESCROW) {
        match records::live(write.db, chosen.id.payment())? {
            Some(payment) if escrow.paid.minor() == 0 => write.set_live(payment.id.0, false)?,
            Some(mut payment) => {
                if let Body::Transaction(paid) = &mut payment.body {
                    paid.claim.value = escrow.paid;
                }
                write.decide(Entry::Record(payment), &["claim".into()])?;
            }
            None => {}
        }
    }
    Ok(())
}

/// The other half of a netting, and the debt that was written to match, follow a repayment's amount.
fn repayment(write: &mut Write<'_>, versions: &[Record], chosen: &Record) -> Result<()> {
    let paid = |record: &Record| record.claim().and_then(|claim| claim.value.money());
    let size = |record: &Record| paid(record).map(|money| money.minor());
    let mut followers = Vec::from_iter(records::netting::other_half(write.db, &versions[0])?);
    for debt in chosen
        .people
        .first()
        .map(|&person| records::implied::with(write.db, person))
        .transpose()?
        .unwrap_or_default()
    {
        let is_own = matches!(&debt.body, Body::Obligation(own) if own.implied_by == Some(chosen.id));
        let is_disputed = write
            .db
            .prepare_cached("SELECT 1 FROM disputes WHERE id = ?1 AND field = 'claim'")?
            .exists([debt.id.to_string()])?;
        followers.extend((is_own && is_disputed).then_some(debt));
    }
    if followers.is_empty() {
        let larger =
            versions.iter().filter(|other| size(other) > size(chosen)).max_by_key(|other| size(other));
        return larger.map_or(Ok(()), |larger| records::implied::follow(write, larger, Some(chosen)));
    }
    for mut follower in followers {
        if let (
            Body::Repayment(Repayment { claim, .. }) | Body::Obligation(Obligation { claim, .. }),
            Some(own),
        ) = (&mut follower.body, chosen.claim())
        {
            claim.value = own.value.clone();
        }
        write.decide(Entry::Record(follower), &["claim".into()])?;
    }
    Ok(())
}

/// Takes back what `draft` changed in a record that was there before it, once its accept no longer counts.
pub(super) fn take_back_update(write: &mut Write<'_>, draft: &Draft, id: RecordId) -> Result<()> {
    let documents = document::load(write.db, id.0)?.zip(document::load(write.db, draft.id.0)?);
    let Some((updated, (mut own, mut drafts))) = records::live(write.db, id)?.zip(documents) else {
        return Ok(());
    };
    let fields = own.without_accepts_of(&mut drafts)?;
    let Entry::Record(record) = Entry::from_fields(&fields)? else { return Ok(()) };
    write.put(Entry::Record(record.clone()))?;
    value(write, "", &[updated], &record)
}

/// Has `chosen` stand in place of `shares` if it is a bill. Otherwise they stay, and only stop being equal ones.
pub(super) fn split(
    write: &mut Write<'_>,
    conflict: NoticeId,
    chosen: Record,
    shares: &[Record],
) -> Result<()> {
    if chosen.bill().is_some() {
        shares.iter().try_for_each(|share| write.set_live(share.id.0, false))?;
        return write.put(Entry::Record(chosen));
    }
    shares
        .iter()
        .filter(|share| ways(share).is_some())
        .try_for_each(|share| set_share(write, &chosen, share, None))?;
    // Shares above their total still do not fit.
    let sql = "SELECT 1 FROM disputes WHERE id = ?1 AND field = ?2";
    if write.db.prepare_cached(sql)?.exists([&chosen.id.to_string(), SHARES])? {
        write.put(Entry::Dismissal(Dismissal { id: conflict, until: None, mute: None }))?;
    }
    Ok(())
}

fn ways(share: &Record) -> Option<u16> {
    share.filing(chrono_tz::UTC).bill.and(share.to_item(&Default::default()).ways)
}

fn set_share(write: &mut Write<'_>, bill: &Record, old: &Record, ways: Option<u16>) -> Result<()> {
    let mut share = old.clone();
    if let (Body::Transaction(bill), Body::Obligation(debt)) = (&bill.body, &mut share.body) {
        debt.share.iter_mut().for_each(|share| share.ways = ways);
        debt.claim.value =
            ways.map_or(debt.claim.value.clone(), |ways| Owed::Money(bill.claim.value.share(ways)));
    }
    write.decide(Entry::Record(share), &Vec::from_iter(ways.map(|_| "claim".into())))
}

/// Keeps a record that another device deleted, with the debts that went with it and the accept that made it.
pub(super) fn keep(write: &mut Write<'_>, record: &Record) -> Result<()> {
    records::restore_debts_of(write, record)?;
    write.decide(Entry::Record(record.clone()), &[])?;
    if matches!(record.kind(), RecordKind::Thread | RecordKind::Bucket | RecordKind::Account) {
        // Files in it again what its deletion on this device took out.
        undo::undelete(write, record.id)?;
    }
    accept_again(write, record)
}

/// Or its capture would wait in the inbox, to be accepted a second time.
fn accept_again(write: &mut Write<'_>, record: &Record) -> Result<()> {
    let Some(origin) = record.origin.filter(|_| !record.kind().is_named()) else { return Ok(()) };
    let Some(draft) = read::drafts(write.db, "WHERE id = ?1", [origin.draft.to_string()])?.pop() else {
        return Ok(());
    };
    let is_own = |key| draft.id.record(key) == record.id;
    let mut again =
        Draft { closed: draft.closed.filter(|&closed| closed != Closed::Undone), ..draft.clone() };
    for card in draft.cards().filter(|card| card.decision != Decision::Accepted) {
        if is_own(card.key) || records::live(write.db, draft.id.record(card.key))?.is_some() {
            again.mark_accepted(card.key, vec![draft.id.record(card.key)]);
        }
    }
    if again.has_accepted() {
        write.put(Entry::Draft(again))?;
        return captures::settle(write, origin.capture);
    }
    // A repeat's later day, or a job's expense, has no item of its own: it stays as if made by hand.
    let is_withdrawn = draft.closed.is_some() && record.id != origin.capture.note();
    write.put(Entry::Record(Record { origin: record.origin.filter(|_| !is_withdrawn), ..record.clone() }))
}
