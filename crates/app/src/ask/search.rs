//! Finding by words.

use chrono::{DateTime, Utc};
use qilife_domain::{Capture, CaptureId, Decision};
use qilife_vault::{Filter, Found, InboxTab, Page, Test, Trait, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{AppError, Command, Engine, Result};

const MOST_WORDS: usize = 32;

/// People, threads and buckets first, then the other records that fit the words as a filter, and then the newest
/// captures with those words.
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
        let (engine, vault) = (&*engine, &engine.vault);
        // What is no filter, such as one that is half typed, is only words.
        let filter = match engine.filter(&self.words) {
            _ if !self.words.contains(char::is_alphanumeric) => return Ok(Vec::new()),
            Err(AppError::BadFilter(_)) => {
                let words = qilife_domain::folded(&self.words);
                Filter::All(
                    words.split(' ').take(MOST_WORDS).map(|word| Test::Word(word.into()).into()).collect(),
                )
            }
            filter => filter?,
        };
        vault.at_once(|| {
            let named = [Trait::Person, Trait::Thread, Trait::Bucket, Trait::Account].map(Filter::from);
            let (named, page) = (Filter::Any(named.into()), Page::first(self.limit));
            let mut hits = Vec::new();
            for filter in [filter.clone().and(named.clone()), filter.and(!named)] {
                hits.extend(
                    engine
                        .found(&filter, None, page)?
                        .into_iter()
                        .map(|found| Hit::Record(found.record.into())),
                );
            }
            let page = Page::first(self.limit.saturating_sub(hits.len() as u32));
            hits.extend(captures(vault, &self.words, page)?);
            hits.truncate(self.limit as usize);
            Ok(hits)
        })
    }
}

/// The captures with these words, newest first.
#[derive(Debug, Deserialize, TS)]
pub struct SearchCaptures {
    pub words: String,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for SearchCaptures {
    const NAME: &'static str = "search_captures";
    type Reply = Vec<Hit>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        engine.vault.at_once(|| captures(&engine.vault, &self.words, self.page))
    }
}

fn captures(vault: &Vault, words: &str, page: Page) -> Result<Vec<Hit>> {
    let hit = |id| {
        let (Capture { text, written_at, .. }, status, tab) = vault.glance(id)?;
        Ok(Hit::Capture { id, text, written_at, status, tab })
    };
    vault.search_captures(words, page)?.into_iter().map(hit).collect()
}

pub(super) fn records_among(engine: &Engine, found: &[Found]) -> Result<Vec<RecordView>> {
    let ids = found.iter().filter_map(|&found| if let Found::Record(id) = found { Some(id) } else { None });
    RecordView::of_live(&engine.vault, &engine.records(ids)?)
}
