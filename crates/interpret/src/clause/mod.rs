//! Stage three: terms to clauses. The text is first cut wherever a new thought could start, and
//! the pieces that cannot stand alone are then joined back on.

mod command;
mod cut;
mod gist;
mod join;
mod predicate;
mod run_on;
mod tense;

use qilife_domain::Span;

use crate::mention::Term;
use crate::mention::money::Mark;
use crate::mention::when::{Cue, When};
use crate::token::Cursor;
use crate::vocabulary::{Class, Deed};
pub use cut::Break;
pub use gist::{Gist, Mood, Party};

#[derive(Debug, Clone, Copy)]
pub struct Clause<'a> {
    /// Never empty.
    pub terms: &'a [Term],
    pub gist: Gist<'a>,
    /// What parts it from the clause before.
    pub after: Break,
    pub ends_in_question: bool,
    /// The last person named before it, whom `he` or `her` would mean.
    pub antecedent: Option<&'a Term>,
    pub heading: Option<Heading<'a>>,
    /// The day to come that the clause before it names, in the same line.
    pub day_before: Option<&'a Term>,
}

/// A date that also holds for the clauses after its own.
#[derive(Debug, Clone, Copy)]
pub enum Heading<'a> {
    /// `tomorrow: …`
    OfList(&'a Term),
    /// `on monday lunch 12, …`
    OfSum(&'a Term),
}

impl<'a> Heading<'a> {
    pub fn date(self) -> &'a Term {
        let (Self::OfList(date) | Self::OfSum(date)) = self;
        date
    }
}

pub fn split(terms: &[Term]) -> Vec<Clause<'_>> {
    let mut clauses = join::join(terms, cut::cut(terms));
    let (mut antecedent, mut heading, mut is_aside) = (None, None, false);
    let mut subject = Party::Me;
    let mut day_before = None;
    for clause in &mut clauses {
        // All that follows `idea:` on its line is part of the idea.
        is_aside = clause.gist.mood == Mood::Aside || (is_aside && clause.after != Break::Line);
        if is_aside {
            clause.gist.mood = Mood::Aside;
        }
        clause.inherit(subject);
        subject = clause.gist.subject;
        heading = clause.opening_date().or(heading);
        (clause.antecedent, clause.heading) = (antecedent, heading);
        clause.day_before = day_before.filter(|_| clause.after < Break::Sentence);
        let own_day = clause.terms.iter().find(|term| {
            term.when().is_some_and(|when| when.has_day() && when.cue <= Cue::None && when.cue != Cue::By)
        });
        day_before = own_day
            .or(clause.day_before)
            .filter(|_| clause.gist.mood != Mood::Past && !clause.has(Term::is_amount));
        antecedent = clause.terms.iter().find(|term| term.is_person()).or(antecedent);
    }
    clauses
}

impl<'a> Clause<'a> {
    pub fn span(&self) -> Span {
        span_of(self.terms)
    }

    pub fn cursors(&self) -> impl DoubleEndedIterator<Item = Cursor<'a, Term>> + use<'a> {
        Cursor::each(self.terms)
    }

    /// A cursor at the main verb, or at the end when there is none.
    pub fn verb(&self) -> Cursor<'a, Term> {
        Cursor::new(self.terms).ahead(self.gist.verb.unwrap_or(self.terms.len()))
    }

    pub fn deed(&self) -> Option<Deed> {
        self.verb().value(Class::Deed)
    }

    /// What follows any fillers and lead-in.
    pub fn body(&self) -> &'a [Term] {
        &self.terms[self.gist.body..]
    }

    /// What follows any fillers, with the lead-in kept.
    pub fn past_fillers(&self) -> &'a [Term] {
        let mut at = Cursor::new(self.terms);
        while !at.at_any(&[Class::Subordinator]) && at.skip(Class::Filler) {}
        at.rest()
    }

    pub fn has(&self, test: impl Fn(&Term) -> bool) -> bool {
        self.terms.iter().any(test)
    }

    pub fn has_word(&self, words: &[&str]) -> bool {
        self.has(|term| term.spells(words))
    }

    pub fn has_when(&self, test: impl Fn(&When) -> bool) -> bool {
        self.terms.iter().filter_map(Term::when).any(test)
    }

    pub fn has_amount(&self, least: Mark) -> bool {
        self.has(|term| term.is_marked(least))
    }

    /// Whether any word or phrase in it is of `class`.
    pub fn mentions(&self, class: Class) -> bool {
        self.cursors().any(|cursor| cursor.at_class(class))
    }

    pub fn mentions_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.mentions(class))
    }

    /// In `Sam came by and gave me 20`, it is Sam who gave.
    fn inherit(&mut self, subject: Party<'a>) {
        let is_unsaid = self.gist.is_mine()
            && !self.terms.iter().take(self.gist.verb.unwrap_or(0)).any(|term| term.is(Class::Speaker));
        // `…, owes me 20` cannot be about the owner, whatever comes before it.
        let is_theirs = self.after < Break::Line && self.verb().ahead(1).at_word(&["me"]);
        if !is_unsaid
            || !(self.after == Break::And || is_theirs)
            || !matches!(subject, Party::Named(_) | Party::Pronoun)
        {
            return;
        }
        match self.gist.mood {
            Mood::Past | Mood::Present => self.gist.subject = subject,
            Mood::Wish if self.terms[0].spells(&["will"]) => {
                (self.gist.subject, self.gist.mood) = (subject, Mood::Future)
            }
            _ => {}
        }
    }

    fn opening_date(&self) -> Option<Heading<'a>> {
        if let Some(at) = self.cursors().find(|at| at.next_is(Term::is_when) && at.ahead(1).at_word(&[":"])) {
            return at.peek().map(Heading::OfList);
        }
        let mut at = Cursor::new(self.terms);
        at.word(&["on"]);
        let (first, rest) = at.rest().split_first().filter(|(first, _)| first.is_when())?;
        if rest.is_empty() {
            return Some(Heading::OfList(first));
        }
        (self.gist.mood != Mood::Command && self.has_amount(Mark::Alone)).then_some(Heading::OfSum(first))
    }
}

pub fn span_of(terms: &[Term]) -> Span {
    let ends = terms.first().zip(terms.last());
    ends.map_or(Span::new(0, 0), |(first, last)| first.span.join(last.span))
}
