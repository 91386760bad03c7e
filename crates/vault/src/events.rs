//! What happens to drafts and runs, noted on this device for Insights. No event holds any content.

use chrono::{DateTime, Utc};
use qilife_domain::{Card, Draft, RunId};
use strum::IntoStaticStr;

use crate::tables::{instant, read};
use crate::write::Write;
use crate::{Cause, Result, Vault};

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
pub enum Event {
    #[strum(serialize = "ai_request_started")]
    RequestStarted,
    #[strum(serialize = "ai_state_changed")]
    StateChanged,
    #[strum(serialize = "ai_tool_called")]
    ToolCalled,
    #[strum(serialize = "ai_recovery_used")]
    RecoveryUsed,
    #[strum(serialize = "ai_review_decided")]
    ReviewDecided,
    #[strum(serialize = "ai_result_applied")]
    ResultApplied,
    #[strum(serialize = "ai_feedback_submitted")]
    FeedbackSubmitted,
}

/// How many suggestions were shown at one confidence, and how many of those were accepted as they were.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    pub is_built_in: bool,
    pub confidence: u8,
    pub decided: u32,
    pub unedited: u32,
}

/// `detail` is static so that it cannot be anything of the owner's.
pub(crate) fn log(
    write: &Write<'_>,
    event: Event,
    run: Option<RunId>,
    detail: Option<&'static str>,
) -> Result<()> {
    let sql = "INSERT INTO events (at, name, run_id, detail) VALUES (?1, ?2, ?3, ?4)";
    write.db.prepare_cached(sql)?.execute((
        instant(write.now),
        <&str>::from(event),
        run.map(|id| id.0.to_string()),
        detail,
    ))?;
    Ok(())
}

/// Notes the decision on an item that was suggested. One that the owner added is no suggestion.
pub(crate) fn decided(write: &Write<'_>, draft: &Draft, card: Card<'_>, is_accepted: bool) -> Result<()> {
    let Some(proposed) = draft.proposed.items.get(&card.key).filter(|_| !card.supporting) else {
        return Ok(());
    };
    let detail = match (is_accepted, card.edited) {
        (true, false) => "accepted",
        (true, true) => "edited",
        _ => "rejected",
    };
    let (name, confidence) = (<&str>::from(Event::ReviewDecided), proposed.confidence().percent());
    let row = (instant(write.now), name, detail, draft.id.to_string(), card.key.0, confidence);
    write.db.prepare_cached("INSERT INTO events VALUES (?1, ?2, NULL, ?3, ?4, ?5, ?6)")?.execute(row)?;
    Ok(())
}

impl Vault {
    pub fn note(&mut self, event: Event, run: RunId, detail: &'static str) -> Result<()> {
        self.transact(Cause::Read, |write| log(write, event, Some(run), Some(detail)))
    }

    pub fn tallies(&self, since: DateTime<Utc>) -> Result<Vec<Tally>> {
        let sql = include_str!("tallies.sql");
        self.read(|db| {
            read::all(db, sql, (<&str>::from(Event::ReviewDecided), instant(since)), |row| {
                let (is_built_in, confidence, decided, unedited) = row.whole()?;
                Ok(Tally { is_built_in, confidence, decided, unedited })
            })
        })
    }
}
