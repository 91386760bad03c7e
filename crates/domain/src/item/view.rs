use chrono::NaiveDate;
use chrono_tz::Tz;
use serde::Serialize;
use ts_rs::TS;

use crate::{ClockTime, Confidence, Item, Repeat, When};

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
    /// For a time that is one instant everywhere, the zone that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<&'static str>,
    /// Its times as the clocks in `zone` show them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_zone: Option<ZoneTimes>,
    pub confidence: Confidence,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
pub struct ZoneTimes {
    /// The zone's name in a sentence: `Los Angeles`.
    pub place: String,
    pub date: NaiveDate,
    pub time: ClockTime,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_time: Option<ClockTime>,
}

impl ZoneTimes {
    fn new(item: &Item, zone: Tz) -> Option<Self> {
        let When { date, time, end_date, end_time, .. } = item.when(zone)?;
        Some(Self { place: crate::zone::label(zone), date, time: time?, end_date, end_time })
    }
}

impl From<Item> for ItemView {
    fn from(mut item: Item) -> Self {
        let confidence = item.confidence();
        let money = item.money.take();
        let (amount, currency) = money.map(|money| (money.decimal(), money.currency().code())).unzip();
        let in_zone = item.pin.and_then(|pin| ZoneTimes::new(&item, pin.zone));
        let (zone, repeats) =
            (item.pin.take().map(|pin| pin.zone.name()), item.rrule.as_ref().map(Repeat::in_words));
        Self { item, amount, currency, repeats, zone, in_zone, confidence }
    }
}
