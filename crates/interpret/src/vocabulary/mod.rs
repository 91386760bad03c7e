//! The words that the rules know, read once from the files in `vocabulary/`.
//!
//! A file is a run of sections. `[class]` or `[class = value]` opens one, and the lines under it
//! list words and phrases between commas. `phrase = value` gives one entry a value of its own.

mod class;
mod dictionary;
mod lexeme;
mod table;

use std::sync::LazyLock;

pub use class::{Class, Deed};
pub use dictionary::is_english;
pub use lexeme::{Form, Lexeme};
pub use table::Table;

const FILES: &[&str] = &[
    include_str!("../../vocabulary/calendar.txt"),
    include_str!("../../vocabulary/currencies.txt"),
    include_str!("../../vocabulary/deals.txt"),
    include_str!("../../vocabulary/filing.txt"),
    include_str!("../../vocabulary/foreign.txt"),
    include_str!("../../vocabulary/grammar.txt"),
    include_str!("../../vocabulary/jobs.txt"),
    include_str!("../../vocabulary/names.txt"),
    include_str!("../../vocabulary/nouns.txt"),
    include_str!("../../vocabulary/numbers.txt"),
    include_str!("../../vocabulary/spelling.txt"),
    include_str!("../../vocabulary/tasks.txt"),
    include_str!("../../vocabulary/verbs.txt"),
];

/// Room for every first word, so that the table is not rehashed while a process starts.
const EXPECTED_WORDS: usize = 12_000;

static BY_FIRST_WORD: LazyLock<Table<Vec<Entry>>> = LazyLock::new(|| {
    let mut table: Table<Vec<_>> = Table::with_capacity_and_hasher(EXPECTED_WORDS, Default::default());
    for entry in entries() {
        table.entry(entry.first).or_insert_with(|| Vec::with_capacity(1)).push(entry);
    }
    table
});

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
    BY_FIRST_WORD.get(word).map_or(&[], Vec::as_slice)
}

/// The values that head the sections of `class`, in file order.
pub fn headings(class: Class) -> impl Iterator<Item = &'static str> {
    sections().filter(move |section| section.class == Some(class)).map(|section| section.value)
}

struct Section {
    class: Option<Class>,
    value: &'static str,
    body: &'static str,
}

fn sections() -> impl Iterator<Item = Section> {
    FILES.iter().flat_map(|file| file.split("\n[").skip(1)).map(|section| {
        let (heading, body) = section.split_once(']').unwrap_or_default();
        let (class, value) = key_and_value(heading);
        Section { class: class.parse().ok(), value: value.unwrap_or_default(), body }
    })
}

fn entries() -> impl Iterator<Item = Entry> {
    sections().flat_map(|section| {
        let lines = section.body.lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(|line| line.split(',')).filter_map(move |listed| {
            let (phrase, value) = key_and_value(listed);
            let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
            let value = value.unwrap_or(section.value);
            (!first.is_empty()).then_some(Entry { class: section.class?, first, rest, value })
        })
    })
}

fn key_and_value(text: &str) -> (&str, Option<&str>) {
    text.split_once('=').map_or((text.trim(), None), |(key, value)| (key.trim(), Some(value.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::token::tokenize;

    #[test]
    fn every_section_names_a_class() {
        let unknown: Vec<_> =
            sections().filter(|section| section.class.is_none()).map(|section| section.body).collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }

    #[test]
    fn the_table_fits_its_first_allocation() {
        assert!(BY_FIRST_WORD.len() <= EXPECTED_WORDS);
    }

    /// An entry with a capital, or with a word that `spelling.txt` rewrites, would never match.
    #[test]
    fn every_entry_is_written_as_the_scanner_gives_it() {
        let unreachable: Vec<_> = entries()
            .filter(|entry| !matches!(entry.class, Class::Spelling | Class::Abbreviation))
            .map(|entry| format!("{} {}", entry.first, entry.rest).trim().to_owned())
            .filter(|phrase| !tokenize(phrase, &[]).iter().map(|token| &token.word).eq(phrase.split(' ')))
            .collect();
        assert!(unreachable.is_empty(), "{unreachable:?}");
    }
}
