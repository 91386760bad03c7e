//! The owner's balances in tabs, and where repayments from outside them went. One more bill changes only
//! sums. Everything is gone through again only for a change that such a repayment could depend on.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, Utc};
use qilife_domain::tabs::{self, Placement, Tab};
use qilife_domain::{Nature, Party, Record, RecordId, RecordKind};
use rusqlite::Connection;

use super::bills::party_of;
use super::{instant, read};
use crate::Result;

pub(crate) const TABLES: [&str; 3] = ["tab_balances", "tab_placements", "tab_replays"];

/// In SQL about a row `own` of debts or repayments: whether it is part of a balance in a tab.
pub(crate) const IS_IN_TAB: &str = "EXISTS (SELECT 1 FROM tab_balances AS tab
    WHERE tab.thread_id = own.thread_id AND tab.currency = own.currency AND tab.person_id = own.person_id)";

pub(super) fn mark_stale(db: &Connection, thread: &str, currency: &str, since: &str) -> Result<()> {
    let sql = "INSERT INTO stale_tabs VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET since = min(since, ?3)";
    Ok(db.prepare_cached(sql)?.execute([thread, currency, since]).map(drop)?)
}

pub(crate) fn is_stale(db: &Connection) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM stale_tabs")?.exists([])?)
}

/// Brings the stale tabs up to date, and marks the accounts that this changes.
pub(super) fn refresh(db: &Connection) -> Result<()> {
    let sql = "SELECT thread_id, currency, since FROM stale_tabs
               UNION ALL SELECT thread_id, currency, since FROM stale_accounts JOIN tab_balances USING (person_id, currency)";
    let mut stale: BTreeMap<String, (BTreeSet<String>, String)> = BTreeMap::new();
    for (thread, currency, since) in read::all::<(String, String, String)>(db, sql, [], |row| row.whole())? {
        let (threads, earliest) = stale.entry(currency).or_insert((BTreeSet::new(), since.clone()));
        threads.insert(thread);
        *earliest = since.min(earliest.clone());
    }
    for (currency, (mut threads, mut since)) in stale {
        for thread in &threads {
            if change_members(db, thread, &currency)? {
                since.clear();
            }
        }
        if db.prepare_cached(include_str!("needs_replay.sql"))?.exists([&currency, &since])? {
            threads.extend(place_repayments(db, &currency)?);
        }
        threads.iter().try_for_each(|thread| fill(db, thread, &currency))?;
    }
    Ok(db.prepare_cached("DELETE FROM stale_tabs")?.execute([]).map(drop)?)
}

fn work_out_again(db: &Connection, person: &str, currency: &str) -> Result<()> {
    let sql = "INSERT INTO stale_accounts VALUES (?1, ?2, '') ON CONFLICT DO UPDATE SET since = ''";
    Ok(db.prepare_cached(sql)?.execute([person, currency]).map(drop)?)
}

fn change_members(db: &Connection, thread: &str, currency: &str) -> Result<bool> {
    let people = |sql| {
        read::all::<String>(db, sql, [thread, currency], |row| Ok(row.get(0)?)).map(BTreeSet::from_iter)
    };
    let was = people("SELECT person_id FROM tab_balances WHERE thread_id = ?1 AND currency = ?2")?;
    let is = people(include_str!("tab_members.sql"))?;
    for person in was.symmetric_difference(&is) {
        let sql = match is.contains(person) {
            true => "INSERT INTO tab_balances VALUES (?1, ?2, ?3, 0, 0)",
            false => "DELETE FROM tab_balances WHERE thread_id = ?1 AND currency = ?2 AND person_id = ?3",
        };
        db.prepare_cached(sql)?.execute([thread, currency, person])?;
        work_out_again(db, person, currency)?;
    }
    Ok(was != is)
}

/// Goes through all that bears on the tabs in one currency.
pub(crate) fn replay<T>(
    db: &Connection,
    currency: &str,
    then: impl FnOnce(tabs::Replayed<'_>) -> Result<T>,
) -> Result<T> {
    let sql = "SELECT thread_id, person_id FROM tab_balances WHERE currency = ?1";
    let in_tabs = read::all(db, sql, [currency], |row| {
        Ok((RecordId(row.required("thread_id")?), RecordId(row.required("person_id")?)))
    })?;
    let mut records = Vec::new();
    for (column, kinds) in [
        ("person_id", &[RecordKind::Obligation, RecordKind::Repayment][..]),
        ("thread_id", &[RecordKind::Bill, RecordKind::ThirdPartyDebt, RecordKind::ThirdPartyRepayment]),
    ] {
        let clauses = format!(
            "WHERE currency = ?1 AND {column} IN (SELECT {column} FROM tab_balances WHERE currency = ?1)"
        );
        for &kind in kinds {
            records.extend(read::records(db, kind, &clauses, [currency])?);
        }
    }
    then(tabs::replay(&in_tabs.into_iter().collect(), &records))
}

/// A row of `tab_placements`, without its currency.
type Placed = (String, String, String, String, i64, bool, Option<String>);

/// Returns the threads in which anything moved.
fn place_repayments(db: &Connection, currency: &str) -> Result<BTreeSet<String>> {
    let (mut placed, fixed_after) = replay(db, currency, |replayed| {
        Ok((Vec::from_iter(replayed.placements.iter().filter_map(kept)), replayed.fixed_after))
    })?;
    db.prepare_cached("DELETE FROM tab_replays WHERE currency = ?1")?.execute([currency])?;
    if let Some(at) = fixed_after {
        let at = if at == DateTime::<Utc>::MAX_UTC { "~".into() } else { instant(at) };
        db.prepare_cached("INSERT INTO tab_replays VALUES (?1, ?2)")?.execute([currency, &at])?;
    }

    let sql = "DELETE FROM tab_placements WHERE currency = ?1 RETURNING id, debt_id, thread_id, person_id, amount_minor, from_outside, forgiven_on";
    let mut counts: BTreeMap<Placed, i32> = BTreeMap::new();
    for old in read::all::<Placed>(db, sql, [currency], |row| row.whole())? {
        *counts.entry(old).or_default() -= 1;
    }
    let mut insert = db.prepare_cached("INSERT INTO tab_placements VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
    for new in placed.drain(..) {
        let (id, debt, thread, person, minor, from_outside, forgiven_on) = &new;
        insert.execute((id, debt, thread, currency, person, minor, from_outside, forgiven_on))?;
        *counts.entry(new).or_default() += 1;
    }
    let moved = counts.into_iter().filter(|&(_, count)| count != 0);
    moved
        .map(|((_, _, thread, person, ..), _)| work_out_again(db, &person, currency).map(|()| thread))
        .collect()
}

fn kept(&Placement { repayment, debt, thread, minor, is_from_outside }: &Placement<'_>) -> Option<Placed> {
    // The debts that a forgiven difference closes on the other side were netted.
    let is_forgiven =
        repayment.nature() == Some(Nature::Forgiven) && minor.signum() == repayment.toward_owner().signum();
    let [id, debt, thread, person] =
        [repayment.id, debt.id, thread, *repayment.people.first()?].map(|id| id.to_string());
    let forgiven_on = is_forgiven.then(|| Record::day(repayment).to_string());
    (is_from_outside || is_forgiven).then_some((
        id,
        debt,
        thread,
        person,
        minor as i64,
        is_from_outside,
        forgiven_on,
    ))
}

fn fill(db: &Connection, thread: &str, currency: &str) -> Result<()> {
    let sql = "SELECT person_id FROM tab_balances WHERE thread_id = ?1 AND currency = ?2";
    let members =
        read::all(db, sql, [thread, currency], |row| Ok((RecordId(row.required("person_id")?), 0)))?;
    if members.is_empty() {
        return Ok(());
    }
    let mut tab = Tab::default();
    tab.direct = members.into_iter().collect();
    let sql = "SELECT debtor, creditor, amount_minor FROM tab_debts WHERE thread_id = ?1 AND currency = ?2";
    let mut direct =
        read::all::<(String, i64)>(db, include_str!("tab_direct.sql"), [thread, currency], |row| {
            row.whole()
        })?;
    for (debtor, creditor, minor) in
        read::all::<(String, String, i64)>(db, sql, [thread, currency], |row| row.whole())?
    {
        match (party_of(&debtor), party_of(&creditor)) {
            (Party::Person(debtor), Party::Person(creditor)) => {
                tab.add_between(debtor, creditor, minor.into())
            }
            (_, Party::Me) => direct.push((debtor, minor)),
            (Party::Me, _) => direct.push((creditor, -minor)),
            _ => {}
        }
    }
    for (person, minor) in direct {
        if let Some(sum) = party_of(&person).person().and_then(|person| tab.direct.get_mut(person)) {
            *sum += i128::from(minor);
        }
    }
    let sql = "UPDATE tab_balances SET direct_minor = ?4, balance_minor = ?5 WHERE thread_id = ?1 AND currency = ?2 AND person_id = ?3";
    for (person, balance) in tab.balances() {
        db.prepare_cached(sql)?.execute((
            thread,
            currency,
            person.to_string(),
            tab.direct[&person] as i64,
            balance as i64,
        ))?;
    }
    Ok(())
}
