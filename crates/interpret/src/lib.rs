//! Reads a capture into items, each value with its span, confidence and reason. No I/O, no clock.
//!
//! A reading has four stages, each a folder. The text becomes `token`s. The parsers in `mention` give the
//! values of dates, amounts and names. The `tagger` says what each token means. From those and the ledger,
//! `compose` builds the items. Every stage is linear in the length of the text.

mod compose;
mod context;
pub mod field;
pub mod job;
mod ledger;
mod lessons;
mod mention;
mod number;
mod paper;
pub mod protocol;
mod tagger;
mod token;
mod vocabulary;

pub use compose::category_of_purchase;
pub use context::Context;
pub use ledger::Ledger;
pub use lessons::{is_in_use, lessons};
pub use mention::could_be_surname;
pub use mention::when::{PartOfDay, part_of_day_in};
pub use paper::{Line, Lines, Mark, Printed, lines_of, marks_of, with_files};
use qilife_domain::Reading;
pub use tagger::{BadMarkup, Example, give_weights, weights};
pub use vocabulary::CATEGORIES;

pub fn interpret(text: &str, context: &Context) -> Reading {
    let tokens = token::tokenize(text, context.literal);
    let found = mention::find(text, &tokens, context);
    let tagging = match tagger::with_dismissed_days(text, context).filter(|seen| seen.len() == tokens.len()) {
        Some(seen) => tagger::tag(&seen, &mention::find(text, &seen, context), context.ledger),
        None => tagger::tag(&tokens, &found, context.ledger),
    };
    compose::read(text, &tokens, &found, &tagging, context)
}

/// The reading that an example's own marks give, without the network.
pub fn interpret_example(example: &Example, context: &Context) -> Reading {
    let tokens = token::tokenize(&example.text, context.literal);
    let tagging = tagger::Tagging { tags: example.tags(&tokens), rivals: Vec::new() };
    compose::read(&example.text, &tokens, &mention::find(&example.text, &tokens, context), &tagging, context)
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

/// The known word that `word` is a typing slip for.
pub fn respelled(word: &str) -> Option<String> {
    let [token] = &token::tokenize(word, &[])[..] else { return None };
    (word.is_ascii() && word.len() > 4 && strsim::osa_distance(&token.word, word) == 1)
        .then(|| token.word.clone())
}
