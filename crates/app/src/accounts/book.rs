//! All that moved in one account, in one currency.

use chrono::NaiveDate;
use qilife_domain::{Currency, Money, Opening, Period, Record, RecordId, RecordKind, same_name};
use qilife_vault::{Movement, Page};

use crate::money::ALL_TIME;
use crate::{Engine, Result};

/// In days.
const DATED_BACK: i64 = 45;

pub(crate) struct Book {
    pub account: Record,
    pub currency: Currency,
    /// The owner's or, failing that, the statements'.
    pub opening: Option<Opening>,
    /// Oldest first, as are `periods`.
    pub movements: Vec<Movement>,
    pub periods: Vec<Period>,
}

impl Book {
    /// The balance before its first movement. Those before the opening balance's day lead up to it.
    pub fn start(&self) -> i128 {
        let Some(Opening { minor, day }) = self.opening else { return 0 };
        i128::from(minor) - self.sum(|own| Some(own.day) < day)
    }

    pub fn sum(&self, counts: impl Fn(&Movement) -> bool) -> i128 {
        self.movements.iter().filter(|own| counts(own)).map(|own| i128::from(own.minor)).sum()
    }

    /// As `day` ends.
    pub fn on(&self, day: NaiveDate) -> i128 {
        self.start() + self.sum(|own| own.day <= day)
    }

    pub fn balance(&self) -> i128 {
        self.on(NaiveDate::MAX)
    }

    pub fn decimal(&self, minor: i128) -> String {
        Money::signed_decimal(minor, self.currency)
    }
}

impl Engine {
    /// By account, each with its own currency first.
    pub(crate) fn books(&self) -> Result<Vec<Book>> {
        self.vault.at_once(|| {
            let (accounts, periods) =
                (self.vault.records(RecordKind::Account, Page::ALL)?, self.vault.periods()?);
            Ok(accounts
                .into_iter()
                .map(|own| self.books_with(own, &periods))
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect())
        })
    }

    /// `account` is a name, an alias or an id.
    pub(crate) fn books_of(&self, account: &str) -> Result<Vec<Book>> {
        let (account, _) = self.vault.record(self.named(&[RecordKind::Account], account)?)?;
        self.books_with(account, &self.vault.periods()?)
    }

    fn books_with(&self, account: Record, periods: &[(RecordId, Period)]) -> Result<Vec<Book>> {
        let Some(own) = account.as_account() else { return Ok(Vec::new()) };
        let mut movements = self.vault.movements(Some(account.id), ALL_TIME)?;
        let mut periods: Vec<_> =
            periods.iter().filter(|(id, _)| *id == account.id).map(|&(_, period)| period).collect();
        periods.sort_by_key(|period| (period.last, period.first, period.closing));
        // A row that the owner has dated back is still after the balance that its statement opens with.
        for own in &mut movements {
            let is_just_before =
                |period: &Period| (1..=DATED_BACK).contains(&(period.first - own.day).num_days());
            if let Some(row) = own.cleared_by.filter(|_| periods.iter().any(is_just_before)) {
                own.day = self.vault.booked_on(row)?.unwrap_or(own.day);
            }
        }
        movements.sort_by_key(|own| own.day);
        let mut currencies: Vec<_> = movements
            .iter()
            .map(|own| own.currency)
            .chain(periods.iter().map(|own| own.currency))
            .chain([own.currency])
            .collect();
        currencies.sort_by_key(|&currency| (currency != own.currency, currency.code()));
        currencies.dedup();
        let book = |currency: Currency| {
            let periods: Vec<_> = periods.iter().copied().filter(|own| own.currency == currency).collect();
            let opening = own.opening.filter(|_| currency == own.currency).or(Period::opening_of(&periods));
            let movements = movements.iter().copied().filter(|own| own.currency == currency).collect();
            Book { account: account.clone(), currency, opening, movements, periods }
        };
        Ok(currencies.into_iter().map(book).collect())
    }

    /// The account with this very name or alias. Any other name is a new account's.
    pub(crate) fn account_called(&self, name: &str) -> Result<Option<Record>> {
        let mut all = self.vault.records(RecordKind::Account, Page::ALL)?;
        all.retain(|own| own.names().any(|own| same_name(own, name.trim())));
        Ok(all.into_iter().min_by_key(|own| !same_name(&own.title, name.trim())))
    }
}
