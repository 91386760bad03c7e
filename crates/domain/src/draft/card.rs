//! A draft as it stands: the proposal with the owner's reviews laid over it.

use chrono::{DateTime, Utc};

use super::{Decision, Draft, ItemKey};
use crate::{Direction, Item, ItemKind, Nature, Readiness, RecordId, Refusal};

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

impl Card<'_> {
    fn readiness(self, draft_is_accepted: bool) -> Readiness {
        if draft_is_accepted || self.decision == Decision::Accepted {
            Readiness::Locked
        } else {
            Item::readiness_of_all([self.item])
        }
    }
}

impl Draft {
    /// In key order.
    pub fn cards(&self) -> impl Iterator<Item = Card<'_>> {
        let last = self.proposed.items.keys().next_back().max(self.reviews.keys().next_back());
        (1..=last.map_or(0, |key| key.0)).filter_map(|key| self.card(ItemKey(key)).ok())
    }

    pub fn card(&self, key: ItemKey) -> Result<Card<'_>, Refusal> {
        let (proposed, review) = (self.proposed.items.get(&key), self.reviews.get(&key));
        let edited = review.and_then(|review| review.edited.as_ref());
        let item = edited.or(proposed).ok_or(Refusal::NoSuchItem(key))?;
        let decision = match review.map(|review| review.decision).unwrap_or_default() {
            Decision::Pending => self.closed.map(Decision::from).unwrap_or_default(),
            decided => decided,
        };
        let supporting = edited.is_none() && self.proposed.supporting.contains(&key);
        let records = review.map_or(&[][..], |review| &review.records);
        Ok(Card { key, item, decision, edited: edited.is_some(), records, supporting })
    }

    /// The cards that wait for the owner.
    pub fn pending(&self) -> impl Iterator<Item = Card<'_>> {
        self.cards().filter(|card| card.decision == Decision::Pending && !card.supporting)
    }

    /// Whether the cards that wait are of the same kinds, ways and amounts as `other`'s, and as complete.
    pub fn has_gist_of(&self, other: &Self) -> bool {
        let gist = |Card { item, .. }: Card<'_>| {
            (
                item.kind,
                item.direction,
                item.money,
                item.amounts().map(|all| all.shares.len()),
                item.is_complete(),
            )
        };
        self.pending().map(gist).eq(other.pending().map(gist))
    }

    pub fn pending_keys(&self) -> Vec<ItemKey> {
        self.pending().map(|card| card.key).collect()
    }

    pub fn has_accepted(&self) -> bool {
        self.reviews.values().any(|review| review.decision == Decision::Accepted)
    }

    /// Accepted once none is pending and one was accepted. With every item left out, or none read,
    /// it stays pending, so that the owner can still add one.
    pub fn decision(&self) -> Decision {
        if self.has_accepted() && self.pending().next().is_none() {
            Decision::Accepted
        } else {
            self.closed.map(Decision::from).unwrap_or_default()
        }
    }

    pub fn readiness(&self) -> Readiness {
        match self.decision() {
            Decision::Accepted => Readiness::Locked,
            _ => Item::readiness_of_all(self.pending().map(|card| card.item)),
        }
    }

    pub fn readiness_of(&self, card: Card<'_>) -> Readiness {
        card.readiness(self.decision() == Decision::Accepted)
    }

    pub fn readiness_of_each(&self) -> impl Iterator<Item = (Card<'_>, Readiness)> {
        let is_accepted = self.decision() == Decision::Accepted;
        self.cards().filter(|card| !card.supporting).map(move |card| (card, card.readiness(is_accepted)))
    }

    /// When an item became complete: as it was read, unless the owner had to finish it.
    pub fn completed_at(&self, card: Card<'_>) -> Option<DateTime<Utc>> {
        let by_owner = self.reviews.get(&card.key).and_then(|review| review.completed_at);
        card.item.is_complete().then(|| by_owner.unwrap_or(self.captured_at))
    }

    pub fn is_touched(&self) -> bool {
        !self.reviews.is_empty()
    }

    /// In a draft from version 0.1.0, the expense that an item is a share of: the one before it that the same words gave.
    pub fn bill_of(&self, key: ItemKey) -> Option<ItemKey> {
        let share = self.card(key).ok()?.item;
        let is_owed_share =
            (share.nature, share.direction) == (Some(Nature::Share), Some(Direction::OwedToMe));
        let words = share.span.filter(|_| is_owed_share)?;
        let mut earlier = (1..key.0).rev().filter_map(|key| self.card(ItemKey(key)).ok());
        let is_bill = |item: &Item| {
            item.kind == ItemKind::Transaction && item.span.is_some_and(|span| span.overlaps(words))
        };
        earlier.find(|card| is_bill(card.item)).map(|card| card.key)
    }
}
