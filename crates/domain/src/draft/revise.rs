//! New readings of a capture, which never discard what the owner did.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use uuid::Uuid;

use super::{Draft, Interpreter, ItemKey, Proposal};
use crate::{Capture, DraftId, Item, ItemKind, Reading, Span};

impl Draft {
    pub fn first(capture: &Capture, reading: Reading, literal: Vec<Span>) -> Self {
        let mut draft = Self {
            id: capture.id.draft(1),
            capture: capture.id,
            captured_at: capture.written_at,
            attempt: 1,
            interpreter: Interpreter::BuiltIn,
            author: None,
            rival: false,
            remark: None,
            proposed: Proposal::default(),
            reviews: BTreeMap::new(),
            round: None,
            closed: None,
            snoozed_until: None,
            literal,
        };
        draft.revise(reading);
        Self { id: draft.id_for(1), ..draft }
    }

    /// A pending copy under a new id, with the owner's edits. For a draft with nothing accepted.
    pub fn again(&self, attempt: u32) -> Self {
        Self { id: self.id_for(attempt), attempt, closed: None, snoozed_until: None, ..self.clone() }
    }

    /// Version 0.1.0 reads a bill as several items, whose records would stand beside the bill's, and two
    /// processors can settle a close call differently. So such a reading has its fingerprint in its draft's id, and through that in its records' ids. Two different
    /// readings are then two drafts, of which one counts.
    fn id_for(&self, attempt: u32) -> DraftId {
        let (plain, mut items) = (self.capture.draft(attempt), self.proposed.items.values());
        match items.find(|item| item.may_read_otherwise()) {
            None => plain,
            // An action's suggestion follows the action, and is found by its id alone.
            Some(item) if item.action_id.is_some() => plain.of_reading(Uuid::nil()),
            Some(_) => plain.of_reading(self.fingerprint_within(Uuid::nil())),
        }
    }

    /// What the ids of its new people and threads derive from. Both readings of a capture then make the same Kim.
    pub fn names_from(&self) -> DraftId {
        if self.proposed.items.values().any(Item::may_read_otherwise) {
            self.capture.draft(1)
        } else {
            self.id
        }
    }

    /// Whether it has come to hold a reading that needs an id of its own.
    pub fn has_outgrown_its_id(&self) -> bool {
        self.id == self.capture.draft(self.attempt)
            && self.id != self.id_for(self.attempt)
            && !self.has_accepted()
    }

    /// Stands for the values that it proposes, so that a decision can name the reading it was made on.
    /// A change of wording or confidence alone leaves it the same.
    pub fn fingerprint(&self) -> Uuid {
        self.fingerprint_within(self.id.0)
    }

    fn fingerprint_within(&self, namespace: Uuid) -> Uuid {
        let cards = self.cards().filter(|card| !card.supporting);
        let proposed =
            cards.filter_map(|card| Some((card.key, self.proposed.items.get(&card.key)?.values())));
        Uuid::new_v5(&namespace, &serde_json::to_vec(&proposed.collect::<Vec<_>>()).unwrap_or_default())
    }

    /// Whether the built-in interpreter made it from the capture's words, and so can make it again.
    pub fn is_read_from(&self, capture: &Capture) -> bool {
        self.interpreter == Interpreter::BuiltIn && capture.is_typed()
    }

    /// Takes a new reading. A clause that the owner has worked on stays as it is, with its keys.
    pub fn revise(&mut self, reading: Reading) {
        let reviewed = |key: &ItemKey| self.reviews.contains_key(key);
        let worked_on: Vec<Span> = (self.proposed.items.iter())
            .filter(|(key, _)| reviewed(key))
            .filter_map(|(_, item)| item.span)
            .collect();
        let is_taken =
            |item: &Item| item.span.is_some_and(|span| worked_on.iter().any(|other| other.overlaps(span)));

        let mut items = std::mem::take(&mut self.proposed.items);
        items.retain(|key, item| reviewed(key) || is_taken(item));
        let free: Vec<_> = (1..)
            .map(ItemKey)
            .filter(|key| !items.contains_key(key) && !reviewed(key))
            .take(reading.items.len())
            .collect();
        items.extend(free.into_iter().zip(reading.items.into_iter().filter(|item| !is_taken(item))));
        self.proposed =
            Proposal { supporting: supporting(&items), items, mentions: reading.mentions, is_partial: false };
    }
}

fn supporting(items: &BTreeMap<ItemKey, Item>) -> BTreeSet<ItemKey> {
    let mut named = HashSet::new();
    for item in items.values() {
        named.extend(item.people.iter().map(|name| (ItemKind::Person, name.to_lowercase())));
        named.extend(item.thread.iter().map(|name| (ItemKind::Thread, name.to_lowercase())));
    }
    let is_named = |item: &Item| named.contains(&(item.kind, item.title.to_lowercase()));
    items.iter().filter(|(_, item)| is_named(item)).map(|(&key, _)| key).collect()
}
