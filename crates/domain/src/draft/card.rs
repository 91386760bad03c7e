//! A draft as it stands: the proposal with the owner's reviews laid over it.

use std::collections::BTreeSet;

use super::{Decision, Draft, ItemKey};
use crate::{Direction, Item, ItemKind, Nature, Question, Readiness, RecordId, Refusal};

/// One item of a draft, in the owner's version if there is one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Card<'a> {
    pub key: ItemKey,
    pub item: &'a Item,
    pub decision: Decision,
    pub edited: bool,
    pub records: &'a [RecordId],
    /// A new person or thread that is proposed only because another item names it. It is written
    /// with that item, and needs no decision of its own.
    pub supporting: bool,
}

impl Draft {
    pub fn cards(&self) -> Vec<Card<'_>> {
        let keys: BTreeSet<_> = self.proposed.items.keys().chain(self.reviews.keys()).copied().collect();
        keys.into_iter().filter_map(|key| self.card(key).ok()).collect()
    }

    pub fn card(&self, key: ItemKey) -> Result<Card<'_>, Refusal> {
        let (proposed, review) = (self.proposed.items.get(&key), self.reviews.get(&key));
        let edited = review.and_then(|review| review.edited.as_ref());
        let item = edited.or(proposed).ok_or(Refusal::NoSuchItem(key))?;
        let decision = match review.map(|review| review.decision).unwrap_or_default() {
            Decision::Pending => self.closed.map(Decision::from).unwrap_or_default(),
            decided => decided,
        };
        let supporting = edited.is_none()
            && matches!(item.kind, ItemKind::Person | ItemKind::Thread)
            && self.proposed.items.values().any(|other| item.supports(other));
        let records = review.map_or(&[][..], |review| &review.records);
        Ok(Card { key, item, decision, edited: edited.is_some(), records, supporting })
    }

    /// The cards that wait for the owner.
    pub fn pending(&self) -> Vec<Card<'_>> {
        self.cards()
            .into_iter()
            .filter(|card| card.decision == Decision::Pending && !card.supporting)
            .collect()
    }

    pub fn pending_keys(&self) -> Vec<ItemKey> {
        self.pending().into_iter().map(|card| card.key).collect()
    }

    pub fn has_accepted(&self) -> bool {
        self.reviews.values().any(|review| review.decision == Decision::Accepted)
    }

    /// Accepted once none is pending and one was accepted. With every item left out, or none read,
    /// it stays pending, so that the owner can still add one.
    pub fn decision(&self) -> Decision {
        if self.has_accepted() && self.pending().is_empty() {
            Decision::Accepted
        } else {
            self.closed.map(Decision::from).unwrap_or_default()
        }
    }

    pub fn readiness(&self) -> Readiness {
        match self.decision() {
            Decision::Accepted => Readiness::Locked,
            _ => Readiness::of_all(self.pending().into_iter().map(|card| card.item)),
        }
    }

    pub fn questions(&self) -> Vec<Question> {
        Question::round(self.pending().into_iter().map(|card| (card.key, card.item)))
    }

    pub fn is_touched(&self) -> bool {
        !self.reviews.is_empty()
    }

    /// The bill that an item is a share of: shares follow their bill directly.
    pub fn bill_of(&self, key: ItemKey) -> Option<ItemKey> {
        let is_share = |item: &Item| item.kind == ItemKind::Obligation && item.nature == Some(Nature::Share);
        let share = self.card(key).ok()?.item;
        if !is_share(share) || share.direction != Some(Direction::OwedToMe) {
            return None;
        }
        let (&bill, _) = self.proposed.items.range(..=key).rev().find(|(_, item)| !is_share(item))?;
        (self.card(bill).ok()?.item.kind == ItemKind::Transaction).then_some(bill)
    }
}
