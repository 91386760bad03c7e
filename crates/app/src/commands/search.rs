//! Finding by words, and asking.

use qilife_domain::{Record, excerpt};
use qilife_vault::Found;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::{CaptureView, RecordView};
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
    Capture(Box<CaptureView>),
    Record(Box<RecordView>),
}

impl Command for Search {
    const NAME: &'static str = "search";
    type Reply = Vec<Hit>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let hit = |found| match found {
            Found::Capture(id) => Some(CaptureView::load(engine, id).map(|view| Hit::Capture(view.into()))),
            Found::Record(id) => {
                Some(RecordView::load(&engine.vault, id).map(|view| Hit::Record(view.into())))
            }
            Found::Draft(_) => None,
        };
        engine
            .vault
            .at_once(|| engine.vault.search(&self.words, self.limit)?.into_iter().filter_map(hit).collect())
    }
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
        let ids =
            found.into_iter().filter_map(|found| if let Found::Record(id) = found { Some(id) } else { None });
        let records = RecordView::of_live(&engine.vault, &engine.records(ids)?)?;
        let answer = format!(
            "That is not a question that can be answered from the ledger. A search for “{}” found {}.",
            excerpt(&words.join(" ")),
            counted(records.len(), "record")
        );
        Ok(AskReply { answer, records, understood: false })
    }
}
