//! Which rate an amount is converted at: its record's, else its thread's, else the reference rate of its day.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use chrono::NaiveDate;
use qilife_domain::{Currency, Rate, RecordId};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use super::reference;
use crate::tables::read;
use crate::{Result, Vault};

/// A share has its bill's rate, and an invoice's payment the invoice's rate and thread.
const OWN_RATES: &str = "
    SELECT rates, thread_id FROM transactions WHERE id = ?1
    UNION ALL SELECT rates, thread_id FROM bills WHERE id = coalesce((SELECT bill_id FROM obligations WHERE id = ?1), ?1)
    UNION ALL SELECT rates, thread_id FROM obligations WHERE id = ?1
    UNION ALL SELECT rates, thread_id FROM repayments WHERE id = ?1
    UNION ALL SELECT bill.rates, NULL FROM obligations AS share JOIN transactions AS bill ON bill.id = share.bill_id
        WHERE share.id = ?1
    UNION ALL SELECT rates, thread_id FROM invoice_payments AS paid JOIN obligations ON obligations.id = paid.debt_id
        WHERE paid.id = ?1";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum RateSource {
    Record,
    Thread,
    Reference { day: NaiveDate },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Converted {
    pub minor: i128,
    pub rate: Rate,
    pub source: RateSource,
}

/// It remembers the reference rates that it has looked up, since a report asks for each many times.
pub struct Converter<'a> {
    vault: &'a Vault,
    to: Currency,
    reference: HashMap<(Currency, NaiveDate), Option<(Rate, NaiveDate)>>,
}

impl Vault {
    pub fn converter(&self, to: Currency) -> Converter<'_> {
        Converter { vault: self, to, reference: HashMap::new() }
    }
}

impl Converter<'_> {
    /// Some of `record`'s money. Nothing when there is no rate, or it is in the wanted currency already.
    pub fn convert(
        &mut self,
        record: RecordId,
        minor: i128,
        currency: Currency,
        day: NaiveDate,
    ) -> Result<Option<Converted>> {
        if currency == self.to {
            return Ok(None);
        }
        let found = match self.vault.read(|db| own_rate(db, record, currency, self.to))? {
            Some(own) => Some(own),
            None => self.reference(currency, day)?.map(|(rate, day)| (rate, RateSource::Reference { day })),
        };
        Ok(found.and_then(|(rate, source)| {
            Some(Converted { minor: rate.convert(minor, currency)?, rate, source })
        }))
    }

    /// With the day that it is from.
    pub fn reference(&mut self, currency: Currency, day: NaiveDate) -> Result<Option<(Rate, NaiveDate)>> {
        Ok(match self.reference.entry((currency, day)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                *new.insert(self.vault.read(|db| reference::find(db, currency, self.to, day))?)
            }
        })
    }
}

fn own_rate(
    db: &Connection,
    record: RecordId,
    of: Currency,
    to: Currency,
) -> Result<Option<(Rate, RateSource)>> {
    let own: Vec<(Vec<Rate>, Option<String>)> = read::all(db, OWN_RATES, [record.to_string()], |row| {
        Ok((row.json("rates")?, row.get("thread_id")?))
    })?;
    let fitting = |rates: &[Rate]| rates.iter().copied().find(|rate| rate.joins(of, to));
    if let Some(rate) = own.iter().find_map(|(rates, _)| fitting(rates)) {
        return Ok(Some((rate, RateSource::Record)));
    }
    let thread = own.into_iter().find_map(|(_, thread)| thread);
    let of_thread: Vec<Vec<Rate>> =
        read::all(db, "SELECT rates FROM threads WHERE id = ?1", [thread], |row| row.json("rates"))?;
    Ok(fitting(&of_thread.concat()).map(|rate| (rate, RateSource::Thread)))
}
