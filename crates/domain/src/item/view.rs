use serde::Serialize;
use ts_rs::TS;

use crate::{Confidence, Item, Repeat};

/// An item with the flat keys that scripts and the window read.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct ItemView {
    #[serde(flatten)]
    pub item: Item,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<&'static str>,
    /// `rrule` in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<String>,
    pub confidence: Confidence,
}

impl From<Item> for ItemView {
    fn from(mut item: Item) -> Self {
        let confidence = item.confidence();
        let money = item.money.take();
        let (amount, currency) = money.map(|money| (money.decimal(), money.currency().code())).unzip();
        Self { repeats: item.rrule.as_ref().map(Repeat::in_words), item, amount, currency, confidence }
    }
}
