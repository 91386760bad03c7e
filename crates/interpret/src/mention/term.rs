use std::borrow::Borrow;
use std::ops::Deref;

use super::money::{Amount, Mark};
use super::when::When;
use super::{Person, Tag};
use crate::token::{Shape, Token};

/// A token, or a run of them that means one thing.
#[derive(Debug, Clone)]
pub struct Term {
    token: Token,
    pub meaning: Meaning,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    Plain,
    When(Box<When>),
    Amount(Amount),
    Person(Box<Person>),
    Tag(Tag),
    /// How many minutes early to remind.
    Lead(u32),
}

impl Term {
    pub(super) fn plain(token: &Token) -> Self {
        Self { token: token.clone(), meaning: Meaning::Plain }
    }

    pub(super) fn mention(first: &Token, last: &Token, meaning: Meaning) -> Self {
        // A bare number may yet turn out to be a count, so it stays readable as one.
        let is_number = matches!(meaning, Meaning::Amount(_)) && first.span == last.span;
        Self { token: if is_number { first.clone() } else { first.through(last) }, meaning }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.meaning, Meaning::Plain)
    }

    /// A word that says what the clause is about, and is no part of a mention.
    pub fn is_content(&self) -> bool {
        self.is_plain() && self.token.is_content()
    }

    /// Punctuation or an emoji.
    pub fn is_symbol(&self) -> bool {
        self.is_plain() && self.shape == Shape::Symbol
    }

    pub fn when(&self) -> Option<&When> {
        if let Meaning::When(when) = &self.meaning { Some(when) } else { None }
    }

    pub fn amount(&self) -> Option<Amount> {
        if let Meaning::Amount(amount) = self.meaning { Some(amount) } else { None }
    }

    pub fn person(&self) -> Option<&Person> {
        if let Meaning::Person(person) = &self.meaning { Some(person) } else { None }
    }

    pub fn tag(&self) -> Option<&Tag> {
        if let Meaning::Tag(tag) = &self.meaning { Some(tag) } else { None }
    }

    pub fn lead(&self) -> Option<u32> {
        if let Meaning::Lead(minutes) = self.meaning { Some(minutes) } else { None }
    }

    pub fn is_when(&self) -> bool {
        self.when().is_some()
    }

    pub fn is_amount(&self) -> bool {
        self.amount().is_some()
    }

    /// An amount that shows itself at least as plainly as `least`.
    pub fn is_marked(&self, least: Mark) -> bool {
        self.amount().is_some_and(|amount| amount.mark >= least)
    }

    pub fn is_person(&self) -> bool {
        self.person().is_some()
    }
}

impl Deref for Term {
    type Target = Token;

    fn deref(&self) -> &Token {
        &self.token
    }
}

impl Borrow<Token> for Term {
    fn borrow(&self) -> &Token {
        &self.token
    }
}
