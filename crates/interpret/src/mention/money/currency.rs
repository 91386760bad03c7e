//! Which currency a sign, a word or a code means.

use std::sync::LazyLock;

use qilife_domain::{Currency, Money};

use crate::token::{Case, Cursor, Gap, Shape, Token, tokenize};
use crate::vocabulary::{Class, Entry};

/// `$`, `US$`, `Rs.` or `EUR`, ahead of a figure.
pub fn before(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    // `indian £30` and `mexican $25` are meals.
    let is_cuisine = cursor.at_class(Class::Cuisine);
    if !is_cuisine && let Some(currency) = cursor.attempt(|cursor| qualified(cursor, home)) {
        return Some(currency);
    }
    if cursor.ahead(1).next_is(|next| next.shape == Shape::Number || next.spells(&["."]))
        && let Some(home) = home_sign(cursor, home)
    {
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
    let is_suffix = !cursor.at_word(&["r", "n", "p", "k", "q"]);
    (cursor.attempt(by_full_name).or_else(|| cursor.attempt(|cursor| qualified(cursor, home))))
        .or_else(|| cursor.attempt(|cursor| named(cursor, home)))
        .or_else(|| is_suffix.then(|| home_sign(cursor, home))?)
        .or_else(|| cursor.take(|token| by_unit(token, home)))
}

fn home_sign(cursor: &mut Cursor, home: Currency) -> Option<Currency> {
    let is_homes = |sign: &Token| {
        (home == Currency::NGN && sign.word == "n")
            || sign.entry(Class::HomeSign).is_some_and(|own| own.value.contains(home.code()))
    };
    cursor.skip_if(is_homes).then_some(home)
}

/// The words of each currency's English name: `georgian`, `lari`.
static NAMES: LazyLock<Vec<(Vec<String>, Currency)>> = LazyLock::new(|| {
    let words =
        |currency: Currency| tokenize(currency.name(), &[]).into_iter().map(|token| token.word).collect();
    Money::currencies().map(|currency| (words(currency), currency)).collect()
});

fn is_unit(token: &Token, unit: &str) -> bool {
    token.word == unit || ["s", "es"].iter().any(|ending| token.word.strip_suffix(ending) == Some(unit))
}

/// `moroccan dirhams`.
fn by_full_name(cursor: &mut Cursor) -> Option<Currency> {
    let rest = cursor.rest();
    rest.get(1).filter(|_| rest[0].shape == Shape::Word && !rest[0].is_grammar())?;
    let is_typed = |words: &[String]| {
        words.len() > 1
            && words.len() <= rest.len()
            && rest.iter().zip(words).all(|(token, word)| is_unit(token, word))
    };
    let (words, currency) = NAMES.iter().find(|(words, _)| is_typed(words))?;
    *cursor = cursor.ahead(words.len());
    Some(*currency)
}

/// `lari`, or `kwacha` where only one is meant. A unit that is an English word too, such as `real`, needs its country.
fn by_unit(token: &Token, home: Currency) -> Option<Currency> {
    (token.word.len() > 3 && token.is_strange()).then_some(())?;
    let all: Vec<_> = NAMES
        .iter()
        .filter(|(words, _)| words.last().is_some_and(|unit| is_unit(token, unit)))
        .map(|name| name.1)
        .collect();
    match all[..] {
        [only] => Some(only),
        _ => all.contains(&home).then_some(home),
    }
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
    // A sign that stands apart from its figure too may stand apart from its letter: `c $ 44`.
    let is_spaced = cursor.ahead(1).gap() == Gap::Space && !cursor.after_word(&["a"]);
    if is_letter && ((cursor.gap() != Gap::Touching && !is_spaced) || !cursor.at_word(&["$"])) {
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
