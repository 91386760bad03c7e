//! The bones of a clause: its mood, its subject and its main verb.

use super::{command, predicate};
use crate::mention::Term;
use crate::token::{Case, Cursor};
use crate::vocabulary::{Class, Form};

#[derive(Debug, Clone, Copy)]
pub struct Gist<'a> {
    pub mood: Mood,
    pub subject: Party<'a>,
    /// The position of the main verb.
    pub verb: Option<usize>,
    /// The position after any fillers and lead-in.
    pub body: usize,
    /// The subject had it done to it: `the bill was paid`.
    pub is_passive: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    /// `call Sam`, `I need to call Sam`.
    Command,
    /// `I'll call Sam`, `I should call Sam`.
    Wish,
    Waiting,
    /// No verb: `dentist friday`.
    Label,
    Past,
    Present,
    /// Someone or something else will: `Sam will call`.
    Future,
    /// Someone or something else has to: `the form must be in`.
    Need,
    Question,
    /// Denied or only imagined.
    Unreal,
    /// Marked as a thought to keep: `idea: …`.
    Aside,
}

#[derive(Debug, Clone, Copy)]
pub enum Party<'a> {
    /// Said or, as in most captures, left out.
    Me,
    /// Starts with a person's name.
    Named(&'a [Term]),
    /// `he`, `she`, `they`.
    Pronoun,
    /// Any other noun.
    Thing(&'a [Term]),
}

impl<'a> Gist<'a> {
    pub fn new(mood: Mood, verb: Option<usize>, body: usize) -> Self {
        Self { mood, subject: Party::Me, verb, body, is_passive: false }
    }

    pub fn of(terms: &'a [Term]) -> Self {
        let mut cursor = Cursor::new(terms);
        while skip_someday(&mut cursor) || cursor.skip(Class::Filler) || cursor.skip_if(Term::is_symbol) {}
        let body = cursor.position();
        skip_preamble(&mut cursor);
        if is_aside(cursor) {
            return Self::new(Mood::Aside, None, body);
        }
        if let Some(gist) = led_in(cursor, body) {
            return gist;
        }
        if let Some(verb) = command::command_after_condition(cursor) {
            return Self::new(Mood::Command, Some(verb), body);
        }
        if is_question(cursor) {
            return Self::new(Mood::Question, None, body);
        }
        let gist = predicate::find(cursor, body);
        let mut up_to_verb =
            Cursor::each(terms).take(gist.verb.map_or(terms.len(), |verb| verb + 1)).skip(body);
        let is_unreal = cursor.at_any(&[Class::Negation])
            || cursor.at_word(&["if", "unless"])
            || up_to_verb.any(|at| at.at_class(Class::Unreal));
        if is_unreal && gist.mood != Mood::Command { Self { mood: Mood::Unreal, ..gist } } else { gist }
    }

    pub fn is_mine(&self) -> bool {
        matches!(self.subject, Party::Me)
    }
}

/// `one day` opens a wish when a verb or `I` follows, and otherwise is a length of time.
fn skip_someday(cursor: &mut Cursor<Term>) -> bool {
    let opens_wish = |cursor: &mut Cursor<Term>| {
        (cursor.skip(Class::Someday) && !cursor.next_is(|next| next.is_content() && !next.is(Class::Verb)))
            .then_some(())
    };
    cursor.attempt(opens_wish).is_some()
}

/// Passes over dates, tags and fillers to where the subject or verb is.
fn skip_preamble(cursor: &mut Cursor<Term>) {
    while ![Class::Waiting, Class::LeadIn, Class::Unreal].iter().any(|&class| cursor.at_class(class)) {
        let is_cue = cursor.at_any(&[Class::Cue]) && cursor.ahead(1).next_is(Term::is_when);
        let is_skipped = |term: &Term| {
            is_cue
                || term.is_symbol()
                || term.is_when()
                || term.tag().is_some()
                || term.lead().is_some()
                || term.spells(&["and"])
        };
        if !(cursor.skip_if(is_skipped) || cursor.skip(Class::Filler) || cursor.skip(Class::Adverb)) {
            break;
        }
    }
}

/// `idea: …`, `TIL …`; but `note the meter reading` is a command.
fn is_aside(mut cursor: Cursor<Term>) -> bool {
    // `song title: …`
    let is_headed = (0..4).any(|words| {
        let mut heading = cursor.ahead(words);
        // A dash has been cut off by now: `menu idea - …`.
        let ends_piece = words == 1
            && cursor.next_is(Term::is_content)
            && heading.at_word(&["idea"])
            && heading.rest().len() == 1;
        let is_heading = heading.skip(Class::Aside) || (words > 0 && heading.word(&["title", "name"]));
        ends_piece || (is_heading && heading.at_word(&[":"]))
    });
    if is_headed && !cursor.at_any(&[Class::Verb]) && !cursor.at_class(Class::LeadIn) {
        return true;
    }
    let is_common = !cursor.at_word(&["idea", "fyi", "nb", "random", "fun", "gift", "business", "app"])
        && !cursor.next_is(|word| word.spells(&["until"]) && word.case == Case::Upper);
    !cursor.at_class(Class::LeadIn)
        && cursor.skip(Class::Aside)
        && (!is_common
            || cursor.at_word(&[":"])
            || (cursor.peek().is_none()
                && cursor.position() == 1
                && !cursor.after_any(&[Class::Category, Class::Deed])))
}

/// A clause that opens with `remind me to`, `I'll` or `waiting for`.
fn led_in<'a>(mut cursor: Cursor<'a, Term>, body: usize) -> Option<Gist<'a>> {
    let mut mood = None;
    let is_note = cursor.at_phrase(&["note", "to", "self"]);
    loop {
        let mut lead = cursor;
        lead.skip(Class::Speaker);
        while lead.skip(Class::Adverb) {}
        let (mut waiting, mut wish, start) = (lead, lead, lead.position());
        waiting.word(&["am", "are"]);
        waiting.skip(Class::Adverb);
        if waiting.at_class(Class::Waiting) {
            return Some(Gist::new(Mood::Waiting, None, body));
        }
        // `got to ring the vet` lacks its `have`, and `got to see the sea` does not.
        let errand = lead.ahead(2);
        if lead.at_phrase(&["got", "to"])
            && (errand
                .at_word(&["pay", "buy", "book", "order", "cancel", "renew", "send", "sort", "remember"])
                || (errand.at_any(&[Class::Contact]) && !errand.at_word(&["see", "meet", "visit"])))
        {
            (cursor, mood) = (errand, Some(Mood::Command));
            break;
        }
        wish.skip(Class::Wish);
        if lead.skip(Class::LeadIn) && lead.position() >= wish.position() {
            (cursor, mood) = (lead, Some(Mood::Command));
        } else if wish.position() > start && opens_verb(wish) {
            (cursor, mood) = (wish, mood.or(Some(Mood::Wish)));
        } else {
            break;
        }
        skip_preamble(&mut cursor);
    }
    let mood = mood?;
    cursor.word(&["to", "about", "of", "that", "for"]);
    let body = cursor.position();
    let told = predicate::find(cursor, body);
    // `don't forget Sam owes me 20` records the debt.
    if told.mood == Mood::Present && told.verb.is_some_and(|verb| cursor.ahead(verb - body).at_stem(&["owe"]))
    {
        return Some(told);
    }
    // `note to self the roof was redone` asks for nothing.
    if is_note && told.mood == Mood::Past {
        return Some(told);
    }
    let is_regret = cursor.at_word(&["have"])
        && cursor.ahead(1).next_is(|verb| verb.form == Form::Past || verb.spells(&["had", "been"]));
    let verb =
        cursor.next_is(|word| word.is_verb_in(Form::Base) || word.is(Class::Auxiliary)).then_some(body);
    Some(Gist::new(if is_regret { Mood::Unreal } else { mood }, verb, body))
}

fn opens_verb(mut cursor: Cursor<Term>) -> bool {
    while cursor.skip(Class::Adverb) {}
    cursor.at_word(&["be", "have", "do"])
        || cursor.next_is(|word| word.is_verb_in(Form::Base) || (word.is_content() && !word.is_listed()))
}

fn is_question(cursor: Cursor<Term>) -> bool {
    let next = cursor.ahead(1);
    let has_pronoun = next.at_any(&[Class::Speaker, Class::Pronoun]) || next.at_word(&["you", "there"]);
    let has_noun = next.next_is(Term::is_person) || next.at_word(&["it", "the", "my"]);
    let can_take_object = cursor.at_word(&["do", "have", "had", "be", "was", "did"]);
    cursor.at_any(&[Class::QuestionWord])
        // `friday is the party` asks nothing.
|| (cursor.at_any(&[Class::Auxiliary]) && !(has_noun && cursor.previous_is(Term::is_when)) && (has_pronoun || (has_noun && !can_take_object)))
}
