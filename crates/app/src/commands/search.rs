//! Finding by words, and asking.

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, Decision, Record, excerpt};
use qilife_vault::{Found, Shelf};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::RecordView;
use crate::words::{DISPUTED, counted};
use crate::{Command, Engine, Result, ask};

const FALLBACK_RESULTS: u32 = 60;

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
        shelf: Option<Shelf>,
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
                        let (Capture { text, written_at, .. }, status, shelf) = vault.glance(id)?;
                        hits.push(Hit::Capture { id, text, written_at, status, shelf });
                    }
                    Found::Record(_) => hits.extend(records.next().map(|view| Hit::Record(view.into()))),
                    Found::Draft(_) => {}
                }
            }
            Ok(hits)
        })
    }
}

fn records_among(engine: &Engine, found: &[Found]) -> Result<Vec<RecordView>> {
    let ids = found.iter().filter_map(|&found| if let Found::Record(id) = found { Some(id) } else { None });
    RecordView::of_live(&engine.vault, &engine.records(ids)?)
}

#[derive(Debug, Deserialize, TS)]
pub struct Ask {
    pub question: String,
}

#[derive(Debug, Serialize, TS)]
pub struct AskReply {
    pub answer: String,
    /// What the answer was computed from: the first 500.
    pub records: Vec<RecordView>,
    /// False when the question was only searched for.
    pub understood: bool,
}

impl Command for Ask {
    const NAME: &'static str = "ask";
    type Reply = AskReply;

    fn run(self, engine: &mut Engine) -> Result<AskReply> {
        if let Some(ask::Answer { text, records }) = ask::answer(engine, &self.question)? {
            let in_dispute = engine.vault.disputed_money()?;
            let is_behind = |other: &Record| {
                records.iter().any(|own| {
                    own.id == other.id
                        || (other.claim().is_some()
                            && [&own.people[..], &[own.id]]
                                .concat()
                                .iter()
                                .any(|id| other.people.contains(id)))
                })
            };
            return Ok(AskReply {
                answer: if in_dispute.iter().any(is_behind) { format!("{text} {DISPUTED}") } else { text },
                records: RecordView::of_live(&engine.vault, &records)?,
                understood: true,
            });
        }
        let words =
            qilife_domain::likeness::words(&self.question).filter(|word| qilife_interpret::is_telling(word));
        let words: Vec<_> = words.collect();
        let mut found = engine.vault.search(&words.join(" "), FALLBACK_RESULTS)?;
        if found.is_empty() {
            found = engine.vault.search_any(&words, FALLBACK_RESULTS)?;
        }
        let records = records_among(engine, &found)?;
        let answer = format!(
            "That is not a question that can be answered from the ledger. A search for “{}” found {}.",
            excerpt(&words.join(" ")),
            counted(records.len(), "record")
        );
        Ok(AskReply { answer, records, understood: false })
    }
}
