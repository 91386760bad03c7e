//! Where something happens. A job needs one clear place; any other action is asked only when its
//! words name several.

use qilife_domain::{Choice, Edit, Field, Item, Span};

use super::terms::Read;
use crate::compose::evidence::{CLEAR, DOUBTFUL, Explain, LIKELY, choice};
use crate::token::{Case, Cursor, Shape, Token, tokenize};
use crate::vocabulary::Class;

/// `the old Mill Lane post office`
const MOST_WORDS: usize = 6;

#[derive(Clone, Copy)]
struct Place {
    span: Span,
    /// An address, a name or the owner's own, and not just `the shop`.
    is_exact: bool,
}

enum Said {
    One(Place),
    Either(Place, Place),
    Vague,
}

pub(super) fn of_job(action: &Item, work: &[Token]) -> Read {
    let title = &action.title;
    let usual = || ["At my home", "Online"].map(option);
    if let Some(place) = &action.place {
        return Read::new(place, CLEAR, "The place that the action already has.");
    }
    if Cursor::each(work).any(|at| at.at_class(Class::NoPlace)) {
        return Read::new("Online", CLEAR, "The work needs no place.");
    }
    match said(&tokenize(title, &[])) {
        Some(Said::One(place)) if place.is_exact => {
            Read::new(place.span.of(title), LIKELY, "Your own words for the place.")
        }
        Some(Said::One(place)) => {
            Read::new(place.span.of(title), DOUBTFUL, "Someone else could not find this from its name alone.")
        }
        Some(Said::Either(one, other)) => Read::lacking("Two places are named.")
            .offering([one, other].map(|place| option(place.span.of(title)))),
        Some(Said::Vague) => Read::lacking("The place is left vague.").offering(usual()),
        None => Read::lacking("No place is given.").offering(usual()),
    }
}

/// Doubts the place of a dated action that names two, or of a meeting that is `somewhere`.
pub(crate) fn doubt(action: &mut Item) {
    let (Some(span), true) = (action.span, action.date.is_some()) else { return };
    let title = action.title.clone();
    if !title.contains(" or ") && !title.contains("meet") {
        return;
    }
    let tokens = tokenize(&title, &[]);
    match said(&tokens) {
        Some(Said::Either(one, other)) => {
            let choices = [one, other].map(|place| option(place.span.of(&title)));
            action.doubt(Field::Place, span, "Two places are named.", "Which place?").choices =
                choices.into();
        }
        Some(Said::Vague) if tokens.iter().any(|token| token.has_stem(&["meet"])) => {
            action.doubt(Field::Place, span, "The place is left vague.", "Where exactly?");
        }
        _ => {}
    }
}

fn option(name: &str) -> Choice {
    choice(name, [Edit::Place(Some(name.into()))])
}

fn said(tokens: &[Token]) -> Option<Said> {
    Cursor::each(tokens).find_map(|mut at| {
        if at.at_class(Class::VaguePlace) {
            return Some(Said::Vague);
        }
        let opening = at.peek()?;
        at.expect(&["at", "in", "from", "to", "outside"])?;
        let first = place(&mut at)?;
        let second = |at: &mut Cursor, joint| {
            at.attempt(|at| {
                at.expect(&[joint])?;
                at.word(&["at", "in"]);
                place(at)
            })
        };
        if let Some(other) = second(&mut at, "or") {
            return Some(Said::Either(first, other));
        }
        let route = |end: Place| Place {
            span: opening.span.join(end.span),
            is_exact: first.is_exact && end.is_exact,
        };
        Some(Said::One(second(&mut at, "to").map_or(first, route)))
    })
}

fn place(at: &mut Cursor) -> Option<Place> {
    let start = *at;
    let is_own = at.skip(Class::OwnPlace);
    if !is_own {
        at.skip(Class::Determiner);
        let is_part = |token: &Token| token.is_content() || token.shape == Shape::Number;
        let length = at.rest().iter().take(MOST_WORDS).take_while(|token| is_part(token)).count();
        let words = &at.rest()[..length];
        let last = words
            .iter()
            .rposition(|token| token.is_any(&[Class::Place, Class::Venue]) || token.case != Case::Lower)?;
        *at = at.ahead(last + 1);
    }
    let words = at.since(start);
    let is_exact =
        is_own || words.iter().any(|token| token.shape == Shape::Number || token.case != Case::Lower);
    Some(Place { span: words.first()?.span.join(words.last()?.span), is_exact })
}
