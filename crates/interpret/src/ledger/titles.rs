use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use crate::token::{Shape, Token, tokenize};

/// No title is told apart by more words than this.
const MOST_KEY_WORDS: usize = 32;

/// Records found by the words of their titles.
#[derive(Debug)]
pub struct Titles<T> {
    records: Vec<T>,
    title: fn(&T) -> &str,
    /// Made on first use, since most captures look at few kinds of record.
    index: OnceLock<Index>,
}

#[derive(Debug)]
struct Index {
    words: Vec<Vec<String>>,
    by_word: HashMap<String, Vec<usize>>,
}

impl Index {
    fn new(words: Vec<Vec<String>>) -> Self {
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        for (record, own) in words.iter().enumerate() {
            own.iter().for_each(|word| by_word.entry(word.clone()).or_default().push(record));
        }
        Self { words, by_word }
    }
}

/// A record whose title has words in common with a capture.
#[derive(Debug)]
pub struct Match<'a, T> {
    pub record: &'a T,
    /// The key words of its title, in order.
    pub words: &'a [String],
    pub shared: usize,
}

impl<T> Default for Titles<T> {
    fn default() -> Self {
        Self::new(Vec::new(), |_| "")
    }
}

impl<T> Titles<T> {
    pub fn new(records: Vec<T>, title: fn(&T) -> &str) -> Self {
        Self { records, title, index: OnceLock::new() }
    }

    /// As `new`, keeping the key words that were worked out for the titles that stay.
    pub fn renew(&mut self, records: Vec<T>, title: fn(&T) -> &str) {
        let old = std::mem::replace(self, Self::new(records, title));
        let Some(index) = old.index.into_inner() else { return };
        let mut known: HashMap<_, _> = old.records.iter().map(old.title).zip(index.words).collect();
        let words = |title| known.remove(title).unwrap_or_else(|| key_words(title));
        self.index = Index::new(self.records().map(self.title).map(words).collect()).into();
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.records().map(self.title).map(key_words).collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn records(&self) -> impl Iterator<Item = &T> {
        self.records.iter()
    }

    /// The records that share any of `words`, in the order that they were given.
    pub fn matching(&self, words: &[String]) -> impl Iterator<Item = Match<'_, T>> + use<'_, T> {
        let mut shared = BTreeMap::new();
        for &record in words.iter().filter_map(|word| self.index().by_word.get(word)).flatten() {
            *shared.entry(record).or_insert(0) += 1;
        }
        shared.into_iter().map(|(at, shared)| Match {
            record: &self.records[at],
            words: &self.index().words[at],
            shared,
        })
    }
}

impl<T> Match<'_, T> {
    pub fn is_whole(&self) -> bool {
        self.shared == self.words.len()
    }
}

/// The stems of the words that tell one title from another, each once and in order.
pub fn key_words(text: &str) -> Vec<String> {
    let is_key =
        |token: &&Token| token.shape == Shape::Number || (token.shape == Shape::Word && token.is_content());
    let mut words: Vec<String> = Vec::new();
    for token in tokenize(text, &[]).iter().filter(is_key).take(MOST_KEY_WORDS) {
        if !words.iter().any(|word| word == token.stem()) {
            words.push(token.stem().to_owned());
        }
    }
    words
}
