//! Numbers, in digits and in words.

mod decimal;
mod words;

pub use decimal::Decimal;
pub use words::{cardinal, ordinal, two_digits, whole};
