//! Whose mum or landlord is meant.

use qilife_domain::Span;

use super::is_name_with_s;
use super::slot::is_sum;
use crate::token::{APOSTROPHE_S, Case, Cursor, Gap, Token};
use crate::vocabulary::{Class, Form};

const PRONOUNS: [&str; 4] = ["his", "her", "their", "your"];

/// Whether the relation at the cursor is not the owner's: `his mum`, `Omar's new landlord`, `a landlord`.
pub fn is_anothers(at: Cursor) -> bool {
    let is_adjective = |word: &Token| word.is(Class::Adjective) && !word.is_grammar();
    let start = (0..3).map(|back| at.behind(back)).find(|at| !at.previous_is(is_adjective)).unwrap_or(at);
    // The `'s` of `it's mum` and `friday's mum's birthday` means `is`.
    let can_own = |word: &Token| !word.is_grammar() && !word.is_any(&[Class::Weekday, Class::NamedDay]);
    let has_apostrophe = start.after_word(&[APOSTROPHE_S])
        || (start.previous_is(|mark| mark.spells(&["'", "’"]) && mark.gap == Gap::Touching)
            && start.behind(1).previous_is(|name| name.word.ends_with('s')));
    let is_named_after = at.ahead(1).at_word(&["of"])
        && at.ahead(2).next_is(|name| name.is(Class::FirstName) && name.case == Case::Capitalised);
    start.after_word(&PRONOUNS)
        || start.after_word(&["a", "an", "another", "whose"])
        || (has_apostrophe && start.behind(1).previous_is(can_own))
        || start.previous_is(|name| name.form == Form::WithS && is_name_with_s(name))
        || is_named_after
}

/// Takes the `'s mum` of `lent Omar's mum 10`, where the debt is not Omar's. His name is at `name`.
pub fn relation_in_debt(cursor: &mut Cursor, name: Cursor) -> Option<Span> {
    cursor.expect(&[APOSTROPHE_S])?;
    let relation = cursor.take(|word| word.is_any(&[Class::Kin, Class::Role]).then_some(word.span))?;
    let is_owed = name.previous_is(|verb| verb.has_stem(&["owe", "lend", "loan", "repay"]))
        && (cursor.next_is(is_sum) || cursor.at_any(&[Class::Determiner]));
    (is_owed || cursor.at_word(&["owes", "borrowed", "lent"])).then_some(relation)
}

/// The words at `span` together with the `his` or `her` before them, if there is one.
pub fn with_pronoun(span: Span, text: &str) -> Option<Span> {
    let before = text.get(..span.start)?.trim_end();
    let word = before.rsplit(char::is_whitespace).next()?;
    let is_pronoun = PRONOUNS.iter().any(|pronoun| pronoun.eq_ignore_ascii_case(word));
    is_pronoun.then(|| Span::new(before.len() - word.len(), span.end))
}
