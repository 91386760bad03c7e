//! What the accounts hold, with what people owe and are owed.

use std::collections::BTreeMap;

use qilife_domain::{Currency, Money};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Command, Engine, Result};

#[derive(Debug, Deserialize, TS)]
pub struct NetWorth {}

#[derive(Debug, Serialize, TS)]
pub struct NetWorthView {
    /// The home currency first.
    pub currencies: Vec<Worth>,
    /// In the home currency at today's reference rates, when there are several currencies and each has one.
    pub converted: Option<String>,
    /// Whether it includes an amount that devices disagree about.
    pub disputed: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Worth {
    pub currency: &'static str,
    pub accounts: String,
    pub owed_to_me: String,
    pub i_owe: String,
    pub total: String,
}

impl NetWorth {
    /// For each currency: the accounts, what is owed to the owner, and what they owe, which is negative.
    pub(crate) fn sums(engine: &Engine) -> Result<Vec<(Currency, [i128; 3])>> {
        let (home, mut sums) = (engine.home()?, BTreeMap::new());
        let mut add = |currency: Currency, part: usize, minor: i128| {
            sums.entry((currency != home.currency, currency.code())).or_insert((currency, [0; 3])).1[part] +=
                minor;
        };
        add(home.currency, 0, 0);
        engine.books()?.iter().for_each(|book| add(book.currency, 0, book.balance()));
        engine
            .vault
            .balances()?
            .iter()
            .for_each(|own| add(own.currency, if own.minor > 0 { 1 } else { 2 }, own.minor));
        sums.retain(|_, (currency, parts)| *currency == home.currency || *parts != [0; 3]);
        Ok(sums.into_values().collect())
    }
}

impl Command for NetWorth {
    const NAME: &'static str = "net_worth";
    type Reply = NetWorthView;

    fn run(self, engine: &mut Engine) -> Result<NetWorthView> {
        let (home, sums) = (engine.home()?, Self::sums(engine)?);
        let (mut converter, mut converted) =
            (engine.vault.converter(home.currency), Some(0).filter(|_| sums.len() > 1));
        for &(currency, parts) in &sums {
            let total: i128 = parts.iter().sum();
            let at_home = match currency == home.currency {
                true => Some(total),
                false => converter
                    .reference(currency, home.today)?
                    .and_then(|(rate, _)| rate.convert(total, currency)),
            };
            converted = converted.zip(at_home).map(|(sum, more)| sum + more);
        }
        let worth = |(currency, [accounts, owed, owing]): (Currency, [i128; 3])| {
            let [accounts, owed_to_me, i_owe, total] = [accounts, owed, -owing, accounts + owed + owing]
                .map(|minor| Money::signed_decimal(minor, currency));
            Worth { currency: currency.code(), accounts, owed_to_me, i_owe, total }
        };
        Ok(NetWorthView {
            currencies: sums.into_iter().map(worth).collect(),
            converted: converted.map(|minor| Money::signed_decimal(minor, home.currency)),
            disputed: engine
                .vault
                .disputed_money()?
                .iter()
                .any(|own| own.is_owed() || own.leg().is_some_and(|leg| leg.account.is_some())),
        })
    }
}
