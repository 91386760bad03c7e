//! The exact syntax for those who want it: `#thread` and `!high`.

use qilife_domain::{Priority, Span};

use crate::token::{Cursor, Gap, Shape};
use crate::vocabulary::Class;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tag {
    /// The name as typed, without its sign.
    Thread(String),
    Priority(Priority),
}

pub fn tag(cursor: &mut Cursor, text: &str) -> Option<Tag> {
    if let Some(name) = cursor.attempt(|cursor| signed_name(cursor, "#")) {
        let name = name.of(text);
        return (!is_colour(name)).then(|| Tag::Thread(name.replace('_', " ")));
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
