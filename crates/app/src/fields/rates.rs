//! Rates as people type them: `0.86`, `EUR=0.86`, `1 EUR = 0,86 GBP`, and several with `;` between them.

use qilife_domain::{Currency, Field, Locale, Rate, excerpt};

use crate::{AppError, Result};

/// A rate that names no currency is of `of`, and one that names only the first is in `to`.
pub(crate) fn rates(typed: &str, of: Option<Currency>, to: Currency, locale: &Locale) -> Result<Vec<Rate>> {
    let mut rates: Vec<Rate> = Vec::new();
    for text in typed.replace(", ", ";").split([';', '\n']).map(str::trim).filter(|text| !text.is_empty()) {
        let unreadable = |expected: &str| AppError::Unreadable {
            field: Field::Rate,
            text: excerpt(text),
            expected: expected.into(),
        };
        let example =
            || unreadable(&format!("a rate, such as EUR=0.86, where one euro is 0.86 {}", to.code()));
        let code = |code: &str| Currency::from_code(&code.trim().to_uppercase()).ok_or_else(example);
        let (of, worth) = match text.split_once('=') {
            Some((first, worth)) => (code(first.trim().strip_prefix('1').unwrap_or(first))?, worth.trim()),
            None => (of.ok_or_else(example)?, text),
        };
        let (figure, second) = worth.split_at(worth.find(char::is_alphabetic).unwrap_or(worth.len()));
        let (figure, to) = (figure.trim(), if second.is_empty() { to } else { code(second)? });
        if may_be_thousands(figure, locale) {
            return Err(unreadable(
                "a rate, since its mark may stand for thousands. Leave the mark out, or add a 0 after the decimals",
            ));
        }
        let rate = Rate::parse(of, &figure.replace(',', "."), to)?;
        if rates.iter().any(|other| other.joins(of, to)) {
            return Err(unreadable("a second rate between the same two currencies"));
        }
        rates.push(rate);
    }
    Ok(rates)
}

/// `1,475` is a rate of the won in London, and nearly one and a half in Berlin.
fn may_be_thousands(figure: &str, locale: &Locale) -> bool {
    let mark = if locale.decimal_comma() { '.' } else { ',' };
    figure
        .split_once(mark)
        .is_some_and(|(whole, rest)| rest.len() == 3 && !whole.trim_start_matches('0').is_empty())
}
