//! Where each item begins and ends. The tagger says so, but a fragment that could not be an item is none.

use std::ops::Range;

use super::{Value, overlapping};
use crate::tagger::{Kind, Role, Tag};
use crate::token::{Shape, Token};

type Part = (Kind, Range<usize>);

pub fn parts(tags: &[Tag], values: &[Value], tokens: &[Token]) -> Vec<Part> {
    let mut parts = Vec::<Part>::new();
    for (at, tag) in tags.iter().enumerate() {
        match (tag.kind, parts.last_mut()) {
            (Some(kind), Some((own, last))) if !tag.begins_item && (kind == *own || last.end == at) => {
                last.end = at + 1
            }
            (Some(kind), _) => parts.push((kind, at..at + 1)),
            (None, _) => {}
        }
    }
    let is_alone = parts.len() == 1;
    let says_something = |at: usize| {
        let role = overlapping(values, &(at..at + 1), |value| &value.tokens).first().map(|value| value.role);
        let is_word = tokens[at].is_content() || tokens[at].shape == Shape::Number;
        (is_alone && tokens[at].shape != Shape::Symbol) || (is_word && !role.is_some_and(Role::is_when))
    };
    parts.retain(|(_, own)| own.clone().any(says_something));
    // No item has half of a value.
    for at in 0..parts.len() {
        let (least, most) = (
            at.checked_sub(1).map_or(0, |last| parts[last].1.end),
            parts.get(at + 1).map_or(tokens.len(), |next| next.1.start),
        );
        let own = &mut parts[at].1;
        for value in overlapping(values, own, |value| &value.tokens) {
            *own = own.start.min(value.tokens.start).max(least)..own.end.max(value.tokens.end).min(most);
        }
    }
    join_message(&mut parts, values);
    join_fragments(parts, values, tokens)
}

/// Money with no amount and no person belongs to the amount beside it: `got the vet bill, paid 240`.
fn join_fragments(parts: Vec<Part>, values: &[Value], tokens: &[Token]) -> Vec<Part> {
    let roles =
        |part: &Part| overlapping(values, &part.1, |value| &value.tokens).iter().map(|value| value.role);
    let is_total = |role| matches!(role, Role::Sum | Role::Each);
    let is_empty = |part: &Part| {
        part.0.has_amount()
            && !roles(part).any(|role| role.is_amount() || role.is_person() || role == Role::Thing)
    };
    let has_amount = |part: &Part| part.0.has_amount() && roles(part).any(is_total);
    let goes_on = |part: &Part, last: &Part| match (last.0, part.0) {
        (Kind::Spent | Kind::Bill | Kind::BillFor | Kind::Todo, Kind::Bill | Kind::BillFor) => true,
        (Kind::Repaid | Kind::RepaidMe | Kind::Gave | Kind::Got, _) => {
            roles(part).any(|role| role == Role::Left)
        }
        _ => false,
    };
    let mut joined: Vec<Part> = Vec::new();
    for part in parts {
        let is_beside = |last: &&mut Part| {
            part.1.start - last.1.end < 3
                && !tokens[last.1.end..part.1.start].iter().any(|word| word.spells(&["\n", ";"]))
        };
        match joined.last_mut().filter(is_beside) {
            Some(last) if is_empty(last) && has_amount(&part) => *last = (part.0, last.1.start..part.1.end),
            // `…, split with Ana` and `…, still owe 15` go on from the amount before them.
            Some(last)
                if !roles(&part).any(is_total) && roles(last).any(is_total) && goes_on(&part, last) =>
            {
                *last = (if last.0 == Kind::Spent { part.0 } else { last.0 }, last.1.start..part.1.end);
            }
            _ => joined.push(part),
        }
    }
    joined
}

/// A pasted message reports one thing, however its values are spread, unless it has several amounts or bookings.
fn join_message(parts: &mut Vec<Part>, values: &[Value]) {
    let is_pasted = |(kind, _): &Part| kind.is_pasted();
    let Some((first, last)) = parts.iter().position(is_pasted).zip(parts.iter().rposition(is_pasted)) else {
        return;
    };
    let has = |part: &&Part, role| {
        overlapping(values, &part.1, |value| &value.tokens).iter().any(|value| value.role == role)
    };
    let own = &parts[first..=last];
    let mut reports = own.iter().filter(|part| {
        has(part, Role::Sum) || (part.0 == Kind::Booking && has(part, Role::Due) && has(part, Role::For))
    });
    let (kind, None) = (reports.next().unwrap_or(&own[0]).0, reports.next()) else { return };
    let mut tokens = own[0].1.start..own[own.len() - 1].1.end;
    let free = first.checked_sub(1).map_or(0, |before| parts[before].1.end)
        ..parts.get(last + 1).map_or(usize::MAX, |after| after.1.start);
    let wanted: &[Role] = if kind == Kind::Booking {
        &[Role::For, Role::Due]
    } else {
        &[Role::For, Role::Sum, Role::On, Role::Due]
    };
    for &role in wanted.iter().filter(|&&role| role == Role::Due || !own.iter().any(|part| has(&part, role)))
    {
        let outside = values.iter().filter(|value| value.role == role && free.contains(&value.tokens.start));
        tokens = outside.fold(tokens, |all, value| {
            all.start.min(value.tokens.start)..all.end.max(value.tokens.end).min(free.end)
        });
    }
    parts.splice(first..=last, [(kind, tokens)]);
}
