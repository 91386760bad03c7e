use std::str::FromStr;

use super::{APOSTROPHE_S, Gap, Shape, Token};
use crate::vocabulary::{Class, Entry};

/// A place in a run of tokens. A method that takes something moves past it, and stays put if it
/// is not there. Rules look ahead by copying the cursor.
#[derive(Debug, Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0 }
    }

    /// A cursor at each token in turn.
    pub fn each(tokens: &'a [Token]) -> impl DoubleEndedIterator<Item = Self> {
        (0..tokens.len()).map(move |at| Self { tokens, at })
    }

    pub fn position(self) -> usize {
        self.at
    }

    pub fn rest(self) -> &'a [Token] {
        &self.tokens[self.at..]
    }

    /// The tokens passed since `earlier`.
    pub fn since(self, earlier: Self) -> &'a [Token] {
        &self.tokens[earlier.at..self.at]
    }

    pub fn peek(self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    pub fn previous(self) -> Option<&'a Token> {
        self.tokens.get(self.at.checked_sub(1)?)
    }

    pub fn ahead(self, count: usize) -> Self {
        Self { at: (self.at + count).min(self.tokens.len()), ..self }
    }

    pub fn behind(self, count: usize) -> Self {
        Self { at: self.at.saturating_sub(count), ..self }
    }

    pub fn next_is(self, test: impl FnOnce(&'a Token) -> bool) -> bool {
        self.peek().is_some_and(test)
    }

    pub fn previous_is(self, test: impl FnOnce(&'a Token) -> bool) -> bool {
        self.previous().is_some_and(test)
    }

    pub fn at_word(self, words: &[&str]) -> bool {
        self.next_is(|token| token.spells(words))
    }

    pub fn after_word(self, words: &[&str]) -> bool {
        self.previous_is(|token| token.spells(words))
    }

    pub fn at_class(mut self, class: Class) -> bool {
        self.skip(class)
    }

    /// Whether the next word, by itself, is in any of `classes`.
    pub fn at_any(self, classes: &[Class]) -> bool {
        self.next_is(|token| token.is_any(classes))
    }

    pub fn after_any(self, classes: &[Class]) -> bool {
        self.previous_is(|token| token.is_any(classes))
    }

    pub fn at_phrase(mut self, words: &[&str]) -> bool {
        self.phrase(words)
    }

    pub fn gap(self) -> Gap {
        self.peek().map_or(Gap::Space, |token| token.gap)
    }

    /// Whether the tokens on either side are one compound, as in `INC-204` or `4D`.
    pub fn is_inside_compound(self) -> bool {
        let is_part = |token: &Token| token.is_alphanumeric();
        self.gap() != Gap::Space && self.previous_is(is_part) && self.next_is(is_part)
    }

    /// Runs a rule, and goes back to where it started if the rule fails.
    pub fn attempt<R>(&mut self, rule: impl FnOnce(&mut Self) -> Option<R>) -> Option<R> {
        let mut trial = *self;
        let found = rule(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// Takes one token if `read` makes something of it.
    pub fn take<R>(&mut self, read: impl FnOnce(&'a Token) -> Option<R>) -> Option<R> {
        let found = read(self.peek()?)?;
        self.at += 1;
        Some(found)
    }

    pub fn skip_if(&mut self, test: impl FnOnce(&'a Token) -> bool) -> bool {
        self.take(|token| test(token).then_some(())).is_some()
    }

    /// Takes any one of `words`.
    pub fn word(&mut self, words: &[&str]) -> bool {
        self.skip_if(|token| token.spells(words))
    }

    /// [`Self::word`], for a rule that fails without it.
    pub fn expect(&mut self, words: &[&str]) -> Option<()> {
        self.word(words).then_some(())
    }

    /// Takes all of `words`, in order.
    pub fn phrase(&mut self, words: &[&str]) -> bool {
        self.attempt(|cursor| words.iter().try_for_each(|word| cursor.expect(&[word]))).is_some()
    }

    /// Takes the longest word or phrase in `class`.
    pub fn entry(&mut self, class: Class) -> Option<&'static Entry> {
        let candidates = self.peek()?.entries(class);
        let matches = candidates.filter_map(|entry| Some((self.ahead(1).past(entry.rest)?, entry)));
        let (end, entry) = matches.reduce(|best, other| if other.0.at > best.0.at { other } else { best })?;
        *self = end;
        Some(entry)
    }

    pub fn skip(&mut self, class: Class) -> bool {
        self.entry(class).is_some()
    }

    /// Takes an entry of `class`, and gives its value.
    pub fn value<V: FromStr>(&mut self, class: Class) -> Option<V> {
        self.attempt(|cursor| cursor.entry(class)?.value.parse().ok())
    }

    /// A phrase also matches with a plural or a possessive in it: `new year's eve`, `bus tickets`.
    fn past(mut self, words: &str) -> Option<Self> {
        for word in words.split_ascii_whitespace() {
            if word != APOSTROPHE_S {
                self.word(&[APOSTROPHE_S, "'", "’"]);
            }
            self.take(|token| {
                let ending = token.word.strip_prefix(word)?;
                (ending.is_empty() || (ending == "s" && token.shape == Shape::Word && word.len() > 2))
                    .then_some(())
            })?;
        }
        Some(self)
    }
}
