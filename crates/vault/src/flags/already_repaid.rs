//! Debts that may be the real ones behind implied debts, and so count twice.

use qilife_domain::{Body, Finding, FlagReason, ItemKey, Obligation, Record, RecordId, debts, likeness};
use rusqlite::Connection;

use crate::records::implied;
use crate::tables::read;
use crate::{Result, records, review};

/// For a debt that is still a draft's item.
pub(super) fn of(db: &Connection, debt: &Record, key: ItemKey) -> Result<Option<FlagReason>> {
    let (Body::Obligation(_), Some(&person)) = (&debt.body, debt.people.first()) else { return Ok(None) };
    if !review::stood_in_for(db, debt, key)?.is_empty() {
        return Ok(None);
    }
    Ok(likeliest(db, debt, implied::with(db, person)?.iter())?.map(|finding| finding.reason))
}

/// A debt that counts twice leaves one of the two open, so only people with something open are looked at.
pub(super) fn in_ledger(db: &Connection) -> Result<Vec<Finding>> {
    let sql = "SELECT DISTINCT person_id FROM open_debts WHERE EXISTS (
        SELECT 1 FROM obligations INDEXED BY obligations_implied
        WHERE person_id = open_debts.person_id AND implied_by IS NOT NULL)";
    let mut findings = Vec::new();
    for person in read::all(db, sql, [], |row| row.required("person_id").map(RecordId))? {
        let (all, history) = (implied::with(db, person)?, records::since_settled(db, person)?);
        let standing = debts::standing(&history);
        for debt in history.iter().filter(|record| matches!(record.body, Body::Obligation(_))) {
            let is_open = standing.open.iter().any(|open| open.record.id == debt.id);
            // Where the real debt is the older, the repayment went to that one.
            let was_paid_by = |repayment| {
                standing
                    .payments
                    .iter()
                    .any(|paid| paid.debt.id == debt.id && Some(paid.repayment.id) == repayment)
            };
            let doubled = all.iter().filter(|other| {
                matches!(other.body, Body::Obligation(Obligation { implied_by, .. }) if is_open || was_paid_by(implied_by))
            });
            findings.extend(likeliest(db, debt, doubled)?);
        }
    }
    Ok(findings)
}

/// Of the same amount if there is one, and otherwise the oldest.
fn likeliest<'a>(
    db: &Connection,
    debt: &Record,
    implied: impl Iterator<Item = &'a Record>,
) -> Result<Option<Finding>> {
    let capture = |record: &Record| record.origin.map(|origin| origin.capture);
    let mut possible: Vec<_> = implied
        .filter(|other| {
            // What the owner added to make up a shortfall is not a debt that the shortfall already counted.
            let was_counted = other.origin.is_none()
                && debt.created_at <= other.created_at
                && debt.claim() != other.claim();
            likeness::could_be_implied(debt, other)
                && !was_counted
                && (capture(debt).is_none() || capture(debt) != capture(other))
        })
        .collect();
    possible.sort_by_key(|other| other.claim() != debt.claim());
    for other in possible {
        let finding = Finding {
            subject: debt.id,
            thread: debt.thread,
            reason: FlagReason::AlreadyRepaid { implied: other.id },
        };
        if crate::dismissals::is_shown(db, &finding)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}
