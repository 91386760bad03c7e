use chrono::NaiveDateTime;
use qilife_domain::{Currency, Locale, Span};

use crate::Ledger;

/// When, where and against what a capture is read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Wall-clock time where the capture was written.
    pub now: NaiveDateTime,
    pub locale: &'a Locale,
    /// The home currency, which a bare number is in.
    pub currency: Currency,
    pub ledger: &'a Ledger,
    /// Highlights that the owner dismissed. They are plain words, and stay in the title.
    pub literal: &'a [Span],
}
