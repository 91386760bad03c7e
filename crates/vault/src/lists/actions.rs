use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::{Priority, Record, RecordId, RecordKind};
use rusqlite::Connection;
use serde::Deserialize;
use ts_rs::TS;

use super::{Page, ZONES_APART, in_any_zone};
use crate::tables::read;
use crate::{Result, Vault};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ActionTab {
    /// Not done, and not put off until someday.
    #[default]
    Open,
    Waiting,
    Someday,
    Done,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ActionFilter {
    pub tab: ActionTab,
    pub priority: Option<Priority>,
    /// A person, a thread or a bucket.
    pub within: Option<RecordId>,
}

impl Vault {
    /// What is due first comes first and, of those that are done, what was done last.
    pub fn actions(&self, filter: ActionFilter, page: Page) -> Result<Vec<Record>> {
        self.read(|db| actions(db, filter, page))
    }

    /// The actions that may fall on `days` in some zone: those due about then, those that began earlier and
    /// have not ended, and the open repeats.
    pub fn actions_on(&self, days: RangeInclusive<NaiveDate>) -> Result<Vec<Record>> {
        let first = days.start().checked_sub_days(ZONES_APART).unwrap_or(*days.start());
        let of = |db: &Connection, clauses| {
            read::records(db, RecordKind::Action, clauses, [first, in_any_zone(*days.end())])
        };
        self.read(|db| {
            let due = of(db, "WHERE date BETWEEN ?1 AND ?2")?;
            let earlier = of(
                db,
                "INDEXED BY actions_repeating WHERE done = 0 AND rrule IS NOT NULL AND date < min(?1, ?2)",
            )?;
            let lasting = of(db, "WHERE end_date >= ?1 AND +date < min(?1, ?2) AND (done OR rrule IS NULL)")?;
            Ok([due, earlier, lasting].concat())
        })
    }

    /// Those that are open.
    pub fn dated_actions(&self) -> Result<Vec<Record>> {
        self.read(|db| {
            read::records(
                db,
                RecordKind::Action,
                "WHERE done = 0 AND someday = 0 AND date IS NOT NULL ORDER BY turn, id",
                [],
            )
        })
    }

    /// The first thing to do in a thread, and failing that the first thing waited for.
    pub fn next_action(&self, thread: RecordId) -> Result<Option<Record>> {
        let filter = ActionFilter { within: Some(thread), ..ActionFilter::default() };
        let open = self.actions(filter, Page::ALL)?.into_iter();
        Ok(open.min_by_key(|record| record.action().is_some_and(|action| action.waiting)))
    }
}

pub(crate) fn actions(db: &Connection, filter: ActionFilter, page: Page) -> Result<Vec<Record>> {
    let (index, which, order) = match filter.tab {
        ActionTab::Open => ("actions_in_turn", "done = 0 AND someday = 0", "turn"),
        ActionTab::Waiting => ("actions_waiting", "done = 0 AND waiting = 1", "turn"),
        ActionTab::Someday => ("actions_in_turn", "done = 0 AND someday = 1", "turn"),
        ActionTab::Done => ("actions_done", "done = 1", "done_on DESC, created_at DESC"),
    };
    // Few actions are open in any one place, so those are found from the place.
    let source = match (filter.within, filter.tab) {
        (None, _) => format!("INDEXED BY {index} WHERE ?1 IS NULL"),
        (_, ActionTab::Done) => {
            format!("INDEXED BY {index} WHERE EXISTS (SELECT 1 FROM refs WHERE record_id = id AND target_id = ?1)")
        }
        _ => "INDEXED BY sqlite_autoindex_actions_1
              WHERE id IN (SELECT record_id FROM refs INDEXED BY refs_to_do WHERE target_id = ?1 AND to_do = 1)"
            .into(),
    };
    let clauses =
        format!("{source} AND {which} AND (?2 IS NULL OR priority = ?2) ORDER BY {order} LIMIT ?3 OFFSET ?4");
    let (within, priority) = (filter.within.map(|id| id.to_string()), filter.priority.map(<&str>::from));
    read::records(db, RecordKind::Action, &clauses, (within, priority, page.limit(), page.offset()))
}
