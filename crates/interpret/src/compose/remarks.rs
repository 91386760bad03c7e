//! Remarks that undo or multiply what the rest of an item says. Each one asks.

use qilife_domain::{Direction, Edit, Field, Item, ItemKind, Money};

use super::Part;
use super::evidence::{Explain, amounts, as_note, choice};
use crate::number;
use crate::tagger::{Kind, Role};
use crate::token::Cursor;

/// A remark may follow its item: `dinner 90 with Ana, my treat`.
const MOST_AFTER: usize = 8;

const NOT_SHARED: &[&[&str]] = &[
    &["my", "treat"],
    &["my", "shout"],
    &["on", "me"],
    &["not", "splitting"],
    &["not", "split"],
    &["our", "own"],
];
const ONLY_PROPOSED: &[&[&str]] = &[&["to", "borrow"], &["to", "lend"], &["to", "loan"]];
const NOT_TAKEN: &[&[&str]] = &[&["released"], &["declined"], &["reversed"]];
const SENT_BY_YOU: &[&[&str]] = &[&["you", "sent"], &["you", "paid"], &["you", "transferred"]];

pub fn doubt(item: &mut Item, part: &Part) {
    let (scene, span) = (part.scene, part.span());
    let Some(money) = item.money.filter(|_| item.is_complete()) else { return };
    let after =
        (part.tokens.end..scene.tokens.len()).take(MOST_AFTER).take_while(|&at| scene.kind_at(at).is_none());
    let places: Vec<_> = part.tokens.clone().chain(after).map(|at| scene.cursor(at)).collect();
    let says = |phrases: &[&[&str]]| {
        places.iter().any(|at| !at.after_word(&["had"]) && phrases.iter().any(|phrase| at.at_phrase(phrase)))
    };
    let as_it_is = choice("As suggested", [Edit::Kind(item.kind)]);
    match item.kind {
        ItemKind::Bill
            if says(NOT_SHARED) && part.first(Role::Share).or(part.first(Role::Extra)).is_none() =>
        {
            let mine = choice(
                "Nobody owes me for it",
                [Edit::Kind(ItemKind::Transaction), Edit::Direction(Direction::Out)],
            );
            item.doubt(Field::Kind, span, "It may not be shared.", "Is this split?").choices =
                vec![mine, as_it_is];
        }
        ItemKind::Obligation if says(ONLY_PROPOSED) => {
            item.doubt(Field::Kind, span, "It may only have been asked for or offered.", "Was it lent?")
                .choices = vec![as_note(), as_it_is];
        }
        ItemKind::Transaction if part.kind == Kind::Debited && says(NOT_TAKEN) => {
            item.doubt(Field::Kind, span, "The money may not have gone.", "Was this paid?").choices =
                vec![as_note(), as_it_is];
        }
        ItemKind::Transaction
            if !part.kind.is_pasted()
                && part.first(Role::Each).is_none()
                && let Some(times) = places.iter().copied().find_map(times) =>
        {
            let all = Money::new(money.minor().saturating_mul(times.into()), money.currency());
            item.doubt(
                Field::Amount,
                span,
                "It may be the price for one time, or for all.",
                "How much was it in all?",
            )
            .choices = amounts(all.into_iter().chain([money]));
        }
        // In a friend's message, what `you` sent went from the owner.
        ItemKind::Repayment if item.direction == Some(Direction::In) && says(SENT_BY_YOU) => {
            let way = |label, way| choice(label, [Edit::Direction(way)]);
            item.doubt(Field::Direction, span, "It may be their message to you.", "Which way did it go?")
                .choices = vec![way("I paid", Direction::Out), way("They paid", Direction::In)];
        }
        ItemKind::Repayment if part.first(Role::Plus).is_some() => {
            let first = part.amounts(Role::Sum).first().and_then(|sum| sum.money());
            item.doubt(
                Field::Amount,
                span,
                "A part of it may be for something else.",
                "How much was paid back?",
            )
            .choices = amounts(first.into_iter().chain([money]));
        }
        _ => {}
    }
}

/// `twice`, `three times`.
fn times(mut at: Cursor) -> Option<u32> {
    if at.word(&["twice"]) { Some(2) } else { number::whole(&mut at).filter(|_| at.at_word(&["times"])) }
}
