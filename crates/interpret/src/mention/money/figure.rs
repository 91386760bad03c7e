use qilife_domain::{Currency, Money};

use crate::Context;
use crate::number::{self, Decimal};
use crate::token::{Case, Cursor, Gap, Shape};
use crate::vocabulary::Class;

/// The number in an amount. What `3.125` is worth cannot be said until its currency is known.
#[derive(Debug, Clone)]
pub struct Figure {
    written: Written,
    scale: u64,
}

#[derive(Debug, Clone)]
enum Written {
    Digits(String),
    Words(Decimal),
}

const MOST_SPACED_GROUPS: usize = 4;

impl Figure {
    pub fn take(cursor: &mut Cursor) -> Option<Self> {
        Self::take_scaled(cursor, false)
    }

    /// A figure that is known to be money. Then `5m` is five million, not five metres, and `.99` is a price.
    pub fn take_price(cursor: &mut Cursor) -> Option<Self> {
        let fraction = cursor.attempt(|cursor| {
            cursor.expect(&["."]).filter(|()| cursor.gap() == Gap::Touching)?;
            cursor.take(|token| token.digits(2).map(|_| format!("0.{}", token.word)))
        });
        match fraction {
            Some(digits) => Some(Self { written: Written::Digits(digits), scale: 1 }),
            None => Self::take_scaled(cursor, true),
        }
    }

    /// The `a` of `a dollar`, but not of `a euro account`.
    pub fn article(cursor: &mut Cursor) -> Option<Self> {
        let describes = cursor.ahead(2).next_is(|token| token.is_content());
        let is_word =
            cursor.ahead(1).next_is(|token| token.spells(&["dollar", "buck", "quid", "pound", "euro"]));
        (is_word && !describes && cursor.word(&["a"]))
            .then(|| Self { written: Written::Words(1.into()), scale: 1 })
    }

    fn take_scaled(cursor: &mut Cursor, is_money: bool) -> Option<Self> {
        let written = match cursor
            .attempt(mixed)
            .map(Written::Words)
            .or_else(|| cursor.attempt(digits).map(Written::Digits))
        {
            Some(written) => written,
            None => Written::Words(cursor.attempt(part_of_scale).or_else(|| cursor.attempt(words))?),
        };
        let scale = cursor.attempt(|cursor| {
            // `75 - million`
            cursor.attempt(|cursor| {
                cursor.expect(&["-"]).filter(|()| cursor.next_is(|scale| scale.word.len() > 4))
            });
            let could_be_unit = cursor.next_is(|token| token.is(Class::Unit));
            // A bank's `CR` is a credit, and the `m` of `£45 m&s` is a shop.
            let is_other = cursor.next_is(|token| token.word == "cr" && token.case == Case::Upper)
                || (cursor.gap() == Gap::Space && cursor.ahead(1).at_word(&["&"]));
            (!is_other).then_some(())?;
            cursor
                .value(Class::Scale)
                .filter(|_| is_money || !could_be_unit || cursor.at_class(Class::Currency))
        });
        Some(Self { written, scale: scale.unwrap_or(1) })
    }

    pub fn value(&self, currency: Currency, context: &Context) -> Option<Decimal> {
        let value = match &self.written {
            Written::Words(value) => *value,
            Written::Digits(digits) => {
                let local_mark = if context.locale.decimal_comma() { ',' } else { '.' };
                // `1.200 €` has three decimals only if the euro could have.
                let allows_three =
                    Money::places(currency) == 3 || self.scale > 1 || currency != Currency::EUR;
                Decimal::parse(digits, |mark| mark == local_mark && allows_three)?
            }
        };
        value.times(self.scale)
    }

    pub fn money(&self, currency: Currency, context: &Context) -> Option<Money> {
        self.value(currency, context)?.money(currency)
    }

    pub fn is_in_words(&self) -> bool {
        matches!(self.written, Written::Words(_))
    }
}

/// `2 1/2 dollars`.
fn mixed(cursor: &mut Cursor) -> Option<Decimal> {
    let whole = cursor.take(|token| token.digits(3))?;
    let above = cursor.take(|token| token.digits(1).filter(|_| token.gap == Gap::Space))?;
    let below = cursor.take(|token| {
        token.digits(1).filter(|below| token.gap == Gap::Slash && [2, 4].contains(below) && above < *below)
    })?;
    cursor
        .at_any(&[Class::Currency, Class::MinorUnit, Class::Scale])
        .then(|| Decimal::new((100 * whole + 100 * above / below).into(), 2))
}

/// Digits, with any further groups of three after spaces: `12 500`.
fn digits(cursor: &mut Cursor) -> Option<String> {
    let opens_groups = cursor.next_is(|token| token.digits(3).is_some());
    let mut digits = cursor.take(|token| (token.shape == Shape::Number).then(|| token.word.clone()))?;
    for _ in 0..MOST_SPACED_GROUPS {
        let Some(group) =
            cursor.peek().filter(|token| token.shape == Shape::Number && token.gap == Gap::Space)
        else {
            break;
        };
        let is_group = group.word.split(['.', ',']).next().is_some_and(|whole| whole.len() == 3);
        if !opens_groups || !is_group || digits.contains(['.', ',']) {
            break;
        }
        digits = format!("{digits} {}", group.word);
        *cursor = cursor.ahead(1);
    }
    Some(digits)
}

/// `forty`, `two and a half`, `one point five`, and the dictated price `twelve fifty`.
fn words(cursor: &mut Cursor) -> Option<Decimal> {
    let whole = number::cardinal(cursor)?;
    let fraction = if cursor.phrase(&["and", "a", "half"]) {
        Some(Decimal::HALF)
    } else if let Some(fraction) = cursor.attempt(after_point) {
        Some(fraction)
    } else {
        let cents =
            |cursor: &mut Cursor| number::two_digits(cursor).filter(|&cents| cents >= 10 && whole < 100);
        let spoken_cents = cursor.attempt(cents);
        // `two fifty rupees` is 250: nobody says the currency after the cents.
        if let Some(rest) = spoken_cents.filter(|_| cursor.at_class(Class::Currency)) {
            return Some((whole * 100 + u64::from(rest)).into());
        }
        spoken_cents.map(|cents| Decimal::new(cents.into(), 2))
    };
    fraction.map_or(Some(whole.into()), |fraction| fraction.plus(whole.into()))
}

fn after_point(cursor: &mut Cursor) -> Option<Decimal> {
    cursor.expect(&["point"])?;
    let first = number::two_digits(cursor)?;
    let second =
        cursor.attempt(|cursor| number::two_digits(cursor).filter(|&digit| digit < 10 && first < 10));
    let (units, places) =
        second.map_or((first, 1 + u32::from(first >= 10)), |second| (first * 10 + second, 2));
    Some(Decimal::new(units.into(), places))
}

/// The start of `half a million` or `three quarters of a billion`.
fn part_of_scale(cursor: &mut Cursor) -> Option<Decimal> {
    cursor.word(&["a"]);
    let count = number::two_digits(cursor).unwrap_or(1);
    let part = if cursor.word(&["half"]) {
        Decimal::HALF
    } else {
        cursor.expect(&["quarter", "quarters"]).map(|()| Decimal::new(25, 2))?
    };
    cursor.word(&["of"]);
    cursor.word(&["a"]);
    part.times(count.into()).filter(|_| cursor.at_class(Class::Scale) || cursor.at_class(Class::Currency))
}
