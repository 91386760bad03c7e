//! Reads `has not been paid` or `is going to call` through to its last verb.

use strum::EnumString;

use super::{Gist, Mood, Party};
use crate::mention::Term;
use crate::token::{APOSTROPHE_S, Cursor};
use crate::vocabulary::{Class, Form};

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
enum Auxiliary {
    Be,
    Was,
    Have,
    Had,
    Do,
    Did,
    Can,
    Will,
    Must,
    Would,
}

/// What the helping verbs say before the main verb is reached.
#[derive(Default)]
struct Chain {
    /// The last of them, and its position.
    last: Option<(Auxiliary, usize)>,
    mood: Option<Mood>,
}

pub fn read<'a>(mut cursor: Cursor<'a, Term>, subject: Party<'a>, body: usize) -> Gist<'a> {
    let is_contracted = cursor.at_word(&[APOSTROPHE_S]);
    let chain = Chain::take(&mut cursor);
    let (last, position) = chain.last.unzip();
    let mut gist = Gist { subject, ..Gist::new(Mood::Present, position, body) };
    // In Ireland, `I'm after booking it` has been done.
    if last == Some(Auxiliary::Be)
        && cursor.at_word(&["after"])
        && cursor.ahead(1).next_is(|verb| verb.is_verb_in(Form::Ing))
    {
        return Gist { mood: Mood::Past, verb: Some(cursor.position() + 1), ..gist };
    }
    let is_be = matches!(last, Some(Auxiliary::Be | Auxiliary::Was));
    // After a plain `is` or `has`, a word such as `book` is a noun.
    let takes_noun = (is_be || matches!(last, Some(Auxiliary::Have | Auxiliary::Had)))
        && !matches!(chain.mood, Some(Mood::Need | Mood::Future));
    let is_verb = |word: &&Term| {
        last.is_none()
            || word.form == Form::Past
            || (last == Some(Auxiliary::Have) && word.is(Class::SameInPast))
            || (word.is_verb() && (word.form == Form::Ing || !takes_noun))
    };
    if let Some(verb) = cursor.peek().filter(|word| word.is_plain()).filter(is_verb) {
        let next = cursor.ahead(1);
        let is_possession = verb.spells(&["got"]) && (last == Some(Auxiliary::Have) || is_contracted);
        gist.verb = Some(cursor.position());
        if verb.spells(&["got"])
            && next.next_is(|next| next.is_verb_in(Form::Past) && !next.is(Class::Adjective))
        {
            (gist.verb, gist.is_passive, gist.mood) = (Some(next.position()), true, Mood::Past);
        } else if verb.has_stem(&["need"]) && verb.form != Form::Past
            || (is_possession && next.at_word(&["to"]))
        {
            gist.mood = Mood::Need;
            if next.at_word(&["to"]) {
                gist.verb = Some(next.ahead(1).position());
            }
        } else if !is_possession
            && (verb.form == Form::Past || (verb.is(Class::SameInPast) && verb.form == Form::Base))
        {
            let means_has = is_contracted && !matches!(subject, Party::Thing(_));
            (gist.is_passive, gist.mood) = ((is_be && !means_has) || next.at_word(&["by"]), Mood::Past);
        } else if verb.form == Form::Ing
            && !verb.has_stem(&["owe"])
            && !gist.is_mine()
            && next.at_word(&["back", "me"])
        {
            gist.mood = Mood::Future;
        }
    }
    Gist { mood: chain.mood.unwrap_or(gist.mood), ..gist }
}

impl Chain {
    fn take(cursor: &mut Cursor<Term>) -> Self {
        let mut chain = Self::default();
        loop {
            let (position, last) = (cursor.position(), chain.last.map(|(last, _)| last));
            // `Sam is the one who paid`
            if cursor.at_word(&["is", "was", "am"])
                && cursor.ahead(1).at_phrase(&["the", "one", "who"])
                && cursor.ahead(4).peek().is_some()
            {
                *cursor = cursor.ahead(4);
                continue;
            }
            let mood = if cursor.skip(Class::Intention) {
                Some(if last == Some(Auxiliary::Was) { Mood::Unreal } else { Mood::Future })
            } else if cursor.word(&["to"]) {
                Some(if last.is_some() { Mood::Need } else { Mood::Future })
            } else if cursor.skip(Class::Negation) || cursor.skip(Class::Unreal) {
                chain.mood = Some(Mood::Unreal);
                None
            } else if let Some(auxiliary) = cursor
                .value(Class::Auxiliary)
                .or_else(|| cursor.word(&[APOSTROPHE_S]).then_some(Auxiliary::Be))
            {
                chain.last = Some((auxiliary, position));
                auxiliary.mood().filter(|_| !cursor.at_class(Class::Intention))
            } else if cursor.skip(Class::Adverb)
                || (cursor.ahead(1).next_is(|verb| verb.form == Form::Past)
                    && cursor.skip_if(|term| {
                        term.is_when() || term.spells(&["since"]) || term.word.ends_with("ly")
                    }))
            {
                None
            } else {
                return chain;
            };
            chain.mood = chain.mood.or(mood);
        }
    }
}

impl Auxiliary {
    fn mood(self) -> Option<Mood> {
        match self {
            Self::Will => Some(Mood::Future),
            Self::Must => Some(Mood::Need),
            Self::Would => Some(Mood::Unreal),
            Self::Was | Self::Had | Self::Did => Some(Mood::Past),
            Self::Be | Self::Have | Self::Do | Self::Can => None,
        }
    }
}
