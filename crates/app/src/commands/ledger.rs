//! Reading the ledger.

use std::collections::BTreeSet;

use qilife_domain::{Body, Names, RecordId, RecordKind};
use qilife_vault::Page;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::RecordView;
use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct List {
    pub kind: RecordKind,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for List {
    const NAME: &'static str = "list";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.records(self.kind, self.page)?)
    }
}

/// The records that belong to a person, a thread or a bucket.
#[derive(Debug, Deserialize, TS)]
pub struct Related {
    pub id: RecordId,
    #[serde(flatten)]
    pub page: Page,
}

impl Command for Related {
    const NAME: &'static str = "related";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        RecordView::of_live(&engine.vault, &engine.vault.related(self.id, self.page)?)
    }
}

/// The names that a form can offer.
#[derive(Debug, Deserialize, TS)]
pub struct Vocabulary {}

#[derive(Debug, Serialize, TS)]
pub struct Words {
    pub people: Vec<String>,
    pub groups: BTreeSet<String>,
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
            groups: known.people.iter().flat_map(|person| person.groups.clone()).collect(),
            threads: known.threads.clone(),
            buckets: known.buckets.clone(),
            categories: qilife_interpret::CATEGORIES.to_vec(),
            open_actions: known.actions.iter().map(|action| action.title.clone()).collect(),
        })
    }
}

/// The people in a group.
#[derive(Debug, Deserialize, TS)]
pub struct Members {
    pub group: String,
}

impl Command for Members {
    const NAME: &'static str = "members";
    type Reply = Vec<RecordView>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let mut people = engine.vault.records(RecordKind::Person, Page::ALL)?;
        people.retain(|person| matches!(&person.body, Body::Person(own) if own.groups.contains(&self.group)));
        RecordView::of_live(&engine.vault, &people)
    }
}

/// Every thread, person and bucket, for a filter to offer.
#[derive(Debug, Deserialize, TS)]
pub struct Places {}

#[derive(Debug, Serialize, TS)]
pub struct NamedPlace {
    pub id: RecordId,
    pub kind: RecordKind,
    pub name: String,
    pub apart: bool,
}

impl Command for Places {
    const NAME: &'static str = "places";
    type Reply = Vec<NamedPlace>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let mut places = Vec::new();
        for kind in [RecordKind::Thread, RecordKind::Person, RecordKind::Bucket] {
            places.extend(engine.vault.records(kind, Page::ALL)?.into_iter().map(|record| {
                let item = record.to_item(&Names::new());
                NamedPlace { id: record.id, kind, name: item.title, apart: item.apart }
            }));
        }
        Ok(places)
    }
}
