//! What the ledger already holds around a draft, a record, a person or a thread.

use std::collections::HashSet;

use qilife_domain::{CaptureId, Field, Item, ItemKind, Record, RecordId, RecordKind, likeness};
use qilife_vault::{ActionFilter, Found, Page, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::views::{CaptureRef, RecordView};
use crate::{Command, Engine, Result};

/// Of each kind of thing in the dock.
const FEW: usize = 3;
/// Of people and threads in the dock.
const MOST_SUBJECTS: usize = 6;
/// How far back likeness and a person's threads are looked for.
const RECENT: u32 = 60;
const MOST_OPEN_ACTIONS: u32 = 200;

/// A person, a thread or a bucket, and what is open there.
#[derive(Debug, Deserialize, TS)]
pub struct ShowSubject {
    pub id: RecordId,
}

#[derive(Debug, Serialize, TS)]
pub struct Background {
    pub subject: RecordView,
    pub actions: Vec<RecordView>,
    pub debts: Vec<RecordView>,
    /// A person's threads, or a thread's people, of late.
    pub linked: Vec<RecordView>,
}

impl Command for ShowSubject {
    const NAME: &'static str = "show_subject";
    type Reply = Background;

    fn run(self, engine: &mut Engine) -> Result<Background> {
        Background::load(engine, self.id, MOST_OPEN_ACTIONS)
    }
}

impl Background {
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

/// The Context Dock.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Context {
    Capture(CaptureId),
    Record(RecordId),
}

#[derive(Debug, Serialize, TS)]
pub struct Surroundings {
    pub subjects: Vec<Background>,
    /// Records and earlier captures that share a word with it.
    pub related: Vec<RecordView>,
    pub captures: Vec<CaptureRef>,
}

impl Command for Context {
    const NAME: &'static str = "context";
    type Reply = Surroundings;

    fn run(self, engine: &mut Engine) -> Result<Surroundings> {
        let vault = &engine.vault;
        let (items, own_capture, at, own_record): (Vec<Item>, _, _, _) = match self {
            Self::Capture(id) => {
                let filed = vault.filed(id)?;
                let cards =
                    filed.draft.iter().flat_map(|draft| draft.cards()).filter(|card| !card.supporting);
                (cards.map(|card| card.item.clone()).collect(), Some(id), filed.capture.written_at, None)
            }
            Self::Record(id) => {
                let (record, item) = engine.record_and_item(id)?;
                if record.kind().is_named() {
                    return Surroundings::of_place(vault, id);
                }
                (vec![item], record.origin.map(|origin| origin.capture), record.created_at, Some(id))
            }
        };
        let is_own = |view: &RecordView| {
            Some(view.id) == own_record || (own_record.is_none() && view.capture == own_capture)
        };

        let mut around = Surroundings { subjects: Vec::new(), related: Vec::new(), captures: Vec::new() };
        for subject in named_in(vault, &items)?.into_iter().take(MOST_SUBJECTS) {
            let mut background = Background::load(engine, subject.id, FEW as u32 + 1)?;
            background.actions.retain(|action| !is_own(action));
            around.subjects.push(background);
        }
        let shown = around.subjects.iter().flat_map(|subject| subject.actions.iter().chain(&subject.debts));
        let shown: HashSet<_> = shown.map(|record| record.id).collect();

        let titles = items.iter().map(|item| item.target.as_ref().unwrap_or(&item.title));
        let words =
            titles.chain(items.iter().flat_map(|item| &item.people)).flat_map(|text| likeness::words(text));
        let words: Vec<_> = words.filter(|word| qilife_interpret::is_telling(word)).collect();
        for found in vault.search_any(&words, RECENT)? {
            match found {
                Found::Capture(id) if Some(id) != own_capture && around.captures.len() < FEW => {
                    let capture = vault.filed(id)?.capture;
                    let is_earlier = capture.is_typed() && capture.written_at <= at;
                    around.captures.extend(is_earlier.then(|| capture.into()));
                }
                Found::Record(id) if !shown.contains(&id) && around.related.len() < FEW => {
                    around.related.extend(Some(RecordView::load(vault, id)?).filter(|view| !is_own(view)));
                }
                _ => {}
            }
        }
        Ok(around)
    }
}

impl Surroundings {
    /// A person's or a thread's own page has its records, so its dock has the words behind the latest.
    fn of_place(vault: &Vault, id: RecordId) -> Result<Self> {
        let (records, mut seen) = (vault.related(id, Page::first(RECENT))?, HashSet::new());
        let ids =
            records.iter().filter_map(|record| Some(record.origin?.capture)).filter(|&id| seen.insert(id));
        let captures = ids.take(3 * FEW).map(|id| Ok(vault.filed(id)?.capture.into()));
        let mut captures = captures.collect::<Result<Vec<CaptureRef>>>()?;
        captures.sort_by_key(|capture| std::cmp::Reverse(capture.written_at));
        Ok(Self { subjects: Vec::new(), related: Vec::new(), captures })
    }
}

/// The people and threads that `items` name, and that the ledger has.
fn named_in(vault: &Vault, items: &[Item]) -> Result<Vec<Record>> {
    let sure = items.iter().filter(|item| !item.doubts().contains(&Field::People));
    let people = sure.flat_map(|item| &item.people).map(|name| (RecordKind::Person, name));
    let threads = items.iter().flat_map(|item| &item.thread).map(|name| (RecordKind::Thread, name));
    let mut named: Vec<Record> = Vec::new();
    for (kind, name) in people.chain(threads) {
        let found = vault.by_name(kind, name)?.filter(|found| named.iter().all(|other| other.id != found.id));
        named.extend(found);
    }
    Ok(named)
}
