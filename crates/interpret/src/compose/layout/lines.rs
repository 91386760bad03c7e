//! Shapes that say what the words are, however unsure the tagger is of them.

use std::ops::Range;

use crate::compose::scene::BREAKS;
use crate::mention::{Found, Meaning};
use crate::tagger::{Kind, Role, Tag};
use crate::token::{Cursor, Shape, Token};
use crate::vocabulary::{Class, Form, is_english};

pub fn overrule(tags: &mut [Tag], tokens: &[Token], found: &[Found]) {
    checklist(tags, tokens);
    command(tags, tokens, found);
    opening(tags, tokens);
}

/// Lines that each open with a box are one list, with the line above them as its name.
fn checklist(tags: &mut [Tag], tokens: &[Token]) {
    let ends = (0..tokens.len()).filter(|&at| tokens[at].spells(&["\n"])).chain([tokens.len()]);
    let lines = ends
        .scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
        .filter(|line| !line.is_empty());
    let entry = |line: Range<usize>| {
        let mut at = Cursor::new(tokens).ahead(line.start);
        at.word(&["-", "*", "•"]);
        (at.phrase(&["[", "]"]) || at.phrase(&["[", "x", "]"]))
            .then_some(at.position()..line.end)
            .filter(|entry| !entry.is_empty())
    };
    let entries: Vec<_> = lines.map(entry).collect();
    let boxed = &entries[usize::from(entries.first() == Some(&None))..];
    let has_figures = |entry: &Range<usize>| {
        tags[entry.clone()].iter().any(|tag| matches!(tag.role, Some(Role::Due | Role::Sum)))
    };
    let ticks_off = tags.iter().all(|tag| tag.kind.is_none_or(|kind| kind == Kind::Done))
        && tokens.iter().filter(|word| word.spells(&["x"])).count() == boxed.len();
    if boxed.len() < 2 || ticks_off || boxed.iter().any(|entry| entry.as_ref().is_none_or(has_figures)) {
        return;
    }
    make_action(tags);
    for entry in boxed.iter().flatten() {
        tags[entry.clone()]
            .iter_mut()
            .for_each(|tag| (tag.role, tag.begins_value) = (Some(Role::Step), false));
        tags[entry.start].begins_value = true;
    }
}

/// The verb of an action that the tagger left out before a name: `plan Sam's birthday`.
fn opening(tags: &mut [Tag], tokens: &[Token]) {
    let ([first, second, ..], [verb, ..]) = (&mut *tags, tokens) else { return };
    let only_introduces =
        verb.spells(&["remember", "remind", "note", "add", "set", "put", "need", "try", "go"]);
    if first.kind.is_none()
        && second.kind == Some(Kind::Todo)
        && second.role == Some(Role::Who)
        && verb.is_verb_in(Form::Base)
        && !only_introduces
    {
        (first.kind, first.begins_item, second.begins_item) = (second.kind, true, false);
    }
}

fn make_action(tags: &mut [Tag]) {
    for (at, tag) in tags.iter_mut().enumerate() {
        (tag.kind, tag.begins_item) = (Some(Kind::Todo), at == 0);
    }
}

/// A short line that opens with a plain verb is something to do, whatever strange words follow: `pay comed`.
fn command(tags: &mut [Tag], tokens: &[Token], found: &[Found]) {
    const MOST_WORDS: usize = 20;
    let [verb, rest @ ..] = tokens else { return };
    // A word that is a noun too needs an object to show that it is the verb.
    let has_object = rest.first().is_some_and(|next| {
        next.shape == Shape::Number
            || next.is(Class::Determiner)
            || next.spells(&["\"", "“"])
            || !is_english(&next.word)
    });
    let is_verb = if verb.is_any(&[Class::Noun, Class::NounOrVerb, Class::Category]) {
        has_object && verb.is_any(&[Class::Verb, Class::NounOrVerb])
    } else {
        verb.is(Class::Verb)
    };
    let own = rest.split(|word| word.spells(&["\"", "“"])).next().unwrap_or_default();
    let is_order = verb.form == Form::Base && is_verb && !verb.is_grammar() && !verb.is(Class::Feeling);
    let tells = |word: &Token| {
        (word.is_verb_in(Form::Past) && is_english(&word.word))
            || word.spells(BREAKS)
            || word.is_any(&[Class::Auxiliary, Class::Speaker])
    };
    let is_unread = |tag: &Tag| {
        tag.kind.is_none_or(|kind| {
            kind == Kind::Square
                && !tokens.iter().any(|word| word.spells(&["square", "even", "settle", "quits"]))
        })
    };
    let has_amount = found.iter().any(|found| matches!(found.meaning, Meaning::Amount(_)));
    if is_order
        && (1..MOST_WORDS).contains(&rest.len())
        && tags.iter().all(is_unread)
        && !own.iter().any(tells)
        && !has_amount
    {
        make_action(tags);
        tags.iter_mut().for_each(|tag| tag.role = tag.role.filter(|role| !role.is_amount()));
    }
}
