//! The tables that follow from one person's debts and repayments in one currency, taken together. They
//! are worked out again from where the two were square before the change, and not from the first debt.

use qilife_domain::{Body, Nature, Obligation, Record, RecordId, RecordKind, debts};
use rusqlite::Connection;

use super::{instant, read};
use crate::Result;

pub(crate) const TABLES: [&str; 4] = ["open_debts", "invoice_payments", "disagreements", "squarings"];

const IN_ACCOUNT: &str = "person_id = ?1 AND currency IS ?2";

/// One squaring further back than needed, since the last repayment is judged by what was said with it.
const STALE: &str = "
    SELECT person_id, nullif(currency, ''), coalesce((
        SELECT created_at FROM squarings
        WHERE person_id = stale_accounts.person_id AND currency = stale_accounts.currency AND created_at < since
        ORDER BY created_at DESC LIMIT 1 OFFSET 1
    ), '') FROM stale_accounts";

/// A person, a currency or none for things, and the instant after which it is worked out.
type Stretch = (String, Option<String>, String);

/// Notes that the account of this row of `table` is about to change, or just has.
pub(super) fn mark_stale(db: &Connection, table: &str, id: &str) -> Result<()> {
    let sql = format!(
        "INSERT INTO stale_accounts SELECT person_id, coalesce(currency, ''), created_at FROM {table} WHERE id = ?1
         ON CONFLICT DO UPDATE SET since = min(since, excluded.since)"
    );
    db.prepare_cached(&sql)?.execute([id])?;
    Ok(())
}

/// Brings the stale accounts up to date. With none, it only reads.
pub(crate) fn refresh(db: &Connection) -> Result<()> {
    let stale: Vec<Stretch> = read::all(db, STALE, [], |row| row.whole())?;
    // All are cleared before any is filled, since a debt may have moved from one of them to another.
    for (person, currency, after) in &stale {
        for table in ["open_debts", "disagreements"] {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE {IN_ACCOUNT}"))?
                .execute((person, currency))?;
        }
        for table in ["invoice_payments", "squarings"] {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE {IN_ACCOUNT} AND created_at > ?3"))?
                .execute((person, currency, after))?;
        }
        db.prepare_cached("DELETE FROM stale_accounts WHERE person_id = ?1")?.execute([person])?;
    }
    stale.iter().try_for_each(|stretch| fill(db, stretch))
}

/// Text in the order that debts are repaid in.
fn position(record: &Record) -> String {
    format!("{} {} {} {}", record.day(), instant(record.created_at), <&str>::from(record.kind()), record.id)
}

fn fill(db: &Connection, (person, currency, after): &Stretch) -> Result<()> {
    let clauses = format!("WHERE {IN_ACCOUNT} AND created_at > ?3");
    let mut history = read::records(db, RecordKind::Obligation, &clauses, (person, currency, after))?;
    history.extend(read::records(db, RecordKind::Repayment, &clauses, (person, currency, after))?);
    let (standing, text) = (debts::standing(&history), |id: RecordId| id.to_string());

    let mut insert = db.prepare_cached("INSERT INTO squarings VALUES (?, ?, ?)")?;
    for at in standing.squared_at {
        insert.execute((person, currency, instant(at)))?;
    }

    let mut insert =
        db.prepare_cached("INSERT INTO open_debts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for debts::OpenDebt { record, remaining, touched } in standing.open {
        let money = remaining.value.money();
        let (due, overpaid) = match &record.body {
            Body::Obligation(debt) => (debt.due.map(|due| due.date), false),
            _ => (None, true),
        };
        insert.execute((
            text(record.id),
            person,
            if overpaid { "overpayment" } else { &record.title },
            <&str>::from(remaining.direction),
            money.map(|money| money.minor()),
            money.map(|money| money.currency().code()),
            remaining.value.thing(),
            position(record),
            due,
            touched,
            overpaid,
            record.thread.map(text),
        ))?;
    }

    let mut insert = db.prepare_cached("INSERT INTO invoice_payments VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    for debts::Payment { debt, repayment, money } in standing.payments {
        if let Body::Obligation(Obligation { nature: Some(Nature::Invoice), .. }) = debt.body {
            let (id, at) = (text(repayment.id), instant(repayment.created_at));
            insert.execute((id, text(debt.id), person, repayment.day(), money.minor(), currency, at))?;
        }
    }

    let mut insert = db.prepare_cached("INSERT INTO disagreements VALUES (?, ?, ?, ?, ?, ?)")?;
    for debts::Disagreement { repayment, stated, found } in standing.disagreements {
        let thread = repayment.thread.map(text);
        insert.execute((text(repayment.id), person, currency, stated.minor(), found.minor(), thread))?;
    }
    Ok(())
}
