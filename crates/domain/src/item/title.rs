//! An amount that is written in a title, as in `pay rent 900`, follows the amount itself.

use crate::{Item, Money, Names, Record};

impl Item {
    /// The title of `other` as it would be with this item's amount. Nothing when that would not change it.
    pub fn title_after(&self, other: &Self) -> Option<String> {
        other
            .money
            .zip(self.money)
            .filter(|(old, new)| old != new)
            .and_then(|(old, new)| with_amount(&other.title, old, new))
    }
}

impl Record {
    pub fn title_after(&self, other: &Self) -> Option<String> {
        self.to_item(&Names::new()).title_after(&other.to_item(&Names::new()))
    }
}

/// Words after which a number is a sum.
const BEFORE_A_SUM: [&str; 8] = ["pay", "repay", "send", "transfer", "owe", "owes", "for", "of"];

/// Nothing when no word of `title` is the `old` amount, or when it is not plain which of several is.
pub(super) fn with_amount(title: &str, old: Money, new: Money) -> Option<String> {
    let mut words: Vec<String> = title.split(' ').map(Into::into).collect();
    let mut found: Vec<_> =
        words.iter().enumerate().filter_map(|(at, word)| Some((at, changed(word, old, new)?))).collect();
    if found.len() > 1 {
        let has_sign = |at: usize| !words[at].starts_with(|letter: char| letter.is_ascii_digit());
        let follows_verb =
            |at: usize| at > 0 && BEFORE_A_SUM.contains(&words[at - 1].to_lowercase().as_str());
        let any_has_sign = found.iter().any(|&(at, _)| has_sign(at));
        found.retain(|&(at, _)| if any_has_sign { has_sign(at) } else { follows_verb(at) });
    }
    let [(at, word)] = <[_; 1]>::try_from(found).ok()?;
    words[at] = word;
    Some(words.join(" "))
}

fn changed(word: &str, old: Money, new: Money) -> Option<String> {
    let (start, end) = (
        word.find(|letter: char| letter.is_ascii_digit())?,
        word.rfind(|letter: char| letter.is_ascii_digit())? + 1,
    );
    let (before, figure, rest) = (&word[..start], &word[start..end], &word[end..]);
    let is_thousands = rest.starts_with(['k', 'K']) && !rest[1..].starts_with(char::is_alphanumeric);
    let (rest, scale) = if is_thousands { (&rest[1..], 1000) } else { (rest, 1) };
    let unit = rest.trim_end_matches([',', '.', ';', ':', ')', '!', '?']);
    // `3pm`, `2nd` and `A4` are no amounts.
    let is_unit = |text: &str| {
        !text.contains(char::is_alphanumeric) || text.eq_ignore_ascii_case(old.currency().code())
    };
    let reads = |thousands: &str, point| {
        Money::parse(&figure.replace(thousands, "").replace(point, "."), old.currency())
            .is_ok_and(|money| money.minor().checked_mul(scale) == Some(old.minor()))
    };
    let point = [(",", "."), (".", ",")].into_iter().find(|&(thousands, point)| reads(thousands, point))?.1;
    let decimal = new.decimal();
    let is_whole =
        decimal.split_once('.').is_some_and(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
    let figure = if is_whole { decimal.split('.').next()?.to_owned() } else { decimal.replace('.', point) };
    (is_unit(before) && is_unit(unit)).then(|| match new.currency() == old.currency() {
        true => format!("{before}{figure}{rest}"),
        false => format!("{figure} {}{}", new.currency().code(), &rest[unit.len()..]),
    })
}

#[cfg(test)]
mod tests {
    use crate::{Currency, Money};

    #[test]
    fn only_the_amount_changes() {
        let usd = |decimal| Money::parse(decimal, Currency::USD).unwrap();
        for (title, old, new, changed) in [
            ("pay rent 900", "900", usd("950"), Some("pay rent 950")),
            (
                "pay rent $1,200.00, split with Ana",
                "1200",
                usd("1250.5"),
                Some("pay rent $1250.50, split with Ana"),
            ),
            ("Miete 12,50", "12.5", usd("13.75"), Some("Miete 13,75")),
            ("pay $20 to Sam", "20", Money::parse("18", Currency::EUR).unwrap(), Some("pay 18 EUR to Sam")),
            ("pay 3 at 3pm", "3", usd("4"), Some("pay 4 at 3pm")),
            ("pay 20 for parking at gate 20", "20", usd("25"), Some("pay 25 for parking at gate 20")),
            ("flat 20 rent $20", "20", usd("25"), Some("flat 20 rent $25")),
            ("pay plumber 2k", "2000", usd("2500"), Some("pay plumber 2500")),
            ("A4 paper for flat 40", "4", usd("5"), None),
        ] {
            assert_eq!(super::with_amount(title, usd(old), new).as_deref(), changed, "{title}");
        }
    }
}
