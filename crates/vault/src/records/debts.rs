//! What is owed, as the accounts' tables have it.

use std::collections::BTreeSet;

use qilife_domain::{Claim, Direction, Money, Nature, Owed, Record, RecordId, RecordKind, debts};
use rusqlite::{Connection, TransactionState, params_from_iter};

use super::Outstanding;
use crate::tables::tabs::IS_IN_TAB;
use crate::tables::{instant, open_debts, read};
use crate::{Result, Vault, tabs};

impl Vault {
    /// With one person or with everyone, each person's oldest first.
    pub fn outstanding(&self, person: Option<RecordId>) -> Result<Vec<Outstanding>> {
        self.read(|db| outstanding(db, person))
    }

    /// For each person and currency that is not square. It costs the same however long a tab is.
    pub fn balances(&self) -> Result<Vec<debts::Balance>> {
        self.read(|db| {
            let open = outside_tabs(db, None)?.into_iter().map(|(_, debt)| (debt.person, debt.remaining));
            let in_tabs = tabs::balances(db, None)?.into_iter().map(|own| (own.person, own.claim()));
            let all: Vec<_> = open.chain(in_tabs).collect();
            Ok(debts::balances(all.iter().map(|(person, claim)| (*person, claim))))
        })
    }

    /// All that has passed between the owner and one person outside tabs.
    pub fn debts_and_repayments(&self, person: RecordId) -> Result<Vec<Record>> {
        self.read(|db| history(db, person, false))
    }

    /// The repayments that went, wholly or in part, to one debt, oldest first.
    pub fn repayments_of(&self, debt: &Record) -> Result<Vec<Record>> {
        let (Some(&person), Some(claim)) = (debt.people.first(), debt.claim()) else { return Ok(Vec::new()) };
        self.read(|db| {
            let history = history(db, person, false)?;
            let payments = debts::standing(&history).payments.into_iter();
            let mut ids: BTreeSet<_> =
                payments.filter(|paid| paid.debt.id == debt.id).map(|paid| paid.repayment.id).collect();
            if let Some(money) = claim
                .value
                .money()
                .filter(|_| debt.thread.is_some() && history.iter().all(|own| own.id != debt.id))
            {
                crate::tables::tabs::replay(db, money.currency().code(), |replayed| {
                    let paying = replayed.placements.iter().filter(|paid| {
                        paid.debt.id == debt.id && paid.repayment.nature() != Some(Nature::Forgiven)
                    });
                    ids.extend(paying.map(|paid| paid.repayment.id));
                    Ok(())
                })?;
            }
            let mut repayments =
                ids.into_iter().map(|id| super::existing(db, id)).collect::<Result<Vec<_>>>()?;
            repayments.sort_by_key(|repayment| (repayment.day(), repayment.created_at, repayment.id));
            Ok(repayments)
        })
    }
}

pub(crate) fn outstanding(db: &Connection, person: Option<RecordId>) -> Result<Vec<Outstanding>> {
    let mut open = outside_tabs(db, person)?;
    for balance in tabs::balances(db, person)? {
        open.extend(balance.open_debts(db)?);
    }
    open.sort_by(|(a, of_a), (b, of_b)| (of_a.person, a).cmp(&(of_b.person, b)));
    Ok(open.into_iter().map(|(_, debt)| debt).collect())
}

fn outside_tabs(db: &Connection, person: Option<RecordId>) -> Result<Vec<open_debts::Positioned>> {
    if db.transaction_state(None::<&str>)? == TransactionState::Write {
        open_debts::refresh(db)?;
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
    open_debts::correct(db, &mut open, person)?;
    Ok(open)
}

/// What remains of each debt with one person, a tab counting as one. Nothing when there is no such person.
pub(crate) fn owed_with(db: &Connection, person: Option<RecordId>) -> Result<Vec<Claim<Owed>>> {
    if person.is_none() {
        return Ok(Vec::new());
    }
    let open = outside_tabs(db, person)?.into_iter().map(|(_, debt)| debt.remaining);
    Ok(open.chain(tabs::balances(db, person)?.iter().map(tabs::Balance::claim)).collect())
}

/// One person's debts and repayments outside tabs that bear on what is open now.
pub(crate) fn since_settled(db: &Connection, person: RecordId) -> Result<Vec<Record>> {
    history(db, person, true)
}

fn history(db: &Connection, person: RecordId, since_settled: bool) -> Result<Vec<Record>> {
    let sql = "SELECT ?1, currency, coalesce((SELECT max(created_at) FROM squarings WHERE ?2 AND person_id = ?1 AND currency = own.currency), '')
               FROM (SELECT currency FROM obligations WHERE person_id = ?1 UNION SELECT currency FROM repayments WHERE person_id = ?1) AS own";
    let stretches = read::all(db, sql, (person.to_string(), since_settled), |row| row.whole())?;
    Ok(stretches.iter().map(|stretch| open_debts::history(db, stretch)).collect::<Result<Vec<_>>>()?.concat())
}

pub(crate) fn shares(db: &Connection, bill: RecordId) -> Result<Vec<Record>> {
    read::records(db, RecordKind::Obligation, "WHERE bill_id = ?1", [bill.to_string()])
}

/// Whether some of `debt` is paid. In a tab a debt the other way also lowers it, and that is no repayment.
pub(crate) fn is_repaid(db: &Connection, debt: &Record) -> Result<bool> {
    open_debts::refresh(db)?;
    let sql = format!("SELECT 1 FROM obligations AS own WHERE id = ?1 AND {IS_IN_TAB} AND NOT EXISTS (
        SELECT 1 FROM repayments WHERE person_id = own.person_id AND currency = own.currency AND created_at >= own.created_at)");
    if db.prepare_cached(&sql)?.exists([debt.id.to_string()])? {
        return Ok(false);
    }
    let open = outstanding(db, debt.people.first().copied())?;
    Ok(!open.iter().any(|open| open.id == debt.id && Some(&open.remaining) == debt.claim()))
}

/// Whether a repayment with the debt's person was recorded after it.
pub(crate) fn has_later_repayment(db: &Connection, debt: &Record) -> Result<bool> {
    // `created_at` is the capture's time, and an older capture may have been accepted last.
    let sql = "SELECT 1 FROM repayments JOIN documents USING (id)
               WHERE person_id = ?1 AND currency IS ?2 AND created_at > ?3
               AND documents.number > (SELECT number FROM documents WHERE id = ?4)";
    let document = super::bill_behind(db, debt.id)?.unwrap_or(debt.id);
    let currency = debt.claim().and_then(|claim| claim.value.money()).map(|money| money.currency().code());
    let person = debt.people.first().map(RecordId::to_string);
    Ok(db.prepare_cached(sql)?.exists((person, currency, instant(debt.created_at), document.to_string()))?)
}

/// The repayment that would bring each balance to zero.
pub(super) fn balances(person: RecordId, owed: &[Claim<Owed>]) -> impl Iterator<Item = Claim<Money>> {
    debts::balances(owed.iter().map(|claim| (person, claim))).into_iter().map(|balance| Claim {
        direction: if balance.minor > 0 { Direction::In } else { Direction::Out },
        value: Money::clamped(balance.minor.abs(), balance.currency),
    })
}
