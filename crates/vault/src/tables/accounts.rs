//! The tables that follow from all of one person's debts and repayments together.

use qilife_domain::{Body, Nature, Obligation, RecordId, debts};
use rusqlite::Connection;

use super::{Cells, read};
use crate::{Result, records};

pub(crate) const TABLES: [&str; 3] = ["open_debts", "invoice_payments", "disagreements"];

/// Notes that the account of the person in this row of `table` is about to change, or just has.
pub(super) fn mark_stale(db: &Connection, table: &str, id: &str) -> Result<()> {
    let sql = format!("INSERT OR IGNORE INTO stale_accounts SELECT person_id FROM {table} WHERE id = ?1");
    db.prepare_cached(&sql)?.execute([id])?;
    Ok(())
}

/// Brings the stale accounts up to date. With none, it only reads.
pub(crate) fn refresh(db: &Connection) -> Result<()> {
    let stale =
        read::all(db, "SELECT * FROM stale_accounts", [], |row| row.required("person_id").map(RecordId))?;
    // All are cleared before any is filled, since a debt may have moved from one of them to another.
    for table in TABLES.into_iter().chain(["stale_accounts"]).filter(|_| !stale.is_empty()) {
        db.prepare_cached(&format!("DELETE FROM {table} WHERE person_id IN (SELECT * FROM stale_accounts)"))?
            .execute([])?;
    }
    stale.into_iter().try_for_each(|person| fill(db, person))
}

fn fill(db: &Connection, person: RecordId) -> Result<()> {
    let history = records::debts_and_repayments(db, person)?;
    let (standing, person) = (debts::standing(&history), person.to_string());
    let text = |id: RecordId| id.to_string();

    let mut insert =
        db.prepare_cached("INSERT INTO open_debts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (position, debts::OpenDebt { record, remaining, touched }) in (0_u32..).zip(standing.open) {
        let money = remaining.value.money();
        let (due, overpaid) = match &record.body {
            Body::Obligation(debt) => (debt.due.map(|due| due.date), false),
            _ => (None, true),
        };
        insert.execute((
            text(record.id),
            &person,
            if overpaid { "overpayment" } else { &record.title },
            <&str>::from(remaining.direction),
            money.map(|money| money.minor()),
            money.map(|money| money.currency().code()),
            remaining.value.thing(),
            position,
            due,
            touched,
            overpaid,
            record.thread.map(text),
        ))?;
    }

    let mut insert = db.prepare_cached("INSERT INTO invoice_payments VALUES (?, ?, ?, ?, ?)")?;
    for debts::Payment { debt, repayment, money } in standing.payments {
        if let Body::Obligation(Obligation { nature: Some(Nature::Invoice), .. }) = debt.body {
            insert.execute((text(repayment.id), text(debt.id), &person, repayment.day(), money.minor()))?;
        }
    }

    let mut insert = db.prepare_cached("INSERT INTO disagreements VALUES (?, ?, ?, ?, ?, ?)")?;
    for debts::Disagreement { repayment, stated, found } in standing.disagreements {
        let (currency, thread) = (stated.currency().code(), repayment.thread.map(text));
        insert.execute((text(repayment.id), &person, currency, stated.minor(), found.minor(), thread))?;
    }
    Ok(())
}
