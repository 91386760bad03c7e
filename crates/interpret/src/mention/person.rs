//! Who a name stands for: someone that the ledger knows, or someone new.

use std::ops::Range;

use qilife_domain::{Span, same_name};

use super::tag;
use crate::Ledger;
use crate::ledger::{Naming, Who};
use crate::token::{APOSTROPHE_S, Case, Cursor, Gap, Shape, Token, span_of, tokenize};
use crate::vocabulary::{Class, Form, Lexeme, is_english};

/// Words of respect that go with a first name.
const ADDRESSES: &[&str] = &[
    "uncle", "aunt", "auntie", "aunty", "cousin", "bhai", "bhaiya", "ji", "didi", "sir", "madam", "san",
    "bro",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    pub who: Who,
    pub span: Span,
}

impl Person {
    /// The person that the tokens in `name` stand for, which the tagger took for a name.
    pub fn named(tokens: &[Token], name: Range<usize>, text: &str, ledger: &Ledger) -> Option<Self> {
        let is_part = |at: &usize| {
            tokens[*at].shape == Shape::Word && !tokens[*at].spells(&["the", "my", "our", APOSTROPHE_S])
        };
        let (first, last) = (name.clone().find(is_part)?, name.rev().find(is_part)?);
        let start = Cursor::new(tokens).ahead(first);
        let mut end = start;
        // Sam Jones is not the ledger's Sam Ortiz. `Uncle Sam` and `Sam bhai` are.
        let is_address = |word: &Token| {
            word.is(Class::Kin)
                || (word.is(Class::Role) && (word.case == Case::Lower || word.span == tokens[first].span))
                || word.spells(ADDRESSES)
                || (word.case == Case::Lower
                    && tokens[first..=last].iter().any(|other| other.case != Case::Lower))
        };
        let mut known = ledger
            .people
            .find(&mut end)
            .filter(|_| tokens.get(end.position()..=last).unwrap_or_default().iter().all(is_address));
        if known.is_none() && first < last && is_address(&tokens[first]) {
            end = start.ahead(1);
            known = ledger.people.find(&mut end).filter(|_| end.position() > last);
        }
        let last = if known.is_some() { end.position() - 1 } else { last };
        let span = without_ending(&tokens[first..=last], start.ahead(last + 1 - first), known.as_ref(), text);
        let who = known.unwrap_or_else(|| ledger.people.stranger(span.of(text)));
        let is_relation = first == last && start.at_any(&[Class::Kin, Class::Role]);
        if !is_relation || !is_anothers(start) {
            return Some(Self { who, span });
        }
        // `his mum` is no name, and the ledger's Mum is the owner's.
        let span = tokens[first.saturating_sub(1)].span.join(span);
        let typed = ledger.people.stranger(span.of(text)).name().to_owned();
        Some(Self { who: Who::Near { typed, known: who.name().to_owned() }, span })
    }
}

/// The span of a name, without the end of `Sam's` or `sams`. `after` follows it.
fn without_ending(name: &[Token], after: Cursor, known: Option<&Who>, text: &str) -> Span {
    let (span, Some(last)) = (span_of(name), name.last()) else { return span_of(name) };
    let typed = span.of(text);
    let has_extra_s = match known {
        Some(who) => !who.is_by_habit() && !who.name().split(' ').any(|word| word.ends_with('s')),
        None => {
            (is_name_with_s(last)
                || (last.case == Case::Lower
                    && last.form == Form::WithS
                    && !last.is(Class::FirstName)
                    && after.behind(name.len()).after_word(&["borrowed"])))
                && after.next_is(|next| next.is_content() && !next.needs_subject() && next.form != Form::Past)
        }
    };
    let bare = match after.next_is(|next| next.span == last.span) {
        true => typed.rsplit_once(['\'', '’']).map_or(typed, |(name, _)| name),
        false => typed.strip_suffix('s').filter(|_| has_extra_s).unwrap_or(typed),
    };
    Span::new(span.start, span.start + bare.len())
}

/// A person whatever the tagger says: `@name`, or a known name that could be nothing else.
pub fn certain(cursor: &mut Cursor, text: &str, ledger: &Ledger) -> Option<Person> {
    if let Some(span) = cursor.attempt(|cursor| tag::signed_name(cursor, "@")) {
        let typed = span.of(text).replace('_', " ");
        let who = match ledger.people.find(&mut Cursor::new(&tokenize(&typed, &[]))) {
            // `@Alex` is exact, where `Alex` may be short for Alex Kim.
            Some(Who::Several { names, by }) => match names.iter().find(|name| same_name(name, &typed)) {
                Some(name) => Who::Known { name: name.clone(), by },
                None => Who::Several { names, by },
            },
            known => known.unwrap_or_else(|| ledger.people.stranger(&typed)),
        };
        return Some(Person { who, span });
    }
    let start = *cursor;
    let who = ledger.people.find(cursor)?;
    let (name, first) = (cursor.since(start), start.peek()?);
    let is_surname = matches!(who, Who::Known { by: Naming::Surname, .. });
    let is_word =
        is_english(&first.word) && (first.case == Case::Lower || !start.previous_is(Token::is_alphanumeric));
    // What the owner calls their own mum or landlord says nothing of anyone else's.
    let is_certain = (name.len() > 1 || who.is_by_habit() || !(is_word || is_surname)) && !is_anothers(start);
    is_certain.then(|| Person { span: without_ending(name, *cursor, Some(&who), text), who })
}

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
    start.after_word(&["his", "her", "their", "your", "a", "an", "another", "whose"])
        || (has_apostrophe && start.behind(1).previous_is(can_own))
        || start.previous_is(is_name_with_s)
        || is_named_after
}

/// `robs`, typed for `Rob's`.
fn is_name_with_s(word: &Token) -> bool {
    let name = Lexeme::of(word.stem());
    let is_name = name.is(Class::Kin) || (name.is(Class::FirstName) && !word.is_known());
    word.form == Form::WithS && !word.is_any(&[Class::FirstName, Class::Kin]) && is_name
}

/// Whether `typed` is one word that does not name a person by itself, as `Omar` and `mum` do.
pub fn could_be_surname(typed: &str) -> bool {
    let is_part = |word: &Token| word.is_alphanumeric() && !word.is_any(&[Class::FirstName, Class::Kin]);
    let words = tokenize(typed, &[]);
    !typed.contains([' ', ',', '@']) && words.first().is_some_and(|word| is_part(word) && !word.is_grammar())
}
