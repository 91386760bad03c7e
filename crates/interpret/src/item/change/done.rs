//! The many ways of telling that an open action is done.

use super::{Change, Fit, What, best_actions};
use crate::clause::{Clause, Mood, Party};
use crate::item::Scene;
use crate::ledger::Match;
use crate::mention::Term;
use crate::mention::money::Mark;
use crate::vocabulary::{Class, Lexeme};
use qilife_domain::KnownAction;

impl<'a> Change<'a> {
    pub(super) fn done(clause: &'a Clause<'a>, nouns: &[String], scene: Scene<'a>) -> Option<Self> {
        let is_ticked = (clause.mentions(Class::Done)
            && !matches!(clause.gist.mood, Mood::Command | Mood::Wish))
            || is_told_as_done(clause)
            || (clause.verb().at_stem(&["tick", "cross", "check", "strike"]) && clause.has_word(&["off"]));
        let is_past = clause.gist.mood == Mood::Past
            || (clause.gist.mood == Mood::Present
                && clause.has_word(&["already"])
                && clause.verb().next_is(Term::is_content));
        let verb = clause.verb().peek().filter(|_| is_past && !matches!(clause.gist.subject, Party::Pronoun));
        // `managed to fix the gate`, `got the flights booked`
        let carries = clause.verb().at_stem(&["get", "manage", "remember", "succeed"])
            && !clause.has_word(&["not"])
            && !clause.verb().ahead(1).at_word(&["to", "a", "an"])
            || clause.verb().at_word(&["managed", "remembered"]);
        let inner =
            || clause.verb().rest().iter().skip(1).filter(|word| is_past && carries && word.is_verb());
        // `the report is in`, `the books are back`
        let is_there = |action: &Match<KnownAction>| {
            let asks_to = |kind| {
                action.words.first().is_some_and(|word| {
                    Lexeme::of(word).entries(Class::Synonym).any(|entry| entry.value == kind)
                })
            };
            let is_told =
                is_past || (clause.gist.mood == Mood::Present && clause.verb().at_any(&[Class::Auxiliary]));
            is_told
                && !clause.verb().at_any(&[Class::Reporting, Class::Stative])
                && clause.terms.last().is_some_and(|last| {
                    (last.spells(&["back"]) && asks_to("return"))
                        || (last.spells(&["in", "off"]) && asks_to("send"))
                })
        };
        let is_by_another = matches!(clause.gist.subject, Party::Named(_));
        let tells_of = |verb: &Term, action: &Match<KnownAction>| {
            let asked = action.words.first().map(|word| Lexeme::of(word)).filter(|word| word.is(Class::Verb));
            let is_alike = |asked: Lexeme| {
                verb.entries(Class::Synonym)
                    .any(|done| asked.entries(Class::Synonym).any(|asked| done.value == asked.value))
            };
            // `went to the dentist` completes `dentist`, but not `call the dentist`.
            let finishes = verb.is(Class::Finishing)
                || verb.spells(&["did", "done"])
                || (asked.is_none()
                    // Paying for one dinner says nothing of `dinner with Noor`.
                    && (action.is_whole() || !clause.has_amount(Mark::Alone))
                    && verb.is_any(&[Class::Synonym, Class::Auxiliary])
                    && !verb.spells(&["was"])
                    && !verb.is_any(&[Class::Contact, Class::Arranging]));
            action.words.iter().any(|word| {
                word == verb.stem()
                    || (word.len() > 3 && !verb.is_listed() && verb.word.starts_with(word.as_str()))
            }) || asked.is_some_and(is_alike)
                || (finishes && !is_by_another)
        };
        let (best, fit) = best_actions(nouns, scene, |action| {
            is_ticked
                || is_there(action)
                || verb
                    .into_iter()
                    .chain(
                        inner().filter(|word| action.words.first().is_some_and(|asked| asked == word.stem())),
                    )
                    .any(|verb| tells_of(verb, action))
        })?;
        Some(Self::of_actions(clause, What::Done, &best, if is_by_another { Fit::Partial } else { fit }))
    }
}

/// `put in the form finally`, `proofread the lease, all done`: the verb does not show the tense.
fn is_told_as_done(clause: &Clause) -> bool {
    let ends_so = |last: &Term| {
        last.is(Class::Done)
            || (last.spells(&["finally", "already"])
                && clause.verb().at_word(&[
                    "put",
                    "read",
                    "proofread",
                    "set",
                    "reset",
                    "cut",
                    "quit",
                    "shut",
                ]))
    };
    clause.gist.mood == Mood::Command
        && !clause.mentions(Class::LeadIn)
        && !clause.verb().at_word(&["get", "have", "make", "be"])
        && !clause.has_word(&["if", "when", "once", "is", "until", "after"])
        && (clause.verb().after_word(&["already"]) || clause.terms.last().is_some_and(ends_so))
}
