//! A number with no currency. Most are counts, sizes and references; the rest are only candidates,
//! and the clause decides whether they are money.

use super::{Amount, Figure, Mark, compound_before};
use crate::Context;
use crate::mention::when::opens_day;
use crate::token::{Case, Cursor, Gap, Shape, Token};
use crate::vocabulary::{Class, Form};

/// Longer runs with no separator are phone, account and order numbers.
const MOST_PLAIN_DIGITS: usize = 7;

pub fn bare(cursor: &mut Cursor, context: &Context, follows_when: bool) -> Option<Amount> {
    let start = *cursor;
    let figure = Figure::take(cursor)?;
    if (is_reference(start) && !follows_when) || is_measure(*cursor) {
        return None;
    }
    let value = figure.value(context.currency, context)?;
    let is_grouped = start.next_is(|token| token.word.len() > 4 && token.word.contains(['.', ',']));
    // `4,312 frames` and `two 5kg bags` count things, however they are written.
    let counts_plural = value.places() == 0
        && !figure.is_scaled()
        && counts_next(*cursor, u32::MAX)
        && !is_in_price_list(start, *cursor);
    // `ran 5k`, `built in twenty nineteen`
    let is_distance = cursor.after_word(&["k"])
        && ((start.after_word(&["the", "a"])
            && start.at_word(&["5", "10"])
            && !cursor.next_is(Token::is_content))
            || is_run(start.behind(1))
            || is_run(start.behind(2))
            || is_run(*cursor));
    let is_year =
        start.after_word(&["in", "since"]) && start.at_word(&["nineteen", "twenty"]) && value.places() == 2;
    // `2B` is a form or a flat.
    let is_label = figure.is_scaled() && cursor.after_word(&["b"]);
    if is_distance
        || is_label
        || is_year
        || counts_plural
        || (figure.is_in_words() && cursor.next_is(|next| next.shape == Shape::Number))
    {
        return None;
    }
    let mark = if figure.is_scaled() || value.places() == 2 || is_grouped {
        Mark::Price
    } else if cursor.next_is(|next| {
        next.is_content()
            && !next.is_any(&[
                Class::Means,
                Class::MoneyNoun,
                Class::Deadline,
                Class::Remainder,
                Class::Split,
            ])
            && !next.spells(&["twice"])
            && next.form != Form::Past
            && (next.form != Form::Ing || next.is(Class::Category))
    }) && !opens_day(*cursor)
        && !is_in_price_list(start, *cursor)
    {
        Mark::BeforeNoun
    } else {
        Mark::Alone
    };
    let count = value.whole().unwrap_or(u32::MAX);
    let is_count = match mark {
        Mark::BeforeNoun => count < 5 || figure.is_in_words() && count < 20 || counts_next(*cursor, count),
        _ => {
            (figure.is_in_words() && count < 2)
                || cursor.at_phrase(&["of", "us"])
                || (count < 10 && cursor.at_word(&["of", "more", "or"]))
        }
    };
    (!is_count).then(|| Amount { money: value.money(context.currency), mark })
}

fn is_run(at: Cursor) -> bool {
    at.at_stem(&["run", "jog", "walk", "cycle", "swim", "row", "ride", "hike", "race", "parkrun"])
}

/// The 14 of `uber 14 coffee 5`.
fn is_in_price_list(start: Cursor, end: Cursor) -> bool {
    let follows_name =
        start.previous_is(|word| word.is(Class::Category) || (word.is_content() && !word.is_verb()));
    follows_name
        && (1..=2).any(|words| end.ahead(words).next_is(|token| token.shape == Shape::Number))
        && (end.at_class(Class::Category)
            || (start.after_any(&[Class::Category])
                && end.next_is(|word| {
                    word.is_content()
                        && word.form == Form::Base
                        && !word.is_any(&[Class::Numbered, Class::Month, Class::Weekday])
                })
                && (end.ahead(1).next_is(|price| price.shape == Shape::Number)
                    || (end.ahead(1).next_is(Token::is_content) && end.ahead(3).peek().is_none())))
            || start.behind(1).previous_is(|price| price.shape == Shape::Number))
}

/// `room 12`, `#4410`, `INC-204`, `020 7946 0321`.
fn is_reference(start: Cursor) -> bool {
    let is_code = start.next_is(|token| {
        let is_plain = token.shape == Shape::Number && !token.word.contains(['.', ',', '\'']);
        is_plain && (token.word.starts_with('0') || token.word.len() > MOST_PLAIN_DIGITS)
    });
    let follows_sign = start.gap() == Gap::Touching && start.after_word(&["#", "§", "'"]);
    let follows_digits = start.previous_is(|token| token.shape == Shape::Number && token.word.len() > 2);
    let is_price =
        start.next_is(|token| token.word.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() == 2));
    let is_numbered = (start.after_any(&[Class::Numbered]) && !follows_goods(start))
        || (start.after_word(&["is", "was", ":"])
            && start.behind(1).previous_is(|token| {
                token.is(Class::Numbered) && !token.spells(&["room", "flat", "table", "seat"])
            }));
    // `chai-20` is a list of prices, and `INC-204` a name.
    let follows_purchase = start.gap() == Gap::Hyphen && start.previous_is(|token| token.is(Class::Category));
    let is_year = start.after_word(&["in", "since", "fiscal"])
        && start.next_is(|token| token.digits(4).is_some_and(|year| (1900..2100).contains(&year)));
    // In `invoice 1042 for 300` the amount is the other number.
    let is_paper = start.after_word(&["invoice", "inv", "order"])
        && (2..7).any(|words| {
            start.ahead(words).next_is(|token| token.shape == Shape::Number || token.is(Class::Currency))
                && (words == 2 || start.ahead(words).after_word(&["for", ","]))
        });
    is_code
        || is_year
        || is_paper
        || follows_sign
        || follows_digits
        || (is_numbered && !is_price)
        || (start.is_inside_compound() && !follows_purchase)
}

/// `phone case 15` and `oak table 80`, but not `table 4` or `at table 12`.
fn follows_goods(start: Cursor) -> bool {
    let is_described = start.after_any(&[Class::Goods])
        && start.behind(1).previous_is(Token::is_content)
        && start.next_is(|number| number.digits(MOST_PLAIN_DIGITS).is_some_and(|number| number >= 20));
    is_described || compound_before(start).is_some()
}

/// `25mg`, `3 ways`, `4-6`, `14 Alder St`.
fn is_measure(end: Cursor) -> bool {
    let is_rate = end.gap() == Gap::Slash && end.at_class(Class::Period);
    let is_street = end.next_is(|token| token.is_content())
        && (1..=2).any(|words| {
            end.ahead(words).next_is(|token| token.is(Class::Place) && token.is(Class::Abbreviation))
        });
    let has_unit =
        end.next_is(|token| token.is_any(&[Class::Unit, Class::Period]) && !token.is(Class::Category));
    is_street || (!is_rate && (end.is_inside_compound() || has_unit))
}

/// `12 eggs`, `6 large boxes`, `1099 Forms`; but `84 groceries` is not a count.
fn counts_next(end: Cursor, count: u32) -> bool {
    let is_plural = |cursor: Cursor| cursor.next_is(|token| token.form == Form::WithS && token.is_content());
    let is_purchase = end.at_class(Class::Category) && count > 12;
    let is_described = end.next_is(|token| token.is(Class::Adjective) || token.case != Case::Lower);
    let is_counted = is_plural(end) || (is_described && is_plural(end.ahead(1)));
    is_counted && !is_purchase
}
