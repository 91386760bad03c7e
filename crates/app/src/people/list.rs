//! The people, threads and buckets that a list or a filter can show.

use qilife_domain::{Body, Names, RecordId, RecordKind};
use qilife_vault::{Area, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// The people in a group.
#[derive(Debug, Deserialize, TS)]
pub struct Members {
    pub group: String,
}

impl Command for Members {
    const NAME: &'static str = "members";
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Money, Area::Notes, Area::Names]);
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
    const READS: Option<&[Area]> = Some(&[Area::Actions, Area::Money, Area::Notes, Area::Names]);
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
