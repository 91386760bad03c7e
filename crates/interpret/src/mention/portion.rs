//! Parts of a whole, and counts: `40%`, `a third`, `2 shares`, `60/40`, `a dozen`.

use qilife_domain::Money;

use crate::Context;
use crate::mention::money::Figure;
use crate::number::{self, Decimal};
use crate::token::{Cursor, Gap, Shape, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proportion {
    /// In hundredths, as a weight is.
    Percent(u32),
    Weight(u32),
    Fraction(u32, u32),
    Rest,
    /// As much as the one before.
    Same,
}

/// The first in `words`, unless they are a plain amount.
pub fn proportion(words: &[Token], context: &Context) -> Option<Proportion> {
    Cursor::each(words).find_map(|at| {
        let rules = [percent, weight, fraction];
        rules.iter().find_map(|rule| rule(at, context)).or_else(|| match at.peek()?.word.as_str() {
            "rest" | "remainder" | "remaining" | "balance" | "left" | "difference" | "other" | "else" => {
                Some(Proportion::Rest).filter(|_| !words.iter().any(|word| word.shape == Shape::Number))
            }
            "same" | "too" | "ditto" | "likewise" => Some(Proportion::Same),
            "double" | "twice" => Some(Proportion::Weight(200)),
            "triple" => Some(Proportion::Weight(300)),
            "nothing" | "none" => Some(Proportion::Percent(0)),
            "all" | "everything" | "whole" | "full" if !at.ahead(1).at_word(&["else", "the"]) => {
                Some(Proportion::Percent(10_000))
                    .filter(|_| words.len() < 4 && !words.iter().any(|word| word.shape == Shape::Number))
            }
            _ => None,
        })
    })
}

fn hundredths(at: &mut Cursor, context: &Context) -> Option<u32> {
    Figure::take(at)?.value(context.currency, context)?.in_places(2)?.try_into().ok()
}

fn percent(mut at: Cursor, context: &Context) -> Option<Proportion> {
    let percent = hundredths(&mut at, context)?;
    (at.word(&["%", "percent", "pct", "pc"]) || at.phrase(&["per", "cent"]))
        .then_some(Proportion::Percent(percent))
}

fn weight(mut at: Cursor, context: &Context) -> Option<Proportion> {
    let is_times = at.word(&["x", "×"]);
    let weight = if at.phrase(&["half", "a"]) {
        50
    } else {
        hundredths(&mut at, context).or_else(|| at.word(&["a"]).then_some(100))?
    };
    at.word(&["full", "whole"]);
    let units =
        ["x", "×", "share", "part", "portion", "night", "day", "head", "person", "people", "unit", "week"];
    let is_counted =
        at.next_is(|unit| unit.has_stem(&units) || unit.spells(&["shares", "parts", "portions", "heads"]));
    (is_times || is_counted).then_some(Proportion::Weight(weight))
}

fn fraction(mut at: Cursor, _: &Context) -> Option<Proportion> {
    let above = number::whole(&mut at).unwrap_or(1);
    let below = match at.peek()?.word.trim_end_matches('s') {
        _ if at.gap() == Gap::Slash => at.peek()?.digits(2)?,
        "half" | "halve" | "½" => 2,
        "third" | "⅓" => 3,
        "quarter" | "fourth" | "¼" => 4,
        "fifth" => 5,
        "sixth" => 6,
        _ => return None,
    };
    (above <= below && below > 0).then_some(Proportion::Fraction(above, below))
}

/// Rounded down to a whole minor unit.
pub fn fraction_of(whole: Money, above: u32, below: u32) -> Money {
    Money::clamped(i128::from(whole.minor()) * i128::from(above) / i128::from(below), whole.currency())
}

/// The numbers of `60/40`, `2:1:1` or `fifty fifty`.
pub fn ratio(words: &[Token]) -> Vec<u32> {
    let numbers = |word: &Token| match word.shape {
        Shape::Number => word.word.split(':').filter_map(|part| part.parse().ok()).collect(),
        _ => Vec::from_iter(word.value(crate::vocabulary::Class::Cardinal)),
    };
    words.iter().flat_map(numbers).collect()
}

/// `3`, `2.5`, `three`, `a dozen`, `both`.
pub fn count(words: &[Token], context: &Context) -> Option<Decimal> {
    let number =
        Cursor::each(words).find_map(|mut at| Figure::take(&mut at)?.value(context.currency, context));
    let has = |wanted: &[&str]| words.iter().any(|word| word.spells(wanted));
    let numbers: Vec<_> =
        words.iter().filter(|word| word.shape == Shape::Number).map(|word| word.word.as_str()).collect();
    let is_half_more =
        (has(&["and"]) && has(&["half"])) || numbers.ends_with(&["1", "2"]) && numbers.len() == 3;
    match number {
        _ if is_half_more && number.is_none_or(|number| number.whole().is_some()) => {
            number.unwrap_or(1.into()).plus(Decimal::HALF)
        }
        _ if numbers.len() > 1 => None,
        _ if has(&["dozen"]) => number.unwrap_or(1.into()).times(if has(&["half"]) { 6 } else { 12 }),
        None if has(&["both", "couple", "pair", "twice"]) => Some(2.into()),
        None if has(&["half"]) => Some(Decimal::HALF),
        None => has(&["a", "an"]).then_some(1.into()),
        number => number,
    }
}
