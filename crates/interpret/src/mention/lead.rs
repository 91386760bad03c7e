//! How long before a task to be reminded of it: `warn me 6 weeks before`, `with a 10 minute reminder`.

use super::when::Length;
use crate::token::{Cursor, Shape};
use crate::vocabulary::Class;

/// In minutes.
pub fn lead(cursor: &mut Cursor) -> Option<u32> {
    let length = cursor.attempt(asked_for).or_else(|| cursor.attempt(notice))?;
    // In `remind me a week before the wedding` the words go on to say before what.
    let goes_on = cursor.next_is(|next| {
        next.is_content()
            || next.spells(&["of"])
            || next.is_any(&[Class::Determiner, Class::Speaker])
            || next.shape == Shape::Number
    });
    length.lead().filter(|_| !goes_on && !cursor.at_phrase(&["to", "the"]))
}

fn asked_for(cursor: &mut Cursor) -> Option<Length> {
    cursor.skip(Class::Warning).then_some(())?;
    cursor.word(&["about", "for", "at"]);
    cursor.word(&["least"]);
    let length = Length::take(cursor).or_else(|| {
        cursor.word(&["the"]);
        cursor.word(&["night", "evening"]).then_some(Length::days(1)).or_else(|| cursor.value(Class::Period))
    })?;
    let is_early = cursor.phrase(&["in", "advance"])
        || cursor.phrase(&["ahead", "of", "time"])
        || cursor.word(&["before", "beforehand", "ahead", "earlier", "early", "prior"]);
    cursor.word(&["it", "that", "please"]);
    is_early.then_some(length)
}

/// `give me two days' notice`.
fn notice(cursor: &mut Cursor) -> Option<Length> {
    let is_asked_for = cursor.phrase(&["give", "me"]);
    (is_asked_for || cursor.word(&["with"])).then_some(())?;
    let length = cursor.attempt(Length::take).or_else(|| {
        cursor.expect(&["a", "an"])?;
        Length::take(cursor)
    })?;
    cursor.word(&["'", "’", "'s"]);
    // `cancel with 30 days notice` is a term of a contract.
    let is_notice = is_asked_for && cursor.word(&["notice"]);
    (is_notice || cursor.word(&["warning", "reminder", "alert"])).then_some(length)
}
