//! Every capture, and the steps that the owner took on this device.

use chrono::{DateTime, Utc};
use qilife_domain::CaptureId;
use serde::Deserialize;
use ts_rs::TS;

use super::Page;
use crate::tables::{instant, read};
use crate::{Cause, Found, Result, Vault};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TimelineTab {
    /// Captures, which show how they were decided, and every step but those decisions.
    Everything,
    Decisions,
    Rejected,
    Snoozed,
    /// The records that the owner deleted, and that are still so.
    Deleted,
}

#[derive(Debug, Clone, PartialEq)]
pub enum TimelineEntry {
    Captured(CaptureId),
    Step { number: i64, at: DateTime<Utc>, cause: Cause, label: String, subject: Option<Found> },
}

const CAPTURES: &str =
    "SELECT id, 'capture' AS kind, written_at AS at, NULL AS step, NULL AS cause, NULL AS label";
const STEPS: &str = "SELECT documents.id, kind, at, undo_steps.id AS step, cause, label FROM undo_steps";
const OF_SUBJECT: &str = "LEFT JOIN documents ON documents.id = subject_id WHERE undone = 0 AND at > ''";

impl Vault {
    /// Newest first.
    pub fn timeline(&self, tab: TimelineTab, page: Page) -> Result<Vec<TimelineEntry>> {
        let rows = match tab {
            TimelineTab::Everything => format!(
                "{CAPTURES} FROM qibits WHERE written_at > '' UNION ALL
                 {STEPS} INDEXED BY undo_steps_by_time {OF_SUBJECT} AND cause NOT IN ('accept', 'review')"
            ),
            TimelineTab::Decisions => format!("{STEPS} INDEXED BY undo_steps_by_time {OF_SUBJECT}"),
            TimelineTab::Rejected => include_str!("rejected.sql").into(),
            TimelineTab::Snoozed => {
                format!(
                    "{CAPTURES} FROM (SELECT qibit_id AS id, written_at FROM inbox WHERE snoozed_until > ?1)"
                )
            }
            TimelineTab::Deleted => include_str!("deleted.sql").into(),
        };
        let sql = format!("{rows} ORDER BY at DESC LIMIT ?2 OFFSET ?3");
        self.read(|db| {
            read::all(db, &sql, (instant(self.now()), page.limit(), page.offset()), |row| {
                let subject = row.get::<Option<String>>("id")?.map(|_| Found::from_row(row)).transpose()?;
                Ok(match (row.get("step")?, subject) {
                    (None, Some(Found::Capture(capture))) => TimelineEntry::Captured(capture),
                    (number, subject) => TimelineEntry::Step {
                        number: number.unwrap_or_default(),
                        at: row.required("at")?,
                        cause: row.required("cause")?,
                        label: row.get("label")?,
                        subject,
                    },
                })
            })
        })
    }
}
