//! Live Mode marks a job as needed now.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Money, NoticeId, RecordId, Refusal, Reminder};

const REMINDS_AFTER: TimeDelta = TimeDelta::minutes(30);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Live {
    pub since: DateTime<Utc>,
    /// When anything last happened to the job.
    pub progress_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Checklist {
    pub respond: bool,
    pub accessible: bool,
    pub price_final: bool,
}

impl Live {
    /// Refuses with every reason at once, so that the owner does not meet them one by one.
    pub(super) fn start(
        checklist: Checklist,
        price: Option<Money>,
        floor: Money,
        now: DateTime<Utc>,
    ) -> Result<Self, Refusal> {
        let reasons = [
            (!checklist.respond).then(|| "You cannot respond within 30 minutes.".to_owned()),
            (!checklist.accessible).then(|| "The place is not accessible right now.".to_owned()),
            (!checklist.price_final).then(|| "The price is not final.".to_owned()),
            price
                .is_none_or(|price| price.minor() < floor.minor())
                .then(|| format!("The price is under the floor of {floor}.")),
        ];
        match reasons.into_iter().flatten().collect::<Vec<_>>() {
            reasons if reasons.is_empty() => Ok(Self { since: now, progress_at: now }),
            reasons => Err(Refusal::LiveBlocked(reasons)),
        }
    }

    pub fn reminds_at(self) -> DateTime<Utc> {
        self.progress_at + REMINDS_AFTER
    }

    pub fn reminder(self, job: RecordId) -> Reminder {
        Reminder { id: NoticeId::about(job, &format!("stalled:{}", self.progress_at)), at: self.reminds_at() }
    }
}
