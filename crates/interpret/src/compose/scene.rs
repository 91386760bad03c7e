//! What the composer can see: the whole capture, and the words of each item.

use std::ops::Range;

use qilife_domain::Span;

use super::evidence::quote;
use super::layout::{Layout, Value, overlapping};
use crate::Context;
use crate::mention::tag::Tag;
use crate::mention::{self, Found, Meaning};
use crate::tagger::{Kind, Role};
use crate::token::{Cursor, Gap, Token, span_of};

/// The marks that end a clause.
pub const BREAKS: &[&str] = &["\n", ";", ",", ".", "!", "?"];

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub text: &'a str,
    pub context: &'a Context<'a>,
    pub tokens: &'a [Token],
    pub found: &'a [Found],
    pub layout: &'a Layout,
}

/// The words of one item.
#[derive(Clone)]
pub struct Part<'a> {
    pub scene: Scene<'a>,
    pub kind: Kind,
    pub tokens: Range<usize>,
    /// With the rest of its clause, where that is in no other item: `on the Visa`, `#kitchen`.
    pub reach: Range<usize>,
    /// A day that it shares with other items.
    pub shared_day: Option<&'a Value>,
    /// The words of the part before it.
    pub before: Option<Range<usize>>,
}

impl<'a> Scene<'a> {
    pub fn parts(self) -> impl Iterator<Item = Part<'a>> {
        let all = &self.layout.parts;
        all.iter().enumerate().map(move |(at, (kind, tokens))| {
            let next = all.get(at + 1).map_or(self.tokens.len(), |(_, next)| next.start);
            let end = (tokens.end..next).find(|&at| self.tokens[at].spells(BREAKS)).unwrap_or(next);
            Part {
                scene: self,
                kind: *kind,
                tokens: tokens.clone(),
                reach: tokens.start..end,
                shared_day: self.layout.days[at].map(|day| &self.layout.values[day]),
                before: at.checked_sub(1).map(|last| all[last].1.clone()),
            }
        })
    }

    pub fn all(self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn values_in(self, tokens: &Range<usize>) -> &'a [Value] {
        overlapping(&self.layout.values, tokens, |value| &value.tokens)
    }

    pub fn found_in(self, tokens: &Range<usize>) -> &'a [Found] {
        overlapping(self.found, tokens, |found| &found.tokens)
    }

    pub fn role_at(self, at: usize) -> Option<Role> {
        self.values_in(&(at..at + 1)).first().map(|value| value.role)
    }

    pub fn kind_at(self, at: usize) -> Option<Kind> {
        overlapping(&self.layout.parts, &(at..at + 1), |part| &part.1).first().map(|part| part.0)
    }

    /// Whether these tokens are in more than one item.
    pub fn is_cut(self, tokens: &Range<usize>) -> bool {
        overlapping(&self.layout.parts, tokens, |part| &part.1).len() > 1
    }

    pub fn words(self, tokens: &Range<usize>) -> &'a [Token] {
        &self.tokens[tokens.clone()]
    }

    pub fn span(self, tokens: &Range<usize>) -> Span {
        span_of(self.words(tokens))
    }

    pub fn typed(self, tokens: &Range<usize>) -> &'a str {
        self.span(tokens).of(self.text)
    }

    pub fn quote(self, tokens: &Range<usize>) -> String {
        quote(self.span(tokens), self.text)
    }

    pub fn cursor(self, at: usize) -> Cursor<'a> {
        Cursor::new(self.tokens).ahead(at)
    }

    /// With the letters, digits and closing marks that touch it, so that no word is cut.
    pub fn whole_words(self, tokens: &Range<usize>) -> Range<usize> {
        let is_free = |at: usize| self.role_at(at).is_none();
        let touches = |at: usize| {
            at > 0
                && self
                    .tokens
                    .get(at)
                    .is_some_and(|own| own.gap != Gap::Space || own.span == self.tokens[at - 1].span)
        };
        let is_part =
            |at: usize| self.tokens[at].is_alphanumeric() || self.tokens[at].spells(&["%", ")", "'", "’"]);
        let start = (1..=tokens.start)
            .rev()
            .take_while(|&at| touches(at) && is_free(at - 1) && self.tokens[at - 1].is_alphanumeric())
            .count();
        let end = (tokens.end..self.tokens.len())
            .take_while(|&at| touches(at) && is_free(at) && is_part(at))
            .count();
        tokens.start - start..tokens.end + end
    }
}

impl<'a> Part<'a> {
    pub fn values(&self) -> &'a [Value] {
        self.scene.values_in(&self.tokens)
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.values().iter().filter(move |value| value.role == role)
    }

    pub fn first(&self, role: Role) -> Option<&'a Value> {
        self.all(role).next()
    }

    pub fn words(&self) -> &'a [Token] {
        self.scene.words(&self.tokens)
    }

    pub fn has_word(&self, words: &[&str]) -> bool {
        self.words().iter().any(|word| word.spells(words))
    }

    pub fn span(&self) -> Span {
        self.scene.span(&self.tokens)
    }

    /// Its own tags and, after them, those that open or end the capture.
    pub fn tags(&self) -> impl Iterator<Item = (mention::Tag, Span)> + use<'a> {
        let (scene, parts) = (self.scene, &self.scene.layout.parts);
        let next = parts.get(parts.partition_point(|(_, own)| own.start <= self.tokens.start));
        let own = self.tokens.start..next.map_or(scene.tokens.len(), |(_, next)| next.start);
        let opening = 0..parts.first().map_or(0, |(_, first)| first.start);
        let ending = parts.last().map_or(0, |(_, last)| last.end)..scene.tokens.len();
        let is_own_line =
            scene.words(&(own.end.saturating_sub(1)..own.end)).iter().any(|last| last.spells(&["\n"]));
        // On a list, the last line's tag is its own.
        let ending = if is_own_line && !scene.cursor(ending.start).at_word(&["\n"]) { 0..0 } else { ending };
        // A label or a priority at the end is the last item's alone.
        let shared = scene.tags_in(&ending).filter(|(tag, _)| matches!(tag, Tag::Thread(_)));
        [own, opening].into_iter().flat_map(move |tokens| scene.tags_in(&tokens)).chain(shared)
    }
}

impl<'a> Scene<'a> {
    pub fn tags_in(self, tokens: &Range<usize>) -> impl Iterator<Item = (mention::Tag, Span)> + use<'a> {
        /// So that a wall of tags is not gone through for each item.
        const MOST_LOOKED_AT: usize = 64;
        self.found_in(tokens).iter().take(MOST_LOOKED_AT).filter_map(move |found| match found.meaning {
            Meaning::Tag(tag) => Some((tag, self.span(&found.tokens))),
            _ => None,
        })
    }
}
