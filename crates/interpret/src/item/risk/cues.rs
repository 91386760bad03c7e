//! A capture as a bag of words and kinds of word, with no grammar.

use super::Survey;
use crate::mention::money::Mark;
use crate::mention::{Person, Term};
use crate::token::Shape;
use crate::vocabulary::{Class, Form};

/// A word is taken to be of the first of these that it is in.
const KINDS: &[(Class, &str)] = &[
    (Class::Speaker, "<i>"),
    (Class::Pronoun, "<they>"),
    (Class::Auxiliary, "<helper>"),
    (Class::Determiner, "<the>"),
    (Class::Negation, "<not>"),
    (Class::Filler, "<filler>"),
    (Class::Adverb, "<adverb>"),
    (Class::Feeling, "<feeling>"),
    (Class::Income, "<income>"),
    (Class::Deadline, "<deadline>"),
    (Class::Bill, "<bill>"),
    (Class::Role, "<role>"),
    (Class::Reading, "<reading>"),
    (Class::Unit, "<unit>"),
    (Class::Stative, "<state>"),
];

/// Each word, its kind, each pair of kinds side by side, the first word and what the ledger has open,
/// once each. Every capture has the cue `^`.
pub fn cues(survey: Survey) -> Vec<String> {
    let mut cues = vec!["^".to_owned()];
    let mut before = "^";
    for term in survey.terms() {
        let is_word = term.is_plain()
            && term.shape != Shape::Number
            && term.word.is_ascii()
            && term.word.contains(|c: char| c.is_ascii_graphic());
        let (word, kind) = (is_word.then_some(term.word.as_str()), kind(term));
        cues.extend(word.into_iter().chain(kind).map(str::to_owned));
        cues.extend(word.filter(|_| before == "^").map(|word| ["^", word].concat()));
        cues.extend(term.entry(Class::Deed).map(|deed| ["<deed ", deed.value, ">"].concat()));
        let this = kind.or(word).unwrap_or("<sign>");
        cues.push([before, " ", this].concat());
        before = this;
    }
    cues.push([before, " $"].concat());
    let has_debt = |person: &Person| !survey.context.ledger.debts_with(person.who.name()).is_empty();
    cues.extend(survey.terms().filter_map(Term::person).any(has_debt).then(|| "<open debt>".to_owned()));
    cues.extend(survey.open_action().map(|_| "<open action>".to_owned()));
    cues.sort_unstable();
    cues.dedup();
    cues
}

/// `None` for a small word or a mark, which is its own kind.
fn kind(term: &Term) -> Option<&'static str> {
    if let Some(when) = term.when() {
        return Some(if when.repeats() {
            "<repeat>"
        } else if when.has_clock() {
            "<time>"
        } else {
            "<day>"
        });
    }
    if let Some(amount) = term.amount() {
        return Some(if amount.mark >= Mark::Price { "<price>" } else { "<amount>" });
    }
    Some(match term.form {
        _ if term.is_person() => "<person>",
        _ if !term.is_plain() || term.shape == Shape::Literal => "<literal>",
        _ if term.shape == Shape::Number => "<number>",
        _ if let Some(&(_, kind)) = KINDS.iter().find(|(class, _)| term.is(*class)) => kind,
        _ if !term.is_content() => return None,
        Form::Past => "<past>",
        _ if term.is(Class::Verb) && term.form == Form::Base => "<verb>",
        _ if term.is(Class::Appointment) => "<appointment>",
        _ if term.is(Class::Category) => "<goods>",
        Form::Ing => "<ing>",
        _ => "<word>",
    })
}
