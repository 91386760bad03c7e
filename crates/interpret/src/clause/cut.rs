//! Cuts the terms at every place where a new thought could start.

use std::ops::Range;

use super::run_on::{Seen, starts_thought};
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

pub fn cut(terms: &[Term]) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let (mut pending, mut seen) = (Some(Break::Line), Seen::default());
    let mut next_number = None;
    let mut cursor = Cursor::new(terms);
    while let Some(term) = cursor.peek() {
        let at = cursor.position();
        // `1) vet 2) rent` goes on counting in one line.
        let number = term.digits(2);
        let counts_on = number.is_some()
            && number == next_number
            && cursor.ahead(1).gap() == Gap::Touching
            && cursor.ahead(2).peek().is_some();
        let may_open =
            pending == Some(Break::Line) || counts_on || (number == Some(1) && cursor.after_word(&[":"]));
        let is_bullet = may_open && cursor.attempt(bullet).is_some();
        if is_bullet {
            next_number = number.map(|number| number + 1);
        }
        if let Some(found) =
            is_bullet.then_some(Break::Line).or_else(|| cursor.attempt(|cursor| separator(cursor, seen)))
        {
            if let Some(last) = pieces.last_mut() {
                last.ends_in_question |= term.spells(&["?"]);
            }
            (pending, seen) = (pending.max(Some(found)), Seen::default());
            continue;
        }
        if let Some(after) = pending.take().or_else(|| starts_thought(cursor, seen).then_some(Break::RunOn)) {
            pieces.push(Piece { range: at..at, after, ends_in_question: false });
            seen = Seen::opening_with(term);
        }
        if let Some(piece) = pieces.last_mut() {
            piece.range.end = at + 1;
        }
        seen.note(term);
        cursor = cursor.ahead(1);
    }
    pieces
}

fn separator(cursor: &mut Cursor<Term>, seen: Seen) -> Option<Break> {
    let start = *cursor;
    let ends_word = start.ahead(1).gap() == Gap::Space
        || !start.ahead(1).next_is(|next| next.is_alphanumeric() || next.tag().is_some());
    let stands_apart = start.gap() == Gap::Space && start.ahead(1).gap() == Gap::Space;
    let found = if let Some(found) = cursor.attempt(dictated) {
        found
    } else if cursor.word(&["\n", ";", "•", "|"]) {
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

/// Punctuation that was spoken, and that dictation left as words.
fn dictated(cursor: &mut Cursor<Term>) -> Option<Break> {
    let last = cursor.previous().filter(|last| !last.is_any(&[Class::Determiner, Class::Preposition]))?;
    // `new line` also follows a verb as its object, and `period` a noun, as in `notice period`.
    let is_line =
        !last.is(Class::Verb) && (cursor.phrase(&["new", "line"]) || cursor.phrase(&["new", "paragraph"]));
    let follows_detail = last.is_when() || last.is_amount();
    if is_line {
        Some(Break::Line)
    } else if cursor.phrase(&["full", "stop"]) || (follows_detail && cursor.word(&["period"])) {
        Some(Break::Sentence)
    } else {
        (!last.is(Class::Verb) && cursor.word(&["comma"])).then_some(Break::Comma)
    }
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
