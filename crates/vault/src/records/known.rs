//! The ledger as an interpreter sees it.

use qilife_domain::{
    Body, Known, KnownAction, KnownDebt, KnownDuration, KnownPerson, KnownTransaction, Names, Record,
    RecordKind,
};
use rusqlite::Connection;

use super::outstanding;
use crate::tables::read;
use crate::{Result, Vault, lessons};

/// A correction such as `gas was actually 96` is about something recent.
const RECENT_TRANSACTIONS: u32 = 50;
const DURATIONS: &str =
    "SELECT title, minutes FROM actions WHERE minutes IS NOT NULL ORDER BY created_at DESC LIMIT 500";

impl Vault {
    pub fn known(&self) -> Result<Known> {
        self.read(known)
    }
}

fn known(db: &Connection) -> Result<Known> {
    let by_name = |kind| read::records(db, kind, "ORDER BY name_key", []);
    let titles = |records: Vec<Record>| records.into_iter().map(|record| record.title).collect();
    let people = by_name(RecordKind::Person)?;
    let names: Names = people.iter().map(|person| (person.id, person.title.clone())).collect();
    let debts = outstanding(db, None)?.into_iter().filter_map(|debt| {
        Some(KnownDebt {
            person: names.get(&debt.person)?.clone(),
            direction: debt.remaining.direction,
            money: debt.remaining.value.money(),
            thing: debt.remaining.value.thing().map(str::to_owned),
            title: debt.title,
        })
    });
    let mut known = Known {
        threads: titles(by_name(RecordKind::Thread)?),
        buckets: titles(by_name(RecordKind::Bucket)?),
        debts: debts.collect(),
        durations: read::all(db, DURATIONS, [], |row| {
            Ok(KnownDuration { title: row.get(0)?, minutes: row.get(1)? })
        })?,
        lessons: lessons::all(db)?,
        ..Known::default()
    };

    let open = read::records(db, RecordKind::Action, "WHERE done = 0 ORDER BY someday, turn", [])?;
    let newest = "ORDER BY date DESC, created_at DESC LIMIT ?1";
    let recent = read::records(db, RecordKind::Transaction, newest, [RECENT_TRANSACTIONS])?;
    for Record { id, title, body, .. } in people.into_iter().chain(open).chain(recent) {
        match body {
            Body::Person(person) => {
                known.people.push(KnownPerson { name: title, aliases: person.aliases, groups: person.groups })
            }
            Body::Action(action) => {
                known.actions.push(KnownAction { id: Some(id), title, date: action.due.map(|due| due.date) });
            }
            Body::Transaction(spent) => {
                let (money, date) = (spent.claim.value, spent.when.date);
                known.transactions.push(KnownTransaction { id: Some(id), title, money, date });
            }
            _ => {}
        }
    }
    Ok(known)
}
