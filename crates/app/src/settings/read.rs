//! The owner's settings on this device, with what holds until they are set.

use std::str::FromStr;

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;
use qilife_domain::{ClockTime, Currency, FlagAfterDays, Here, Locale, Money};
use qilife_vault::{Setting, Vault, VaultError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::{Display, EnumString};
use ts_rs::TS;

use crate::{Engine, Options, Result};

const DEFAULT_LIVE_FLOOR: &str = "15.00";

/// How dates and money are read and written.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Home {
    pub locale: Locale,
    pub currency: Currency,
    pub today: NaiveDate,
}

/// When a model reads a capture, once one is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, EnumString, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ModelUse {
    OnRequest,
    /// When the built-in reading is not complete.
    WhenUnsure,
    Always,
}

fn setting<T: FromStr>(vault: &Vault, setting: Setting) -> Result<Option<T>> {
    Ok(vault.setting(setting)?.and_then(|text| text.parse().ok()))
}

impl Home {
    pub fn of(vault: &Vault, options: &Options) -> Result<Self> {
        let chosen = options.locale.clone().or(setting(vault, Setting::Locale)?);
        let locale = chosen.unwrap_or_else(|| options.locale());
        let currency = vault.home_currency()?.unwrap_or_else(|| locale.currency());
        Ok(Self { locale, currency, today: options.now()?.date_naive() })
    }

    pub fn at(self, now: DateTime<Tz>) -> Here {
        Here { now, locale: self.locale, currency: self.currency }
    }

    pub fn money(&self, money: Money) -> String {
        self.total(money.minor().into(), money.currency())
    }

    pub fn total(&self, minor: i128, currency: Currency) -> String {
        self.locale.total(minor, currency, self.currency)
    }

    pub fn day(&self, day: NaiveDate) -> String {
        self.locale.day(day, self.today)
    }
}

impl Options {
    pub fn here(&self, vault: &Vault) -> Result<Here> {
        Ok(Home::of(vault, self)?.at(self.now()?))
    }
}

impl Engine {
    pub(crate) fn setting<T: FromStr>(&self, name: Setting) -> Result<Option<T>> {
        setting(&self.vault, name)
    }

    pub(crate) fn json_setting<T: DeserializeOwned + Default>(&self, name: Setting) -> Result<T> {
        Ok(self.vault.setting(name)?.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
    }

    pub(crate) fn set_json_setting(&mut self, name: Setting, value: &impl Serialize) -> Result<()> {
        Ok(self.vault.set_setting(name, &serde_json::to_string(value).map_err(VaultError::from)?)?)
    }

    pub(crate) fn home(&self) -> Result<Home> {
        Home::of(&self.vault, &self.options)
    }

    pub fn here(&self) -> Result<Here> {
        self.options.here(&self.vault)
    }

    pub(crate) fn agents_read(&self) -> Result<bool> {
        Ok(self.setting(Setting::AgentsRead)?.unwrap_or(false))
    }

    pub(crate) fn model_use(&self) -> Result<ModelUse> {
        Ok(self.setting(Setting::ModelUse)?.unwrap_or(ModelUse::WhenUnsure))
    }

    pub(crate) fn flag_after_days(&self) -> Result<FlagAfterDays> {
        let usual = FlagAfterDays::default();
        Ok(FlagAfterDays {
            overdue: self.setting(Setting::OverdueDays)?.unwrap_or(usual.overdue),
            waiting: self.setting(Setting::WaitingDays)?.unwrap_or(usual.waiting),
            debt: self.setting(Setting::DebtDays)?.unwrap_or(usual.debt),
            thread: self.setting(Setting::ThreadDays)?.unwrap_or(usual.thread),
        })
    }

    pub(crate) fn reminder_hour(&self) -> Result<ClockTime> {
        Ok(self.setting(Setting::ReminderHour)?.unwrap_or(ClockTime::MORNING))
    }

    pub(crate) fn notifies(&self) -> Result<bool> {
        Ok(self.setting(Setting::Notifications)?.unwrap_or(true))
    }

    pub(crate) fn live_floor(&self) -> Result<String> {
        Ok(self.setting(Setting::LiveFloor)?.unwrap_or_else(|| DEFAULT_LIVE_FLOOR.into()))
    }
}
