//! Converted figures, and fetching the reference rates.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use qilife_domain::{Currency, Money, Rate, debts};
use qilife_vault::{Area, Converted, RateSource, Setting};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppError, Command, Engine, Result};

/// An amount as it comes to in the home currency.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ConvertedView {
    pub amount: String,
    pub currency: &'static str,
    pub rate: Rate,
    pub source: RateSource,
}

impl ConvertedView {
    pub(super) fn new(Converted { minor, rate, source }: Converted, home: Currency) -> Self {
        Self { amount: Money::signed_decimal(minor, home), currency: home.code(), rate, source }
    }
}

/// All the open balances together in the home currency. Null when none is in another, or one of them has no rate.
#[derive(Debug, Deserialize, TS)]
pub struct TotalBalance {}

#[derive(Debug, Serialize, TS)]
pub struct Owing {
    pub currency: &'static str,
    pub owed_to_me: String,
    pub i_owe: String,
}

impl Command for TotalBalance {
    const NAME: &'static str = "total_balance";
    const READS: Option<&[Area]> = Some(&[Area::Money, Area::Names]);
    type Reply = Option<Owing>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let (home, open) = (engine.home()?, engine.vault.outstanding(None)?);
        let balances = debts::balances(open.iter().map(|debt| (debt.person, &debt.remaining)));
        if balances.iter().all(|balance| balance.currency == home.currency) {
            return Ok(None);
        }
        // By person and currency, as the balances are, so that the total is of what is shown.
        let mut converted: BTreeMap<_, i128> =
            balances.iter().map(|own| ((own.person, own.currency.code()), 0)).collect();
        let mut converter = engine.vault.converter(home.currency);
        for (debt, money) in open.iter().filter_map(|debt| Some((debt, debt.remaining.value.money()?))) {
            let Some(balance) = converted.get_mut(&(debt.person, money.currency().code())) else { continue };
            let minor = debt.remaining.direction.toward_owner() * i128::from(money.minor());
            // It has yet to be paid, so the reference rate is today's.
            *balance += match converter.convert(debt.id, minor, money.currency(), home.today)? {
                Some(converted) => converted.minor,
                None if money.currency() == home.currency => minor,
                None => return Ok(None),
            };
        }
        let side = |sign: i128| {
            Money::signed_decimal(converted.values().map(|minor| (minor * sign).max(0)).sum(), home.currency)
        };
        Ok(Some(Owing { currency: home.currency.code(), owed_to_me: side(1), i_owe: side(-1) }))
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct FetchRates {}

#[derive(Debug, Serialize, TS)]
pub struct RatesFetched {
    /// The last day that there are rates for.
    pub until: Option<NaiveDate>,
}

impl Command for FetchRates {
    const NAME: &'static str = "fetch_rates";
    const WAITS: bool = true;
    type Reply = RatesFetched;

    fn run(self, engine: &mut Engine) -> Result<RatesFetched> {
        if !engine.fetches_rates()? {
            return Err(AppError::RatesAreOff);
        }
        let days = qilife_exchange::reference_rates(&engine.options.platform.download_rates()?);
        let days =
            days.ok_or_else(|| AppError::NoRates("the reply was not the bank’s table of rates".into()))?;
        engine.vault.store_reference_rates(&days)?;
        Ok(RatesFetched { until: engine.vault.last_reference_day()? })
    }
}

impl Engine {
    pub fn fetches_rates(&self) -> Result<bool> {
        Ok(self.setting(Setting::ReferenceRates)?.unwrap_or(false))
    }
}
