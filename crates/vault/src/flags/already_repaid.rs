//! Debts that may be the real ones behind implied debts, and so count twice.

use std::collections::BTreeSet;

use qilife_domain::{Body, Finding, FlagReason, ItemKey, Obligation, Record, RecordId, debts, likeness};
use rusqlite::Connection;

use crate::records::implied;
use crate::tables::read;
use crate::{Result, records, review, tabs};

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
    let sql = "SELECT DISTINCT person_id FROM tab_balances WHERE EXISTS (
        SELECT 1 FROM obligations INDEXED BY obligations_implied
        WHERE person_id = tab_balances.person_id AND implied_by IS NOT NULL)";
    for person in read::all(db, sql, [], |row| row.required("person_id").map(RecordId))? {
        findings.extend(in_tabs(db, person)?);
    }
    Ok(findings)
}

/// The same for the debts that are part of a balance in a tab.
fn in_tabs(db: &Connection, person: RecordId) -> Result<Vec<Finding>> {
    let all = implied::with(db, person)?;
    let sql = "SELECT debt_id FROM tab_placements WHERE person_id = ?1 AND id IN (SELECT implied_by FROM obligations INDEXED BY obligations_implied
               WHERE person_id = ?1 AND implied_by IS NOT NULL AND id IN (SELECT id FROM open_debts WHERE person_id = ?1))";
    let mut debts = BTreeSet::from_iter(read::all(db, sql, [person.to_string()], |row| {
        row.required("debt_id").map(RecordId)
    })?);
    for balance in tabs::balances(db, Some(person))? {
        debts.extend(balance.open_debts(db)?.into_iter().map(|(_, debt)| debt.id));
    }
    debts
        .into_iter()
        .filter_map(|id| {
            records::existing(db, id).and_then(|debt| likeliest(db, &debt, all.iter())).transpose()
        })
        .collect()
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
