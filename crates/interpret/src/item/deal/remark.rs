//! Where a clause stops telling of a deal and starts to remark on it. A title ends there.

use super::{Deal, Sense};
use crate::mention::Term;
use crate::token::Cursor;
use crate::vocabulary::{Class, Deed};

impl<'a> Deal<'a> {
    /// The clause without the `because I forgot my wallet` or the `thank goodness` that ends it.
    pub(super) fn before_remark(&self) -> &'a [Term] {
        // Where or how a debt was paid is not what it was for.
        let is_bare_repayment =
            matches!(self.account.sense, Sense::Repaid(_)) && !self.clause.has_word(&["for"]);
        self.body_until(|at| opens_remark(at) || (is_bare_repayment && opens_circumstance(at)))
    }

    /// Shorter still, for a title that tells what happened: without `that I owed` or `of the 200`.
    pub(super) fn before_detail(&self) -> &'a [Term] {
        self.body_until(|at| {
            opens_remark(at)
                || opens_circumstance(at)
                || at.at_any(&[Class::Speaker, Class::Pronoun])
                || at.at_word(&["of", "toward", "towards", "what", "that", ","])
                || at.at_phrase(&["out", "of"])
        })
    }

    /// Nothing ends it before both the verb and the amount are told.
    fn body_until(&self, ends: impl Fn(Cursor<Term>) -> bool) -> &'a [Term] {
        let (terms, start) = (self.clause.terms, self.clause.gist.body);
        let told = self.figure.map(|figure| figure.at.position()).max(self.clause.gist.verb);
        let mut rest = self.clause.cursors().skip(told.unwrap_or(start).max(start) + 1);
        &terms[start..rest.find(|&at| ends(at)).map_or(terms.len(), Cursor::position)]
    }
}

fn opens_circumstance(at: Cursor<Term>) -> bool {
    at.at_word(&["at", "after", "during", "by", "via", "in", "with"]) && !at.ahead(1).next_is(Term::is_person)
}

fn opens_remark(at: Cursor<Term>) -> bool {
    // `a nearly new pram`, `on thank you cards`
    if at.after_word(&["a", "an", "the", "my", "some", "for", "on", "of"]) {
        return false;
    }
    let is_last = at.ahead(1).peek().is_none();
    let mut past_filler = at;
    // `the flowers she ordered`, but the `20 he owed for lunch` has its purpose still to come.
    let is_relative = at.at_any(&[Class::Speaker, Class::Pronoun])
        && at.previous_is(|noun| noun.is_content() && !noun.is_verb())
        && at.ahead(1).next_is(|verb| verb.is_verb());
    let is_of_debt = (1..3).any(|words| {
        matches!(at.ahead(words).value(Class::Deed), Some(Deed::Owe | Deed::Borrow | Deed::Lend))
    });
    ((at.at_class(Class::Comment) || is_relative) && !is_of_debt)
        || (past_filler.skip(Class::Filler) && (past_filler.since(at).len() > 1 || at.after_word(&[","])))
        || (is_last && at.at_any(&[Class::Feeling]))
}
