//! Repayments that do not fit their debts.

use qilife_domain::{
    Body, Card, Claim, Draft, Finding, FlagReason, ItemKey, ItemKind, Money, Owed, Record, RecordId, debts,
    same_name,
};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Result, records, tabs};

pub(super) fn in_ledger(db: &Connection) -> Result<Vec<Finding>> {
    // In the middle of a sync, an account that it has changed is not judged yet.
    let sql = "SELECT * FROM disagreements WHERE person_id NOT IN (SELECT person_id FROM stale_accounts) ORDER BY id";
    let mut findings = read::all(db, sql, [], |row| {
        let money =
            |column| Ok::<_, crate::VaultError>(Money::new(row.get(column)?, row.required("currency")?)?);
        Ok(Finding {
            subject: RecordId(row.required("id")?),
            thread: row.optional("thread_id")?.map(RecordId),
            reason: FlagReason::Remainder { stated: money("stated_minor")?, found: money("found_minor")? },
        })
    })?;
    for debt in records::outstanding(db, None)?.into_iter().filter(|debt| debt.overpaid) {
        let overpaid =
            |by| Finding { subject: debt.id, thread: debt.thread, reason: FlagReason::Overpaid { by } };
        findings.extend(debt.remaining.value.money().map(overpaid));
    }
    let sql = "SELECT id, thread_id FROM bills WHERE my_share_minor IS NULL ORDER BY date";
    findings.extend(read::all(db, sql, [], |row| {
        Ok(Finding {
            subject: RecordId(row.required("id")?),
            thread: row.optional("thread_id")?.map(RecordId),
            reason: FlagReason::ShareUnknown,
        })
    })?);
    Ok(findings)
}

/// How the item under `key`, which would be `record`, disagrees with what is owed. With nothing owed
/// it cannot: accepting it writes the debt as well.
pub(super) fn of(
    db: &Connection,
    draft: &Draft,
    key: ItemKey,
    record: &Record,
) -> Result<Option<FlagReason>> {
    let Body::Repayment(repayment) = &record.body else { return Ok(None) };
    let Some(paid) = repayment.claim.value.money() else { return Ok(None) };
    let person = record.people.first().copied();
    if tabs::that_expects(db, person, &repayment.claim, record.thread)?.is_some() {
        return Ok(None);
    }
    let mut claims = records::owed_with(db, person)?;
    let item = draft.card(key)?.item;
    if item.write_debt == Some(true) || !claims.iter().any(|debt| debts::settles(&repayment.claim, debt)) {
        return Ok(None);
    }
    let is_before = |card: &Card<'_>| card.key < key || card.item.kind == ItemKind::Obligation;
    let is_theirs = |names: &[String]| names.iter().zip(&item.people).any(|(a, b)| same_name(a, b));
    for card in draft
        .pending()
        .filter(|card| is_before(card) && card.item.kind.is_debt() && is_theirs(&card.item.people))
    {
        claims.extend(
            card.item.direction.zip(card.item.owed()).map(|(direction, value)| Claim { direction, value }),
        );
    }

    for card in draft.pending().filter(|card| card.item.kind == ItemKind::Bill) {
        claims.extend(item.people.iter().flat_map(|name| card.item.debts_with(name)));
    }

    let way = repayment.claim.direction;
    let left_after = |counts: &dyn Fn(&Claim<Owed>) -> bool| {
        let signed = claims.iter().filter(|claim| counts(claim)).filter_map(|claim| {
            let money = claim.value.money().filter(|money| money.currency() == paid.currency())?;
            Some(claim.direction.toward_owner() * i128::from(money.minor()))
        });
        signed.sum::<i128>() * -way.toward_owner() - i128::from(paid.minor())
    };
    let on_its_side = left_after(&|claim| claim.direction == way || debts::settles(&repayment.claim, claim));
    let money = |minor| Money::clamped(minor, paid.currency());
    let stated = repayment
        .remainder
        .filter(|stated| ![on_its_side, left_after(&|_| true)].map(money).contains(stated));
    Ok(match stated {
        Some(stated) => Some(FlagReason::Remainder { stated, found: money(on_its_side) }),
        None => (on_its_side < 0).then(|| FlagReason::Overpaid { by: money(-on_its_side) }),
    })
}
