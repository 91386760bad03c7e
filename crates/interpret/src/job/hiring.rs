//! The opening that hands work off: `hire someone to …`, `need a plumber for …`.

use qilife_domain::Money;

use crate::mention::Term;
use crate::token::{Cursor, tokenize};
use crate::vocabulary::Class;

/// A worker can be described: `a good local plumber`.
const MOST_DESCRIBING_WORDS: usize = 2;

pub(super) struct Work<'a> {
    /// What is to be done, after the opening.
    pub terms: &'a [Term],
    is_hired: bool,
    is_anyone: bool,
}

impl Work<'_> {
    /// `find someone to play tennis with` is no job, and nor is `get a plumber to look at the tap`.
    pub fn is_job(&self, has_price: bool) -> bool {
        self.is_hired || has_price || (self.is_anyone && Cursor::new(self.terms).at_class(Class::Proof))
    }
}

/// A quick look at the first word, which rules out nearly every action.
pub(super) fn may_open(title: &str) -> bool {
    let first = tokenize(title.split_whitespace().next().unwrap_or_default(), &[]);
    first.first().is_some_and(|word| {
        word.spells(&["a", "an"])
            || [Class::Hiring, Class::Seeking, Class::Anyone]
                .iter()
                .any(|&class| word.entries(class).next().is_some())
    })
}

pub(super) fn work(words: &[Term]) -> Option<Work<'_>> {
    let mut cursor = Cursor::new(words);
    let is_hired = cursor.skip(Class::Hiring);
    cursor.skip(Class::Seeking);
    let worker = cursor;
    let is_anyone = cursor.skip(Class::Anyone);
    if !is_anyone {
        cursor.word(&["a", "an"]).then_some(()).or(is_hired.then_some(()))?;
        cursor = (0..=MOST_DESCRIBING_WORDS)
            .map(|skipped| cursor.ahead(skipped))
            .find(|at| at.at_class(Class::Role))?;
        cursor.skip(Class::Role);
    }
    cursor.skip_if(Term::is_amount);
    let has_verb = cursor.word(&["to"])
        || cursor.phrase(&["who", "can"])
        || (is_anyone && cursor.at_class(Class::Proof));
    // With no verb, as in `a handyman for the fence`, the worker is part of what is wanted.
    (has_verb || is_hired || cursor.at_word(&["for"])).then(|| Work {
        terms: if has_verb { cursor.rest() } else { worker.rest() },
        is_hired,
        is_anyone,
    })
}

/// A bare number is the price when it closes its phrase after a word for one: `for 120`, `budget 200`.
pub(super) fn price(words: &[Term]) -> Option<Money> {
    Cursor::each(words).filter(|at| is_price(*at)).find_map(|at| at.peek()?.amount()?.money)
}

pub(super) fn is_price(at: Cursor<Term>) -> bool {
    let is_last = !at.ahead(1).next_is(Term::is_content);
    at.next_is(|term| term.is_marked(crate::mention::money::Mark::Currency))
        || (at.next_is(Term::is_amount) && is_last && at.after_word(PRICE_WORDS))
}

pub(super) const PRICE_WORDS: &[&str] = &["for", "budget", "pay", "paying", "offering", "max", ","];
