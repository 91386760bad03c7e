//! The opening that hands work off: `hire someone to …`, `need a plumber for …`.

use qilife_domain::Money;

use crate::Context;
use crate::mention::money;
use crate::token::{Cursor, Shape, Token, tokenize};
use crate::vocabulary::Class;

/// A worker can be described: `a good local plumber`.
const MOST_DESCRIBING_WORDS: usize = 2;

pub(super) struct Work<'a> {
    /// What is to be done, after the opening.
    pub terms: &'a [Token],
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

pub(super) fn work(words: &[Token]) -> Option<Work<'_>> {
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
    while cursor.skip_if(is_of_amount) {}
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
pub(super) fn price(words: &[Token], context: &Context) -> Option<Money> {
    Cursor::each(words).filter(|at| is_price(*at)).find_map(|mut at| money::typed(&mut at, context))
}

pub(super) fn is_price(at: Cursor) -> bool {
    let (next, has_currency) =
        (at.ahead(1), at.at_class(Class::Currency) || at.ahead(1).at_class(Class::Currency));
    let is_marked = has_currency && at.next_is(is_of_amount) && next.next_is(is_of_amount);
    let is_last = !next.next_is(Token::is_content) && !next.is_inside_compound();
    is_marked || (at.next_is(|word| word.shape == Shape::Number) && is_last && at.after_word(PRICE_WORDS))
}

fn is_of_amount(word: &Token) -> bool {
    word.shape == Shape::Number || word.is_any(&[Class::Currency, Class::Cardinal])
}

pub(super) const PRICE_WORDS: &[&str] = &["for", "budget", "pay", "paying", "offering", "max", ","];
