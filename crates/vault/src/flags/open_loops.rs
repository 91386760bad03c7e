//! What has been left open for too long.

use std::collections::HashMap;

use chrono::{Days, NaiveDate};
use qilife_domain::{Finding, FlagAfterDays, FlagReason, Record, RecordId, RecordKind, debts};
use rusqlite::Connection;

use crate::tables::read;
use crate::{Outstanding, Result, records};

pub(super) fn open(
    db: &Connection,
    today: NaiveDate,
    flag_after_days: FlagAfterDays,
) -> Result<Vec<Finding>> {
    let ago = |days: u16| today.checked_sub_days(Days::new(days.into())).unwrap_or(today);
    // Nothing is overdue on its own day, however little patience the owner has.
    let overdue_since = ago(flag_after_days.overdue.max(1));
    let mut findings = Vec::new();
    let mut flag = |record: &Record, reason: Option<FlagReason>| {
        findings.extend(reason.map(|reason| Finding { subject: record.id, thread: record.thread, reason }));
    };

    let due = read::records(db, RecordKind::Action, include_str!("../lists/due.sql"), (overdue_since, -1))?;
    for record in due.iter().rev() {
        flag(
            record,
            record
                .action()
                .and_then(|action| action.due)
                .map(|due| FlagReason::Overdue { since: due.last_day() }),
        );
    }
    // A wait that has a day is late only by that day.
    let waits = "INDEXED BY actions_waiting WHERE done = 0 AND waiting = 1 AND someday = 0 AND date IS NULL ORDER BY turn";
    for record in &read::records(db, RecordKind::Action, waits, [])? {
        let since = record.action().and_then(|action| action.waiting_since).unwrap_or(record.day());
        flag(record, (since <= ago(flag_after_days.waiting)).then_some(FlagReason::LongWait { since }));
    }

    let owed = records::outstanding(db, None)?;
    let balances = debts::balances(owed.iter().map(|debt| (debt.person, &debt.remaining)));
    // A debt that one the other way outweighs needs nothing from whoever owes it.
    let is_outweighed = |debt: &Outstanding| {
        debt.remaining.value.money().is_some_and(|money| {
            let own =
                balances.iter().find(|own| (own.person, own.currency) == (debt.person, money.currency()));
            own.is_none_or(|own| own.minor.signum() != debt.remaining.direction.toward_owner())
        })
    };
    // A balance in a tab is one loop, which its oldest debt stands for.
    let mut in_tabs = HashMap::new();
    for balance in crate::tabs::balances(db, None)? {
        in_tabs.insert((Some(balance.thread), balance.person, Some(balance.currency)), false);
    }
    let mut is_later_in_tab = |debt: &Outstanding| {
        let seen = in_tabs.get_mut(&(
            debt.thread,
            debt.person,
            debt.remaining.value.money().map(|money| money.currency()),
        ));
        debt.due.is_none() && seen.is_some_and(|seen| std::mem::replace(seen, true))
    };
    for debt in owed.iter().filter(|debt| !debt.overpaid && !is_outweighed(debt) && !is_later_in_tab(debt)) {
        let reason = match debt.due {
            Some(since) => (since <= overdue_since).then_some(FlagReason::Overdue { since }),
            None => (debt.touched <= ago(flag_after_days.debt))
                .then_some(FlagReason::StaleDebt { since: debt.touched }),
        };
        findings.extend(reason.map(|reason| Finding { subject: debt.id, thread: debt.thread, reason }));
    }

    let idle = read::all(db, include_str!("idle_threads.sql"), [], |row| {
        Ok((RecordId(row.required("id")?), row.required::<NaiveDate>("touched")?))
    })?;
    for (thread, since) in idle.into_iter().filter(|&(_, since)| since <= ago(flag_after_days.thread)) {
        findings.push(Finding {
            subject: thread,
            thread: Some(thread),
            reason: FlagReason::IdleThread { since },
        });
    }
    Ok(findings)
}
