use std::{fmt, str::FromStr};

use iso_currency::{Country, Currency};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, excerpt};

/// A language and, where known, a region: `en-GB`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "String", into = "String")]
#[ts(type = "string")]
pub struct Locale {
    language: String,
    region: Option<String>,
}

const MONTH_FIRST_REGIONS: &[&str] = &["US", "CA", "PH", "PR", "CN", "JP", "KR", "TW", "HU"];
const DECIMAL_POINT_LANGUAGES: &[&str] = &[
    "en", "ga", "cy", "mt", "he", "hi", "bn", "ta", "te", "mr", "ur", "ja", "ko", "zh", "th", "ms", "fil",
    "sw",
];
const DECIMAL_POINT_REGIONS: &[&str] = &["US", "MX", "PR", "PE", "CH", "LI"];

impl Locale {
    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn region(&self) -> Option<&str> {
        self.region.as_deref()
    }

    /// The region's currency, and US dollars where there is no region.
    pub fn currency(&self) -> Currency {
        let country = self.region().and_then(|region| Country::from_str(region).ok());
        let in_use = country.map(Currency::from_country).unwrap_or_default();
        let mut regular = in_use.into_iter().filter(|currency| currency.flags().is_empty());
        // A country's own currency starts with its code; the others are merely accepted there.
        let own = regular.clone().find(|currency| Some(&currency.code()[..2]) == self.region());
        own.or_else(|| regular.next()).unwrap_or(Currency::USD)
    }

    /// Whether `6/7` is the sixth of July.
    pub fn day_first(&self) -> bool {
        match self.region() {
            Some(region) => !MONTH_FIRST_REGIONS.contains(&region) || self.language == "fr",
            None => self.language != "en",
        }
    }

    /// Whether `1,234` is a little more than one.
    pub fn decimal_comma(&self) -> bool {
        !DECIMAL_POINT_LANGUAGES.contains(&self.language())
            && !self.region().is_some_and(|region| DECIMAL_POINT_REGIONS.contains(&region))
    }
}

impl Default for Locale {
    fn default() -> Self {
        Self { language: "en".into(), region: Some("US".into()) }
    }
}

impl FromStr for Locale {
    type Err = Refusal;

    /// Takes BCP 47 (`zh-Hant-TW`) and POSIX (`en_GB.UTF-8`) spellings.
    fn from_str(tag: &str) -> Result<Self, Refusal> {
        let is_letters = |part: &&str| part.bytes().all(|byte| byte.is_ascii_alphabetic());
        let mut parts = tag.split(['.', '@']).next().unwrap_or_default().split(['-', '_']);
        let language = parts.next().filter(is_letters).filter(|part| matches!(part.len(), 2 | 3));
        Ok(Self {
            language: language.ok_or_else(|| Refusal::NotALocale(excerpt(tag)))?.to_ascii_lowercase(),
            region: parts.filter(is_letters).find(|part| part.len() == 2).map(str::to_ascii_uppercase),
        })
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.region {
            Some(region) => write!(f, "{}-{region}", self.language),
            None => f.write_str(&self.language),
        }
    }
}

impl TryFrom<String> for Locale {
    type Error = Refusal;

    fn try_from(tag: String) -> Result<Self, Refusal> {
        tag.parse()
    }
}

impl From<Locale> for String {
    fn from(locale: Locale) -> Self {
        locale.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_currency_and_date_order() {
        for (tag, currency, day_first, decimal_comma) in [
            ("en-US", Currency::USD, false, false),
            ("en_GB.UTF-8", Currency::GBP, true, false),
            ("en-ie", Currency::EUR, true, false),
            ("en-IN", Currency::INR, true, false),
            ("de-DE", Currency::EUR, true, true),
            ("de-CH", Currency::CHF, true, false),
            ("en", Currency::USD, false, false),
        ] {
            let locale: Locale = tag.parse().unwrap();
            let found = (locale.currency(), locale.day_first(), locale.decimal_comma());
            assert_eq!(found, (currency, day_first, decimal_comma), "{tag}");
        }
        assert!("C".parse::<Locale>().is_err());
    }
}
