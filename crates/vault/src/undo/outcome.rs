use qilife_domain::CaptureId;
use serde::Serialize;
use ts_rs::TS;

use crate::RecordRef;

/// What an undo or a redo did.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct UndoOutcome {
    /// The step, in the words that described it when it was made.
    pub step: String,
    pub records: Vec<RecordRef>,
    /// The captures whose drafts changed.
    pub captures: Vec<CaptureId>,
    /// A sentence for each thing that was left as it is.
    pub spared: Vec<String>,
}

impl UndoOutcome {
    pub(crate) fn add(&mut self, more: Self) {
        self.step = more.step;
        self.records.extend(more.records);
        self.captures.extend(more.captures);
        self.spared.extend(more.spared);
    }
}
