//! A bank's row from or to someone with whom there is a debt that way.

use std::collections::HashMap;

use chrono::NaiveDate;
use qilife_domain::matching::{Certainty, Payment};
use qilife_domain::{Direction, RecordId, RecordKind};
use rusqlite::Connection;

use super::{Match, Partner};
use crate::{Result, records};

/// A debt that is typed with no day gets the day of typing, which can be this much after its repayment.
const REMEMBERED_WITHIN: i64 = 3;

/// What is left of a debt, negative when the owner owes it, and when it arose.
struct Debt {
    minor: i64,
    currency: qilife_domain::Currency,
    since: NaiveDate,
}

fn open_with(db: &Connection, person: RecordId) -> Result<Vec<Debt>> {
    let mut open = Vec::new();
    for debt in records::outstanding(db, Some(person))?.into_iter().filter(|debt| !debt.overpaid) {
        let Some(money) = debt.remaining.value.money() else { continue };
        let minor = if debt.remaining.direction == Direction::IOwe { -money.minor() } else { money.minor() };
        open.push(Debt { minor, currency: money.currency(), since: records::any(db, debt.id)?.0.day() });
    }
    Ok(open)
}

/// Whether it is just what `person` or the owner owes of one bill of about that day.
fn is_a_share(db: &Connection, row: &Payment, person: RecordId) -> Result<bool> {
    let sql = "SELECT 1 FROM obligations WHERE person_id = ?1 AND currency = ?2 AND of_bill
               AND iif(direction = 'i_owe', -1, 1) * amount_minor = ?3 AND day BETWEEN date(?4, '-31 days') AND date(?4, '+7 days')";
    Ok(db.prepare_cached(sql)?.exists((
        person.to_string(),
        row.leg.money.currency().code(),
        row.leg.minor(),
        row.day,
    ))?)
}

/// By each row's record. A debt is offered to one row.
pub(super) fn offers<'a>(
    db: &Connection,
    rows: impl Iterator<Item = &'a Payment>,
) -> Result<HashMap<RecordId, Match>> {
    let is_plain =
        |row: &&Payment| row.origin.is_some() && row.kind == RecordKind::Transaction && row.nature.is_none();
    let mut rows: Vec<_> = rows
        .filter(is_plain)
        .filter_map(|row| Some((row, *row.people.first().filter(|_| row.people.len() == 1)?)))
        .collect();
    rows.sort_by_key(|(row, _)| (row.day, row.record));
    let (mut open, mut offers) = (HashMap::new(), HashMap::new());
    for &(_, person) in &rows {
        if let std::collections::hash_map::Entry::Vacant(new) = open.entry(person) {
            new.insert(open_with(db, person)?);
        }
    }
    // Exact sums first, or an earlier gift would use up the debt that a later row repays.
    for wants_exact in [true, false] {
        for &(row, person) in &rows {
            let Some(debts) = open.get_mut(&person).filter(|_| !offers.contains_key(&row.record)) else {
                continue;
            };
            let (paid, is_due) = (row.leg.minor(), |debt: &&mut Debt| {
                debt.currency == row.leg.money.currency()
                    && (debt.since - row.day).num_days() <= REMEMBERED_WITHIN
            });
            let mut due: Vec<_> = debts.iter_mut().filter(is_due).collect();
            let owed: i64 = due.iter().fold(0, |sum, debt| sum.saturating_add(debt.minor));
            due.sort_by_key(|debt| debt.minor != paid);
            let is_exact = owed == paid || due.first().is_some_and(|debt| debt.minor == paid);
            let certainty = match () {
                _ if is_exact != wants_exact || (!is_exact && owed.signum() != paid.signum()) => continue,
                // The rent to a flatmate, while the tab has other bills too.
                _ if !is_exact && is_a_share(db, row, person)? => Certainty::Likely,
                // A shop may have a friend's name.
                _ if row.category.is_some() && !is_exact => Certainty::Possible,
                _ if is_exact && row.category.is_none() => Certainty::Sure,
                _ if paid.abs() <= owed.abs() || is_exact => Certainty::Likely,
                _ => Certainty::Possible,
            };
            if !super::is_dismissed(db, row.record, person)? {
                let mut left = if certainty == Certainty::Possible { 0 } else { paid };
                for debt in due {
                    let part = if owed == paid {
                        debt.minor
                    } else {
                        left.clamp(debt.minor.min(0), debt.minor.max(0))
                    };
                    (debt.minor, left) = (debt.minor - part, left - part);
                }
                offers.insert(
                    row.record,
                    Match { with: Partner::Person(person), certainty, rivals: Vec::new() },
                );
            }
        }
    }
    Ok(offers)
}
