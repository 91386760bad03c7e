use qilife_domain::{Draft, Item};
use uuid::Uuid;

/// Stands for the values that a draft proposes, so that a decision can name the reading it was
/// made on. A change of wording or confidence alone leaves it the same.
pub fn fingerprint(draft: &Draft) -> Uuid {
    let cards = draft.cards().filter(|card| !card.supporting);
    let proposed = cards.filter_map(|card| Some((card.key, draft.proposed.items.get(&card.key)?)));
    let values: Vec<_> = proposed.map(|(key, item)| (key, values(item))).collect();
    Uuid::new_v5(&draft.id.0, &serde_json::to_vec(&values).unwrap_or_default())
}

/// What an item says, without how sure it is or why.
pub(crate) fn values(item: &Item) -> Item {
    Item { evidence: Default::default(), ..item.clone() }
}
