use chrono::{DateTime, NaiveDateTime};
use qilife_domain::{Currency, Locale, Span, Tz};

use crate::Ledger;

/// When, where and against what a capture is read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Wall-clock time where the capture was written.
    pub now: NaiveDateTime,
    /// The same moment, with its zone.
    pub instant: DateTime<Tz>,
    pub locale: &'a Locale,
    /// The home currency, which a bare number is in.
    pub currency: Currency,
    pub ledger: &'a Ledger,
    /// Highlights that the owner dismissed. They are plain words, and stay in the title.
    pub literal: &'a [Span],
}

impl<'a> Context<'a> {
    pub fn new(instant: DateTime<Tz>, locale: &'a Locale, currency: Currency, ledger: &'a Ledger) -> Self {
        Self { now: instant.naive_local(), instant, locale, currency, ledger, literal: &[] }
    }

    pub fn at(self, instant: DateTime<Tz>) -> Self {
        Self { now: instant.naive_local(), instant, ..self }
    }

    pub fn zone(&self) -> Tz {
        self.instant.timezone()
    }
}
