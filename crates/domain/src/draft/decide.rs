//! The owner's moves on a draft.

use chrono::{DateTime, Utc};

use super::{Closed, Decision, Draft, ItemKey};
use crate::{Act, Edit, Item, ItemKind, RecordId, Refusal, same_name};

/// Above those that a reading uses, and low enough to count through.
const TYPED_KEYS: std::ops::Range<u32> = 100..1000;

impl Draft {
    pub fn ensure_pending(&self) -> Result<(), Refusal> {
        match self.decision() {
            Decision::Pending => Ok(()),
            Decision::Accepted => Err(Refusal::AlreadyAccepted),
            _ => Err(Refusal::DraftClosed),
        }
    }

    /// The item under `key`, unless it is past changing.
    fn unlocked(&self, key: ItemKey) -> Result<&Item, Refusal> {
        let card = self.card(key)?;
        self.readiness_of(card).permit(Act::Edit, &card.item.title)?;
        self.ensure_pending()?;
        Ok(card.item)
    }

    /// Edits one item. Pending shares follow their bill, and items follow a new name that they use.
    pub fn edit(
        &mut self,
        key: ItemKey,
        edits: impl IntoIterator<Item = Edit>,
        now: DateTime<Utc>,
    ) -> Result<(), Refusal> {
        let old = self.unlocked(key)?.clone();
        self.hold_round();
        let mut new = old.clone();
        edits.into_iter().for_each(|edit| new.edit(edit));

        if new.is_complete() && !old.is_complete() {
            self.reviews.entry(key).or_default().completed_at = Some(now);
        }

        let mut changed = Vec::new();
        for card in self.pending().filter(|card| card.key != key) {
            let mut other = card.item.clone();
            if let (Some(was), Some(is)) = (old.money, new.money)
                && was != is
                && self.bill_of(card.key) == Some(key)
            {
                other.money = other.money.map(|share| share.follow_bill(other.ways, was, is));
            }
            if old.kind == new.kind && old.supports(&other) {
                rename(&mut other, &old, &new.title);
            }
            if other != *card.item {
                changed.push((card.key, other));
            }
        }
        for (key, item) in changed.into_iter().chain([(key, new)]) {
            self.reviews.entry(key).or_default().edited = Some(item);
        }
        Ok(())
    }

    /// Has the pending items that name `old`, a person or a thread, name `new` instead.
    pub fn follow_name(&mut self, old: &Item, new: &str) {
        let naming = self.pending().filter(|card| old.supports(card.item));
        for (key, mut item) in naming.map(|card| (card.key, card.item.clone())).collect::<Vec<_>>() {
            rename(&mut item, old, new);
            self.reviews.entry(key).or_default().edited = Some(item);
        }
    }

    pub fn add(&mut self, item: Item) -> Result<ItemKey, Refusal> {
        self.ensure_pending()?;
        let key = self.next_key();
        self.reviews.entry(key).or_default().edited = Some(item);
        Ok(key)
    }

    /// Its key comes from its title, and its record's id from its key. So two devices that add different
    /// items make two records, and two that add the same item make one.
    pub fn add_typed(&mut self, item: Item) -> Result<ItemKey, Refusal> {
        self.ensure_pending()?;
        let hash = uuid::Uuid::new_v5(&uuid::Uuid::nil(), item.title.to_lowercase().as_bytes()).as_fields().0;
        let mut key = ItemKey(TYPED_KEYS.start + hash % (TYPED_KEYS.end - TYPED_KEYS.start));
        while self.card(key).is_ok() {
            key.0 += 1;
        }
        self.reviews.entry(key).or_default().edited = Some(item);
        Ok(key)
    }

    pub fn leave_out(&mut self, key: ItemKey, left_out: bool) -> Result<(), Refusal> {
        self.unlocked(key)?;
        self.hold_round();
        let review = self.reviews.entry(key).or_default();
        review.decision = if left_out { Decision::Rejected } else { Decision::Pending };
        if !left_out && review.edited.is_none() {
            self.reviews.remove(&key);
        }
        Ok(())
    }

    /// Rejects what is still pending. Items already accepted stay so.
    pub fn reject(&mut self) -> Result<(), Refusal> {
        self.ensure_pending()?;
        if self.has_accepted() {
            for key in self.pending_keys() {
                self.reviews.entry(key).or_default().decision = Decision::Rejected;
            }
        } else {
            self.closed = Some(Closed::Rejected);
        }
        Ok(())
    }

    pub fn mark_accepted(&mut self, key: ItemKey, records: Vec<RecordId>) {
        let review = self.reviews.entry(key).or_default();
        (review.decision, review.records) = (Decision::Accepted, records);
    }

    fn next_key(&self) -> ItemKey {
        let last = self.proposed.items.keys().chain(self.reviews.keys()).max();
        ItemKey(last.map_or(1, |key| key.0 + 1))
    }
}

fn rename(item: &mut Item, old: &Item, new: &str) {
    let names: Vec<_> = match old.kind {
        ItemKind::Person => item.names_mut().collect(),
        ItemKind::Account => item.account.iter_mut().chain(&mut item.other_account).collect(),
        _ => item.thread.iter_mut().collect(),
    };
    names.into_iter().filter(|name| same_name(name, &old.title)).for_each(|name| *name = new.into());
}
