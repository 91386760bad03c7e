use std::collections::BTreeMap;

use chrono::NaiveDate;
use chrono_tz::Tz;
use serde::Serialize;
use ts_rs::TS;

use crate::{ClockTime, Confidence, Item, ItemKind, Money, Nature, Part, Party, Repeat, When};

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
    /// For an account: its amount, negative when that is owed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<String>,
    /// For a bill, each name's amount. Each adds up to `amount`, which is negative for a refund.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid: Option<BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares: Option<BTreeMap<String, String>>,
    /// How they were stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid_as: Option<Vec<PartView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_as: Option<Vec<PartView>>,
    /// Whether a bill waits for the owner's share, and so is not spending yet.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub my_share_unknown: bool,
    /// For an update, the steps that it adds to its action, and those that it ticks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub add_steps: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub done_steps: Vec<String>,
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

/// One payer or sharer. A list of these, as JSON, is also a value for the fields `paid` and `shares`.
#[derive(Debug, Clone, PartialEq, Serialize, serde::Deserialize, TS)]
pub struct PartView {
    pub name: String,
    /// `40%`, `2x`, `12.50`, `+12.00`, or nothing for an equal part.
    #[serde(default)]
    pub figure: String,
}

impl PartView {
    pub fn new(part: &Part<String>, currency: crate::Currency) -> Self {
        Self { name: part.who.name().into(), figure: part.portion.figure(currency) }
    }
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
        // With none of its own, an account starts from its statements' balance.
        let is_given = |&(minor, _): &(i64, Money)| {
            item.kind == ItemKind::Account && (minor != 0 || item.date.is_some())
        };
        let opening = item.signed_minor().zip(item.money).filter(is_given);
        let opening = opening.map(|(minor, money)| Money::signed_decimal(minor.into(), money.currency()));
        let is_bill = item.becomes.unwrap_or(item.kind) == ItemKind::Bill;
        let sign = if is_bill && item.nature == Some(Nature::Refund) { -1 } else { 1 };
        let (amounts, money, split) = (item.amounts(), item.money.take(), item.split.take());
        // Only an amount can be stated in a currency, so without one any will do.
        let unit = money.map_or(crate::Currency::USD, Money::currency);
        let decimal = |minor: i64| Money::signed_decimal(sign * i128::from(minor), unit);
        let (amount, currency) = money.map(|money| (decimal(money.minor()), unit.code())).unzip();
        let by_name = |all: &[(Party<String>, i64)]| {
            all.iter().map(|(who, minor)| (who.name().into(), decimal(*minor))).collect()
        };
        let (paid, shares) = amounts.map(|all| (by_name(&all.paid), by_name(&all.shares))).unzip();
        let stated = |parts: &[Part<String>]| parts.iter().map(|part| PartView::new(part, unit)).collect();
        let (paid_as, shared_as) =
            split.as_ref().map(|split| (stated(&split.paid), stated(&split.shares))).unzip();
        let my_share_unknown = split.is_some_and(|split| split.is_my_share_unknown);
        let in_zone = item.pin.and_then(|pin| ZoneTimes::new(&item, pin.zone));
        let (zone, repeats) =
            (item.pin.take().map(|pin| pin.zone.name()), item.rrule.as_ref().map(Repeat::in_words));
        let is_change = item.kind == ItemKind::Update && item.becomes.is_none();
        let steps = |done| {
            item.steps
                .iter()
                .filter(|step| is_change && step.done == done)
                .map(|step| step.title.clone())
                .collect()
        };
        let (add_steps, done_steps) = (steps(false), steps(true));
        Self {
            item,
            add_steps,
            done_steps,
            amount,
            currency,
            opening,
            paid,
            shares,
            paid_as,
            shared_as,
            my_share_unknown,
            repeats,
            zone,
            in_zone,
            confidence,
        }
    }
}
