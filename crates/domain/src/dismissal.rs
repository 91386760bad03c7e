//! How the owner quiets a flag or a reminder.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{NoticeId, RecordId, Topic};

/// The owner's "not this" or "not now". It is a document of its own, so that it holds on every device
/// and leaves the record that it is about unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dismissal {
    pub id: NoticeId,
    /// Unset, for good.
    pub until: Option<DateTime<Utc>>,
    pub mute: Option<Mute>,
}

/// A whole topic of flags turned off, everywhere or in one thread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Mute {
    pub topic: Topic,
    pub thread: Option<RecordId>,
}

impl Mute {
    pub fn id(self) -> NoticeId {
        NoticeId::about(self.thread.unwrap_or(RecordId::fixed("everywhere")), &format!("mute:{}", self.topic))
    }
}

impl From<Mute> for Dismissal {
    fn from(mute: Mute) -> Self {
        Self { id: mute.id(), until: None, mute: Some(mute) }
    }
}
