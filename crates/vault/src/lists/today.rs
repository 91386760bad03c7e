use std::ops::RangeInclusive;

use chrono::{DateTime, Days, NaiveDate, NaiveTime, Utc};
use chrono_tz::Tz;
use qilife_domain::{Draft, Record, RecordKind, in_zone};
use rusqlite::Connection;

use super::{ActionFilter, ActionShelf, Page, actions::actions, by_ids};
use crate::tables::{instant, read};
use crate::{Result, Vault, records};

const WEEK: Days = Days::new(7);
/// Of each part. More than this is a matter for the Actions view.
const MOST: u32 = 500;

/// What a day holds. A record may be in more than one part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Agenda {
    /// Open actions that are overdue, or due within a week.
    pub due: Vec<Record>,
    /// Open actions whose start day has come, or whose early reminder has.
    pub started: Vec<Record>,
    pub waiting: Vec<Record>,
    /// Open debts that are overdue, or due within a week.
    pub debts: Vec<Record>,
}

impl Vault {
    pub fn agenda(&self, today: NaiveDate) -> Result<Agenda> {
        let horizon = today.checked_add_days(WEEK).unwrap_or(today);
        self.read(|db| {
            let open = |clauses, day| read::records(db, RecordKind::Action, clauses, (day, MOST));
            let waiting = ActionFilter { shelf: ActionShelf::Waiting, ..ActionFilter::default() };
            let mut debts = records::outstanding(db, None)?;
            debts.retain(|debt| debt.due.is_some_and(|due| due <= horizon));
            debts.sort_by_key(|debt| debt.due);
            Ok(Agenda {
                // Of a long backlog, the latest: it must never crowd out today.
                due: open(include_str!("due.sql"), horizon)?,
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

    /// How many open actions are overdue or due on `today`.
    pub fn due_count(&self, today: NaiveDate) -> Result<u32> {
        let sql = "SELECT count(*) FROM actions WHERE done = 0 AND someday = 0 AND turn < ?1 || '~~'";
        self.read(|db| Ok(db.prepare_cached(sql)?.query_row([today], |row| row.get(0))?))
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

    /// The drafts in the inbox that hold an action with a reminder on `day` or before it.
    pub fn drafts_due(&self, day: NaiveDate, now: DateTime<Utc>) -> Result<Vec<Draft>> {
        self.read(|db| drafts_due(db, day, now))
    }
}

pub(crate) fn drafts_due(db: &Connection, day: NaiveDate, now: DateTime<Utc>) -> Result<Vec<Draft>> {
    let clauses =
        "WHERE remind_on <= ?1 AND coalesce(snoozed_until, '') <= ?2 ORDER BY remind_on DESC LIMIT ?3";
    read::drafts(db, clauses, (day, instant(now), MOST))
}
