//! Titles are the owner's own words, with those that became other fields taken out.

use crate::mention::Term;
use crate::token::{APOSTROPHE_S, Cursor};
use crate::vocabulary::Class;

/// As many as in `starting from around`.
const MOST_LEADING_WORDS: usize = 3;

/// The terms of a clause, and which of them the title keeps.
pub struct Title<'a> {
    terms: &'a [Term],
    kept: Vec<bool>,
}

impl<'a> Title<'a> {
    pub fn new(terms: &'a [Term]) -> Self {
        // In `ask about #lease` the tag is also a word of the sentence.
        let is_needed = |at: Cursor<Term>| {
            at.after_any(&[Class::Preposition, Class::Determiner]) && !at.after_any(&[Class::Particle])
        };
        let is_kept = |at: Cursor<Term>| at.next_is(|term| term.tag().is_none()) || is_needed(at);
        Self { terms, kept: Cursor::each(terms).map(is_kept).collect() }
    }

    /// Drops the terms that `unwanted` picks, each with the words of `lead` that lead up to it.
    pub fn without(mut self, lead: &[Class], unwanted: impl Fn(&Term) -> bool) -> Self {
        for (at, _) in self.terms.iter().enumerate().filter(|(_, term)| unwanted(term)) {
            let leading =
                self.terms[..at].iter().rev().take(MOST_LEADING_WORDS).take_while(|term| term.is_any(lead));
            let has_possessive = self.terms.get(at + 1).is_some_and(|next| next.spells(&[APOSTROPHE_S]));
            self.kept[at - leading.count()..=at + usize::from(has_possessive)].fill(false);
        }
        self
    }

    /// Drops what `is_loose` picks from both ends.
    pub fn trimmed(self, is_loose: impl Fn(&Term) -> bool) -> Self {
        self.trimmed_at(|at| at.next_is(&is_loose))
    }

    /// Whether any term that is kept passes `test`.
    pub fn has(&self, test: impl Fn(&Term) -> bool) -> bool {
        self.terms.iter().zip(&self.kept).any(|(term, &is_kept)| is_kept && test(term))
    }

    /// Drops the terms that `unwanted` picks by what stands around them.
    pub fn without_at(mut self, unwanted: impl Fn(Cursor<Term>) -> bool) -> Self {
        Cursor::each(self.terms).filter(|&at| unwanted(at)).for_each(|at| self.kept[at.position()] = false);
        self
    }

    /// Drops what `is_loose` picks from both ends, by what stands around it.
    pub fn trimmed_at(mut self, is_loose: impl Fn(Cursor<Term>) -> bool) -> Self {
        let holds = |at: &Cursor<Term>| self.kept[at.position()] && !is_loose(*at);
        let start = Cursor::each(self.terms).find(holds).map_or(0, Cursor::position);
        let end = Cursor::each(self.terms).rev().find(holds).map_or(0, |last| last.position() + 1);
        self.kept[..start].fill(false);
        self.kept[end..].fill(false);
        self
    }

    /// `None` when no word is left.
    pub fn text(self, text: &str) -> Option<String> {
        let title = self
            .trimmed(|term| term.spells(&[",", ":", "-", ".", "!", "\n", "and", "@", "please", "is", "are"]));
        let terms: Vec<_> = title.terms.iter().zip(title.kept).collect();
        let runs = terms
            .split(|(_, is_kept)| !is_kept)
            .filter_map(|run| Some(run.first()?.0.span.join(run.last()?.0.span)));
        let words: Vec<_> = runs.flat_map(|run| run.of(text).split_whitespace()).collect();
        let written = words.join(" ").replace(" ( )", "").replace(" ,", ",").replace(",,", ",");
        let written = if written.contains('(') { written } else { written.trim_end_matches(')').to_owned() };
        written.contains(|c: char| !c.is_ascii_punctuation()).then_some(written)
    }
}
