//! What is owed, as the accounts' tables have it.

use qilife_domain::{Claim, Direction, Money, Owed, Record, RecordId, RecordKind, debts};
use rusqlite::{Connection, TransactionState, params_from_iter};

use super::Outstanding;
use crate::tables::{accounts, instant, read};
use crate::{Result, Vault};

impl Vault {
    /// With one person or with everyone, each person's oldest first.
    pub fn outstanding(&self, person: Option<RecordId>) -> Result<Vec<Outstanding>> {
        self.read(|db| outstanding(db, person))
    }

    /// All that has passed between the owner and one person.
    pub fn debts_and_repayments(&self, person: RecordId) -> Result<Vec<Record>> {
        self.read(|db| {
            let of_kind = |kind| read::records(db, kind, "WHERE person_id = ?1", [person.to_string()]);
            Ok([of_kind(RecordKind::Obligation)?, of_kind(RecordKind::Repayment)?].concat())
        })
    }
}

pub(crate) fn outstanding(db: &Connection, person: Option<RecordId>) -> Result<Vec<Outstanding>> {
    if db.transaction_state(None::<&str>)? == TransactionState::Write {
        accounts::refresh(db)?;
    }
    let whose = if person.is_some() { "WHERE person_id = ?1" } else { "" };
    let sql = format!("SELECT * FROM open_debts {whose}");
    let mut open = read::all(db, &sql, params_from_iter(person.map(|id| id.to_string())), |row| {
        let debt = Outstanding {
            id: RecordId(row.required("id")?),
            person: RecordId(row.required("person_id")?),
            title: row.get("title")?,
            remaining: read::owed(row)?,
            due: row.optional("due")?,
            touched: row.required("touched")?,
            overpaid: row.get("overpaid")?,
            thread: row.optional("thread_id")?.map(RecordId),
        };
        Ok((row.get("position")?, debt))
    })?;
    accounts::correct(db, &mut open, person)?;
    open.sort_by(|(a, of_a), (b, of_b)| (of_a.person, a).cmp(&(of_b.person, b)));
    Ok(open.into_iter().map(|(_, debt)| debt).collect())
}

/// What remains of each debt with one person, and nothing when there is no such person.
pub(crate) fn owed_with(db: &Connection, person: Option<RecordId>) -> Result<Vec<Claim<Owed>>> {
    let open = person.map(|person| outstanding(db, Some(person))).transpose()?;
    Ok(open.into_iter().flatten().map(|debt| debt.remaining).collect())
}

/// One person's debts and repayments that bear on what is open now.
pub(crate) fn since_settled(db: &Connection, person: RecordId) -> Result<Vec<Record>> {
    let of_kind = |kind: RecordKind| {
        let clauses = "AS own WHERE person_id = ?1 AND created_at > coalesce(
            (SELECT max(created_at) FROM squarings WHERE person_id = ?1 AND currency = own.currency), '')";
        read::records(db, kind, clauses, [person.to_string()])
    };
    Ok([of_kind(RecordKind::Obligation)?, of_kind(RecordKind::Repayment)?].concat())
}

pub(crate) fn shares(db: &Connection, bill: RecordId) -> Result<Vec<Record>> {
    read::records(db, RecordKind::Obligation, "WHERE bill_id = ?1", [bill.to_string()])
}

/// Whether a repayment with the debt's person was recorded after it.
pub(crate) fn has_later_repayment(db: &Connection, debt: &Record) -> Result<bool> {
    // `created_at` is the capture's time, and an older capture may have been accepted last.
    let sql = "SELECT 1 FROM repayments JOIN documents USING (id)
               WHERE person_id = ?1 AND currency IS ?2 AND created_at > ?3
               AND documents.number > (SELECT number FROM documents WHERE id = ?4)";
    let currency = debt.claim().and_then(|claim| claim.value.money()).map(|money| money.currency().code());
    let person = debt.people.first().map(RecordId::to_string);
    Ok(db.prepare_cached(sql)?.exists((person, currency, instant(debt.created_at), debt.id.to_string()))?)
}

/// The repayment that would bring each balance to zero.
pub(super) fn balances(person: RecordId, owed: &[Claim<Owed>]) -> impl Iterator<Item = Claim<Money>> {
    debts::balances(owed.iter().map(|claim| (person, claim))).into_iter().map(|balance| Claim {
        direction: if balance.minor > 0 { Direction::In } else { Direction::Out },
        value: Money::clamped(balance.minor.abs(), balance.currency),
    })
}
