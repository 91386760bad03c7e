//! Working on drafts without accepting them.

use qilife_domain::{CaptureId, Draft, DraftId, ItemKey, Refusal, Span};
use qilife_vault::Move;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fields::Typed;
use crate::{Command, Engine, Result};

#[derive(Debug, Serialize, TS)]
pub struct Changed {
    /// What was done, in words.
    pub step: String,
    pub captures: Vec<CaptureId>,
}

impl Engine {
    /// Makes the moves that `plan` gives for each draft, as one undo step.
    pub(crate) fn review(
        &mut self,
        ids: &[String],
        mut plan: impl FnMut(&mut Self, &Draft) -> Result<Vec<Move>>,
    ) -> Result<Changed> {
        let (mut moves, mut captures) = (Vec::new(), Vec::new());
        for id in ids {
            let draft = self.draft(id)?;
            moves.extend(plan(self, &draft)?.into_iter().map(|step| (draft.id, step)));
            captures.push(draft.capture);
        }
        Ok(Changed { step: self.vault.review(moves)?, captures })
    }
}

/// Changes an item and leaves it pending.
#[derive(Debug, Deserialize, TS)]
pub struct Amend {
    pub id: String,
    pub item: ItemKey,
    pub fields: Vec<Typed>,
}

impl Command for Amend {
    const NAME: &'static str = "amend";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        engine.review(&[self.id], |engine, draft| {
            Ok(vec![Move::Edit(self.item, engine.edits(draft.card(self.item)?.item, &self.fields)?)])
        })
    }
}

/// Sets the same fields on every pending item of several drafts, wherever its kind has them.
#[derive(Debug, Deserialize, TS)]
pub struct BulkEdit {
    pub ids: Vec<String>,
    pub fields: Vec<Typed>,
}

impl Command for BulkEdit {
    const NAME: &'static str = "bulk_edit";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        engine.review(&self.ids, |engine, draft| {
            let mut moves = Vec::new();
            for card in draft.pending() {
                let fields: Vec<_> =
                    self.fields.iter().filter(|typed| card.item.kind.has(typed.field)).cloned().collect();
                if !fields.is_empty() {
                    moves.push(Move::Edit(card.key, engine.edits(card.item, &fields)?));
                }
            }
            Ok(moves)
        })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct LeaveOut {
    pub id: String,
    pub item: ItemKey,
    /// False puts it back.
    pub left_out: bool,
}

impl Command for LeaveOut {
    const NAME: &'static str = "leave_out";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        let step = if self.left_out { Move::LeaveOut(self.item) } else { Move::PutBack(self.item) };
        engine.review(&[self.id], |_, _| Ok(vec![step.clone()]))
    }
}

/// "That is not a date": reads the capture again with these words, and no others, kept as words.
#[derive(Debug, Deserialize, TS)]
pub struct Dismiss {
    pub id: String,
    pub literal: Vec<Span>,
}

impl Command for Dismiss {
    const NAME: &'static str = "dismiss";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        engine.review(&[self.id], |engine, draft| {
            let capture = engine.vault.filed(draft.capture)?.capture;
            let reading = engine.reader.read(&engine.vault, &capture, &self.literal)?;
            Ok(vec![Move::Dismiss(self.literal.clone(), reading)])
        })
    }
}

/// Copies items from a second reading into the capture's own draft, each in place of the item that it
/// is another reading of. A bill brings its shares.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Take {
    /// The second reading.
    pub from: DraftId,
    /// Unset, all of them, in place of all of the own draft's but those that a reply broke off before.
    pub item: Option<ItemKey>,
}

impl Command for Take {
    const NAME: &'static str = "take";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        let capture = engine.vault.draft(self.from)?.capture;
        engine.review(&[capture.to_string()], |engine, own| {
            let rival = engine
                .vault
                .rival_of(own)?
                .filter(|rival| rival.id == self.from)
                .ok_or(Refusal::DraftClosed)?;
            if let Some(key) = self.item.filter(|key| !rival.pending_keys().contains(key)) {
                return Err(Refusal::NoSuchItem(key).into());
            }
            let is_taken =
                |key| self.item.is_none_or(|wanted| wanted == key || rival.bill_of(key) == Some(wanted));
            let taken: Vec<_> =
                rival.compare(own).into_iter().filter(|pairing| is_taken(pairing.item)).collect();
            let is_against = |key| taken.iter().any(|pairing| pairing.against == Some(key));
            let unread = rival.unread(own);
            let is_replaced = |key| match self.item {
                None => unread.iter().all(|card| card.key != key),
                Some(_) => is_against(key) || own.bill_of(key).is_some_and(is_against),
            };
            // Added first, so that their doubts can be among the capture's questions.
            let added = taken.iter().map(|pairing| {
                let mut item = rival.card(pairing.item)?.item.clone();
                // Filing that the model left empty is not lost with the item that it replaces.
                if let Some(old) = pairing
                    .against
                    .and_then(|key| own.card(key).ok())
                    .filter(|old| old.item.kind == item.kind)
                {
                    item.category = item.category.or(old.item.category.clone());
                    item.bucket = item.bucket.or(old.item.bucket.clone());
                }
                Ok(Move::Take(item.into()))
            });
            let replaced = own
                .pending_keys()
                .into_iter()
                .filter(|&key| is_replaced(key))
                .map(|key| Ok(Move::GiveUp(key)));
            added.chain(replaced).collect()
        })
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Reject {
    pub ids: Vec<String>,
}

impl Command for Reject {
    const NAME: &'static str = "reject";
    type Reply = Changed;

    fn run(self, engine: &mut Engine) -> Result<Changed> {
        engine.review(&self.ids, |_, _| Ok(vec![Move::Reject]))
    }
}
