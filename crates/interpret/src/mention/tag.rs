//! The exact syntax for those who want it: `#thread`, `@label`, `!high` and `p1`.

use qilife_domain::{Priority, Span, same_label};

use crate::token::{Cursor, Gap, Shape, Token};
use crate::vocabulary::Class;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    /// Where its name is, without the sign.
    Thread(Span),
    /// Its place among the ledger's labels.
    Label(usize),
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
    if let Some(priority) = cursor.attempt(level) {
        return Some(Tag::Priority(priority));
    }
    sign(cursor, "!")?;
    cursor.value(Class::Priority).map(Tag::Priority)
}

/// `@phone`, when a label has that name. Any other is a person.
pub fn label(cursor: &mut Cursor, text: &str, labels: &[String]) -> Option<Tag> {
    const MOST_WORDS: usize = 4;
    let (mut name, mut found) = (signed_name(cursor, "@")?, None);
    for _ in 0..MOST_WORDS {
        found = labels
            .iter()
            .position(|label| same_label(label, name.of(text)))
            .map(|at| (at, *cursor))
            .or(found);
        let Some(more) = cursor.take(|token| (token.shape == Shape::Word).then_some(token.span)) else {
            break;
        };
        name = name.join(more);
    }
    let (at, end) = found?;
    *cursor = end;
    Some(Tag::Label(at))
}

/// `p1` to `p3`, but not the `P2` that the car is parked in.
fn level(cursor: &mut Cursor) -> Option<Priority> {
    let is_a_name = cursor.after_any(&[Class::Preposition, Class::Determiner, Class::Numbered])
        && !cursor.after_any(&[Class::Particle]);
    sign(cursor, "p").filter(|()| !is_a_name)?;
    let priority = cursor.take(|token| Priority::of_level(token.word.parse().ok()?))?;
    let is_range = cursor.at_word(&["to", "-", "and"]) && cursor.ahead(1).at_word(&["p"]);
    (!is_range && (cursor.gap() == Gap::Space || !cursor.next_is(Token::is_alphanumeric))).then_some(priority)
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
