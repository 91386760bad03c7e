//! The owner's yes.

use qilife_domain::{Item, ItemKey};
use qilife_vault::{Acceptance, InboxTab, Page, RecordRef, Threshold, Vault};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use super::lessons::LessonView;
use crate::fields::Typed;
use crate::{Command, Engine, Result};

/// Accept, or with `set`, `add` or `as_is`, Edit and Save.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Accept {
    /// A capture or a draft.
    pub id: String,
    /// Unset, every pending item.
    pub items: Option<Vec<ItemKey>>,
    pub set: Option<Vec<ItemEdits>>,
    /// The fields of an item that the interpreter missed.
    pub add: Option<Vec<Typed>>,
    pub as_is: Option<bool>,
    pub seen: Option<Uuid>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct ItemEdits {
    pub item: ItemKey,
    pub fields: Vec<Typed>,
}

#[derive(Debug, Serialize, TS)]
pub struct AcceptedRecords {
    pub records: Vec<RecordRef>,
    /// What the owner's corrections have just taught, for them to keep or forget.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub lessons: Vec<LessonView>,
}

impl Command for Accept {
    const NAME: &'static str = "accept";
    type Reply = AcceptedRecords;

    fn run(self, engine: &mut Engine) -> Result<AcceptedRecords> {
        let draft = engine.draft(&self.id)?;
        if self.set.is_none() && self.add.is_none() {
            engine.ensure_up_to_date(&draft)?;
        }
        let is_save = self.set.is_some() || self.add.is_some() || self.as_is == Some(true);
        let mut edits = Vec::new();
        for ItemEdits { item, fields } in self.set.unwrap_or_default() {
            edits.extend(engine.edits(draft.card(item)?.item, &fields)?.into_iter().map(|edit| (item, edit)));
        }
        let may_teach = !edits.is_empty() || draft.is_touched();
        let acceptance = Acceptance {
            draft: draft.id,
            items: self.items,
            edits,
            added: self.add.map(|fields| engine.new_item(Item::default(), &fields)).transpose()?,
            threshold: if is_save { Threshold::Waived } else { Threshold::Held },
            seen: self.seen,
            joins: None,
        };
        let accepted = engine.vault.accept(acceptance, qilife_interpret::lessons)?;
        let may_have_taught = may_teach.then_some(accepted.capture);
        engine.refresh_drafts(accepted.records.iter().map(|record| record.id), may_have_taught.as_slice());
        Ok(AcceptedRecords { records: accepted.records, lessons: LessonView::of_new(accepted.lessons) })
    }
}

/// Accepts every draft that is complete and has no flag, and says how many it passed over.
#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AcceptReady {
    /// Unset, the whole inbox.
    pub ids: Option<Vec<String>>,
}

#[derive(Debug, Serialize, TS)]
pub struct ReadyAccepted {
    pub records: Vec<RecordRef>,
    pub accepted: usize,
    pub skipped_unsure: u32,
    pub skipped_flagged: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub lessons: Vec<LessonView>,
}

impl Command for AcceptReady {
    const NAME: &'static str = "accept_ready";
    const WAITS: bool = true;
    type Reply = ReadyAccepted;

    fn run(self, engine: &mut Engine) -> Result<ReadyAccepted> {
        let drafts: Vec<_> = match self.ids {
            Some(ids) => ids.iter().map(|id| Ok(engine.draft(id)?.id)).collect::<Result<_>>()?,
            None => {
                let waiting = engine.vault.inbox(InboxTab::Waiting, engine.vault.now(), Page::ALL)?;
                waiting.into_iter().filter_map(|filed| Some(filed.draft?.id)).collect()
            }
        };
        let mut reread = |vault: &mut Vault, draft| engine.reader.renew(vault, draft);
        let outcome = engine.vault.accept_ready(&drafts, qilife_interpret::lessons, Some(&mut reread))?;
        let records: Vec<_> = outcome.accepted.iter().flat_map(|accepted| accepted.records.clone()).collect();
        engine.refresh_drafts(records.iter().map(|record| record.id), &[]);
        Ok(ReadyAccepted {
            records,
            accepted: outcome.accepted.len(),
            skipped_unsure: outcome.unsure,
            skipped_flagged: outcome.flagged,
            lessons: LessonView::of_new(outcome.accepted.into_iter().flat_map(|accepted| accepted.lessons)),
        })
    }
}
