//! People: those the ledger knows, and new ones. Accepting a draft creates the new ones, so a word
//! is taken for a name only when it looks like one and stands where one would.

mod owner;
mod slot;
mod surname;

use qilife_domain::{Span, same_name};

use super::tag;
use crate::Ledger;
use crate::ledger::{Naming, Who};
use crate::token::{APOSTROPHE_S, Case, Cursor, Gap, Shape, Token, tokenize};
use crate::vocabulary::{Class, Form, Lexeme};
pub use owner::is_anothers;
use surname::Surname;
pub use surname::could_be_surname;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    pub who: Who,
    pub span: Span,
    /// `Sam's`, or `sams`.
    pub is_possessive: bool,
}

impl Person {
    /// The words at `span`, which the ledger has under no such name.
    pub fn stranger(span: Span, text: &str, ledger: &Ledger) -> Self {
        let who = ledger.people.stranger(span.of(text));
        let Some(whole) = owner::with_pronoun(span, text) else {
            return Self { who, span, is_possessive: false };
        };
        // `his mum` is no name, and the ledger's Mum is the owner's.
        let typed = ledger.people.stranger(whole.of(text)).name().to_owned();
        Self { who: Who::Near { typed, known: who.name().to_owned() }, span: whole, is_possessive: false }
    }
}

pub fn person(cursor: &mut Cursor, text: &str, ledger: &Ledger) -> Option<Person> {
    if let Some(span) = cursor.attempt(|cursor| tag::signed_name(cursor, "@")) {
        let typed = span.of(text).replace('_', " ");
        let known = ledger.people.find(&mut Cursor::new(&tokenize(&typed, &[])));
        let who = match known {
            // `@Alex` is exact, where `Alex` may be short for Alex Kim.
            Some(Who::Several { names, by }) => match names.iter().find(|name| same_name(name, &typed)) {
                Some(name) => Who::Known { name: name.clone(), by },
                None => Who::Several { names, by },
            },
            known => known.unwrap_or_else(|| ledger.people.stranger(&typed)),
        };
        return Some(Person { who, span, is_possessive: false });
    }
    let start = *cursor;
    let first = start.peek().filter(|token| token.shape == Shape::Word && token.word != APOSTROPHE_S)?;
    let known = cursor.attempt(|cursor| known_name(cursor, ledger));
    if (known.is_none() && !new_name(cursor, ledger)) || slot::is_place(start, *cursor) {
        return None;
    }

    // `at Luigi's` is as often a restaurant as a friend's house.
    if known.is_none()
        && start.after_word(&["at"])
        && cursor.at_word(&[APOSTROPHE_S])
        && !first.is(Class::Kin)
    {
        return None;
    }
    let last = cursor.previous()?;
    let has_extra_s = match &known {
        Some(who) => {
            last.word.ends_with('s')
                && !who.name().split(' ').any(|word| word.ends_with('s'))
                && !who.is_by_habit()
        }
        None => (is_name_with_s(last) && !ends_in_own_s(last, *cursor)) || is_lender_with_s(start),
    };
    let is_first_name = cursor.since(start).len() == 1
        && !has_extra_s
        && !first.is_any(&[Class::Kin, Class::Role])
        && known.as_ref().map_or(first.is(Class::FirstName), |who| !who.is_by_habit());
    if is_first_name && let Some((word, surname)) = cursor.attempt(|cursor| surname::take(cursor, ledger)) {
        let span = first.span.join(word);
        let who = match (ledger.people.stranger(span.of(text)), surname) {
            (Who::New(typed), Surname::Possible) => {
                let alone = known.unwrap_or_else(|| ledger.people.stranger(first.span.of(text)));
                Who::Near { typed, known: alone.name().to_owned() }
            }
            (who, _) => who,
        };
        return Some(Person { who, span, is_possessive: cursor.at_word(&[APOSTROPHE_S]) });
    }
    let mut typed = first.span.join(last.span).of(text);
    if cursor.next_is(|next| next.span == last.span) {
        // The rest of a contraction shares the name's span.
        typed = typed.rsplit_once(['\'', '’']).map_or(typed, |(name, _)| name);
    } else if has_extra_s {
        typed = typed.trim_end_matches('s');
    }
    let span = Span::new(first.span.start, first.span.start + typed.len());
    let who = known.unwrap_or_else(|| ledger.people.stranger(typed));
    if let Some(relation) = cursor.attempt(|cursor| owner::relation_in_debt(cursor, start)) {
        let span = span.join(relation);
        let who = Who::Near { typed: span.of(text).to_owned(), known: who.name().to_owned() };
        return Some(Person { who, span, is_possessive: false });
    }
    Some(Person { who, span, is_possessive: has_extra_s || cursor.at_word(&[APOSTROPHE_S]) })
}

fn known_name(cursor: &mut Cursor, ledger: &Ledger) -> Option<Who> {
    let start = *cursor;
    let who = ledger.people.find(cursor)?;
    // What the owner calls their own mum or landlord says nothing of anyone else's.
    let is_relation = matches!(who, Who::Known { by: Naming::Lesson, .. })
        || (start.at_any(&[Class::Kin, Class::Role]) && cursor.since(start).len() == 1);
    if is_relation && is_anothers(start) {
        return None;
    }
    if cursor.since(start).len() > 1 || who.is_by_habit() {
        return Some(who);
    }
    // Sam Jones is not the ledger's Sam Ortiz.
    let is_another = start.next_is(|name| name.case == Case::Capitalised) && at_surname(*cursor, ledger);
    (!is_another && slot::suits_name(start)).then_some(who)
}

fn new_name(cursor: &mut Cursor, ledger: &Ledger) -> bool {
    let start = *cursor;
    let Some(first) = cursor.take(Some) else { return false };
    if first.is(Class::Honorific) && cursor.skip_if(|name| can_follow_title(name, first)) {
        return true;
    }
    if first.is(Class::Kin) || (is_name_with_s(first) && Lexeme::of(first.stem()).is(Class::Kin)) {
        // Somebody else's mum is not Mum.
        return !start.after_word(&["the"]) && !is_anothers(start);
    }
    let is_unheard_of = !first.is_listed() && first.word.chars().count() > 1 && first.form != Form::Past;
    let is_name = if first.is(Class::FirstName)
        || (is_name_with_s(first) && (cursor.next_is(Token::is_content) || ends_in_own_s(first, *cursor)))
    {
        slot::suits_name(start)
    } else if first.case == Case::Capitalised {
        let is_full_name = at_surname(*cursor, ledger)
            && cursor.ahead(1).next_is(|verb| verb.is_verb() && verb.form != Form::Base);
        // The capital of `Shoulder's sore` only opens the sentence.
        let is_plain_word = !start.previous_is(Token::is_alphanumeric)
            && cursor.at_word(&[APOSTROPHE_S])
            && !first.is_strange();
        is_unheard_of && !is_plain_word && (is_full_name || slot::suggests_person(start))
    } else {
        is_unheard_of
            && (slot::demands_person(start)
                || is_lender_with_s(start)
                || (slot::expects_person(start) && first.is_strange())
                || (slot::suggests_person(start) && ledger.people.is_near(&first.word)))
    };
    let is_double_barrelled =
        cursor.gap() == Gap::Hyphen && cursor.next_is(|next| next.case == Case::Capitalised);
    if is_unheard_of && first.case == Case::Capitalised && at_trade(*cursor) {
        return false;
    }
    if first.case == Case::Capitalised && (is_double_barrelled || at_surname(*cursor, ledger)) {
        *cursor = cursor.ahead(1);
    }
    is_name
}

/// `Mr Long` and `dr patel`, but not `dr appointment` or `miss the bus`.
fn can_follow_title(name: &Token, title: &Token) -> bool {
    let is_strange = !name.is_known() && name.form == Form::Base;
    let is_capitalised =
        name.case == Case::Capitalised && !name.is_any(&[Class::Weekday, Class::Appointment, Class::Speaker]);
    let fits = if title.is(Class::Abbreviation) {
        is_strange || is_capitalised
    } else {
        is_strange && (is_capitalised || name.is(Class::FirstName) || title.is(Class::Role))
    };
    name.shape == Shape::Word && fits
}

fn at_surname(at: Cursor, ledger: &Ledger) -> bool {
    // Kim and Baker are surnames only where a second name or a word could not stand.
    let next = at.ahead(1);
    let is_subject = next.next_is(|verb| verb.is_verb() && verb.form != Form::Base);
    let is_object = next.at_class(Class::Determiner) || next.next_is(|amount| amount.shape == Shape::Number);
    let fits = |word: &Token| {
        let is_word =
            word.is_grammar() || word.is_any(&[Class::Weekday, Class::Month, Class::Means, Class::Place]);
        !word.is_listed() || (!is_word && (is_subject || (is_object && word.is(Class::FirstName))))
    };
    at.gap() == Gap::Space
        && at.next_is(|word| word.shape == Shape::Word && word.case == Case::Capitalised && fits(word))
        && !ledger.people.knows(at)
}

/// The `Dental` of `Halvorsen Dental`, which makes the name a firm's.
fn at_trade(at: Cursor) -> bool {
    at.gap() == Gap::Space && at.next_is(|word| word.case == Case::Capitalised && word.is(Class::Trade))
}

/// `Marcos owes me` and `lent Marcos 20` are not about Marco. `after` follows the name.
fn ends_in_own_s(name: &Token, after: Cursor) -> bool {
    let could_be_owned = after.next_is(|next| next.is_content() && !next.is_verb_in(Form::Past));
    !Lexeme::of(name.stem()).is(Class::Kin)
        && (after.next_is(Token::needs_subject) || (name.case == Case::Capitalised && !could_be_owned))
}

/// The `wrens` of `borrowed wrens pump`, whatever the name.
fn is_lender_with_s(at: Cursor) -> bool {
    at.after_word(&["borrowed"])
        && at.next_is(|word| word.form == Form::WithS && word.case == Case::Lower && !word.is_listed())
        && at.ahead(1).next_is(Token::is_content)
}

/// `robs`, typed for `Rob's`.
fn is_name_with_s(word: &Token) -> bool {
    let name = Lexeme::of(word.stem());
    let is_name = name.is(Class::Kin) || (name.is(Class::FirstName) && !word.is_known());
    word.form == Form::WithS && !word.is_any(&[Class::FirstName, Class::Kin]) && is_name
}
