use std::ops::RangeInclusive;

use chrono::NaiveDate;
use qilife_domain::{Record, RecordId, RecordKind};
use rusqlite::Connection;
use serde::Deserialize;
use ts_rs::TS;

use super::{Page, in_all_zones};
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ActionFilter {
    pub tab: ActionTab,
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
        let days = in_all_zones(days);
        let of = |db: &Connection, clauses| read::records(db, RecordKind::Action, clauses, days);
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

    pub fn labels(&self) -> Result<Vec<String>> {
        self.read(labels)
    }

    pub fn section_names(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT section FROM actions WHERE done = 0 AND section IS NOT NULL";
        self.read(|db| read::all(db, sql, [], |row| Ok(row.get(0)?)))
    }

    /// The open lists, and then the threads, that are in the sidebar.
    pub fn pinned(&self) -> Result<Vec<Record>> {
        self.read(|db| {
            let lists = read::records(
                db,
                RecordKind::Action,
                "INDEXED BY actions_pinned WHERE pinned AND done = 0",
                [],
            )?;
            Ok([lists, read::records(db, RecordKind::Thread, "WHERE pinned ORDER BY name_key", [])?].concat())
        })
    }

    /// Each section of a thread's actions in the order of its first, with how many are done and how many it has.
    pub fn sections(&self, thread: RecordId) -> Result<Vec<(Option<String>, u32, u32)>> {
        let sql = "SELECT section, sum(done), count(*) FROM refs CROSS JOIN actions ON actions.id = record_id
                   WHERE target_id = ?1 AND NOT (done AND rrule IS NOT NULL)
                   GROUP BY section ORDER BY section IS NOT NULL, min(actions.rowid)";
        self.read(|db| read::all(db, sql, [thread.to_string()], |row| row.whole()))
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
        ActionTab::Waiting => ("actions_waiting", "done = 0 AND waiting = 1 AND someday = 0", "turn"),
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
    let clauses = format!("{source} AND {which} ORDER BY {order} LIMIT ?2 OFFSET ?3");
    let within = filter.within.map(|id| id.to_string());
    read::records(db, RecordKind::Action, &clauses, (within, page.limit(), page.offset()))
}

/// Each in one of its spellings. It steps through the index from one label to the next.
pub(crate) fn labels(db: &Connection) -> Result<Vec<String>> {
    let sql =
        "SELECT label_key, label FROM action_labels WHERE label_key > ?1 ORDER BY label_key, label LIMIT 1";
    let (mut labels, mut last) = (Vec::new(), String::new());
    while let Some((key, label)) = read::all(db, sql, [&last], |row| row.whole())?.pop() {
        labels.push(label);
        last = key;
    }
    Ok(labels)
}
