//! Exchange rates. A record keeps its own currency for good, and a rate only says what it comes to in another.

use std::fmt;

use iso_currency::Currency;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Money, Refusal, excerpt};

/// Enough for any currency against any other, and few enough that no product overflows.
const MOST_DIGITS: usize = 12;
/// Of a rate that is worked out from two others, as the European Central Bank gives its own.
const SIGNIFICANT_DIGITS: usize = 6;

/// What one unit of `of` is worth in `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "Written", into = "Written")]
#[ts(as = "Written")]
pub struct Rate {
    of: Currency,
    to: Currency,
    /// The worth is `digits` divided by ten to the power of `places`. It is above zero.
    digits: u64,
    places: u32,
}

#[derive(Serialize, Deserialize, TS)]
#[ts(rename = "Rate")]
struct Written {
    #[ts(type = "string")]
    of: Currency,
    #[ts(type = "string")]
    to: Currency,
    worth: String,
}

impl Rate {
    /// Reads `0.86`.
    pub fn parse(of: Currency, worth: &str, to: Currency) -> Result<Self, Refusal> {
        if of == to {
            return Err(Refusal::RateOfItself(of.code()));
        }
        let (whole, fraction) = worth.split_once('.').unwrap_or((worth, ""));
        let fraction = fraction.trim_end_matches('0');
        let all = format!("{}{fraction}", whole.trim_start_matches('0'));
        let is_figure = all.len() <= MOST_DIGITS && all.bytes().all(|byte| byte.is_ascii_digit());
        let digits = all.parse().ok().filter(|&digits| is_figure && digits > 0);
        let digits = digits.ok_or_else(|| Refusal::NotARate(excerpt(worth)))?;
        Ok(Self { of, to, digits, places: fraction.len() as u32 })
    }

    /// Between two currencies that are each quoted against a third. It is rounded here, so that the rate
    /// which is shown is the one that is used.
    pub fn between(of: Self, to: Self) -> Option<Self> {
        let (above, below) = (scaled(to.digits, of.places), scaled(of.digits, to.places));
        let at = |places| Some(divide(above.checked_mul(10_i128.pow(places))?, below));
        let enough = 10_i128.pow(SIGNIFICANT_DIGITS as u32 - 1);
        let places =
            (0..MOST_DIGITS as u32).find(|&places| at(places) >= Some(enough)).unwrap_or(MOST_DIGITS as u32);
        Self::parse(of.to, &decimal(at(places)?.try_into().ok()?, places), to.to)
            .ok()
            .filter(|_| of.of == to.of)
    }

    /// The one at which `of` comes to `to`.
    pub fn implied(of: Money, to: Money) -> Option<Self> {
        let (above, below) = (
            scaled(to.minor().try_into().ok()?, Money::places(of.currency())),
            scaled(of.minor().try_into().ok()?, Money::places(to.currency())),
        );
        let with = |places| {
            let digits =
                divide(above.checked_mul(10_i128.pow(places))?, Some(below).filter(|&below| below > 0)?);
            Self::parse(of.currency(), &decimal(digits.try_into().ok()?, places), to.currency()).ok()
        };
        (0..=MOST_DIGITS as u32)
            .filter_map(with)
            .find(|rate| rate.convert(of.minor().into(), of.currency()) == Some(to.minor().into()))
    }

    pub fn of(self) -> Currency {
        self.of
    }

    pub fn to(self) -> Currency {
        self.to
    }

    pub fn worth(self) -> String {
        decimal(self.digits, self.places)
    }

    /// Whether it is between these two currencies, either way round.
    pub fn joins(self, one: Currency, other: Currency) -> bool {
        [(self.of, self.to), (self.to, self.of)].contains(&(one, other))
    }

    /// Minor units of `from`, one of its two currencies, as minor units of the other. Half a unit rounds away
    /// from zero, so that a refund undoes its expense. Nothing when the result is too large to be an amount.
    pub fn convert(self, minor: i128, from: Currency) -> Option<i128> {
        let of_unit = scaled(1, self.places + Money::places(self.of));
        let to_unit = scaled(self.digits, Money::places(self.to));
        let (above, below) = if from == self.of { (to_unit, of_unit) } else { (of_unit, to_unit) };
        let converted = divide(minor.checked_mul(above)?, below);
        (converted.abs() <= Money::MAX_MINOR.into()).then_some(converted)
    }
}

fn scaled(digits: u64, places: u32) -> i128 {
    i128::from(digits) * 10_i128.pow(places)
}

fn divide(above: i128, below: i128) -> i128 {
    above / below + above.signum() * i128::from(2 * (above % below).abs() >= below)
}

fn decimal(digits: u64, places: u32) -> String {
    let padded = format!("{digits:0>width$}", width = places as usize + 1);
    let (whole, fraction) = padded.split_at(padded.len() - places as usize);
    if fraction.is_empty() { padded } else { format!("{whole}.{fraction}") }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1 {} = {} {}", self.of.code(), self.worth(), self.to.code())
    }
}

impl TryFrom<Written> for Rate {
    type Error = Refusal;

    fn try_from(Written { of, to, worth }: Written) -> Result<Self, Refusal> {
        Self::parse(of, &worth, to)
    }
}

impl From<Rate> for Written {
    fn from(rate: Rate) -> Self {
        Self { of: rate.of, to: rate.to, worth: rate.worth() }
    }
}

#[cfg(test)]
mod tests {
    use Currency::{EUR, GBP, IDR, JPY, KWD, USD};

    use super::*;

    fn rate(of: Currency, worth: &str, to: Currency) -> Rate {
        Rate::parse(of, worth, to).unwrap()
    }

    #[test]
    fn it_converts_either_way_between_minor_units_of_any_size() {
        for (rate, minor, from, expected) in [
            (rate(EUR, "0.86", GBP), 10000, EUR, 8600),
            (rate(EUR, "0.86", GBP), 8600, GBP, 10000),
            (rate(EUR, "174.01", JPY), 1250, EUR, 2175),
            (rate(EUR, "174.01", JPY), 1200, JPY, 690),
            (rate(KWD, "3.26", USD), 1250, KWD, 408),
            (rate(EUR, "0.5", GBP), 1, EUR, 1),
            (rate(EUR, "0.5", GBP), -1, EUR, -1),
            (rate(EUR, ".49", GBP), 1, EUR, 0),
        ] {
            assert_eq!(rate.convert(minor, from), Some(expected), "{minor} at {rate}");
        }
        assert_eq!(rate(EUR, "999999999999", IDR).convert(Money::MAX_MINOR.into(), EUR), None);
        assert_eq!(rate(EUR, "0.000000000001", KWD).convert(i128::MAX, KWD), None);
    }

    #[test]
    fn a_rate_between_two_others_has_six_figures() {
        let between = |of, to| Rate::between(of, to).unwrap().to_string();
        assert_eq!(between(rate(EUR, "1.0939", USD), rate(EUR, "0.83673", GBP)), "1 USD = 0.764905 GBP");
        assert_eq!(between(rate(EUR, "19932.94", IDR), rate(EUR, "1.0939", USD)), "1 IDR = 0.000054879 USD");
        assert_eq!(between(rate(EUR, "0.83673", GBP), rate(EUR, "174.01", JPY)), "1 GBP = 207.964 JPY");
    }

    #[test]
    fn nothing_a_sign_and_too_many_digits_are_refused() {
        for worth in ["", ".", "0", "0.00", "-1", "+1", "1e3", "1.2.3", "1234567890123", "0.0000000000001"] {
            assert!(Rate::parse(EUR, worth, GBP).is_err(), "{worth}");
        }
        assert!(Rate::parse(EUR, "1", EUR).is_err());
    }
}
