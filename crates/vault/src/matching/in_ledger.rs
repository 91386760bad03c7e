//! Payments that are in the ledger twice, as when one device typed what another imported.

use std::collections::{HashMap, HashSet};

use qilife_domain::matching::{self, Certainty, Payment};
use qilife_domain::{Finding, FlagReason, Money, RecordId};
use rusqlite::Connection;

use super::payments::Loader;
use super::{Partner, is_dismissed, is_worth_a_look, repayments};
use crate::Result;
use crate::tables::read;

/// The banks' rows that have the size of what someone owes or is owed.
const OF_A_DEBTS_SIZE: &str = "
    SELECT DISTINCT record_id, is_in FROM (
        SELECT iif(direction = 'i_owe', -1, 1) * amount_minor AS minor FROM open_debts
        UNION SELECT sum(iif(direction = 'i_owe', -1, 1) * amount_minor) FROM open_debts GROUP BY person_id, currency
        UNION SELECT balance_minor FROM tab_balances
        UNION SELECT iif(direction = 'i_owe', -1, 1) * amount_minor FROM obligations WHERE of_bill
    ) CROSS JOIN legs INDEXED BY legs_of_banks ON amount_minor = minor WHERE import IS NOT NULL";

/// The records whose amount is not that of the bank's row that they are joined to.
const OF_ANOTHER_AMOUNT: &str = "
    SELECT record_id, abs(joins.amount_minor) AS minor, joins.currency FROM joins CROSS JOIN legs USING (record_id, is_in, currency)
    WHERE joined AND NOT again AND NOT is_far AND joins.amount_minor <> legs.amount_minor";

/// Each payment is loaded once, and known by its place.
struct Loaded<'a> {
    loader: Loader<'a>,
    places: HashMap<(RecordId, bool), Option<usize>>,
    all: Vec<Payment>,
}

impl Loaded<'_> {
    fn place(&mut self, record: RecordId, is_in: bool) -> Result<Option<usize>> {
        if !self.places.contains_key(&(record, is_in)) {
            let payment = self.loader.in_ledger(record, is_in)?;
            self.places.insert((record, is_in), payment.as_ref().map(|_| self.all.len()));
            self.all.extend(payment);
        }
        Ok(self.places[&(record, is_in)])
    }
}

pub(crate) fn in_ledger(db: &Connection) -> Result<Vec<Finding>> {
    if !is_worth_a_look(db, false)? {
        return Ok(Vec::new());
    }
    let of_another_amount = read::all(db, OF_ANOTHER_AMOUNT, [], |row| {
        let banks = Money::new(row.get("minor")?, row.required("currency")?)?;
        Ok(Finding {
            subject: RecordId(row.required("record_id")?),
            thread: None,
            reason: FlagReason::OtherAmount { banks },
        })
    })?;
    Ok([of_another_amount, twice(db)?].concat())
}

fn twice(db: &Connection) -> Result<Vec<Finding>> {
    let mut loaded = Loaded { loader: Loader::new(db)?, places: HashMap::new(), all: Vec::new() };
    let mut pairs = read::all(db, include_str!("pairs.sql"), [], |row| {
        Ok([
            (RecordId(row.required("row")?), row.get::<bool>("row_in")?),
            (RecordId(row.required("other")?), row.get("other_in")?),
        ])
    })?;
    pairs.sort_unstable();
    pairs.dedup();
    let mut fits = Vec::<Vec<_>>::new();
    for [row, other] in pairs {
        let Some((row, other)) = loaded.place(row.0, row.1)?.zip(loaded.place(other.0, other.1)?) else {
            continue;
        };
        let (one, another) = (&loaded.all[row], &loaded.all[other]);
        if let Some(fit) = super::fit(one, another).filter(|fit| fit.certainty > Certainty::Possible)
            && !is_dismissed(db, one.record, another.record)?
        {
            fits.resize(fits.len().max(row + 1), Vec::new());
            fits[row].push((other, fit));
        }
    }
    // Each end of a transfer finds the other, and is flagged once.
    let (mut findings, mut flagged) = (Vec::new(), HashSet::new());
    for (row, (other, fit)) in
        matching::pair(&fits).into_iter().enumerate().filter_map(|(row, partner)| Some((row, partner?)))
    {
        let (subject, other, leg) =
            (loaded.all[row].record, loaded.all[other].record, loaded.all[row].leg.is_in);
        if !flagged.contains(&(subject, leg)) && flagged.insert((other, leg)) {
            flagged.extend([(subject, true), (subject, false)]);
            findings.push(Finding {
                subject,
                thread: None,
                reason: FlagReason::SamePayment { other, relation: fit.relation, certainty: fit.certainty },
            });
        }
    }
    let sized = read::all(db, OF_A_DEBTS_SIZE, [], |row| {
        loaded.place(RecordId(row.required("record_id")?), row.get("is_in")?)
    })?;
    let rows = sized
        .into_iter()
        .flatten()
        .map(|at| &loaded.all[at])
        .filter(|row| !flagged.contains(&(row.record, row.leg.is_in)));
    let mut offers = Vec::from_iter(repayments::offers(db, rows)?);
    offers.sort_by_key(|(row, _)| *row);
    for (subject, offer) in offers.into_iter().filter(|(_, offer)| offer.certainty > Certainty::Possible) {
        if let Partner::Person(person) = offer.with {
            findings.push(Finding { subject, thread: None, reason: FlagReason::MayRepay { person } });
        }
    }
    Ok(findings)
}
