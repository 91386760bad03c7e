//! The parsers, which give every value: dates, amounts, names and exact syntax. They say what words are
//! worth, and the tagger says what they are for.

pub mod lead;
pub mod money;
mod person;
pub mod portion;
mod retraction;
pub mod tag;
pub mod when;

use std::ops::Range;

pub use person::{Person, could_be_surname, is_anothers};
use qilife_domain::Money;
pub use tag::Tag;
use when::{Setting, When};

use crate::Context;
use crate::token::{Cursor, Gap, Token};
use crate::vocabulary::Class;

/// Words that show what they are by themselves.
#[derive(Debug, Clone)]
pub struct Found {
    pub tokens: Range<usize>,
    pub meaning: Meaning,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    When(Box<When>),
    /// With its currency. It has no value when it is too large, or finer than the currency allows.
    Amount(Option<Money>),
    Person(Person),
    Tag(Tag),
}

/// In text order, and never overlapping.
pub fn find(text: &str, tokens: &[Token], context: &Context) -> Vec<Found> {
    let (mut found, mut cursor) = (Vec::new(), Cursor::new(tokens));
    while cursor.peek().is_some() {
        let start = cursor.position();
        if cursor.skip(Class::NotADate) {
            continue;
        }
        match mention(&mut cursor, text, context) {
            Some(meaning) => found.push(Found { tokens: start..cursor.position(), meaning }),
            None => cursor = cursor.ahead(1),
        }
    }
    found
}

/// The surest kinds are tried first, so `$5` is never five o'clock.
fn mention(cursor: &mut Cursor, text: &str, context: &Context) -> Option<Meaning> {
    // Nothing starts in the middle of `AB1234` or `v1.8`.
    if cursor.gap() == Gap::Touching && cursor.is_inside_compound() {
        return None;
    }
    let (setting, cue) = (Setting::new(context.locale), when::cue_before(*cursor));
    (cursor.attempt(tag::tag))
        .or_else(|| cursor.attempt(|cursor| tag::label(cursor, text, &context.ledger.labels)))
        .map(Meaning::Tag)
        .or_else(|| money::marked(cursor, context).map(Meaning::Amount))
        .or_else(|| {
            cursor.attempt(|cursor| when::when(cursor, setting, cue)).map(|when| Meaning::When(when.into()))
        })
        .or_else(|| {
            cursor.attempt(|cursor| person::certain(cursor, text, context.ledger)).map(Meaning::Person)
        })
}
