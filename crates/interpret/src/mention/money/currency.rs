//! Which currency a sign, a word or a code means.

use qilife_domain::Currency;

use crate::token::{Case, Cursor, Gap, Shape, Token};
use crate::vocabulary::{Class, Entry};

/// `$`, `US$`, `Rs.` or `EUR`, ahead of a figure.
pub fn before(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    // `indian £30` and `mexican $25` are meals.
    let is_cuisine = cursor.at_class(Class::Cuisine);
    if !is_cuisine && let Some(currency) = cursor.attempt(|cursor| qualified(cursor, home)) {
        return Some(currency);
    }
    // `R50` is money only at home: elsewhere it is more likely a room or a road.
    if home == Currency::ZAR && cursor.word(&["r"]) {
        return Some(home);
    }
    // Words such as `pounds` and `won` follow their figure; only signs and short forms lead it.
    let leads = cursor.next_is(|token| {
        (token.word.chars().count() <= 3 && !token.is_verb()) || token.spells(&["dollar", "euro", "rupees"])
    });
    let is_sign = cursor.next_is(|token| token.shape == Shape::Symbol);
    let currency = named(cursor, home).filter(|_| leads)?;
    if !is_sign {
        cursor.word(&["$"]);
    }
    Some(currency)
}

/// `€`, `bucks`, `swiss francs` or `SEK`, after a figure.
pub fn after(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    if cursor.at_word(&["won"]) && cursor.ahead(1).next_is(|token| token.is(Class::Determiner)) {
        return None;
    }
    cursor.attempt(|cursor| qualified(cursor, home)).or_else(|| named(cursor, home))
}

/// `cents`, `pence`, `p`.
pub fn minor_unit(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    let is_loose_letter = cursor.gap() == Gap::Space && cursor.next_is(|token| token.word.len() == 1);
    nearest(cursor.entry(Class::MinorUnit).filter(|_| !is_loose_letter)?, home)
}

/// `MUSD` and `kEUR`, as accountants write them.
pub fn scaled_code(token: &Token) -> Option<(u64, Currency)> {
    let (scale, code) =
        token.word.split_at_checked(1).filter(|_| token.word.len() == 4 && !token.is_listed())?;
    let scale = match scale {
        "k" => 1_000,
        "m" => 1_000_000,
        "b" => 1_000_000_000,
        _ => return None,
    };
    Some((scale, Currency::from_code(&code.to_uppercase())?))
}

/// `canadian dollars`, `A$`.
fn qualified(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    let is_letter = cursor.next_is(|token| token.word.len() == 1);
    let currency = nearest(cursor.entry(Class::Nationality)?, home)?;
    if is_letter && (cursor.gap() != Gap::Touching || !cursor.at_word(&["$"])) {
        return None;
    }
    cursor.skip(Class::Currency).then_some(currency)
}

fn named(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    match cursor.entry(Class::Currency) {
        Some(entry) => nearest(entry, home),
        None => cursor.take(|token| code(token, home)),
    }
}

fn code(token: &Token, home: Currency) -> Option<Currency> {
    let could_be_code =
        token.word.len() == 3 && (token.case == Case::Upper || token.word.eq_ignore_ascii_case(home.code()));
    let currency = could_be_code.then(|| Currency::from_code(&token.word.to_uppercase()))??;
    let is_meant = token.case == Case::Upper && !token.is(Class::NotACode) && currency.flags().is_empty();
    (is_meant || (currency == home && !token.is_grammar())).then_some(currency)
}

/// A word such as `dollar` lists every currency that it can mean: the home one wins, then the first.
fn nearest(entry: &Entry, home: Currency) -> Option<Currency> {
    let mut codes = entry.value.split(' ');
    if codes.clone().any(|code| code == home.code()) {
        Some(home)
    } else {
        Currency::from_code(codes.next()?)
    }
}
