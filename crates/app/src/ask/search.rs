//! Finding by words.

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, Decision};
use qilife_vault::{Found, InboxTab};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// People, threads and buckets first, and then the newest.
#[derive(Debug, Deserialize, TS)]
pub struct Search {
    pub words: String,
    pub limit: u32,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "found", rename_all = "snake_case")]
pub enum Hit {
    Capture {
        id: CaptureId,
        text: String,
        written_at: DateTime<Utc>,
        status: Decision,
        /// While it is in the inbox.
        #[serde(rename = "shelf")]
        tab: Option<InboxTab>,
    },
    Record(Box<RecordView>),
}

impl Command for Search {
    const NAME: &'static str = "search";
    type Reply = Vec<Hit>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let vault = &engine.vault;
        vault.at_once(|| {
            let found = vault.search(&self.words, self.limit)?;
            let mut records = records_among(engine, &found)?.into_iter();
            let mut hits = Vec::new();
            for found in found {
                match found {
                    Found::Capture(id) => {
                        let (Capture { text, written_at, .. }, status, tab) = vault.glance(id)?;
                        hits.push(Hit::Capture { id, text, written_at, status, tab });
                    }
                    Found::Record(_) => hits.extend(records.next().map(|view| Hit::Record(view.into()))),
                    Found::Draft(_) => {}
                }
            }
            Ok(hits)
        })
    }
}

pub(super) fn records_among(engine: &Engine, found: &[Found]) -> Result<Vec<RecordView>> {
    let ids = found.iter().filter_map(|&found| if let Found::Record(id) = found { Some(id) } else { None });
    RecordView::of_live(&engine.vault, &engine.records(ids)?)
}
