use std::fmt;

use iso_currency::{Currency, IntoEnumIterator};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, excerpt};

/// An exact amount that is never negative: whole minor units inside, a decimal string outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "Decimal", into = "Decimal")]
#[ts(as = "Decimal")]
pub struct Money {
    minor: i64,
    currency: Currency,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "Amount")]
struct Decimal {
    amount: String,
    #[ts(type = "string")]
    currency: Currency,
}

impl Money {
    /// Far above any household sum in any currency, and exact in a JavaScript number.
    pub const MAX_MINOR: i64 = 999_999_999_999_999;

    pub fn new(minor: i64, currency: Currency) -> Result<Self, Refusal> {
        if (0..=Self::MAX_MINOR).contains(&minor) {
            Ok(Self { minor, currency })
        } else {
            Err(Refusal::AmountOutOfRange)
        }
    }

    /// The nearest amount that there is to a total.
    pub fn clamped(minor: i128, currency: Currency) -> Self {
        Self { minor: minor.clamp(0, Self::MAX_MINOR.into()) as i64, currency }
    }

    /// Reads `1234.5`. Digits finer than the currency's minor unit are refused, not rounded.
    pub fn parse(decimal: &str, currency: Currency) -> Result<Self, Refusal> {
        let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
        let places = Self::places(currency) as usize;
        let fraction = fraction.trim_end_matches('0');
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        if whole.is_empty() || !is_digits(whole) || !is_digits(fraction) || fraction.len() > places {
            return Err(Refusal::NotAnAmount(excerpt(decimal)));
        }
        let minor = format!("{whole}{fraction:0<places$}").parse().map_err(|_| Refusal::AmountOutOfRange)?;
        Self::new(minor, currency)
    }

    /// Those that are in use, leaving out funds, metals and the superseded.
    pub fn currencies() -> impl Iterator<Item = Currency> {
        Currency::iter().filter(|currency| currency.flags().is_empty())
    }

    /// How many decimal places `currency` has.
    pub fn places(currency: Currency) -> u32 {
        currency.exponent().map_or(0, u32::from)
    }

    pub fn minor(self) -> i64 {
        self.minor
    }

    pub fn currency(self) -> Currency {
        self.currency
    }

    pub fn decimal(self) -> String {
        Self::signed_decimal(self.minor.into(), self.currency)
    }

    /// A total, which may be negative or larger than any one amount, as a decimal string.
    pub fn signed_decimal(minor: i128, currency: Currency) -> String {
        let places = Self::places(currency);
        let (sign, size, unit) =
            (if minor < 0 { "-" } else { "" }, minor.unsigned_abs(), 10_u128.pow(places));
        match places as usize {
            0 => format!("{sign}{size}"),
            width => format!("{sign}{}.{:0width$}", size / unit, size % unit),
        }
    }

    /// One of `ways` equal shares, rounded down: the owner takes the remainder.
    pub fn share(self, ways: u16) -> Self {
        Self { minor: self.minor / i64::from(ways.max(1)), ..self }
    }

    /// What this share of a bill becomes when the bill is corrected.
    pub fn follow_bill(self, ways: Option<u16>, old_bill: Self, new_bill: Self) -> Self {
        if let Some(ways) = ways {
            return new_bill.share(ways);
        }
        let scaled = i128::from(self.minor) * i128::from(new_bill.minor) / i128::from(old_bill.minor.max(1));
        Self { minor: i64::try_from(scaled).unwrap_or(i64::MAX).min(new_bill.minor), ..new_bill }
    }

    /// What is left after `paid` minor units, and nothing when more was paid.
    pub fn less(self, paid: i64) -> Self {
        Self { minor: self.minor.saturating_sub(paid).clamp(0, self.minor), ..self }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.decimal(), self.currency.code())
    }
}

impl TryFrom<Decimal> for Money {
    type Error = Refusal;

    fn try_from(decimal: Decimal) -> Result<Self, Refusal> {
        Self::parse(&decimal.amount, decimal.currency)
    }
}

impl From<Money> for Decimal {
    fn from(money: Money) -> Self {
        Self { amount: money.decimal(), currency: money.currency }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usd(decimal: &str) -> Money {
        Money::parse(decimal, Currency::USD).unwrap()
    }

    #[test]
    fn decimals_follow_the_currency() {
        for (typed, currency, minor, shown) in [
            ("42.1", Currency::USD, 4210, "42.10"),
            ("0.05", Currency::EUR, 5, "0.05"),
            ("1200.00", Currency::JPY, 1200, "1200"),
            ("1.25", Currency::KWD, 1250, "1.250"),
        ] {
            let money = Money::parse(typed, currency).unwrap();
            assert_eq!((money.minor(), money.decimal().as_str()), (minor, shown));
        }
        assert_eq!(Money::signed_decimal(-5, Currency::USD), "-0.05");
    }

    #[test]
    fn inexact_negative_and_absurd_amounts_are_refused() {
        for typed in ["", "-4", "1.005", "1e3", "1.2.3", "99999999999999999999999"] {
            assert!(Money::parse(typed, Currency::USD).is_err(), "{typed}");
        }
    }

    #[test]
    fn shares_follow_a_corrected_bill() {
        assert_eq!(usd("33.33").follow_bill(Some(3), usd("100"), usd("120")), usd("40"));
        assert_eq!(usd("25").follow_bill(None, usd("100"), usd("80")), usd("20"));
    }
}
