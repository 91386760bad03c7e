//! What the ledger already holds around a draft or a record.

use std::collections::HashSet;

use qilife_domain::{CaptureId, Field, Item, Record, RecordId, RecordKind, likeness};
use qilife_vault::{Found, Page, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::history::CaptureRef;
use crate::people::SubjectView;
use crate::records::RecordView;
use crate::{Command, Engine, Result};

/// Of each kind of thing in the dock.
const FEW: usize = 3;
/// Of people and threads in the dock.
const MOST_SUBJECTS: usize = 6;
/// How many records back a likeness is looked for.
const RECENT: u32 = 60;

/// The Context Dock.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Context {
    Capture(CaptureId),
    Record(RecordId),
}

#[derive(Debug, Serialize, TS)]
pub struct ContextView {
    pub subjects: Vec<SubjectView>,
    /// Records and earlier captures that share a word with it.
    pub related: Vec<RecordView>,
    pub captures: Vec<CaptureRef>,
}

impl Command for Context {
    const NAME: &'static str = "context";
    type Reply = ContextView;

    fn run(self, engine: &mut Engine) -> Result<ContextView> {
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
                    return ContextView::of_place(vault, id);
                }
                (vec![item], record.origin.map(|origin| origin.capture), record.created_at, Some(id))
            }
        };
        let is_own = |view: &RecordView| {
            Some(view.id) == own_record || (own_record.is_none() && view.capture == own_capture)
        };

        let mut around = ContextView { subjects: Vec::new(), related: Vec::new(), captures: Vec::new() };
        for subject in named_in(vault, &items)?.into_iter().take(MOST_SUBJECTS) {
            let mut background = SubjectView::load(engine, subject.id, FEW as u32 + 1)?;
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

impl ContextView {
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
