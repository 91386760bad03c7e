//! How long before a task to be reminded of it: `warn me 6 weeks before`, `with a 10 minute reminder`.

use super::when::Length;
use crate::token::{Cursor, Token};
use crate::vocabulary::Class;

/// In minutes.
pub fn lead(words: &[Token]) -> Option<u32> {
    let length = |mut at: Cursor| {
        let eve = at.at_word(&["night", "evening"]).then_some(Length::days(1));
        at.attempt(Length::take)
            .or_else(|| at.attempt(Length::terse))
            .or(eve)
            .or_else(|| at.value(Class::Period))
    };
    Cursor::each(words).find_map(length)?.lead()
}
