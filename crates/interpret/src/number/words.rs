use crate::token::{Cursor, Gap};
use crate::vocabulary::Class;

/// `7` or `seven`, up to four digits.
pub fn whole(cursor: &mut Cursor) -> Option<u32> {
    let in_words =
        |cursor: &mut Cursor| u32::try_from(cardinal(cursor)?).ok().filter(|&value| value < 10_000);
    cursor.take(|token| token.digits(4)).or_else(|| cursor.attempt(in_words))
}

/// `forty two`, `a hundred and five`, `two lakh fifty thousand`, `fifteen hundred`.
pub fn cardinal(cursor: &mut Cursor) -> Option<u64> {
    let mut total = 0_u64;
    let mut ceiling = u64::MAX;
    let mut group = cursor.attempt(hundreds).or_else(|| cursor.attempt(article_before_scale))?;
    // Each scale must be smaller than the last, which also bounds the loop.
    while let Some(scale) = cursor.attempt(|cursor| spelled_scale(cursor).filter(|&scale| scale < ceiling)) {
        total = total.checked_add(group.checked_mul(scale)?)?;
        ceiling = scale;
        let Some(next) = cursor.attempt(|cursor| after_and(cursor, hundreds)) else { return Some(total) };
        group = next;
    }
    total.checked_add(group)
}

/// `seven` or `forty two`.
pub fn two_digits(cursor: &mut Cursor) -> Option<u32> {
    let first: u32 = cursor.value(Class::Cardinal)?;
    let is_unit = |unit: &u32| first >= 20 && (1..10).contains(unit);
    Some(first + cursor.attempt(|cursor| cursor.value(Class::Cardinal).filter(is_unit)).unwrap_or(0))
}

/// `3rd`, `third` or `twenty first`.
pub fn ordinal(cursor: &mut Cursor) -> Option<u32> {
    let in_digits = |cursor: &mut Cursor| {
        let value = cursor.take(|token| token.digits(2))?;
        let is_suffix = cursor.gap() == Gap::Touching || cursor.at_word(&["th"]);
        cursor.expect(&["st", "nd", "rd", "th"]).filter(|()| is_suffix).map(|()| value)
    };
    cursor.attempt(in_digits).or_else(|| {
        cursor.attempt(|cursor| {
            let tens =
                cursor.attempt(|cursor| cursor.value(Class::Cardinal).filter(|&tens: &u32| tens >= 20));
            Some(tens.unwrap_or(0) + cursor.value::<u32>(Class::Ordinal)?)
        })
    })
}

fn hundreds(cursor: &mut Cursor) -> Option<u64> {
    let is_one_hundred =
        cursor.at_word(&["hundred"]) || (cursor.ahead(1).at_word(&["hundred"]) && cursor.word(&["a"]));
    let count = if is_one_hundred { 1 } else { two_digits(cursor)? };
    if !cursor.word(&["hundred"]) {
        return Some(count.into());
    }
    let rest = cursor.attempt(|cursor| after_and(cursor, two_digits)).unwrap_or(0);
    Some((count * 100 + rest).into())
}

fn article_before_scale(cursor: &mut Cursor) -> Option<u64> {
    cursor.expect(&["a"])?;
    spelled_scale(&mut { *cursor }).map(|_| 1)
}

/// `k` and `m` are scales only after digits.
fn spelled_scale(cursor: &mut Cursor) -> Option<u64> {
    let is_spelled = cursor.next_is(|token| token.word.len() > 3);
    cursor.value(Class::Scale).filter(|&scale| is_spelled && scale > 100)
}

fn after_and<T>(cursor: &mut Cursor, rule: fn(&mut Cursor) -> Option<T>) -> Option<T> {
    cursor.word(&["and"]);
    rule(cursor)
}
