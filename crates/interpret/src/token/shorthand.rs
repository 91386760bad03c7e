//! Digits and letters that stand for words: `need 2 call`, `10 4 the pizza`, `feet r sore`.

use super::{Case, Cursor, Gap, Shape, Token};
use crate::vocabulary::{Class, Form, Lexeme};

pub fn spell_out(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        if let Some(word) = meant(Cursor::new(tokens).ahead(at)) {
            let token = &mut tokens[at];
            (token.word, token.shape, token.lexeme) = (word.to_owned(), Shape::Word, Lexeme::of(word));
        }
    }
}

fn meant(at: Cursor) -> Option<&'static str> {
    let (token, next) = (at.peek()?, at.ahead(1));
    if token.word.len() > 2
        || token.gap != Gap::Space
        || next.gap() != Gap::Space
        || at.after_any(&[Class::Numbered])
    {
        return None;
    }
    let before_noun = next.at_word(&["the", "my", "his", "her", "their", "our", "me"])
        && !next.ahead(1).at_word(&["other", "next", "last", "same", "following", "rest"])
        && !at.after_any(&[
            Class::Preposition,
            Class::Month,
            Class::Weekday,
            Class::NamedDay,
            Class::Currency,
        ])
        && !at.after_word(&["@", "was", "is"]);
    let follows_sum = at.previous_is(|sum| sum.shape == Shape::Number) && !at.behind(1).after_word(&["at"]);
    match token.word.as_str() {
        "2" => {
            let wants_verb = at.after_word(&[
                "need", "needs", "have", "has", "got", "want", "wants", "going", "remember", "forget",
                "forgot", "me", "supposed", "meant", "not",
            ]) || (at.previous_is(|name| {
                name.is_any(&[Class::FirstName, Class::Kin, Class::Role])
                    || name.case == Case::Capitalised && !name.is_listed()
            }) && next.at_any(&[Class::Verb])
                && next.ahead(1).at_any(&[Class::Determiner, Class::Object, Class::Particle]));
            // `need 2 order forms` counts them.
            let is_verb = next.at_word(&["b", "be", "do"])
                || (next.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
                    && (next.at_any(&[Class::Contact, Class::Deed]) && !next.at_word(&["order", "book"])
                        || !next.ahead(1).next_is(|noun| noun.form == Form::WithS)));
            let is_new_day = next.at_any(&[Class::Weekday, Class::NamedDay])
                && (1..6).any(|back| at.behind(back).at_any(&[Class::Moving]) && at.position() >= back)
                && !at.after_any(&[Class::Preposition]);
            let is_given_to =
                (follows_sum || at.after_word(&["back"])) && next.at_any(&[Class::FirstName, Class::Kin]);
            ((wants_verb && is_verb) || is_new_day || is_given_to || (before_noun && !at.after_word(&["me"])))
                .then_some("to")
        }
        "4" => {
            let is_purpose =
                next.next_is(|word| {
                    word.is_content() && !word.is_any(&[Class::Unit, Class::Period, Class::Currency])
                }) && (follows_sum || at.after_word(&["waiting", "wait"]) || next.at_any(&[Class::Kin]));
            // In `owes me 4 her ticket` it could be either, and is asked about.
            (is_purpose || (before_noun && !at.after_word(&["me", "owes", "owe"]))).then_some("for")
        }
        "r" => (at.previous_is(|word| word.shape == Shape::Word && word.case == Case::Lower)
            && token.case == Case::Lower
            && next.next_is(|word| word.shape == Shape::Word))
        .then_some("are"),
        // With capitals these are a priest and a company.
        "fr" if token.case == Case::Lower
            && at.position() > 0
            && next.next_is(|word| word.case == Case::Lower && word.is_alphanumeric()) =>
        {
            Some("for")
        }
        "bt" if token.case == Case::Lower
            && (next.at_any(&[Class::Speaker, Class::Pronoun, Class::Auxiliary, Class::Negation])) =>
        {
            Some("but")
        }
        "b" => {
            at.after_word(&["to", "will", "should", "must"]).then_some("be").filter(|_| next.peek().is_some())
        }
        _ => None,
    }
}
