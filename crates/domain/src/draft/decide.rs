//! The owner's moves on a draft.

use super::{Closed, Decision, Draft, ItemKey};
use crate::{Edit, Item, RecordId, Refusal, excerpt};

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
        if card.decision == Decision::Accepted {
            return Err(Refusal::Locked(excerpt(&card.item.title)));
        }
        self.ensure_pending()?;
        Ok(card.item)
    }

    /// Edits one item. When it is a shared bill, the shares still pending follow its amount.
    pub fn edit(&mut self, key: ItemKey, edits: impl IntoIterator<Item = Edit>) -> Result<(), Refusal> {
        let mut item = self.unlocked(key)?.clone();
        let old_bill = item.money;
        edits.into_iter().for_each(|edit| item.edit(edit));
        let corrected = old_bill.zip(item.money).filter(|(old, new)| old != new);
        self.reviews.entry(key).or_default().edited = Some(item);

        let Some((old_bill, new_bill)) = corrected else { return Ok(()) };
        let shares = self.pending().into_iter().filter(|card| self.bill_of(card.key) == Some(key));
        for (key, mut share) in shares.map(|card| (card.key, card.item.clone())).collect::<Vec<_>>() {
            share.money = share.money.map(|money| money.follow_bill(share.ways, old_bill, new_bill));
            self.reviews.entry(key).or_default().edited = Some(share);
        }
        Ok(())
    }

    pub fn add(&mut self, item: Item) -> Result<ItemKey, Refusal> {
        self.ensure_pending()?;
        let key = self.next_key();
        self.reviews.entry(key).or_default().edited = Some(item);
        Ok(key)
    }

    pub fn leave_out(&mut self, key: ItemKey, left_out: bool) -> Result<(), Refusal> {
        self.unlocked(key)?;
        let review = self.reviews.entry(key).or_default();
        review.decision = if left_out { Decision::Rejected } else { Decision::Pending };
        if !left_out && review.edited.is_none() {
            self.reviews.remove(&key);
        }
        Ok(())
    }

    pub fn reject(&mut self) -> Result<(), Refusal> {
        self.ensure_pending()?;
        self.closed = Some(Closed::Rejected);
        Ok(())
    }

    pub fn mark_accepted(&mut self, key: ItemKey, records: Vec<RecordId>) {
        let review = self.reviews.entry(key).or_default();
        (review.decision, review.records) = (Decision::Accepted, records);
    }

    pub(super) fn next_key(&self) -> ItemKey {
        let last = self.proposed.items.keys().chain(self.reviews.keys()).max();
        ItemKey(last.map_or(1, |key| key.0 + 1))
    }
}
