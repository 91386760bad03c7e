//! A birthday or an anniversary itself, which comes every year, unlike the party or the present for it.

use crate::clause::{Clause, Mood};
use crate::mention::Term;
use crate::token::{APOSTROPHE_S, Cursor};
use crate::vocabulary::Class;

/// `mom's birthday march 3`, `our wedding anniversary is on 12 June`.
pub fn names_anniversary(clause: &Clause) -> bool {
    let is_head = |at: Cursor<Term>| {
        at.at_word(&["birthday", "anniversary"])
            && !at.ahead(1).next_is(|next| next.is_content() && !next.spells(&["falls"]))
    };
    // A number makes it one year's (`60th`), and a preposition makes it the occasion of something else.
    let is_plain = |at: Cursor<Term>| {
        at.next_is(|term| term.is_when() || term.is_person() || term.is_symbol() || term.tag().is_some())
            || at.at_word(&[APOSTROPHE_S, "is", "falls", "and", "of"])
            || at.at_any(&[Class::Determiner])
            || at.ahead(1).next_is(Term::is_when) && at.at_any(&[Class::Cue])
            || at.next_is(|word| {
                word.is_content() && !word.is_any(&[Class::Verb, Class::Contact, Class::Ordinal])
            })
    };
    let is_named = matches!(clause.gist.mood, Mood::Label | Mood::Present) || clause.gist.verb.is_none();
    is_named && Cursor::each(clause.body()).any(is_head) && Cursor::each(clause.body()).all(is_plain)
}
