//! Whether a word that opens a clause is a command, or only a noun that could be a verb.

use super::predicate::REACH;
use crate::mention::Term;
use crate::mention::money::{Mark, compound_before};
use crate::token::Cursor;
use crate::vocabulary::{Class, Form};

/// The `mow` of `if it's dry mow the lawn`.
pub fn command_after_condition(start: Cursor<Term>) -> Option<usize> {
    let is_musing = start.ahead(1).at_any(&[Class::Auxiliary])
        || start.rest().iter().any(|word| word.spells(&["would", "could", "can", "might", "will"]));
    (start.at_word(&["if", "when", "once", "after", "before", "while"]) && !is_musing).then_some(())?;
    let is_verb = |at: &Cursor<Term>| {
        let has_subject = at.previous_is(Term::is_person)
            || at.after_any(&[
                Class::Speaker,
                Class::Pronoun,
                Class::Impersonal,
                Class::Auxiliary,
                Class::Negation,
                Class::Adverb,
                Class::Determiner,
            ])
            || at.after_word(&["to", "and", "me", "us"]);
        at.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
            && !has_subject
            && (opens_object(at.ahead(1)) || at.ahead(1).at_word(&["about"]))
            && !at.at_word(&["go", "come"])
    };
    (2..REACH).map(|words| start.ahead(words)).find(is_verb).map(Cursor::position)
}

/// Whether what follows a word such as `water` shows it to be a verb.
pub fn opens_object(after: Cursor<Term>) -> bool {
    after.at_any(&[Class::Determiner, Class::Object, Class::Particle])
        || after.next_is(Term::is_person)
        || after.at_word(&["it"])
}

pub(super) fn is_command(at: Cursor<Term>) -> bool {
    let Some(word) = at.peek().filter(|word| word.form == Form::Base && word.is_plain()) else {
        return false;
    };
    let next = at.ahead(1);
    if word.spells(&["do", "have", "be"]) {
        return next.next_is(|next| {
            next.form != Form::Past && !next.is_any(&[Class::Negation, Class::Adverb, Class::Auxiliary])
        });
    }
    let nearby = || at.rest().iter().take(REACH);
    let has_price = nearby().any(|term| term.is_marked(Mark::Alone));
    let is_subject = (word.is(Class::NounOrVerb) && next.at_word(&["make", "earn"]))
        || (next.next_is(|number| number.digits(8).is_some())
            && next.ahead(1).next_is(|verb| verb.is_verb_in(Form::Past) && !verb.is(Class::Adjective)))
        || (next.at_any(&[Class::Auxiliary]) && !next.at_word(&["will", "can"]))
        || next.next_is(|next| next.is(Class::Stative) && next.form == Form::WithS && !next.is(Class::Noun))
        || next.at_word(&[
            "went", "came", "felt", "got", "made", "took", "cost", "done", "hit", "cleared", "landed",
            "arrived", "bounced",
        ]);
    // `book 12.99` and `top up 20` name what was paid for.
    let mut after_name = at;
    let is_name = [Class::Category, Class::Income, Class::Refund].iter().any(|&class| after_name.skip(class))
        && !word.spells(&["pay"]);
    let takes_object =
        opens_object(after_name) || (word.is(Class::Verb) && after_name.next_is(Term::is_content));
    let is_past = word.is(Class::SameInPast)
        && has_price
        && !(0..REACH)
            .any(|words| at.ahead(words).after_word(&["at"]) && at.ahead(words).next_is(Term::is_amount))
        && !nearby().any(Term::is_when);
    // `practice room was 54` and `trade licence done` open with a noun.
    let is_told = |term: &Term| term.spells(&["was", "were", "is", "went"]);
    let opens_subject = word.is(Class::NounOrVerb)
        && nearby().skip(1).find(|term| !term.is_content() || is_told(term)).is_some_and(is_told);
    let recalls_fact = word.spells(&["remember"]) && nearby().any(is_told);
    let is_ticked = at.rest().last().is_some_and(|last| {
        let is_participle = last.is_verb_in(Form::Past) && !last.is(Class::Noun);
        last.is(Class::Done)
            || (is_participle && !word.is(Class::Verb) && at.rest().len() <= 4 && !opens_object(next))
    }) && !word.spells(&["get", "make"])
        && !nearby().any(|term| term.is(Class::Subordinator));
    // `courier 18` and `polish shop 23.80` are what was bought, and its price.
    let mut nouns = next;
    let count = (0..3).take_while(|_| nouns.skip_if(Term::is_content)).count();
    let is_price_tag = !word.is_any(&[Class::Deed, Class::Contact, Class::Moving, Class::Arranging])
        && nouns.ahead(1).peek().is_none()
        && !word
            .spells(&["cancel", "claim", "dispute", "save", "check", "submit", "request", "approve", "add"])
        && nouns
            .next_is(|price| price.is_marked(Mark::Price) || (count == 0 && price.is_marked(Mark::Alone)));
    if is_subject
        || is_priced_compound(at)
        || is_price_tag
        || opens_subject
        || recalls_fact
        || is_ticked
        || is_past
        || (is_name
            && has_price
            && (!takes_object || after_name.next_is(|verb| verb.is(Class::Deed) && verb.form == Form::Past)))
    {
        return false;
    }
    let is_unknown_verb =
        !word.is_listed() && word.is_content() && next.at_word(&["the", "my", "our", "a", "an"]);
    word.is(Class::Verb)
        || is_unknown_verb
        || (word.is(Class::NounOrVerb) && (opens_object(next) || !has_price))
}

/// `hand soap 3.50`: the word opens the name of goods, and their price follows.
fn is_priced_compound(at: Cursor<Term>) -> bool {
    let price = (1..REACH).find(|&words| at.ahead(words).next_is(|term| term.is_marked(Mark::Alone)));
    price.is_some_and(|words| compound_before(at.ahead(words)) == Some(words))
}
