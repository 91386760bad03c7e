//! The owner's settings on this device, with what holds until they are set.

use std::str::FromStr;

use chrono::NaiveDate;
use qilife_domain::{ClockTime, Currency, Locale, Money, Patience};
use qilife_vault::Setting;

use crate::{Engine, Result};

const DEFAULT_LIVE_FLOOR: &str = "15.00";

/// How dates and money are read and written.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Home {
    pub locale: Locale,
    pub currency: Currency,
    pub today: NaiveDate,
}

impl Home {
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

impl Engine {
    pub(crate) fn setting<T: FromStr>(&self, setting: Setting) -> Result<Option<T>> {
        Ok(self.vault.setting(setting)?.and_then(|text| text.parse().ok()))
    }

    pub(crate) fn home(&self) -> Result<Home> {
        let chosen = self.options.locale.clone().or(self.setting(Setting::Locale)?);
        let locale = chosen.unwrap_or_else(|| self.options.locale());
        let currency = self.setting(Setting::Currency)?.unwrap_or_else(|| locale.currency());
        Ok(Home { locale, currency, today: self.now()?.date_naive() })
    }

    pub(crate) fn patience(&self) -> Result<Patience> {
        let usual = Patience::default();
        Ok(Patience {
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
