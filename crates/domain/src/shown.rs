//! Money and days inside the engine's own sentences: answers, flags and statements.

use chrono::{Datelike, NaiveDate};

use crate::{ClockTime, Currency, Locale, Money};

/// Their signs are read as theirs everywhere.
const OWN_SIGN: [Currency; 3] = [Currency::EUR, Currency::GBP, Currency::INR];

impl Locale {
    /// `$1,234.50` in the home currency, and `1,234.50 AUD` in another that shares its sign.
    pub fn total(&self, minor: i128, currency: Currency, home: Currency) -> String {
        let decimal = Money::signed_decimal(minor.abs(), currency);
        let (whole, fraction) = decimal.split_once('.').unwrap_or((&decimal, ""));
        let (thousands, point) = if self.decimal_comma() { (".", ",") } else { (",", ".") };
        let groups = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        let mut figure = groups.collect::<Vec<_>>().join(thousands);
        if !fraction.is_empty() {
            figure = format!("{figure}{point}{fraction}");
        }
        let sign = if minor < 0 { "−" } else { "" };
        match currency.symbol().symbol.chars().last() {
            Some(symbol @ ('$' | '£' | '€' | '¥' | '₹'))
                if currency == home || OWN_SIGN.contains(&currency) =>
            {
                match self.decimal_comma() {
                    true => format!("{sign}{figure} {symbol}"),
                    false => format!("{sign}{symbol}{figure}"),
                }
            }
            _ => format!("{sign}{figure} {}", currency.code()),
        }
    }

    /// `3:00 pm` or `15:00`.
    pub fn time(&self, time: ClockTime) -> String {
        let has_twelve_hours = self.language() == "en" && !matches!(self.region(), Some("GB" | "IE" | "ZA"));
        time.naive().format(if has_twelve_hours { "%-I:%M %P" } else { "%H:%M" }).to_string()
    }

    /// `13 Mar` or `Mar 13`, with the year when it is not that of `today`.
    pub fn day(&self, day: NaiveDate, today: NaiveDate) -> String {
        let pattern = match (self.day_first(), day.year() == today.year()) {
            (true, true) => "%-d %b",
            (true, false) => "%-d %b %Y",
            (false, true) => "%b %-d",
            (false, false) => "%b %-d, %Y",
        };
        day.format(pattern).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_follows_the_locale_and_names_a_foreign_currency() {
        for (tag, minor, currency, shown) in [
            ("en-US", 123_456_750, Currency::USD, "$1,234,567.50"),
            ("en-AU", -5, Currency::AUD, "−$0.05"),
            ("en-AU", 500, Currency::USD, "5.00 USD"),
            ("de-DE", 123_450, Currency::EUR, "1.234,50 €"),
            ("ja-JP", 1200, Currency::JPY, "¥1,200"),
            ("de-CH", 1200, Currency::CHF, "12.00 CHF"),
        ] {
            let locale: Locale = tag.parse().unwrap();
            assert_eq!(locale.total(minor, currency, locale.currency()), shown);
        }
    }
}
