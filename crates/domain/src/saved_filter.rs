use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RecordId;

/// A filter under a name. It is kept as it was typed, so `due:today` is always today.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SavedFilter {
    pub name: String,
    pub filter: String,
    /// Whether it is in the sidebar.
    pub pinned: bool,
}

impl SavedFilter {
    pub fn id(&self) -> RecordId {
        RecordId::fixed(&format!("filter:{}", self.name.to_lowercase()))
    }
}
