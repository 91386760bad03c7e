//! Where the parsers overrule the tagger: they know how far a date or an amount goes, and what signs mean.

use std::ops::Range;

use super::overlapping;
use crate::mention::{Found, Meaning};
use crate::tagger::{Kind, Role, Tag};
use crate::token::{Case, Gap, Shape, Token};
use crate::vocabulary::{Class, Form};

pub fn overrule(tags: &mut [Tag], tokens: &[Token], found: &[Found]) {
    for Found { tokens: own, meaning } in found {
        let (words, first) = (&tokens[own.clone()], own.start);
        match meaning {
            Meaning::Tag(_) => tags[own.clone()].iter_mut().for_each(|tag| tag.role = None),
            // The `@` of a name goes with it.
            Meaning::Person(_) if words[0].spells(&["@"]) => {
                tags[first] = Tag { role: None, ..tags[first + 1] };
                tags[first + 1].begins_item = false;
            }
            Meaning::Person(_) => {}
            Meaning::When(_) if is_date_taken_for_money(&tags[own.clone()], words.len() == tokens.len()) => {
                let kind = tags[first].kind.filter(|kind| kind.is_action());
                tags[own.clone()].iter_mut().for_each(|tag| tag.kind = kind);
                join(&mut tags[own.clone()], Some(if kind.is_some() { Role::Due } else { Role::Date }));
            }
            // `ship it - 2026-04-02`
            Meaning::When(_)
                if own.end == tokens.len()
                    && words.len() == 3
                    && words[0].word.len() == 4
                    && words.iter().all(|word| word.shape == Shape::Number)
                    && tags[0].kind == Some(Kind::Todo)
                    && tags[..first].iter().all(|tag| tag.role != Some(Role::Due)) =>
            {
                join(&mut tags[own.clone()], Some(Role::Due));
            }
            Meaning::When(when) => join_date(&mut tags[own.clone()], when.is_range()),
            Meaning::Amount(_) => join_amount(&mut tags[own.clone()], words),
        }
    }
    arithmetic(tags, tokens, found);
    surnames(tags, tokens, found);
}

/// The 26 of `26 February` is no amount where nothing was paid, or where the date is all there is.
fn is_date_taken_for_money(tags: &[Tag], is_whole_capture: bool) -> bool {
    let is_money = |tag: &Tag| matches!(tag.role, Some(Role::Sum | Role::Money));
    tags.len() > 1
        && tags.iter().any(is_money)
        && (is_whole_capture || tags.iter().all(|tag| tag.kind.is_none()))
}

/// A surname goes with the name before it: `Nina Long`, `Ana Smith-Jones`.
fn surnames(tags: &mut [Tag], tokens: &[Token], found: &[Found]) {
    for at in 1..tokens.len() {
        let (last, word) = (tags[at - 1], &tokens[at]);
        let is_other = word.is_grammar()
            || word.is_verb_in(Form::Past)
            || (word.is(Class::FirstName) && word.gap != Gap::Hyphen);
        let follows_name = last.role.is_some_and(Role::is_person)
            && last.kind.is_some_and(Kind::has_amount)
            && tokens[at - 1].case == Case::Capitalised;
        let is_free = tags[at].role.is_none_or(Role::is_person)
            && overlapping(found, &(at..at + 1), |own| &own.tokens).is_empty();
        if follows_name && is_free && !is_other && word.case == Case::Capitalised {
            tags[at] = Tag { begins_item: false, begins_value: false, ..last };
        }
    }
}

fn join_date(tags: &mut [Tag], is_range: bool) {
    let roles: Vec<_> = tags
        .iter()
        .filter_map(|tag| tag.role)
        .filter(|&role| role != Role::Money && (role != Role::Who || tags[0].role == Some(Role::Who)))
        .collect();
    let role = roles.iter().copied().min_by_key(|&role| (role == Role::Date, role == Role::Start));
    // In `move it from tuesday to friday`, only the second day is the item's.
    let is_one = roles.iter().all(|&other| other.is_when() && (Some(other) == role || !is_range));
    if is_one && tags.iter().skip(1).all(|tag| !tag.begins_item) {
        join(tags, role);
    }
}

fn join_amount(tags: &mut [Tag], words: &[Token]) {
    let numbers =
        || tags.iter().zip(words).filter(|(_, word)| word.shape == Shape::Number).map(|(tag, _)| tag.role);
    // In `ending 3318 USD 40` the parser starts too early, and the first number has no role.
    let Some(role) = numbers()
        .next()
        .unwrap_or_else(|| tags.iter().find_map(|tag| tag.role))
        .filter(|role| role.is_amount())
    else {
        return;
    };
    if numbers().flatten().all(|other| other == role || other == Role::Money) {
        let begins_item = tags.iter().any(|tag| tag.begins_item);
        let kind = tags.iter().rev().find_map(|tag| tag.kind);
        tags.iter_mut().for_each(|tag| (tag.kind, tag.begins_item) = (kind, false));
        tags[0].begins_item = begins_item;
        join(tags, Some(role));
    }
}

fn join(tags: &mut [Tag], role: Option<Role>) {
    let begins_value = tags[0].begins_value || tags[0].role != role;
    tags.iter_mut().for_each(|tag| (tag.role, tag.begins_value) = (role, false));
    tags[0].begins_value = begins_value;
}

/// `18+3.60` and `2x48` are sums, as soon as either figure is taken for the item's amount.
fn arithmetic(tags: &mut [Tag], tokens: &[Token], found: &[Found]) {
    let figure = |at: usize| -> Option<Range<usize>> {
        let own = found
            .get(found.partition_point(|own| own.tokens.end <= at))
            .filter(|own| own.tokens.contains(&at));
        match own {
            Some(own) => matches!(own.meaning, Meaning::Amount(_)).then(|| own.tokens.clone()),
            None => (tokens.get(at)?.shape == Shape::Number).then(|| at..at + 1),
        }
    };
    for sign in (1..tokens.len()).filter(|&at| tokens[at].spells(&["+", "x", "×", "*"])) {
        let Some((left, right)) = figure(sign - 1).zip(figure(sign + 1)) else { continue };
        let (own, other) = (tags[left.start].role, tags[right.start].role);
        let is_amount = |role| matches!(role, Some(Role::Sum | Role::Each | Role::Plus));
        let is_one_item = tags[sign..right.end].iter().all(|tag| !tag.begins_item)
            && tags[left.start].kind.is_some_and(|kind| !kind.is_pasted());
        let is_free =
            |role: Option<Role>| is_amount(role) || matches!(role, None | Some(Role::Money | Role::Count));
        let roles = match tokens[sign].word.as_str() {
            _ if !is_one_item => continue,
            // The 2 of `30 + 2 drinks` counts them.
            "+" if is_amount(own) && matches!(other, Some(Role::Sum | Role::Plus | Role::Money)) => {
                [own, Some(Role::Plus)]
            }
            "+" if is_amount(other)
                && own.is_none_or(|role| role == Role::Money)
                && right.start - left.end == 1
                && tokens[sign].gap != Gap::Space =>
            {
                [Some(Role::Sum), Some(Role::Plus)]
            }
            "+" => continue,
            _ if !((is_amount(own) && is_free(other))
                || (is_amount(other) && (is_free(own) || own == Some(Role::For)))) =>
            {
                continue;
            }
            _ if left.len() > right.len() => [Some(Role::Each), Some(Role::Count)],
            _ => [Some(Role::Count), Some(Role::Each)],
        };
        tags[sign].role = None;
        for (figure, role) in [left, right].into_iter().zip(roles) {
            tags[figure.start].begins_value = true;
            join(&mut tags[figure], role);
        }
    }
}
