//! The home currency, and what other currencies come to in it.

mod converter;
mod home;
mod reference;

pub use converter::{Converted, Converter, RateSource};
pub(crate) use home::home;
pub use reference::DayRates;
