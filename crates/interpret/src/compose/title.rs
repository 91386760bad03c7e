//! Titles are the owner's own words, with those that became other fields taken out.

use std::ops::Range;

use super::scene::BREAKS;
use super::{Part, Scene};
use crate::mention::Meaning;
use crate::tagger::Role;
use crate::token::{APOSTROPHE_S, Case, Shape, Token};
use crate::vocabulary::Class;

/// As many as in `starting from around`.
const MOST_LEADING_WORDS: usize = 3;

const MOST_IN_HEADING: usize = 8;

/// Some tokens of a capture, and which of them the title keeps.
pub struct Title<'a> {
    scene: Scene<'a>,
    start: usize,
    kept: Vec<bool>,
}

impl<'a> Title<'a> {
    pub fn new(tokens: &Range<usize>, scene: Scene<'a>) -> Self {
        let is_tag = |at: usize| {
            scene.found_in(&(at..at + 1)).iter().find(|found| matches!(found.meaning, Meaning::Tag(_)))
        };
        let mut tokens = scene.whole_words(tokens);
        tokens.end = is_tag(tokens.end).map_or(tokens.end, |tag| tag.tokens.end);
        // In `ask about #lease` the tag is also a word of the sentence.
        let is_needed = |start: usize| {
            let at = scene.cursor(start);
            at.after_any(&[Class::Preposition, Class::Determiner]) && !at.after_any(&[Class::Particle])
        };
        let kept =
            tokens.clone().map(|at| is_tag(at).is_none_or(|tag| is_needed(tag.tokens.start))).collect();
        Self { scene, start: tokens.start, kept }
    }

    /// Drops these tokens, with the words such as `on` or `by` that lead up to them.
    pub fn drop(&mut self, tokens: &Range<usize>) {
        let leads = |at: &usize| {
            self.scene.tokens[*at].is(Class::Cue)
                || self.scene.tokens[*at].spells(&["the", "for", "in", "of"])
        };
        let leading = (self.start..tokens.start).rev().take(MOST_LEADING_WORDS).take_while(leads);
        // The `in` of `hand it in friday` stays.
        let start = leading
            .filter(|&at| {
                !self.scene.tokens[at].spells(&["in"]) || self.scene.cursor(at + 1).at_word(&["the"])
            })
            .last();
        let has_possessive = self.scene.cursor(tokens.end).at_word(&[APOSTROPHE_S]);
        for at in start.unwrap_or(tokens.start)..tokens.end + usize::from(has_possessive) {
            at.checked_sub(self.start)
                .and_then(|at| self.kept.get_mut(at))
                .into_iter()
                .for_each(|is_kept| *is_kept = false);
        }
    }

    /// `None` when no word is left.
    pub fn text(self) -> Option<String> {
        let is_loose = |word: &Token| {
            word.spells(&[
                ",", ":", ";", "-", ".", "!", "\n", "•", "*", "and", "@", "please", "is", "are", "was",
            ])
        };
        let words: Vec<_> = self.scene.tokens[self.start..].iter().zip(self.kept).collect();
        let holds = |(word, is_kept): &(&Token, bool)| *is_kept && !is_loose(word);
        let end = words.iter().rposition(holds)?;
        let is_cut_short = words[end..].iter().any(|(_, is_kept)| !is_kept);
        let mut words = &words[words.iter().position(holds)?..=end];
        if let [rest @ .., (last, _)] = words
            && last.spells(&["to"])
            && is_cut_short
        {
            words = rest;
        }
        let runs = words
            .split(|(_, is_kept)| !is_kept)
            .filter_map(|run| Some(run.first()?.0.span.join(run.last()?.0.span)));
        let words: Vec<_> = runs.flat_map(|run| run.of(self.scene.text).split_whitespace()).collect();
        let written = words.join(" ").replace(" ( )", "").replace(" ,", ",").replace(",,", ",");
        let written = if written.contains('(') { written } else { written.trim_end_matches(')').to_owned() };
        written.contains(|c: char| !c.is_ascii_punctuation()).then_some(written)
    }
}

impl Part<'_> {
    /// The words that say what it was for.
    pub fn purpose(&self) -> Option<String> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for value in self.all(Role::For) {
            match runs.last_mut() {
                // The `at` of `coffee at Costa` stays between them.
                Some(last)
                    if value.tokens.start - last.end < 3
                        && (last.end..value.tokens.start).all(|at| {
                            self.scene.role_at(at).is_none_or(|role| role == Role::Who)
                                && self.scene.tokens[at].is_alphanumeric()
                        }) =>
                {
                    last.end = value.tokens.end;
                }
                _ => runs.push(value.tokens.clone()),
            }
        }
        // A bank writes a shop's whole name in capitals.
        let is_more = |&at: &usize| {
            let word = &self.scene.tokens[at];
            self.kind.is_pasted()
                && word.shape == Shape::Word
                && word.case == Case::Upper
                && word.is_strange()
                && self.scene.role_at(at).is_none()
        };
        for run in runs.iter_mut().filter(|run| self.scene.tokens[run.start].case == Case::Upper) {
            run.start -= (0..run.start).rev().take(2).take_while(is_more).count();
        }
        let mut titles: Vec<_> = runs.iter().filter_map(|run| Title::new(run, self.scene).text()).collect();
        titles.dedup_by(|later, earlier| qilife_domain::same_name(later, earlier));
        Some(titles.join(", ")).filter(|title| !title.is_empty())
    }

    /// The first words of a message, which mostly say who sent it.
    pub fn heading(&self) -> Option<String> {
        let scene = self.scene;
        let start = self.before.as_ref().map_or(0, |before| before.end);
        let is_plain = |&at: &usize| {
            !scene.tokens[at].spells(&["\n", ".", ":", "!", "|"])
                && !scene.role_at(at).is_some_and(|role| role.is_amount() || role.is_when())
        };
        let length = (start..self.tokens.end).take(MOST_IN_HEADING).take_while(is_plain).count();
        Title::new(&(start..start + length), scene).text().filter(|_| self.kind.is_pasted())
    }

    /// What happened, without its figures and days: `paid Sam back`.
    pub fn telling(&self) -> String {
        let figures = || self.values().iter().filter(|value| value.role.is_amount() || value.role.is_when());
        // Once the person and the amount are named, the rest is a remark.
        let named = figures()
            .filter(|value| value.role.is_amount())
            .take(1)
            .chain(self.first(Role::Who))
            .map(|value| value.tokens.end)
            .max();
        let is_end = |&at: &usize| {
            self.scene.tokens[at].spells(BREAKS)
                || (self.first(Role::Who).is_some()
                    && self.first(Role::Sum).is_some()
                    && !self.scene.tokens[at].spells(&["back", APOSTROPHE_S]))
        };
        let end = named
            .filter(|_| figures().next().is_some())
            .and_then(|named| (named..self.tokens.end).find(is_end));
        let mut title = Title::new(&(self.tokens.start..end.unwrap_or(self.tokens.end)), self.scene);
        figures().for_each(|value| title.drop(&self.scene.whole_words(&value.tokens)));
        title.text().unwrap_or_else(|| self.scene.typed(&self.tokens).to_owned())
    }
}
