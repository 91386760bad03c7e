//! Stage one: text to tokens, with spelling made regular and every word looked up.

mod cursor;
mod literal;
mod scan;
mod spelling;

use std::ops::Deref;

pub use cursor::Cursor;
use qilife_domain::Span;
pub use scan::tokenize;

use crate::vocabulary::{Class, Form, Lexeme, is_english};

/// What `Sam's` leaves after `sam`. Whether it shows possession or means `is` is for the clause to say.
pub const APOSTROPHE_S: &str = "'s";

#[derive(Debug, Clone)]
pub struct Token {
    /// The words that one contraction expands to share its span.
    pub span: Span,
    /// In lower case, without accents, and spelled out: `Tmrw` is `tomorrow`.
    pub word: String,
    pub shape: Shape,
    pub case: Case,
    /// What stands between this token and the one before it.
    pub gap: Gap,
    lexeme: Lexeme,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Word,
    /// Digits with any points, commas and colons between them.
    Number,
    /// One character of punctuation, a line break or an emoji.
    Symbol,
    /// A link, an address, quoted text or a dismissed highlight: never read for meaning.
    Literal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Capitalised,
    Upper,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Space,
    Touching,
    Hyphen,
    Slash,
}

/// From the first of `tokens` to the last.
pub fn span_of(tokens: &[Token]) -> Span {
    tokens.first().zip(tokens.last()).map_or(Span::new(0, 0), |(first, last)| first.span.join(last.span))
}

impl Token {
    pub fn spells(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    /// A word that says what a sentence is about.
    pub fn is_content(&self) -> bool {
        self.shape == Shape::Literal
            || (self.shape == Shape::Word && !self.is_grammar() && self.word != APOSTROPHE_S)
    }

    /// `owes` and `wants`, but not `books`, which someone can own.
    pub fn needs_subject(&self) -> bool {
        self.is_verb_in(Form::WithS)
            && !self.is_any(&[Class::Noun, Class::NounOrVerb, Class::Category])
            && self.is_any(&[Class::Deed, Class::Stative, Class::Reporting])
    }

    /// A word that is in neither the vocabulary nor the dictionary: a name, a slip or a word of dialect.
    pub fn is_strange(&self) -> bool {
        self.shape == Shape::Word && self.word != APOSTROPHE_S && !self.is_listed() && !is_english(&self.word)
    }

    pub fn is_alphanumeric(&self) -> bool {
        matches!(self.shape, Shape::Word | Shape::Number)
    }

    pub fn is_verb_in(&self, form: Form) -> bool {
        self.form == form && self.is_verb()
    }

    /// The same for every form of one word.
    pub fn stem(&self) -> &str {
        let singular = || self.word.strip_suffix('s').filter(|_| self.form == Form::WithS);
        self.root().or_else(singular).unwrap_or(&self.word)
    }

    pub fn has_stem(&self, stems: &[&str]) -> bool {
        stems.contains(&self.stem())
    }

    /// The value of a run of at most `most` plain digits.
    pub fn digits(&self, most: usize) -> Option<u32> {
        (self.shape == Shape::Number && self.word.len() <= most).then(|| self.word.parse().ok())?
    }
}

impl Deref for Token {
    type Target = Lexeme;

    fn deref(&self) -> &Lexeme {
        &self.lexeme
    }
}
