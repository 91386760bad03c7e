//! Where the owner's money is kept.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};
use ts_rs::TS;

use super::{Body, Record};
use crate::{Currency, Direction, Item, ItemKind, Money, RecordId};

/// What is unset is left out of its document, so that two devices which make one account add to each other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub currency: Currency,
    pub account_type: Option<AccountType>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The end of its number, or of its card's.
    pub digits: Option<String>,
    /// Unset, its statements give it.
    pub opening: Option<Opening>,
    /// Set only as it is deleted by a merge.
    pub merged_into: Option<RecordId>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantNames, TS,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AccountType {
    #[strum(to_string = "current", serialize = "checking")]
    Current,
    Savings,
    Card,
    Cash,
    Wallet,
}

/// A balance as a day began. What moved before that day is already in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// Negative for what is owed, as on a card.
    pub minor: i64,
    /// Unset, before everything.
    pub day: Option<NaiveDate>,
}

impl Account {
    pub fn new(currency: Currency) -> Self {
        Self {
            currency,
            account_type: None,
            aliases: Vec::new(),
            digits: None,
            opening: None,
            merged_into: None,
        }
    }

    /// An item's amount is the opening balance, and gives the currency even when it is zero.
    pub(super) fn from_item(item: &Item) -> Option<Self> {
        let opening = Opening { minor: item.signed_minor()?, day: item.date };
        Some(Self {
            account_type: item.account_type,
            aliases: item.aliases.clone(),
            digits: item.digits.clone(),
            opening: Some(opening).filter(|opening| opening.minor != 0 || opening.day.is_some()),
            ..Self::new(item.money?.currency())
        })
    }

    pub fn to_item(&self, name: &str) -> Item {
        let minor = self.opening.map_or(0, |opening| opening.minor);
        Item {
            money: Some(Money::clamped(minor.unsigned_abs().into(), self.currency)),
            direction: (minor < 0).then_some(Direction::Out),
            date: self.opening.and_then(|opening| opening.day),
            account_type: self.account_type,
            aliases: self.aliases.clone(),
            digits: self.digits.clone(),
            ..Item::new(ItemKind::Account, name)
        }
    }
}

impl Record {
    pub fn as_account(&self) -> Option<&Account> {
        if let Body::Account(account) = &self.body { Some(account) } else { None }
    }

    /// For a transfer, the account at its far end.
    pub fn other_account(&self) -> Option<RecordId> {
        self.transaction()?.other_account
    }

    /// Every mention of an account, for when one goes or takes another's place.
    pub fn accounts_mut(&mut self) -> impl Iterator<Item = &mut Option<RecordId>> {
        let far =
            if let Body::Transaction(own) = &mut self.body { Some(&mut own.other_account) } else { None };
        [&mut self.account].into_iter().chain(far)
    }
}
