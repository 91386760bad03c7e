//! The tables that follow from one person's debts and repayments in one currency, taken together. They
//! are worked out again from where the two were square before the change, and not from the first debt.

use std::collections::HashMap;

use chrono::NaiveDate;
use qilife_domain::{
    Body, Claim, Direction, Money, Nature, Owed, Record, RecordId, RecordKind, Repayment, debts,
};
use rusqlite::Connection;

use super::tabs::{self, IS_IN_TAB};
use super::{instant, read};
use crate::Result;

/// What remains of one debt, or of one overpayment.
#[derive(Debug, Clone, PartialEq)]
pub struct Outstanding {
    pub id: RecordId,
    pub person: RecordId,
    pub title: String,
    pub remaining: Claim<Owed>,
    pub due: Option<NaiveDate>,
    /// The day of the debt, or of the last repayment toward it.
    pub touched: NaiveDate,
    /// Whether `id` is a repayment that was more than was owed.
    pub overpaid: bool,
    pub thread: Option<RecordId>,
}

pub(crate) const TABLES: [&str; 5] =
    ["open_debts", "invoice_payments", "forgiven_debts", "disagreements", "squarings"];

const IN_ACCOUNT: &str = "person_id = ?1 AND currency IS ?2";

/// One settlement further back than needed, since the last repayment is judged by what was said with it.
const STALE: &str = "
    SELECT person_id, nullif(currency, ''), coalesce((
        SELECT created_at FROM squarings
        WHERE person_id = stale_accounts.person_id AND currency = stale_accounts.currency AND created_at < since
        ORDER BY created_at DESC LIMIT 1 OFFSET 1
    ), '') FROM stale_accounts";

/// A person, a currency or none for things, and the instant after which it is worked out.
type Stretch = (String, Option<String>, String);
/// An open debt, after text that sorts in the order that debts are repaid in.
pub(crate) type Positioned = (String, Outstanding);

/// Notes that the account or tab of this row of `table` is about to change, or just has.
pub(super) fn mark_stale(db: &Connection, table: &str, id: &str) -> Result<()> {
    let sooner = "ON CONFLICT DO UPDATE SET since = min(since, excluded.since)";
    for sql in [
        format!("INSERT INTO stale_accounts SELECT person_id, coalesce(currency, ''), created_at FROM {table} AS own
         WHERE id = ?1 AND NOT {IS_IN_TAB} {sooner}"),
        format!("INSERT INTO stale_tabs SELECT thread_id, currency, created_at FROM {table}
         WHERE id = ?1 AND thread_id IS NOT NULL AND currency IS NOT NULL {sooner}"),
    ] {
        db.prepare_cached(&sql)?.execute([id])?;
    }
    Ok(())
}

/// Brings the stale tabs and accounts up to date.
pub(crate) fn refresh(db: &Connection) -> Result<()> {
    tabs::refresh(db)?;
    let stale: Vec<Stretch> = read::all(db, STALE, [], |row| row.whole())?;
    // All are cleared before any is filled, since a debt may have moved from one of them to another.
    for (person, currency, after) in &stale {
        for table in ["open_debts", "disagreements"] {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE {IN_ACCOUNT}"))?
                .execute((person, currency))?;
        }
        for table in ["invoice_payments", "forgiven_debts", "squarings"] {
            db.prepare_cached(&format!("DELETE FROM {table} WHERE {IN_ACCOUNT} AND created_at > ?3"))?
                .execute((person, currency, after))?;
        }
        db.prepare_cached("DELETE FROM stale_accounts WHERE person_id = ?1")?.execute([person])?;
    }
    stale.iter().try_for_each(|stretch| fill(db, stretch))
}

/// Puts in `open` what [`refresh`] would store, for a reader that comes in the middle of a sync. It
/// cannot store that itself, as the sync is writing.
pub(crate) fn correct(db: &Connection, open: &mut Vec<Positioned>, whose: Option<RecordId>) -> Result<()> {
    let stale: Vec<Stretch> = read::all(db, STALE, [], |row| row.whole())?;
    for stretch @ (person, currency, _) in &stale {
        if whose.is_some_and(|whose| whose.to_string() != *person) {
            continue;
        }
        open.retain(|(_, debt)| {
            let own = debt.remaining.value.money().map(|money| money.currency().code());
            debt.person.to_string() != *person || own != currency.as_deref()
        });
        open.extend(debts::standing(&history(db, stretch)?).open.into_iter().filter_map(positioned));
    }
    Ok(())
}

pub(crate) fn positioned(
    debts::OpenDebt { record, remaining, touched }: debts::OpenDebt<'_>,
) -> Option<Positioned> {
    let Record { id, thread, created_at, .. } = *record;
    let position = format!("{} {} {} {id}", record.day(), instant(created_at), <&str>::from(record.kind()));
    let (title, due, overpaid) = match &record.body {
        Body::Obligation(debt) => (record.title.clone(), debt.due.map(|due| due.date), false),
        _ => ("overpayment".into(), None, true),
    };
    let person = *record.people.first()?;
    Some((position, Outstanding { id, person, title, remaining, due, touched, overpaid, thread }))
}

/// Outside tabs. A repayment that also paid debts in tabs is here with what is left of it.
pub(crate) fn history(db: &Connection, (person, currency, after): &Stretch) -> Result<Vec<Record>> {
    let clauses = format!("AS own WHERE {IN_ACCOUNT} AND created_at > ?3 AND NOT {IS_IN_TAB}");
    let of_kind = |kind| read::records(db, kind, &clauses, (person, currency, after));
    let mut history = [of_kind(RecordKind::Obligation)?, of_kind(RecordKind::Repayment)?].concat();

    let sql = format!(
        "SELECT id, sum(amount_minor) FROM tab_placements WHERE {IN_ACCOUNT} AND from_outside GROUP BY id"
    );
    let placed =
        HashMap::<String, i64>::from_iter(read::all(db, &sql, (person, currency), |row| row.whole())?);
    let has_tabs = db
        .prepare_cached(&format!("SELECT 1 FROM tab_balances WHERE {IN_ACCOUNT}"))?
        .exists((person, currency))?;
    history.retain_mut(|record| {
        let left =
            record.toward_owner() - placed.get(&record.id.to_string()).map_or(0, |&minor| i128::from(minor));
        let Body::Repayment(Repayment {
            claim: Claim { direction, value: Owed::Money(money) },
            remainder,
            ..
        }) = &mut record.body
        else {
            return true;
        };
        *direction = if left > 0 { Direction::Out } else { Direction::In };
        *money = Money::clamped(left.abs(), money.currency());
        // What was said to remain may be in a tab.
        *remainder = remainder.filter(|_| !has_tabs);
        left != 0 || !has_tabs
    });
    Ok(history)
}

fn fill(db: &Connection, stretch @ (person, currency, _): &Stretch) -> Result<()> {
    let history = history(db, stretch)?;
    let (standing, text) = (debts::standing(&history), |id: RecordId| id.to_string());

    let mut insert = db.prepare_cached("INSERT INTO squarings VALUES (?, ?, ?)")?;
    for at in standing.settled_at {
        insert.execute((person, currency, instant(at)))?;
    }

    let mut insert =
        db.prepare_cached("INSERT INTO open_debts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (position, debt) in standing.open.into_iter().filter_map(positioned) {
        let money = debt.remaining.value.money();
        insert.execute((
            text(debt.id),
            person,
            &debt.title,
            <&str>::from(debt.remaining.direction),
            money.map(|money| money.minor()),
            money.map(|money| money.currency().code()),
            debt.remaining.value.thing(),
            position,
            debt.due,
            debt.touched,
            debt.overpaid,
            debt.thread.map(text),
        ))?;
    }

    for (table, nature, payments) in [
        ("invoice_payments", Nature::Invoice, standing.payments),
        ("forgiven_debts", Nature::Share, standing.forgiven),
    ] {
        let mut insert = db.prepare_cached(&format!("INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?)"))?;
        for debts::Payment { debt, repayment, money } in
            payments.into_iter().filter(|paid| paid.debt.nature() == Some(nature))
        {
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
