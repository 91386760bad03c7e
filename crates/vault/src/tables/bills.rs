//! What follows from a bill, or from money between two other people: the owner's expense and debts, and a tab's sums.

use qilife_domain::{Debt, Party, Record, RecordId, RecordKind};
use rusqlite::Connection;

use super::{instant, open_debts, read, row, tabs};
use crate::Result;
use crate::document::Entry;

pub(super) const TABLES: [&str; 2] = ["tab_debts", "tab_costs"];

/// As `tab_debts` has it.
pub(crate) fn party_key(party: Party<RecordId>) -> String {
    match party {
        Party::Me => "me".into(),
        Party::Person(id) => id.to_string(),
        Party::Others => "others".into(),
    }
}

pub(crate) fn party_of(key: &str) -> Party<RecordId> {
    key.parse().map_or(if key == "me" { Party::Me } else { Party::Others }, |id| Party::Person(RecordId(id)))
}

fn of_group(entry: &Entry) -> Option<&Record> {
    if let Entry::Record(record) = entry { record.group_money().map(|_| record) } else { None }
}

/// For the version that has a row now.
pub(super) fn take_out(db: &Connection, entry: &Entry) -> Result<()> {
    let Some(new) = of_group(entry) else { return Ok(()) };
    for old in read::records(db, new.kind(), "WHERE id = ?1", [new.id.to_string()])? {
        count(db, &old, -1)?;
        db.prepare_cached("DELETE FROM transactions WHERE id = ?1 AND of_bill")?
            .execute([old.id.to_string()])?;
        for debt in old.my_debts() {
            open_debts::mark_stale(db, "obligations", &debt.id.to_string())?;
        }
        db.prepare_cached("DELETE FROM obligations WHERE bill_id = ?1 AND of_bill")?
            .execute([old.id.to_string()])?;
    }
    Ok(())
}

pub(super) fn put_in(db: &Connection, entry: &Entry) -> Result<()> {
    let Some(record) = of_group(entry) else { return Ok(()) };
    for effect in record.my_payment().into_iter().chain(record.my_debts()) {
        let is_debt = effect.kind() == RecordKind::Obligation;
        row::upsert(db, if is_debt { "obligations" } else { "transactions" }, row::of_effect(&effect)?)?;
        if is_debt {
            open_debts::mark_stale(db, "obligations", &effect.id.to_string())?;
        }
    }
    count(db, record, 1)
}

/// Adds a record to its tab's sums or, with a `sign` of -1, takes it off. A sum of nothing has no row.
fn count(db: &Connection, record: &Record, sign: i64) -> Result<()> {
    let Some((thread, money)) = record.thread.zip(record.group_money()) else { return Ok(()) };
    let (thread, currency) = (thread.to_string(), money.currency().code());
    tabs::mark_stale(db, &thread, currency, &instant(record.created_at))?;

    let add = "INSERT INTO tab_debts VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET amount_minor = amount_minor + ?5";
    let drop = "DELETE FROM tab_debts WHERE (thread_id, currency, debtor, creditor, amount_minor) = (?1, ?2, ?3, ?4, 0)";
    for Debt { debtor, creditor, minor } in record.debts() {
        let (debtor, creditor) = (party_key(debtor), party_key(creditor));
        db.prepare_cached(add)?.execute((&thread, currency, &debtor, &creditor, sign * minor))?;
        if sign < 0 {
            db.prepare_cached(drop)?.execute((&thread, currency, &debtor, &creditor))?;
        }
    }

    let Some(bill) = record.bill() else { return Ok(()) };
    let total = if bill.is_refund() { -money.minor() } else { money.minor() };
    let add = "INSERT INTO tab_costs VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT DO UPDATE SET total_minor = total_minor + ?3, mine_minor = mine_minor + ?4, bills = bills + ?5";
    db.prepare_cached(add)?.execute((
        &thread,
        currency,
        sign * total,
        sign * bill.my_share().unwrap_or(0),
        sign,
    ))?;
    db.prepare_cached("DELETE FROM tab_costs WHERE thread_id = ?1 AND bills = 0")?.execute([&thread])?;
    Ok(())
}
