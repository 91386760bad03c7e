//! Words that read as a date, and are part of a name or an address.

use super::{Cue, When};
use crate::token::{Case, Cursor, Gap, Token};
use crate::vocabulary::Class;

/// Whether the phrase from `start` to `end` names something other than a time.
pub fn is_name(start: Cursor, end: Cursor, when: &When) -> bool {
    is_address(end, when)
        || is_rank(start, end)
        || (when.cue == Cue::None && (is_title(start, end) || is_acronym(start, end)))
}

/// `12 March Lane`, `on twelve forty heron lane`.
fn is_address(end: Cursor, when: &When) -> bool {
    let is_street = |at: Cursor| at.at_word(&["lane", "street", "road", "avenue", "crescent", "boulevard"]);
    let is_house_number = !when.has_day()
        && !matches!(when.cue, Cue::At | Cue::By)
        && end.after_any(&[Class::Cardinal])
        && end.next_is(Token::is_content);
    (end.after_any(&[Class::Month]) && is_street(end)) || (is_house_number && is_street(end.ahead(1)))
}

/// `on the first draft`.
fn is_rank(start: Cursor, end: Cursor) -> bool {
    let is_command = end.at_any(&[Class::Verb]) && end.ahead(1).next_is(Token::is_alphanumeric);
    matches!(end.since(start), [the, rank] if the.spells(&["the"]) && rank.spells(&["first", "second", "third"]))
        && end
            .next_is(|noun| noun.is_content() && noun.is_any(&[Class::Noun, Class::Verb, Class::NounOrVerb]))
        && !is_command
}

/// `buy Wednesday Addams wig`: capitals run on past it, where the verb's object should be.
fn is_title(start: Cursor, end: Cursor) -> bool {
    let is_capitalised = |word: &Token| word.case == Case::Capitalised;
    start.previous_is(|verb| verb.is(Class::Verb) && !verb.is_any(&[Class::Contact, Class::Appointment]))
        && start.at_any(&[Class::Weekday, Class::Month])
        && end.since(start).iter().all(is_capitalised)
        && end.gap() == Gap::Space
        && end.next_is(|next| is_capitalised(next) && next.is_content())
}

/// `order SAT workbook`.
fn is_acronym(start: Cursor, end: Cursor) -> bool {
    matches!(end.since(start), [word] if word.case == Case::Upper && word.is(Class::AlsoAWord))
        && start.previous().is_some_and(Token::is_alphanumeric)
        && end.next_is(|next| next.is_content() && next.case == Case::Lower)
}
