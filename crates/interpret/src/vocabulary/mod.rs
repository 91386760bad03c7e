//! The words that the rules know. `build.rs` reads them from the files in `vocabulary/`, and describes their form.

mod class;
mod dictionary;
mod lexeme;

pub use class::Class;
pub use dictionary::is_english;
pub use lexeme::{Form, Lexeme};

static BY_FIRST_WORD: phf::Map<&str, &[Entry]> = include!(concat!(env!("OUT_DIR"), "/words.rs"));

/// The categories that an expense or an income can be suggested, in the vocabulary's order.
pub const CATEGORIES: &[&str] = include!(concat!(env!("OUT_DIR"), "/categories.rs"));

/// One word or phrase in one class.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub class: Class,
    pub first: &'static str,
    /// The further words of a phrase, between spaces.
    pub rest: &'static str,
    pub value: &'static str,
}

/// The entries that start with `word`.
pub fn lookup(word: &str) -> &'static [Entry] {
    BY_FIRST_WORD.get(word).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::token::tokenize;

    /// An entry with a capital, or with a word that `spelling.txt` rewrites, would never match.
    #[test]
    fn every_entry_is_written_as_the_scanner_gives_it() {
        let unreachable: Vec<_> = BY_FIRST_WORD
            .values()
            .copied()
            .flatten()
            .filter(|entry| !matches!(entry.class, Class::Spelling | Class::Abbreviation))
            .map(|entry| format!("{} {}", entry.first, entry.rest).trim().to_owned())
            .filter(|phrase| !tokenize(phrase, &[]).iter().map(|token| &token.word).eq(phrase.split(' ')))
            .collect();
        assert!(unreachable.is_empty(), "{unreachable:?}");
    }
}
