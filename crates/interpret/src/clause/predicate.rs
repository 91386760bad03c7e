//! Finds the verb of a clause without a parser for all of English: the first word that can be a
//! finite verb where it stands is the verb, and what precedes it is the subject.

use super::command::is_command;
use super::{Gist, Mood, Party, tense};
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::token::{APOSTROPHE_S, Cursor};
use crate::vocabulary::{Class, Form};

/// How far after a first word its price or date is looked for.
pub const REACH: usize = 10;

pub fn find<'a>(mut start: Cursor<'a, Term>, body: usize) -> Gist<'a> {
    let command =
        |at: Cursor<Term>| is_command(at).then(|| Gist::new(Mood::Command, Some(at.position()), body));
    // `let Sam borrow my tent`
    let whom = start.ahead(1 + usize::from(start.at_any(&[Class::Speaker])));
    if whom.after_word(&["let"]) && whom.next_is(Term::is_person) && whom.ahead(1).at_word(&["borrow"]) {
        let subject = Party::Named(whom.ahead(1).since(whom));
        return Gist { subject, ..Gist::new(Mood::Past, Some(whom.position() + 1), body) };
    }
    // `that's 18 I owe him`
    if start.at_word(&["that"])
        && start.ahead(1).at_word(&["is", "makes", APOSTROPHE_S])
        && start.ahead(2).next_is(Term::is_amount)
        && start.rest().iter().take(REACH).any(|word| word.has_stem(&["owe", "go", "spend"]))
    {
        start = start.ahead(2);
    }
    // `lending Sam my ladder`
    if start.at_word(&["lending", "loaning", "borrowing"]) {
        return Gist::new(Mood::Present, Some(start.position()), body);
    }
    if let Some(gist) = command(start) {
        return gist;
    }
    let mut cursor = start;
    while let Some(term) = cursor.peek() {
        let subject = cursor.since(start);
        if term.spells(&[":"]) {
            // `garden: order mulch`
            if let Some(gist) = command(cursor.ahead(1)) {
                return gist;
            }
        } else if term.is(Class::Speaker) && !cursor.after_word(&["and", "&"]) {
            // What came before `I` only set the scene.
            start = cursor;
        } else if is_finite(cursor, subject) {
            return tense::read(cursor, party(subject), body);
        } else if !subject.is_empty()
            && !cursor.after_any(&[Class::Preposition])
            && (term.is_any(&[Class::Subordinator, Class::QuestionWord]) || term.spells(&["("]))
        {
            break;
        }
        cursor = cursor.ahead(1);
    }
    Gist::new(Mood::Label, None, body)
}

fn is_finite(at: Cursor<Term>, subject: &[Term]) -> bool {
    let Some(word) = at.peek().filter(|word| word.is_plain() && !word.is_symbol()) else { return false };
    let next = at.ahead(1);
    let head = subject.iter().rev().take(3).find(|term| !term.is(Class::Adverb) && !term.spells(&["never"]));
    let head_is = |test: fn(&Term) -> bool| head.is_some_and(test);
    let is_pronoun = head_is(|head| {
        head.is_any(&[Class::Speaker, Class::Pronoun, Class::Impersonal]) && !head.is(Class::Determiner)
    });
    let is_someone = is_pronoun || head_is(|head| head.person().is_some_and(|person| !person.is_possessive));
    let is_governed = head_is(|head| {
        (head.is_any(&[Class::Preposition, Class::Determiner])
            && !head.spells(&["this", "that", "all", "both", "each"]))
            || head.spells(&[APOSTROPHE_S])
    });
    let before_noun = next.next_is(Term::is_content);
    match word.form {
        _ if word.spells(&[APOSTROPHE_S]) => head_is(|head| head.is_grammar()) || means_is_or_has(next),
        // `Lena to post the keys`
        _ if word.spells(&["to"]) => {
            matches!(subject, [who] if who.is_person() || who.is(Class::Role))
                && next.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
        }
        _ if is_governed => false,
        _ if word.spells(&["can", "will", "do", "be", "may"]) => {
            is_pronoun
                || next.next_is(|next| {
                    next.is_verb() || next.is_any(&[Class::Auxiliary, Class::Adverb, Class::Negation])
                })
        }
        _ if word.is(Class::Auxiliary) => true,
        Form::Past if before_noun && word.is(Class::Adjective) => is_someone,
        // `saw blade 58.99`
        Form::Past if word.is(Class::Noun) && before_noun && next.ahead(1).next_is(Term::is_amount) => {
            is_someone
        }
        Form::Past if word.is(Class::Noun) => is_someone || head.is_none(),
        Form::Past => !before_noun || head.is_none() || is_someone || word.is_verb(),
        Form::WithS if word.is(Class::Stative) || word.has_stem(&["owe"]) => {
            head.is_some() || (!word.is(Class::Noun) && next.peek().is_some())
        }
        Form::WithS => {
            head.is_some()
                && word.is_verb()
                && (is_pronoun
                    || next.at_any(&[Class::Determiner, Class::Object])
                    || (is_someone && word.is(Class::Verb)))
        }
        Form::Ing => {
            let has_doer = is_someone || head_is(|head| head.is(Class::Role));
            has_doer
                && word.is_verb()
                && !before_noun
                && next.peek().is_some()
                && !word.is_any(&[Class::Category, Class::Appointment])
        }
        Form::Base => {
            let takes_object = next.next_is(Term::is_amount)
                || next.at_any(&[Class::Object, Class::Determiner, Class::OwnAccount]);
            let is_same_in_past =
                word.is(Class::SameInPast) && (head.is_none() || is_someone || takes_object);
            let is_stative = word.spells(&["owe"])
                || (is_someone && word.spells(&["need", "want"]))
                || (word.is(Class::Stative) && head.is_none() && !word.is(Class::Noun));
            (is_pronoun && word.is_content())
                || (subject.len() > 1
                    && subject[0].spells(&["my", "our"])
                    && word.is(Class::Verb)
                    && next.at_any(&[Class::Determiner, Class::Object]))
                || is_same_in_past
                || is_stative
                || (head.is_some()
                    && word.spells(&["make", "earn", "sell"])
                    && next.next_is(|sum| sum.is_marked(Mark::Price)))
                || ((is_someone || head_is(|head| head.is(Class::Role)))
                    && (is_unmarked_deed(word, next) || (word.is(Class::Verb) && next.at_word(&["me"]))))
        }
    }
}

/// `Sam give me 20`, `Sam borrow 20`; but `Sam rent 400` has no verb.
fn is_unmarked_deed(word: &Term, next: Cursor<Term>) -> bool {
    let is_to_me = next.at_word(&["me", "back"]) || next.at_phrase(&["to", "me"]);
    (word.is(Class::Deed) && is_to_me)
        || (word.spells(&["borrow", "lend", "give", "return"])
            && (next.next_is(Term::is_amount) || next.at_word(&["my"])))
}

/// `Sam's paid me` and `Sam's still here`, but not `Sam's swimming lesson`.
fn means_is_or_has(after: Cursor<Term>) -> bool {
    let is_participle = after.next_is(|verb| {
        verb.is_verb() && matches!(verb.form, Form::Past | Form::Ing) && !verb.is(Class::Category)
    });
    (is_participle && !after.ahead(1).next_is(Term::is_content))
        || after.at_any(&[Class::Adverb, Class::Negation, Class::Determiner])
        || after.at_word(&["got", "been", "had"])
}

fn party(subject: &[Term]) -> Party<'_> {
    let end = subject.iter().rposition(|term| !term.is(Class::Adverb)).map_or(0, |last| last + 1);
    let subject = &subject[..end];
    // `my mum`, `my friend Sam`
    let skipped = subject.iter().take_while(|term| term.is_any(&[Class::Determiner, Class::Role])).count();
    match &subject[skipped..] {
        [] if subject.is_empty() => Party::Me,
        [first, ..] if first.is(Class::Speaker) => Party::Me,
        [only] if only.is(Class::Pronoun) => Party::Pronoun,
        [first, second, _, ..] if first.is_person() && second.spells(&[APOSTROPHE_S]) => {
            Party::Thing(subject)
        }
        named @ [first, ..] if first.is_person() => Party::Named(named),
        _ => Party::Thing(subject),
    }
}
