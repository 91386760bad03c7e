use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, Decision};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{capture, with_draft};
use crate::tables::{instant, read};
use crate::{Filed, Page, Result, Vault};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum InboxTab {
    Waiting,
    Snoozed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct InboxCounts {
    pub waiting: u32,
    /// Waiting and complete. Flags are not counted in.
    pub ready: u32,
    pub snoozed: u32,
    /// When the next snoozed capture comes back.
    pub next_wake: Option<DateTime<Utc>>,
    /// False until the first capture.
    pub ever_captured: bool,
}

const FROM_INBOX: &str = "JOIN inbox ON inbox.qibit_id = qibits.id";

impl Vault {
    /// The captures that wait for a decision, newest first.
    pub fn inbox(&self, tab: InboxTab, now: DateTime<Utc>, page: Page) -> Result<Vec<Filed>> {
        let clauses = format!(
            "{FROM_INBOX} WHERE (coalesce(snoozed_until, '') > ?1) = ?2
             ORDER BY inbox.written_at DESC, number DESC LIMIT ?3 OFFSET ?4"
        );
        self.read(|db| {
            let captures = read::captures(
                db,
                &clauses,
                (instant(now), tab == InboxTab::Snoozed, page.limit(), page.offset()),
            )?;
            captures.into_iter().map(|capture| with_draft(db, capture)).collect()
        })
    }

    pub fn inbox_counts(&self, now: DateTime<Utc>) -> Result<InboxCounts> {
        self.read(|db| {
            let counts = read::all(db, include_str!("inbox_counts.sql"), [instant(now)], |row| {
                Ok(InboxCounts {
                    waiting: row.get("waiting")?,
                    ready: row.get("ready")?,
                    snoozed: row.get("snoozed")?,
                    next_wake: row.optional("next_wake")?,
                    ever_captured: row.get("ever_captured")?,
                })
            });
            Ok(counts?.pop().unwrap_or_default())
        })
    }

    /// A capture and the decision on it, with its shelf while it is in the inbox. No draft is read.
    pub fn glance(&self, id: CaptureId) -> Result<(Capture, Decision, Option<InboxTab>)> {
        let sql = "SELECT (SELECT coalesce(snoozed_until, '') > ?2 FROM inbox WHERE qibit_id = ?1),
                          EXISTS (SELECT 1 FROM import_rows WHERE qibit_id = ?1)";
        self.read(|db| {
            let capture = super::capture(db, id)?;
            let (is_snoozed, is_in_batch): (Option<bool>, bool) = db
                .prepare_cached(sql)?
                .query_row((id.to_string(), instant(self.now())), |row| row.try_into())?;
            let decision = match capture.counts {
                _ if is_snoozed.is_some() || is_in_batch => Decision::Pending,
                Some(_) => Decision::Accepted,
                None => Decision::Rejected,
            };
            Ok((
                capture,
                decision,
                is_snoozed.map(|is| if is { InboxTab::Snoozed } else { InboxTab::Waiting }),
            ))
        })
    }

    /// How many captures agents have sent since then, and how many of theirs wait in the inbox.
    pub fn sent_by_agents(&self, since: DateTime<Utc>) -> Result<(u32, u32)> {
        let sql = "SELECT (SELECT count(*) FROM qibits WHERE source = 'agent' AND written_at >= ?1),
                          (SELECT count(*) FROM inbox CROSS JOIN qibits ON id = qibit_id WHERE source = 'agent')";
        self.read(|db| Ok(db.prepare_cached(sql)?.query_row([instant(since)], |row| row.try_into())?))
    }

    /// Captures that were stored and never read, because the process ended between the two.
    pub fn unread(&self) -> Result<Vec<Capture>> {
        self.read(|db| {
            read::captures(db, "WHERE id IN (SELECT qibit_id FROM inbox WHERE ai_output_id IS NULL)", [])
        })
    }

    /// When the newest capture in the inbox was written, of those that `page` passes over.
    pub fn inbox_beyond(&self, page: Page) -> Result<Option<DateTime<Utc>>> {
        let sql = "SELECT written_at FROM inbox ORDER BY written_at DESC, number DESC LIMIT 1 OFFSET ?1";
        self.read(|db| Ok(read::all(db, sql, [page.limit()], |row| row.required("written_at"))?.pop()))
    }

    /// Of a first `page` of the inbox, snoozed or not, the captures whose text passes `is_wanted`. Oldest first.
    pub fn inbox_where(&self, page: Page, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Filed>> {
        self.read(|db| {
            let sql = "SELECT id, text FROM inbox CROSS JOIN qibits ON id = qibit_id
                       ORDER BY inbox.written_at DESC, number DESC LIMIT ?1";
            let wanted = read::all(db, sql, [page.limit()], |row| {
                row.text("text")?.is_some_and(&is_wanted).then(|| row.required("id")).transpose()
            })?;
            wanted.into_iter().flatten().rev().map(|id| with_draft(db, capture(db, CaptureId(id))?)).collect()
        })
    }
}
