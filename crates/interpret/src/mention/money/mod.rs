//! Amounts of money.

mod currency;
mod figure;

pub use figure::Figure;
use qilife_domain::{Currency, Money};

use crate::Context;
use crate::number::{self, Decimal};
use crate::token::{Cursor, Gap};
use crate::vocabulary::Class;

/// An amount that names its currency: `$12`, `12 EUR`, `forty quid`, `80p`, `a tenner`. It has no value when
/// it is too large, or finer than the currency allows.
pub fn marked(cursor: &mut Cursor, context: &Context) -> Option<Option<Money>> {
    let rules = [currency_first, currency_last, banknotes];
    rules.iter().find_map(|rule| cursor.attempt(|cursor| rule(cursor, context)))
}

/// A form field's amount, where a bare number can be nothing else.
pub fn typed(cursor: &mut Cursor, context: &Context) -> Option<Money> {
    match marked(cursor, context) {
        Some(money) => money,
        None => Figure::take(cursor)?.money(context.currency, context),
    }
}

fn currency_first(cursor: &mut Cursor, context: &Context) -> Option<Option<Money>> {
    let named = currency::before(cursor, context.currency)?;
    // `Rs.450`, `EUR -12.00`, `INR: 500`
    let is_short_form = cursor.previous_is(|sign| sign.is_alphanumeric());
    cursor.attempt(|cursor| cursor.expect(&["."]).filter(|()| is_short_form));
    cursor.word(&["-", "+", ":"]);
    let figure = Figure::take_price(cursor)?;
    // In `$20 CAD` the code says which dollar. In `$20 $30` it starts the next amount.
    let code = cursor.attempt(|cursor| {
        currency::after(cursor, named).filter(|_| cursor.previous_is(|last| last.is_alphanumeric()))
    });
    closing_dash(cursor);
    let currency = code.unwrap_or(named);
    let cents = cursor.attempt(named_minor_units).unwrap_or(0);
    Some(with_cents(figure.value(currency, context), cents, currency))
}

fn currency_last(cursor: &mut Cursor, context: &Context) -> Option<Option<Money>> {
    let is_weighed = cursor.after_word(&["gained", "weigh", "weighs", "weighed", "down", "lose", "lifted"]);
    let figure = Figure::take(cursor).or_else(|| Figure::article(cursor))?;
    if closing_dash(cursor) && !cursor.at_class(Class::Currency) {
        return Some(figure.money(context.currency, context));
    }
    // `a 10 - dollar bill`
    cursor.attempt(|cursor| {
        cursor
            .expect(&["-"])
            .filter(|()| cursor.next_is(|unit| unit.word.len() > 3 && unit.is(Class::Currency)))
    });
    if let Some(currency) = cursor.attempt(|cursor| currency::minor_unit(cursor, context.currency)) {
        // `9p` is a time of day where there are no pence, and `1080p` is never money.
        let value = figure.value(currency, context)?;
        let is_letter = cursor.previous_is(|unit| unit.word.len() == 1);
        let fits = currency == context.currency && value.whole().is_some_and(|count| count < 100);
        return (fits || !is_letter).then(|| value.hundredths().money(currency));
    }
    if let Some((scale, currency)) = cursor.take(currency::scaled_code) {
        return Some(figure.value(currency, context).and_then(|value| value.times(scale)?.money(currency)));
    }
    // The sign in `2 $5 bills` belongs to the 5.
    let opens_next = cursor.gap() == Gap::Space && cursor.ahead(1).gap() == Gap::Touching;
    if opens_next && cursor.ahead(1).next_is(|token| token.word.starts_with(|c: char| c.is_ascii_digit())) {
        return None;
    }
    let currency = currency::after(cursor, context.currency)?;
    let has_ounces = cursor.ahead(1).at_word(&["ounce", "ounces", "oz"]);
    let weighs_something = cursor.at_word(&["of"]) && context.currency != Currency::GBP;
    if cursor.after_word(&["pound", "pounds"]) && (is_weighed || weighs_something || has_ounces) {
        return None;
    }
    let cents = cursor.attempt(named_minor_units).or_else(|| cursor.attempt(trailing_cents)).unwrap_or(0);
    Some(with_cents(figure.value(currency, context), cents, currency))
}

/// `a tenner`, `two fivers`.
fn banknotes(cursor: &mut Cursor, context: &Context) -> Option<Option<Money>> {
    // With no count before it, `grand` is praise.
    let count = number::two_digits(cursor)
        .or_else(|| (cursor.word(&["a"]) || !cursor.at_word(&["grand"])).then_some(1))?;
    let worth: u64 = cursor.value(Class::Banknote)?;
    if cursor.after_word(&["grand"])
        && cursor.next_is(|noun| noun.is_content())
        && !super::when::opens_day(*cursor)
    {
        return None;
    }
    Some(Decimal::from(worth * u64::from(count)).money(context.currency))
}

/// What closes a whole amount in South Asia, East Africa and northern Europe: `500/-`, `500/=`, `50,-`.
fn closing_dash(cursor: &mut Cursor) -> bool {
    let touches = cursor.gap() == Gap::Touching && cursor.ahead(1).gap() == Gap::Touching;
    cursor.phrase(&["/", "-"])
        || (touches
            && [["/", "="], [",", "-"], [".", "-"], [":", "-"]].iter().any(|marks| cursor.phrase(marks)))
}

/// The end of `ten dollars and five cents`.
fn named_minor_units(cursor: &mut Cursor) -> Option<u32> {
    cursor.word(&["and"]);
    cursor.word(&[","]);
    let count = number::whole(cursor).or_else(|| cursor.word(&["a"]).then_some(1))?;
    // A mao is ten fen, and the `fen` may be left unsaid: `five mao five`.
    if count < 10 && cursor.word(&["mao", "jiao"]) {
        let fen = cursor.attempt(|cursor| number::whole(cursor).filter(|&fen| fen < 10)).unwrap_or(0);
        cursor.word(&["fen"]);
        return Some(10 * count + fen);
    }
    cursor.word(&["us", "euro"]);
    (count < 100 && cursor.skip(Class::MinorUnit)).then_some(count)
}

/// The end of `four pounds fifty`, `3€20` or `a dollar and a half`.
fn trailing_cents(cursor: &mut Cursor) -> Option<u32> {
    if cursor.phrase(&["and", "a", "half"]) {
        return Some(50);
    }
    let count = cursor.take(|token| token.digits(2).filter(|_| token.word.len() == 2));
    let count = count.or_else(|| number::two_digits(cursor).filter(|&count| count >= 10))?;
    let counts_something = cursor.next_is(|token| token.is_content() || token.is(Class::Unit));
    (!counts_something && !cursor.is_inside_compound()).then_some(count)
}

fn with_cents(value: Option<Decimal>, cents: u32, currency: Currency) -> Option<Money> {
    value?.plus(Decimal::from(u64::from(cents)).hundredths())?.money(currency)
}
