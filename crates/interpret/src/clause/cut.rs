//! Cuts the terms at every place where a new thought could start.

use std::ops::Range;

use crate::mention::Term;
use crate::token::{Cursor, Gap};
use crate::vocabulary::{Class, Form};

/// What parts two pieces, the weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    /// Nothing at all, as in dictated text.
    RunOn,
    And,
    /// A comma or a dash.
    Comma,
    /// `then`, `also`, `but`, `so`.
    Turn,
    Sentence,
    /// A line break, a semicolon or a bullet.
    Line,
}

pub struct Piece {
    pub range: Range<usize>,
    pub after: Break,
    pub ends_in_question: bool,
}

/// What the piece so far holds.
#[derive(Clone, Copy, Default)]
struct Seen {
    opens_with_verb: bool,
    content: bool,
    amount: bool,
    finite_verb: bool,
}

pub fn cut(terms: &[Term]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let (mut pending, mut seen) = (Some(Break::Line), Seen::default());
    let mut cursor = Cursor::new(terms);
    while let Some(term) = cursor.peek() {
        let at = cursor.position();
        let is_bullet = pending == Some(Break::Line) && cursor.attempt(bullet).is_some();
        if let Some(found) =
            is_bullet.then_some(Break::Line).or_else(|| cursor.attempt(|cursor| separator(cursor, seen)))
        {
            if let Some(last) = pieces.last_mut() {
                last.ends_in_question |= term.spells(&["?"]);
            }
            (pending, seen) = (pending.max(Some(found)), Seen::default());
            continue;
        }
        if let Some(after) = pending.take().or_else(|| runs_on(cursor, seen).then_some(Break::RunOn)) {
            pieces.push(Piece { range: at..at, after, ends_in_question: false });
            seen = Seen { opens_with_verb: term.is_verb() && !term.is(Class::Category), ..Seen::default() };
        }
        if let Some(piece) = pieces.last_mut() {
            piece.range.end = at + 1;
        }
        seen.content |= term.is_content();
        seen.amount |= term.is_amount();
        seen.finite_verb |= term.is(Class::Auxiliary) || term.is_verb_in(Form::Past);
        cursor = cursor.ahead(1);
    }
    pieces
}

fn separator(cursor: &mut Cursor<Term>, seen: Seen) -> Option<Break> {
    let start = *cursor;
    let ends_word = start.ahead(1).gap() == Gap::Space
        || !start.ahead(1).next_is(|next| next.is_alphanumeric() || next.tag().is_some());
    let stands_apart = start.gap() == Gap::Space && start.ahead(1).gap() == Gap::Space;
    let found = if cursor.word(&["\n", ";", "•", "|"]) {
        Break::Line
    } else if ends_word && cursor.word(&[".", "!", "?", "…", "。"]) {
        Break::Sentence
    } else if cursor.word(&[","]) || (stands_apart && cursor.word(&["-", "/"])) {
        Break::Comma
    } else if cursor.word(&["and"]) || (stands_apart && cursor.word(&["&", "+"])) {
        Break::And
    } else {
        // `so tired` and `Sam also owes` turn to nothing new.
        let is_degree =
            cursor.at_word(&["so"]) && cursor.ahead(1).next_is(|next| next.is_content() && !next.is_verb());
        let is_adverb = start.after_any(&[Class::Speaker, Class::Pronoun, Class::Auxiliary])
            || start.after_word(&["by", "until"])
            || (start.previous_is(Term::is_person) && !seen.content);
        (!is_degree && !is_adverb && cursor.skip(Class::Joint)).then_some(Break::Turn)?
    };
    (found > Break::Comma || !lists_people(start, *cursor, seen)).then_some(found)
}

/// `- `, `1. `, `[ ] `.
fn bullet(cursor: &mut Cursor<Term>) -> Option<()> {
    if cursor.skip_if(|term| term.digits(2).is_some()) {
        cursor.expect(&[".", ")"])
    } else if cursor.word(&["["]) {
        cursor.expect(&["]"])
    } else {
        cursor.expect(&["-", "*", "·", "◦", "▪", "☐", ">"])
    }
}

/// The `and` of `Ana and Raj` or `Ana and I`, unless Raj is about to do something.
fn lists_people(joint: Cursor<Term>, mut rest: Cursor<Term>, seen: Seen) -> bool {
    let is_someone = |term: &Term| term.is_person() || term.spells(&["me", "i", "myself"]);
    rest.word(&["and"]);
    let is_pair = joint.previous_is(is_someone) && rest.skip_if(is_someone);
    let acts = rest.at_any(&[Class::Auxiliary, Class::Adverb])
        || rest
            .next_is(|term| (term.is_verb() && term.form != Form::Ing) || (term.is_amount() && seen.amount));
    is_pair && !(acts && (seen.content || seen.amount))
}

/// `… he still owes 20`, `… says she'll pay friday`: more about a debt just told.
fn opens_comment(mut at: Cursor<Term>) -> bool {
    let names_payer =
        (at.at_any(&[Class::Pronoun]) || at.next_is(Term::is_person)) && at.ahead(1).at_word(&["paid"]);
    let is_first = !at.previous_is(Term::is_person);
    let has_subject = at.skip(Class::Pronoun) || at.skip(Class::Speaker);

    is_first
        && (names_payer
            || at.at_word(&["says", "said", "will", "promised"])
            || (has_subject && at.at_word(&["still", "owes", "are", "is"])))
}

/// Whether a new thought starts here with nothing to mark it.
fn runs_on(at: Cursor<Term>, seen: Seen) -> bool {
    let Some(previous) = at.previous().filter(|_| seen.content && at.gap() == Gap::Space) else {
        return false;
    };
    let is_attribute = at.behind(1).after_any(&[Class::Determiner]);
    let closes_thought =
        ((previous.is_when() || previous.is_amount()) && !is_attribute) || previous.is(Class::Filler);
    let can_end_thought =
        previous.is_any(&[Class::Filler, Class::Object, Class::Particle, Class::Impersonal])
            && !previous.is(Class::Subordinator);
    if (previous.is_grammar() && !can_end_thought) || previous.is(Class::Reporting) {
        return false;
    }
    if at.at_word(&["please"]) && seen.finite_verb && at.ahead(1).at_any(&[Class::Verb]) {
        return true;
    }
    if previous.is_when()
        && closes_thought
        && (at.at_any(&[Class::Speaker, Class::Pronoun]) || at.at_phrase(&["do", "not"]))
    {
        return true;
    }
    if seen.amount && !(previous.is_amount() && is_attribute) && opens_comment(at) {
        return true;
    }
    let mut lead = at;
    let has_speaker = lead.skip(Class::Speaker);
    lead.skip(Class::Adverb);
    if lead.at_class(Class::LeadIn) && lead.ahead(1).at_word(&["to", "me", "not"]) {
        let is_need = if has_speaker {
            closes_thought || seen.finite_verb
        } else {
            closes_thought && lead.at_word(&["need"])
        };
        return is_need || lead.at_word(&["remind", "remember", "do"]);
    }
    let amount_within =
        |reach| at.rest().iter().take(reach).take_while(|term| !term.is_symbol()).any(Term::is_amount);
    let mut deal = at;
    deal.skip_if(|term| term.is(Class::Speaker) || term.is_person());
    deal.word(&["still"]);
    let opens_deal =
        deal.next_is(|verb| verb.is(Class::Deed) && (verb.form == Form::Past || verb.has_stem(&["owe"])));
    let opens_price = previous.is_amount()
        && !seen.opens_with_verb
        && !seen.finite_verb
        && at.next_is(|term| term.is_content() && !term.is(Class::Means));
    let opens_command = at.next_is(|verb| verb.is(Class::Verb) && verb.form == Form::Base)
        && at.ahead(1).next_is(|object| {
            object.is_content() || object.is_person() || object.is_any(&[Class::Determiner, Class::Particle])
        });
    (opens_deal
        && if seen.amount {
            amount_within(7)
        } else {
            seen.finite_verb
                && previous.is_content()
                && deal.ahead(1).next_is(Term::is_amount)
                && !previous.is_verb()
        })
        || (opens_price && amount_within(3))
        || (closes_thought && opens_command)
        || (seen.amount && at.at_stem(&["split"]))
}
