//! Calendars that are only looked at. Their events are kept on this device, and never enter the ledger.

use chrono::{DateTime, TimeDelta, Utc};
use qilife_domain::{Event, Format, excerpt, one_line, same_name};
use qilife_exchange::{File, ImportOptions};
use qilife_interpret::Ledger;
use qilife_vault::{Area, Subscription};
use serde::Deserialize;
use ts_rs::TS;

use crate::{AppError, Command, Engine, Result};

const BETWEEN_READINGS: TimeDelta = TimeDelta::hours(1);

#[derive(Debug, Deserialize, TS)]
pub struct Subscriptions {}

impl Command for Subscriptions {
    const NAME: &'static str = "subscriptions";
    const READS: Option<&[Area]> = Some(&[Area::Settings]);
    type Reply = Vec<Subscription>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        Ok(engine.vault.subscriptions()?)
    }
}

/// It is kept only if it can be read now.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Subscribe {
    /// A web address, or a file's path.
    pub address: String,
    /// Unset, the name that the calendar gives itself.
    pub name: Option<String>,
}

impl Command for Subscribe {
    const NAME: &'static str = "subscribe";
    const WAITS: bool = true;
    type Reply = Vec<Subscription>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let typed = self.address.trim();
        let address = match typed.split_once("://") {
            Some((scheme, rest)) if scheme.to_lowercase().starts_with("webcal") => format!("https://{rest}"),
            Some(_) => typed.into(),
            None => {
                let path = engine.options.platform.typed_path(typed);
                std::path::absolute(&path).unwrap_or(path).display().to_string()
            }
        };
        let (own_name, events) = engine.events_at(&address)?;
        let name =
            self.name.or(own_name).map(|name| excerpt(&one_line(&name))).filter(|name| !name.is_empty());
        let (name, others) = (name.unwrap_or("Calendar".into()), engine.vault.subscriptions()?);
        let is_free = |name: &String| {
            others.iter().all(|other| other.address == address || !same_name(&other.name, name))
        };
        let name = [name.clone()]
            .into_iter()
            .chain((2..).map(|turn| format!("{name} {turn}")))
            .find(is_free)
            .unwrap_or(name);
        let now = engine.now()?.to_utc();
        engine.vault.store_calendar(&name, &address, &events, now)?;
        Subscriptions {}.run(engine)
    }
}

#[derive(Debug, Deserialize, TS)]
pub struct Unsubscribe {
    pub name: String,
}

impl Command for Unsubscribe {
    const NAME: &'static str = "unsubscribe";
    type Reply = Vec<Subscription>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        let own =
            engine.vault.subscriptions()?.into_iter().find(|own| same_name(&own.name, self.name.trim()));
        let own = own.ok_or_else(|| AppError::NotCalled { kind: "calendar", name: excerpt(&self.name) })?;
        engine.vault.remove_calendar(&own.address)?;
        Subscriptions {}.run(engine)
    }
}

/// Reads each calendar again. One that fails keeps its events, and gets a notice.
#[derive(Debug, Deserialize, TS)]
pub struct RefreshCalendars {}

impl Command for RefreshCalendars {
    const NAME: &'static str = "refresh_calendars";
    const WAITS: bool = true;
    type Reply = Vec<Subscription>;

    fn run(self, engine: &mut Engine) -> Result<Self::Reply> {
        for Subscription { name, address, .. } in engine.vault.subscriptions()? {
            let (read, now) = (engine.events_at(&address), engine.now()?.to_utc());
            match read {
                // The owner may have removed it during the wait.
                _ if engine.vault.subscriptions()?.iter().all(|own| own.address != address) => {}
                Ok((_, events)) => engine.vault.store_calendar(&name, &address, &events, now)?,
                Err(error) => engine.vault.note_calendar_problem(&address, &error.to_string(), now)?,
            }
        }
        Subscriptions {}.run(engine)
    }
}

impl Engine {
    pub fn next_calendar_reading(&self) -> Result<Option<DateTime<Utc>>> {
        let (tried, now) =
            (self.vault.subscriptions()?.into_iter().map(|own| own.tried_at), self.now()?.to_utc());
        // A time in the future was noted by a clock that has been put back since.
        Ok(tried.map(|at| if at > now { now } else { at + BETWEEN_READINGS }).min())
    }

    /// With the name that the calendar gives itself.
    fn events_at(&self, address: &str) -> Result<(Option<String>, Vec<Event>)> {
        let (home, now, ledger) = (self.home()?, self.now()?, Ledger::default());
        let bytes = self.options.platform.fetch_calendar(address)?;
        let is_calendar = qilife_exchange::is_calendar(&bytes);
        match is_calendar.then(|| qilife_exchange::read(bytes, &ImportOptions::new(now, &home.locale, home.currency, &ledger))) {
            Some(Ok(File::Rows(found))) if found.format == Format::Icalendar => {
                let items = found.rows.into_iter().flat_map(|row| row.items);
                Ok((found.name, items.filter_map(|item| Event::of(item, now.timezone())).collect()))
            }
            Some(Err(error)) => Err(AppError::NoCalendar(error.to_string())),
            _ => Err(AppError::NoCalendar("it is not an iCalendar file. Use the address that ends in .ics, and not the calendar’s web page.".into())),
        }
    }
}
