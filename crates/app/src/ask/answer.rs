//! Answering a question, or else searching for its words.

use qilife_domain::{Record, excerpt};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::asker::Answer;
use super::question;
use super::search::records_among;
use crate::records::RecordView;
use crate::words::{DISPUTED, counted};
use crate::{Command, Engine, Result};

const FALLBACK_RESULTS: u32 = 60;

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
        if let Some(Answer { text, records }) = question::answer(engine, &self.question)? {
            let in_dispute = engine.vault.disputed_money()?;
            let is_behind = |other: &Record| {
                records.iter().any(|own| {
                    own.id == other.id
                        || (other.is_owed()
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
