//! The ledger as an interpreter sees it.

use qilife_domain::{
    Known, KnownAction, KnownDebt, KnownDuration, KnownPerson, KnownTransaction, Names, RecordId,
};
use rusqlite::Connection;

use super::outstanding;
use crate::tables::read;
use crate::{Result, Vault, lessons};

/// A correction such as `gas was actually 96` is about something recent.
const RECENT_TRANSACTIONS: &str = "SELECT id, title, amount_minor, currency, date FROM transactions ORDER BY date DESC, created_at DESC LIMIT 50";
const OPEN_ACTIONS: &str = "SELECT id, title, date FROM actions WHERE done = 0 ORDER BY someday, turn";
const PEOPLE: &str = "SELECT id, name, aliases, groups FROM people ORDER BY name_key";
const DURATIONS: &str =
    "SELECT title, minutes FROM actions WHERE minutes IS NOT NULL ORDER BY created_at DESC LIMIT 500";

impl Vault {
    pub fn known(&self) -> Result<Known> {
        self.read(known)
    }
}

/// Every command that reads a capture pays for this, so it takes only the columns that it needs.
fn known(db: &Connection) -> Result<Known> {
    let titles = |table| {
        read::all(db, &format!("SELECT name FROM {table} ORDER BY name_key"), [], |row| Ok(row.get(0)?))
    };
    let mut names = Names::new();
    let people = read::all(db, PEOPLE, [], |row| {
        names.insert(RecordId(row.required("id")?), row.get("name")?);
        Ok(KnownPerson { name: row.get("name")?, aliases: row.json("aliases")?, groups: row.json("groups")? })
    })?;
    let debts = outstanding(db, None)?.into_iter().filter_map(|debt| {
        Some(KnownDebt {
            person: names.get(&debt.person)?.clone(),
            direction: debt.remaining.direction,
            money: debt.remaining.value.money(),
            thing: debt.remaining.value.thing().map(str::to_owned),
            title: debt.title,
        })
    });
    Ok(Known {
        people,
        threads: titles("threads")?,
        buckets: titles("buckets")?,
        debts: debts.collect(),
        actions: read::all(db, OPEN_ACTIONS, [], |row| {
            let id = Some(RecordId(row.required("id")?));
            Ok(KnownAction { id, title: row.get("title")?, date: row.optional("date")? })
        })?,
        transactions: read::all(db, RECENT_TRANSACTIONS, [], |row| {
            let (id, money) = (Some(RecordId(row.required("id")?)), read::money(row)?);
            Ok(KnownTransaction { id, title: row.get("title")?, money, date: row.required("date")? })
        })?,
        durations: read::all(db, DURATIONS, [], |row| {
            Ok(KnownDuration { title: row.get(0)?, minutes: row.get(1)? })
        })?,
        lessons: lessons::all(db)?,
    })
}
