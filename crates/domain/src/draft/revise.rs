//! New readings of a capture, which never discard what the owner did.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{Draft, Interpreter, ItemKey, Proposal};
use crate::{Capture, Item, ItemKind, Reading, Span};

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
        draft
    }

    /// A pending copy under a new id, with the owner's edits. For a draft with nothing accepted.
    pub fn again(&self, attempt: u32) -> Self {
        Self { id: self.capture.draft(attempt), attempt, closed: None, snoozed_until: None, ..self.clone() }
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
