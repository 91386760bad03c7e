//! The European Central Bank's rates, kept for use offline.

use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};
use qilife_domain::{Currency, Rate};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Cause, Owner, Result, Vault};

/// The bank's longest break, at Easter, is four days. An older rate than this would be a guess.
const HOLDS_FOR: Days = Days::new(7);

/// A day, and what one euro was worth in each currency.
pub type DayRates = (NaiveDate, Vec<Rate>);

impl Vault {
    pub fn last_reference_day(&self) -> Result<Option<NaiveDate>> {
        let sql = "SELECT day FROM reference_rates ORDER BY day DESC LIMIT 1";
        self.read(|db| Ok(read::all(db, sql, [], |row| row.required("day"))?.pop()))
    }
}

impl Owner {
    /// Days that it has and `days` lacks are kept.
    pub fn store_reference_rates(&mut self, days: &[DayRates]) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            let sql = "INSERT INTO reference_rates VALUES (?1, ?2) ON CONFLICT DO UPDATE SET per_euro = ?2 WHERE per_euro <> ?2";
            let mut changed = 0;
            for (day, rates) in days {
                let per_euro: BTreeMap<_, _> = rates.iter().map(|rate| (rate.to().code(), rate.worth())).collect();
                changed += write.db.prepare_cached(sql)?.execute((day, serde_json::to_string(&per_euro)?))?;
            }
            if changed > 0 {
                write.announce();
            }
            Ok(())
        })
    }
}

/// The rate of `day`, or of the last working day before it, with that day.
pub(super) fn find(
    db: &Connection,
    of: Currency,
    to: Currency,
    day: NaiveDate,
) -> Result<Option<(Rate, NaiveDate)>> {
    let sql = "SELECT * FROM reference_rates WHERE day BETWEEN ?1 AND ?2 ORDER BY day DESC LIMIT 1";
    let days = (day.checked_sub_days(HOLDS_FOR).unwrap_or(day), day);
    let found: Option<(NaiveDate, BTreeMap<String, String>)> =
        read::all(db, sql, days, |row| Ok((row.required("day")?, row.json("per_euro")?)))?.pop();
    Ok(found.and_then(|(day, per_euro)| {
        let quoted =
            |currency: Currency| Rate::parse(Currency::EUR, per_euro.get(currency.code())?, currency).ok();
        let rate = match (of, to) {
            (Currency::EUR, other) | (other, Currency::EUR) => quoted(other),
            _ => Rate::between(quoted(of)?, quoted(to)?),
        };
        Some((rate?, day))
    }))
}
