//! The home currency belongs to the vault, so that a bare amount means the same on every device.

use qilife_domain::Currency;
use rusqlite::Connection;

use crate::document::{Entry, HomeCurrency};
use crate::tables::read;
use crate::{Cause, Owner, Result, Setting, Vault, settings};

impl Vault {
    /// Nothing until it has been chosen, or the vault has synced.
    pub fn home_currency(&self) -> Result<Option<Currency>> {
        self.read(home)?.map_or_else(|| self.currency_of_this_device(), |currency| Ok(Some(currency)))
    }

    /// Version 0.1.0 kept it among one device's settings. A vault that cannot be written still has it there.
    fn currency_of_this_device(&self) -> Result<Option<Currency>> {
        Ok(self.setting(Setting::Currency)?.and_then(|code| code.parse().ok()))
    }

    pub(crate) fn upgrade_home_currency(&mut self) -> Result<()> {
        self.currency_of_this_device()?.map_or(Ok(()), |currency| self.write_home_currency(Some(currency)))
    }

    fn write_home_currency(&mut self, currency: Option<Currency>) -> Result<()> {
        self.transact(Cause::Setup, |write| {
            write.announce();
            settings::set(write.db, Setting::Currency, "")?;
            match currency {
                Some(currency) => write.put(Entry::HomeCurrency(HomeCurrency { currency })),
                None => write.set_live(HomeCurrency::id(), false),
            }
        })
    }
}

impl Owner {
    pub fn set_home_currency(&mut self, currency: Option<Currency>) -> Result<()> {
        self.write_home_currency(currency)
    }
}

pub(crate) fn home(db: &Connection) -> Result<Option<Currency>> {
    Ok(read::all(db, "SELECT currency FROM home_currency LIMIT 1", [], |row| row.required("currency"))?.pop())
}
