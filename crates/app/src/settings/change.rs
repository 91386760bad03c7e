//! What the owner can set, each value typed as people type it.

use chrono::NaiveDate;
use qilife_domain::{ClockTime, Currency, FlagAfterDays, Locale, Mute, excerpt};
use qilife_interpret::field::{self, Lean};
use qilife_vault::Setting;
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};
use ts_rs::TS;

use super::read::ModelUse;
use crate::{AppError, Command, Engine, Result};

/// Ten years.
const MOST_DAYS: u16 = 3650;
/// Windows takes AltGr for Ctrl+Alt, and AltGr is often still down for the space after an accented letter.
const SHORTCUT: &str = if cfg!(windows) { "Alt+Shift+Space" } else { "Ctrl+Alt+Space" };

#[derive(Debug, Deserialize, TS)]
pub struct Settings {}

#[derive(Debug, Serialize, TS)]
pub struct Preferences {
    pub locale: Locale,
    pub currency: &'static str,
    /// The account that typed money is drafted in. Empty for none.
    pub default_account: String,
    pub reference_rates: bool,
    /// The last day that there are reference rates for.
    pub rates_until: Option<NaiveDate>,
    pub reminder_hour: ClockTime,
    pub notifications: bool,
    #[serde(rename = "patience")]
    pub flag_after_days: FlagAfterDays,
    pub live_floor: String,
    pub model_use: ModelUse,
    pub agents_read: bool,
    pub phone_folder: String,
    pub phone_pages: bool,
    /// Why the folder, or a file in it, could not be read.
    pub phone_problems: Vec<String>,
    /// Empty for none.
    pub shortcut: String,
    pub keep_running: bool,
    pub vault: String,
    /// True when `--vault` or `QILIFE_VAULT` named it, which wins over a choice made here.
    pub vault_is_fixed: bool,
    pub mutes: Vec<MuteView>,
}

#[derive(Debug, Serialize, TS)]
pub struct MuteView {
    #[serde(flatten)]
    pub mute: Mute,
    pub thread_name: Option<String>,
}

impl Command for Settings {
    const NAME: &'static str = "settings";
    type Reply = Preferences;

    fn run(self, engine: &mut Engine) -> Result<Preferences> {
        let (home, dir) = (engine.home()?, engine.vault.dir());
        let mute = |mute: Mute| {
            let thread = mute.thread.map(|thread| engine.vault.record(thread)).transpose()?;
            Ok(MuteView { mute, thread_name: thread.map(|(thread, _)| thread.title) })
        };
        Ok(Preferences {
            locale: home.locale,
            currency: home.currency.code(),
            default_account: engine.vault.default_account()?.map(|own| own.title).unwrap_or_default(),
            reference_rates: engine.fetches_rates()?,
            rates_until: engine.vault.last_reference_day()?,
            reminder_hour: engine.reminder_hour()?,
            notifications: engine.notifies()?,
            flag_after_days: engine.flag_after_days()?,
            live_floor: engine.live_floor()?,
            model_use: engine.model_use()?,
            agents_read: engine.agents_read()?,
            phone_folder: engine.setting(Setting::PhoneFolder)?.unwrap_or_default(),
            phone_pages: engine.setting(Setting::PhonePages)?.unwrap_or(false),
            phone_problems: engine.phone_problems()?,
            shortcut: Some(engine.setting(Setting::Shortcut)?.unwrap_or(SHORTCUT.to_owned()))
                .filter(|keys| keys != "off")
                .unwrap_or_default(),
            keep_running: engine.setting(Setting::KeepRunning)?.unwrap_or(false),
            vault: std::path::absolute(dir).unwrap_or_else(|_| dir.into()).display().to_string(),
            vault_is_fixed: engine.options.vault.is_some(),
            mutes: engine.vault.mutes()?.into_iter().map(mute).collect::<Result<_>>()?,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, EnumString, VariantNames, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Preference {
    Locale,
    Currency,
    DefaultAccount,
    ReferenceRates,
    ReminderHour,
    Notifications,
    OverdueDays,
    WaitingDays,
    DebtDays,
    ThreadDays,
    LiveFloor,
    ModelUse,
    AgentsRead,
    PhoneFolder,
    PhonePages,
    Shortcut,
    KeepRunning,
}

/// An empty value goes back to what held before it was set.
#[derive(Debug, Deserialize, TS)]
pub struct Set {
    pub name: Preference,
    pub value: String,
}

impl Command for Set {
    const NAME: &'static str = "set";
    type Reply = Preferences;

    fn run(self, engine: &mut Engine) -> Result<Preferences> {
        let typed = self.value.trim();
        let days = |setting| {
            let days = typed.parse::<u16>().ok().filter(|&days| days <= MOST_DAYS);
            (setting, days.map(|days| days.to_string()), "a number of days from 0 to 3650")
        };
        let switch =
            |setting| (setting, crate::fields::yes_or_no(typed).map(|on| on.to_string()), "yes or no");
        let (setting, value, expected) = match self.name {
            Preference::Locale => {
                (Setting::Locale, typed.parse::<Locale>().ok().map(String::from), "a locale, such as en-GB")
            }
            Preference::Currency => {
                let currency = Currency::from_code(&typed.to_uppercase());
                if currency.is_none() && !typed.is_empty() {
                    return Err(AppError::NotASetting {
                        text: excerpt(typed),
                        expected: "a currency code, such as EUR",
                    });
                }
                engine.vault.set_home_currency(currency)?;
                return Settings {}.run(engine);
            }
            Preference::DefaultAccount => (
                Setting::DefaultAccount,
                engine.named(&[qilife_domain::RecordKind::Account], typed).ok().map(|id| id.to_string()),
                "the name of one of your accounts",
            ),
            Preference::ReferenceRates => switch(Setting::ReferenceRates),
            Preference::ReminderHour => {
                let when = engine.with_context(|_, context| Ok(field::when(typed, &context, Lean::Ahead)))?;
                let time = when.and_then(|when| when.time).map(String::from);
                (Setting::ReminderHour, time, "a time, such as 8am or 08:30")
            }
            Preference::Notifications => switch(Setting::Notifications),
            Preference::AgentsRead => switch(Setting::AgentsRead),
            Preference::PhonePages => switch(Setting::PhonePages),
            Preference::KeepRunning => switch(Setting::KeepRunning),
            Preference::Shortcut => (Setting::Shortcut, Some(typed.into()), "keys, such as Ctrl+Alt+Space"),
            Preference::PhoneFolder => {
                let folder = std::path::absolute(engine.options.platform.typed_path(typed))
                    .ok()
                    .filter(|folder| folder.is_dir());
                (
                    Setting::PhoneFolder,
                    folder.map(|folder| folder.display().to_string()),
                    "a folder that exists",
                )
            }
            Preference::ModelUse => {
                let usage = typed.parse::<ModelUse>().ok().map(|usage| usage.to_string());
                (Setting::ModelUse, usage, "on_request, when_unsure or always")
            }
            Preference::OverdueDays => days(Setting::OverdueDays),
            Preference::WaitingDays => days(Setting::WaitingDays),
            Preference::DebtDays => days(Setting::DebtDays),
            Preference::ThreadDays => days(Setting::ThreadDays),
            Preference::LiveFloor => {
                let floor = engine.with_context(|_, context| Ok(field::money(typed, &context)))?;
                (Setting::LiveFloor, floor.map(|floor| floor.decimal()), "an amount, such as 15")
            }
        };
        let value = if typed.is_empty() { Some(String::new()) } else { value };
        let value = value.ok_or_else(|| AppError::NotASetting { text: excerpt(typed), expected })?;
        engine.vault.set_setting(setting, &value)?;
        Settings {}.run(engine)
    }
}

/// The codes of the currencies that are in use somewhere.
#[derive(Debug, Deserialize, TS)]
pub struct Currencies {}

impl Command for Currencies {
    const NAME: &'static str = "currencies";
    type Reply = Vec<&'static str>;

    fn run(self, _: &mut Engine) -> Result<Self::Reply> {
        Ok(qilife_domain::Money::currencies().map(|currency| currency.code()).collect())
    }
}
