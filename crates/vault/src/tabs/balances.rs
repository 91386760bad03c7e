//! What stands between the owner and one person in one tab.

use qilife_domain::debts::OpenDebt;
use qilife_domain::tabs::{Cancelled, open_lines};
use qilife_domain::{Claim, Currency, Direction, Money, Owed, Record, RecordId, RecordKind};
use rusqlite::{Connection, params_from_iter};

use crate::tables::open_debts::{self, Positioned};
use crate::tables::read;
use crate::{Outstanding, Result, Vault};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Balance {
    pub thread: RecordId,
    pub person: RecordId,
    pub currency: Currency,
    /// Positive when they owe the owner.
    pub minor: i64,
}

impl Vault {
    /// Those of one tab and currency add up to zero.
    pub fn circles(&self) -> Result<Vec<Cancelled>> {
        let sql = "SELECT threads.name AS thread, people.name AS person, currency, balance_minor - direct_minor AS minor,
                          (SELECT max(day) FROM refs WHERE target_id = thread_id) AS day
                   FROM tab_balances JOIN threads ON threads.id = thread_id JOIN people ON people.id = person_id
                   WHERE direct_minor <> balance_minor ORDER BY thread_id, currency, people.name_key";
        self.read(|db| {
            read::all(db, sql, [], |row| {
                Ok(Cancelled {
                    thread: row.get("thread")?,
                    person: row.get("person")?,
                    day: row.required("day")?,
                    currency: row.required("currency")?,
                    minor: row.get("minor")?,
                })
            })
        })
    }

    /// The names of the tabs that a repayment from outside them went to.
    pub fn tabs_paid_by(&self, person: RecordId, repayment: RecordId) -> Result<Vec<String>> {
        let sql =
            "SELECT DISTINCT name FROM tab_placements AS own CROSS JOIN threads ON threads.id = thread_id
                   WHERE person_id = ?1 AND own.id = ?2 AND from_outside ORDER BY name";
        self.read(|db| {
            read::all(db, sql, [person.to_string(), repayment.to_string()], |row| Ok(row.get("name")?))
        })
    }

    /// What is open with one person in each tab where they have a balance of their own.
    pub fn open_in_tabs(&self, person: RecordId) -> Result<Vec<Vec<Outstanding>>> {
        let open = |db: &Connection, own: Balance| {
            Ok(own.open_debts(db)?.into_iter().map(|(_, debt)| debt).collect())
        };
        self.read(|db| balances(db, Some(person))?.into_iter().map(|own| open(db, own)).collect())
    }
}

/// Those that are not zero.
pub(crate) fn balances(db: &Connection, person: Option<RecordId>) -> Result<Vec<Balance>> {
    let whose = if person.is_some() { "AND person_id = ?1" } else { "" };
    let sql = format!("SELECT * FROM tab_balances WHERE balance_minor <> 0 {whose}");
    read::all(db, &sql, params_from_iter(person.map(|id| id.to_string())), |row| {
        let (thread, person) = (RecordId(row.required("thread_id")?), RecordId(row.required("person_id")?));
        Ok(Balance { thread, person, currency: row.required("currency")?, minor: row.get("balance_minor")? })
    })
}

impl Balance {
    pub fn claim(&self) -> Claim<Owed> {
        self.part(self.minor.abs().into())
    }

    fn part(&self, minor: i128) -> Claim<Owed> {
        let direction = if self.minor > 0 { Direction::OwedToMe } else { Direction::IOwe };
        Claim { direction, value: Owed::Money(Money::clamped(minor, self.currency)) }
    }

    /// The debts that it consists of.
    pub fn open_debts(&self, db: &Connection) -> Result<Vec<Positioned>> {
        let key = (self.person.to_string(), self.currency.code(), self.thread.to_string());
        let of_kind = |kind| {
            read::records(db, kind, "WHERE person_id = ?1 AND currency = ?2 AND +thread_id = ?3", key.clone())
        };
        let lines = [of_kind(RecordKind::Obligation)?, of_kind(RecordKind::Repayment)?].concat();
        let sql = "SELECT placed.amount_minor AS minor, repayments.debt_id AS named FROM tab_placements AS placed CROSS JOIN repayments USING (id)
                   WHERE placed.person_id = ?1 AND placed.currency = ?2 AND placed.thread_id = ?3 AND from_outside";
        let from_outside = read::all(db, sql, key.clone(), |row| {
            Ok((row.get::<i64>("minor")?.into(), row.optional("named")?.map(RecordId)))
        })?;
        // The plan can have someone pay the owner what they owe a third person.
        let sql = "SELECT 1 FROM tab_debts WHERE thread_id = ?3 AND currency = ?2 AND 'me' NOT IN (debtor, creditor)";
        let has_third_parties = db.prepare_cached(sql)?.exists(key)?;

        let repaid = lines.iter().filter(|line| line.repayment().is_some()).map(Record::day).max();
        let open = open_lines(&Vec::from_iter(&lines), &from_outside, self.minor.into()).into_iter();
        let line = |(record, minor): (&Record, i128)| {
            let touched = record.day().max(repaid.unwrap_or(record.day()));
            let (position, mut debt) =
                open_debts::positioned(OpenDebt { record, remaining: self.part(minor), touched })?;
            if debt.overpaid && has_third_parties {
                (debt.overpaid, debt.title) = (false, record.title.clone());
            }
            Some((position, debt))
        };
        Ok(open.filter_map(line).collect())
    }
}
