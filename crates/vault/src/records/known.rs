//! The ledger as an interpreter sees it.

use std::collections::HashMap;

use qilife_domain::{
    Claim, Known, KnownAccount, KnownAction, KnownDebt, KnownDuration, KnownPart, KnownTransaction, RecordId,
};
use rusqlite::Connection;

use super::people;
use crate::tables::read;
use crate::{Result, Vault, lessons};

/// A correction such as `gas was actually 96` is about something recent.
const RECENT_TRANSACTIONS: &str =
    "SELECT id, title, amount_minor, currency, date, created_at FROM transactions
    WHERE NOT of_bill
    UNION ALL SELECT id, title, amount_minor, currency, date, created_at FROM bills
    ORDER BY date DESC, created_at DESC LIMIT 50";
const OPEN_ACTIONS: &str = "SELECT id, title, date FROM actions WHERE done = 0 ORDER BY someday, turn";
const OPEN_STEPS: &str =
    "SELECT id, action_steps.title FROM actions CROSS JOIN action_steps ON document_id = actions.id
    WHERE actions.done = 0 AND action_steps.done = 0 ORDER BY someday, turn, position";
/// A balance in a tab is one debt, with the thread's name.
const OPEN_DEBTS: &str = "SELECT debt_id, name, title, direction, amount_minor, currency, thing FROM (
        SELECT iif(overpaid, NULL, id) AS debt_id, person_id, position, title, direction, amount_minor, currency, thing FROM open_debts
        UNION ALL
        SELECT NULL, person_id, '~', name, iif(balance_minor > 0, 'owed_to_me', 'i_owe'), abs(balance_minor), currency, NULL
        FROM tab_balances CROSS JOIN threads ON threads.id = thread_id WHERE balance_minor <> 0
    ) CROSS JOIN people ON people.id = person_id ORDER BY person_id, position";
const DURATIONS: &str =
    "SELECT title, minutes FROM actions WHERE minutes IS NOT NULL ORDER BY created_at DESC LIMIT 500";

impl Vault {
    pub fn known(&self) -> Result<Known> {
        let mut known = Known::default();
        self.renew_known(&mut known, &KnownPart::ALL).map(|()| known)
    }

    pub fn renew_known(&self, known: &mut Known, parts: &[KnownPart]) -> Result<()> {
        self.read(|db| parts.iter().try_for_each(|&part| load(db, known, part)))
    }
}

/// Every command that reads a capture pays for this, so it takes only the columns that it needs.
fn load(db: &Connection, known: &mut Known, part: KnownPart) -> Result<()> {
    let titles = |table| {
        read::all(db, &format!("SELECT name FROM {table} ORDER BY name_key"), [], |row| Ok(row.get(0)?))
    };
    match part {
        KnownPart::Names => {
            known.people = people(db)?;
            (known.threads, known.buckets) = (titles("threads")?, titles("buckets")?);
            known.lessons = lessons::all(db)?;
            known.categories = crate::categories::all(db)?;
            known.budgeted =
                read::all(db, "SELECT DISTINCT category FROM budgets WHERE category NOT NULL", [], |row| {
                    Ok(row.get(0)?)
                })?;
            known.accounts = accounts(db)?;
        }
        KnownPart::Debts => {
            known.debts = read::all(db, OPEN_DEBTS, [], |row| {
                let Claim { direction, value } = read::owed(row)?;
                let (money, thing) = (value.money(), value.thing().map(str::to_owned));
                let id = row.optional("debt_id")?.map(RecordId);
                Ok(KnownDebt {
                    id,
                    person: row.get("name")?,
                    direction,
                    money,
                    thing,
                    title: row.get("title")?,
                })
            })?;
        }
        KnownPart::Actions => {
            known.labels = crate::lists::labels(db)?;
            let mut steps: HashMap<_, Vec<_>> = HashMap::new();
            for (id, title) in
                read::all(db, OPEN_STEPS, [], |row| Ok((RecordId(row.required("id")?), row.get("title")?)))?
            {
                steps.entry(id).or_default().push(title);
            }
            known.actions = read::all(db, OPEN_ACTIONS, [], |row| {
                let id = RecordId(row.required("id")?);
                let steps = steps.get(&id).cloned().unwrap_or_default();
                Ok(KnownAction { id: Some(id), title: row.get("title")?, date: row.optional("date")?, steps })
            })?;
            known.durations = read::all(db, DURATIONS, [], |row| {
                Ok(KnownDuration { title: row.get(0)?, minutes: row.get(1)? })
            })?;
        }
        KnownPart::Transactions => {
            known.transactions = read::all(db, RECENT_TRANSACTIONS, [], |row| {
                let (id, money) = (Some(RecordId(row.required("id")?)), read::money(row)?);
                Ok(KnownTransaction { id, title: row.get("title")?, money, date: row.required("date")? })
            })?;
        }
    }
    Ok(())
}

pub(super) fn accounts(db: &Connection) -> Result<Vec<KnownAccount>> {
    read::all(db, "SELECT * FROM accounts ORDER BY name_key", [], |row| {
        Ok(KnownAccount {
            name: row.get("name")?,
            aliases: row.json("aliases")?,
            digits: row.get("digits")?,
            account_type: row.optional("type")?,
        })
    })
}
