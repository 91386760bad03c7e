//! What `inbox` lists.

use qilife_app::Batch;
use qilife_app::commands::{CaptureView, DraftView};
use qilife_domain::{Decision, Readiness, RunState};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Waiting<'a> {
    /// With every draft of it that is pending.
    Capture {
        #[serde(flatten)]
        capture: &'a CaptureView,
        drafts: Vec<&'a DraftView>,
    },
    Batch(Value),
}

impl Waiting<'_> {
    /// With the keys of a capture, so that a script can treat the two alike.
    pub fn batch(batch: &Batch) -> Self {
        let state = if batch.in_doubt == 0 { Readiness::Complete } else { Readiness::Incomplete };
        let draft =
            json!({ "id": batch.id, "interpreter": "import", "state": state, "items": [], "questions": [] });
        let run = json!({ "state": RunState::ReviewRequired });
        Self::Batch(json!({
            "id": batch.id, "text": batch.name, "status": Decision::Pending, "import": batch, "draft": draft, "drafts": [draft], "run": run,
        }))
    }
}
