use std::ops::RangeInclusive;

use chrono::{DateTime, Days, NaiveDate, NaiveTime, Utc};
use chrono_tz::Tz;
use qilife_domain::{Draft, Record, RecordKind, When, in_zone};
use rusqlite::Connection;

use super::actions::actions;
use super::{ActionFilter, ActionTab, Page, ZONES_APART, by_ids, in_any_zone};
use crate::tables::{instant, read};
use crate::{Result, Vault, records};

const WEEK: Days = Days::new(7);
/// Of each part. More than this is a matter for the Actions view.
const MOST: u32 = 500;

/// What a day holds. A record may be in more than one part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Agenda {
    /// Open actions that are overdue, or due within a week, earliest first.
    pub due: Vec<Record>,
    /// Open actions whose start day has come, or whose early reminder has.
    pub started: Vec<Record>,
    pub waiting: Vec<Record>,
    /// Open debts that are overdue, or due within a week.
    pub debts: Vec<Record>,
}

impl Vault {
    pub fn agenda(&self, now: DateTime<Tz>) -> Result<Agenda> {
        let (today, here) = (now.date_naive(), now.timezone());
        let horizon = today.checked_add_days(WEEK).unwrap_or(today);
        self.read(|db| {
            let open = |clauses, day| read::records(db, RecordKind::Action, clauses, (day, MOST));
            let waiting = ActionFilter { tab: ActionTab::Waiting, ..ActionFilter::default() };
            let mut debts = records::outstanding(db, None)?;
            debts.retain(|debt| debt.due.is_some_and(|due| due <= horizon));
            debts.sort_by_key(|debt| debt.due);
            // Of a long backlog, the latest: it must never crowd out today.
            let mut due = open(include_str!("due.sql"), in_any_zone(horizon))?;
            due.retain(|record| due_in(record, here).is_some_and(|due| due.date <= horizon));
            due.reverse();
            due.sort_by_key(|record| {
                due_in(record, here).map(|due| (due.date, due.time.is_none(), due.time))
            });
            Ok(Agenda {
                due,
                started: [
                    open(
                        "INDEXED BY actions_by_start WHERE done = 0 AND start <= ?1 AND someday = 0 LIMIT ?2",
                        today,
                    )?,
                    open("WHERE remind_on <= ?1 AND +date > ?1 LIMIT ?2", today)?,
                ]
                .concat(),
                waiting: actions(db, waiting, Page::first(MOST))?,
                debts: debts.iter().map(|debt| records::existing(db, debt.id)).collect::<Result<_>>()?,
            })
        })
    }

    /// How many open actions are overdue or due today.
    pub fn due_count(&self, now: DateTime<Tz>) -> Result<u32> {
        let today = now.date_naive();
        let first = today.checked_sub_days(ZONES_APART).unwrap_or(today);
        let sql = "SELECT count(*) FROM actions
                   WHERE done = 0 AND someday = 0 AND turn < ?1 || '~~' AND (pin IS NULL OR date < ?2)";
        let pinned = "INDEXED BY actions_by_day WHERE date BETWEEN ?1 AND ?2 AND pin IS NOT NULL AND done = 0 AND someday = 0";
        self.read(|db| {
            let plain: u32 = db.prepare_cached(sql)?.query_row([today, first], |row| row.get(0))?;
            let near = read::records(db, RecordKind::Action, pinned, [first, in_any_zone(today)])?;
            let days = near.iter().filter_map(|record| due_in(record, now.timezone()));
            Ok(plain + days.map(|due| u32::from(due.date <= today)).sum::<u32>())
        })
    }

    /// What was done, spent, lent, repaid and noted on `days`.
    pub fn happened(&self, days: RangeInclusive<NaiveDate>, zone: Tz) -> Result<Vec<Record>> {
        let (first, last) = days.into_inner();
        let start = |day: NaiveDate| instant(in_zone(day.and_time(NaiveTime::MIN), zone).to_utc());
        self.read(|db| {
            let done = "INDEXED BY actions_done WHERE done = 1 AND done_on BETWEEN ?1 AND ?2 ORDER BY done_on DESC LIMIT ?3";
            let noted = "WHERE created_at >= ?1 AND created_at < ?2 ORDER BY created_at DESC LIMIT ?3";
            let end = last.succ_opt().unwrap_or(last);
            Ok([
                read::records(db, RecordKind::Action, done, (first, last, MOST))?,
                by_ids(db, include_str!("money.sql"), (first, last, MOST, 0))?,
                read::records(db, RecordKind::Note, noted, (start(first), start(end), MOST))?,
            ]
            .concat())
        })
    }

    /// The drafts in the inbox that hold an action with a reminder on `day` or before it, in some zone.
    pub fn drafts_due(&self, day: NaiveDate, now: DateTime<Utc>) -> Result<Vec<Draft>> {
        self.read(|db| drafts_due(db, in_any_zone(day), now))
    }
}

fn due_in(record: &Record, here: Tz) -> Option<When> {
    Some(record.action()?.due?.seen_from(here))
}

pub(crate) fn drafts_due(db: &Connection, day: NaiveDate, now: DateTime<Utc>) -> Result<Vec<Draft>> {
    let clauses =
        "WHERE remind_on <= ?1 AND coalesce(snoozed_until, '') <= ?2 ORDER BY remind_on DESC LIMIT ?3";
    read::drafts(db, clauses, (day, instant(now), MOST))
}
