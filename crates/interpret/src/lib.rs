//! Reads a capture into items, each value with its span, confidence and reason. No I/O, no clock.
//!
//! A reading has four stages, each a folder: `token`s, then `mention`s of dates, amounts and people,
//! then `clause`s, then `item`s. The rules name classes of words, and the words themselves are data
//! in `vocabulary/`. Every stage is linear in the length of the text.

mod clause;
mod context;
pub mod field;
mod item;
pub mod job;
mod ledger;
mod lessons;
mod mention;
mod number;
pub mod protocol;
mod token;
mod vocabulary;

pub use context::Context;
pub use item::Grounds;
pub use ledger::Ledger;
pub use lessons::{is_in_use, lessons};
pub use mention::could_be_surname;
pub use mention::when::{PartOfDay, part_of_day_in};
use qilife_domain::Reading;
pub use vocabulary::CATEGORIES;

pub fn interpret(text: &str, context: &Context) -> Reading {
    interpret_with_grounds(text, context).0
}

/// With what the risk of a mistake was worked out from, unless the capture is too long to weigh.
pub fn interpret_with_grounds(text: &str, context: &Context) -> (Reading, Option<Grounds>) {
    let mut tokens = token::tokenize(text, context.literal);
    token::mark_accounts(&mut tokens, &context.ledger.accounts);
    let terms = mention::find(text, &tokens, context);
    let clauses = clause::split(&terms);
    item::read(text, &clauses, context)
}

/// Whether a lower-case word says what something is about, and so is worth searching for.
pub fn is_telling(word: &str) -> bool {
    use vocabulary::Class;
    let lexeme = vocabulary::Lexeme::of(word);
    let names_a_thing = lexeme.is(Class::Bill)
        || (lexeme.is_any(&[Class::Noun, Class::NounOrVerb, Class::Category])
            && !lexeme.is_any(&[Class::Contact, Class::Deed]));
    word.chars().any(char::is_alphabetic) && !lexeme.is_grammar() && (names_a_thing || !lexeme.is_verb())
}

/// Whether a lower-case word only holds a sentence together, as `the` and `for` do.
pub fn is_grammar(word: &str) -> bool {
    vocabulary::Lexeme::of(word).is_grammar()
}
