//! The exact syntax for those who want it: `#thread` and `!high`.

use qilife_domain::{Priority, Span};

use crate::token::{Cursor, Gap, Shape};
use crate::vocabulary::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    /// Where its name is, without the sign.
    Thread(Span),
    Priority(Priority),
}

pub fn tag(cursor: &mut Cursor) -> Option<Tag> {
    let start = *cursor;
    if let Some(name) = cursor.attempt(|cursor| signed_name(cursor, "#")) {
        let typed: String = cursor.since(start.ahead(1)).iter().map(|token| token.word.as_str()).collect();
        // `#R-5583019` is an order's number.
        let is_number = typed.chars().filter(char::is_ascii_digit).count() > 4;
        return (!is_colour(&typed) && !is_number).then_some(Tag::Thread(name));
    }
    sign(cursor, "!")?;
    cursor.value(Class::Priority).map(Tag::Priority)
}

/// What follows `mark` up to the next space. It starts with a letter, so `#4410` is left alone.
pub fn signed_name(cursor: &mut Cursor, mark: &str) -> Option<Span> {
    sign(cursor, mark)?;
    let mut name = cursor.take(|token| (token.shape == Shape::Word).then_some(token.span))?;
    while let Some(more) = cursor.take(|token| {
        let is_joined = token.gap != Gap::Space && (token.is_alphanumeric() || token.word == "_");
        // A contraction gives several tokens with one span.
        (is_joined || token.span.overlaps(name)).then_some(token.span)
    }) {
        name = name.join(more);
    }
    Some(name)
}

fn sign(cursor: &mut Cursor, mark: &str) -> Option<()> {
    (cursor.gap() == Gap::Space && cursor.word(&[mark]) && cursor.gap() == Gap::Touching).then_some(())
}

fn is_colour(name: &str) -> bool {
    name.len() == 6 && name.bytes().all(|byte| byte.is_ascii_hexdigit()) && name.contains(char::is_numeric)
}
