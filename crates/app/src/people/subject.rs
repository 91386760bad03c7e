//! The page of a person, a thread or a bucket.

use std::collections::HashSet;

use qilife_domain::{ItemKind, RecordId, RecordKind};
use qilife_vault::{ActionFilter, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// How far back a person's threads are looked for.
const RECENT: u32 = 60;

const MOST_OPEN_ACTIONS: u32 = 200;

/// A person, a thread or a bucket, and what is open there.
#[derive(Debug, Deserialize, TS)]
pub struct ShowSubject {
    pub id: RecordId,
}

#[derive(Debug, Serialize, TS)]
pub struct SubjectView {
    pub subject: RecordView,
    pub actions: Vec<RecordView>,
    pub debts: Vec<RecordView>,
    /// A person's threads, or a thread's people, of late.
    pub linked: Vec<RecordView>,
}

impl Command for ShowSubject {
    const NAME: &'static str = "show_subject";
    type Reply = SubjectView;

    fn run(self, engine: &mut Engine) -> Result<SubjectView> {
        SubjectView::load(engine, self.id, MOST_OPEN_ACTIONS)
    }
}

impl SubjectView {
    pub(crate) fn load(engine: &Engine, id: RecordId, most_actions: u32) -> Result<Self> {
        let (vault, subject) = (&engine.vault, RecordView::load(&engine.vault, id)?);
        let is_person = subject.item.item.kind == ItemKind::Person;
        let mut open = vault.outstanding(is_person.then_some(id))?;
        open.retain(|debt| is_person || debt.thread == Some(id));

        let (recent, mut seen) = (vault.related(id, Page::first(RECENT))?, HashSet::new());
        let linked = recent.iter().flat_map(|record| match subject.item.item.kind {
            ItemKind::Person => Vec::from_iter(record.thread),
            ItemKind::Thread => record.people.clone(),
            _ => Vec::from_iter(Some(record.id).filter(|_| record.kind() == RecordKind::Thread)),
        });
        let within = ActionFilter { within: Some(id), ..ActionFilter::default() };
        Ok(Self {
            actions: RecordView::of_live(vault, &vault.actions(within, Page::first(most_actions))?)?,
            debts: RecordView::of_live(vault, &engine.records(open.iter().map(|debt| debt.id))?)?,
            linked: RecordView::of_live(vault, &engine.records(linked.filter(|&id| seen.insert(id)))?)?,
            subject,
        })
    }
}
