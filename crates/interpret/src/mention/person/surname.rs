//! Surnames that are also ordinary words: Brown, Cook, Rice.

use qilife_domain::Span;

use super::slot::is_sum;
use crate::Ledger;
use crate::token::{Case, Cursor, Gap, Shape, Token, tokenize};
use crate::vocabulary::{Class, Form};

#[derive(Clone, Copy)]
pub enum Surname {
    /// `lent Nina Brown 40`, where there is nothing for the word to describe.
    Plain,
    /// `bought Nina Flowers`, which only the owner can tell.
    Possible,
}

const DATES: [Class; 3] = [Class::Weekday, Class::Month, Class::NamedDay];

/// Takes the word after a first name, if it can be the rest of that name.
pub fn take(cursor: &mut Cursor, ledger: &Ledger) -> Option<(Span, Surname)> {
    let at = *cursor;
    let (first, word) = (at.previous()?, cursor.take(Some)?);
    let has_other_job = word.is_grammar()
        || word.is_any(&DATES)
        || word.is_any(&[Class::Means, Class::Bill, Class::Kin, Class::Currency, Class::Cardinal])
        // The next in a list of names, or what a bill is for.
        || (word.is(Class::FirstName) && !word.is_known())
        || cursor.at_any(&[Class::Bill])
        || word.is_verb_in(Form::Past)
        || word.needs_subject();
    if word.shape != Shape::Word || word.gap != Gap::Space || has_other_job || ledger.people.knows(at) {
        return None;
    }
    let is_adjective = word.is(Class::Adjective);
    // After `paid`, a strange word is more often a shop or a slip.
    let is_loan = at.behind(1).previous_is(|verb| verb.has_stem(&["lend", "loan", "owe"]));
    let is_noun = |next: &Token| next.is_content() && !next.is_any(&DATES);
    let surname = match (first.case, word.case) {
        // Capitals that go on are a heading's or a title's: `Wish Nina Happy Birthday`.
        _ if cursor.next_is(|next| is_noun(next) && next.case != Case::Lower && next.is_known()) => {
            return None;
        }
        (Case::Capitalised, Case::Capitalised) if is_adjective && !cursor.next_is(is_noun) => Surname::Plain,
        (Case::Capitalised, Case::Capitalised) => Surname::Possible,
        // With no capitals to go by, only its place tells: `lent nina brown 40`.
        (Case::Lower, Case::Lower) | (Case::Upper, Case::Upper)
            if (is_adjective || (is_loan && word.is_strange()))
                && at.behind(1).after_any(&[Class::Deed])
                && cursor.next_is(is_sum) =>
        {
            Surname::Possible
        }
        _ => return None,
    };
    Some((word.span, surname))
}

/// Whether `typed` is one word that does not name a person by itself, as `Omar` and `mum` do.
pub fn could_be_surname(typed: &str) -> bool {
    let is_part = |word: &Token| word.is_alphanumeric() && !word.is_any(&[Class::FirstName, Class::Kin]);
    let words = tokenize(typed, &[]);
    !typed.contains([' ', ',', '@']) && words.first().is_some_and(|word| is_part(word) && !word.is_grammar())
}
