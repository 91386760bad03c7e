//! Reading the ledger.

use qilife_domain::{RecordId, RecordKind, Status};
use qilife_vault::{Found, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::{BalanceView, CaptureView, RecordView};
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct List {
    pub kind: RecordKind,
    pub limit: Option<u32>,
}

impl Command for List {
    const NAME: &'static str = "list";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.records(self.kind, Page::from(self.limit))?)
    }
}

/// The records that belong to a person or a thread.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Related {
    pub id: RecordId,
    pub limit: Option<u32>,
}

impl Command for Related {
    const NAME: &'static str = "related";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.related(self.id, Page::from(self.limit))?)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Balances {}

impl Command for Balances {
    const NAME: &'static str = "balances";
    type Reply = Vec<BalanceView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        BalanceView::load(&engine.vault, None)
    }
}

/// What the ledger already holds on the people and threads that a draft names.
#[derive(Debug, Deserialize, TS)]
pub struct Context {
    pub people: Vec<String>,
    pub threads: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Background {
    pub subject: RecordView,
    pub balances: Vec<BalanceView>,
    /// The latest records that still matter: settled debts and finished actions are left out.
    pub records: Vec<RecordView>,
}

impl Command for Context {
    const NAME: &'static str = "context";
    type Reply = Vec<Background>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (vault, mut all) = (&engine.vault, Vec::new());
        let people = self.people.iter().map(|name| (RecordKind::Person, name));
        for (kind, name) in people.chain(self.threads.iter().map(|name| (RecordKind::Thread, name))) {
            let Some(subject) = vault.by_name(kind, name)? else { continue };
            let mut records = RecordView::of_live(vault, &vault.related(subject.id, Page::First(12))?)?;
            records.retain(|record| !matches!(record.status, Status::Done | Status::Settled));
            let balances = BalanceView::load(vault, Some(subject.id))?;
            all.push(Background { subject: RecordView::load(vault, subject.id)?, balances, records });
        }
        Ok(all)
    }
}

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
            Found::Capture(id) => {
                Some(CaptureView::load(&engine.vault, id).map(|view| Hit::Capture(view.into())))
            }
            Found::Record(id) => {
                Some(RecordView::load(&engine.vault, id).map(|view| Hit::Record(view.into())))
            }
            Found::Draft(_) => None,
        };
        engine.vault.search(&self.words, self.limit)?.into_iter().filter_map(hit).collect()
    }
}

/// The names that a form can offer.
#[derive(Debug, Deserialize, TS)]
pub struct Vocabulary {}

#[derive(Debug, Serialize, TS)]
pub struct Words {
    pub people: Vec<String>,
    pub threads: Vec<String>,
    pub buckets: Vec<String>,
    pub categories: Vec<&'static str>,
    pub open_actions: Vec<String>,
}

impl Command for Vocabulary {
    const NAME: &'static str = "vocabulary";
    type Reply = Words;

    fn run(self, engine: &mut Engine) -> Result<Words> {
        let (known, _) = engine.reader.ledger(&engine.vault)?;
        Ok(Words {
            people: known.people.iter().map(|person| person.name.clone()).collect(),
            threads: known.threads.clone(),
            buckets: known.buckets.clone(),
            categories: qilife_interpret::categories().collect(),
            open_actions: known.actions.iter().map(|action| action.title.clone()).collect(),
        })
    }
}
