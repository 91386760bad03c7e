//! Finding the words that give parts of a whole.

use super::Scene;
use crate::clause::span_of;
use crate::mention::Term;
use crate::token::{Cursor, Gap, Shape};
use crate::vocabulary::Class;

const UNEVEN: &[&str] = &[
    "uneven",
    "unevenly",
    "unequal",
    "unequally",
    "proportionally",
    "proportionately",
    "thirds",
    "fifths",
    "quarters",
    "double",
    "twice",
    "triple",
];
const SHARERS: &[&str] = &["me", "myself", "i", "mine", "he", "him", "his", "she", "her", "hers", "them"];

pub(super) type At<'a> = Cursor<'a, Term>;

/// A percent, a ratio or a word for unequal parts, with its end and its numbers. Not `20% tip`.
pub(super) fn proportion<'a>(at: At<'a>, scene: Scene) -> Option<(At<'a>, Vec<u32>)> {
    if let Some((end, parts)) = percent(at) {
        let is_of_price =
            |term: &Term| term.has_stem(&["tip", "off", "tax", "vat", "service", "discount", "interest"]);
        return (!end.next_is(is_of_price) && !at.previous_is(is_of_price)).then_some((end, parts));
    }
    let (next, is_number) = (at.ahead(1), at.next_is(|term| term.digits(1).is_some()));
    if is_number && next.at_word(&["x", "shares", "parts"]) {
        return Some((at.ahead(2), Vec::new()));
    }
    if at.at_word(&["by"]) && next.at_word(&["income", "salary", "usage", "nights", "room", "size"]) {
        return Some((at.ahead(2), Vec::new()));
    }
    if at.at_word(UNEVEN) && !at.after_word(&["go", "going", "went", "in", "into"]) {
        return Some((next, Vec::new()));
    }
    ratio(at, scene)
}

pub(super) fn percent(at: At) -> Option<(At, Vec<u32>)> {
    let number = at.peek().filter(|term| term.shape == Shape::Number || term.is(Class::Cardinal))?;
    let mut end = at.ahead(1);
    (end.word(&["%", "percent", "pct"]) || end.phrase(&["per", "cent"]))
        .then(|| (end, vec![number.digits(3).unwrap_or_default()]))
}

/// `60/40`, `2:1:1`, `70-30`. One that was read as a day or a time counts only where a share would stand.
pub(super) fn ratio<'a>(at: At<'a>, scene: Scene) -> Option<(At<'a>, Vec<u32>)> {
    let term = at.peek().filter(|_| !at.is_inside_compound())?;
    let mut end = at.ahead(1);
    while matches!(end.gap(), Gap::Slash | Gap::Hyphen) && end.skip_if(|_| true) {}
    let numbers = span_of(end.since(at)).of(scene.text).split(['/', ':', '-', '–', ' ']);
    let parts: Vec<u32> =
        numbers.map(|part| part.parse().ok().filter(|&part| part < 100)).collect::<Option<_>>()?;
    let stands_as_share = at.after_any(&[Class::Split])
        || at.previous_is(|term| term.spells(&["it", "is"]) || term.has_stem(&["owe", "pay", "cover"]))
        || (at.after_word(&["me"]) && at.behind(2).at_stem(&["owe"]))
        || end.next_is(|next| is_sharer(next) || next.is_when());
    (parts.len() > 1 && (!term.is_when() || stands_as_share)).then_some((end, parts))
}

pub(super) fn is_sharer(term: &Term) -> bool {
    term.is_person() || term.spells(SHARERS)
}
