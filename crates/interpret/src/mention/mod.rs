//! Stage two: tokens to terms. A run of tokens that gives a date, an amount, a person or a tag
//! becomes one term, and every other token is a term as it stands.

mod lead;
pub mod money;
mod person;
mod retraction;
mod tag;
mod term;
pub mod when;

use crate::Context;
use crate::token::{Cursor, Gap, Token};
use crate::vocabulary::Class;
use money::Amount;
pub use person::{Person, could_be_surname, is_anothers};
pub use tag::Tag;
pub use term::{Meaning, Term};
use when::{Cue, Setting, Topic};

pub fn find(text: &str, tokens: &[Token], context: &Context) -> Vec<Term> {
    let topics = Topic::of_each(tokens);
    let mut terms = Vec::with_capacity(tokens.len());
    let mut cursor = Cursor::new(tokens);
    while let Some(first) = cursor.peek() {
        let start = cursor;
        let setting = Setting::new(context.locale, topics[cursor.position()]);
        if cursor.skip(Class::NotADate) {
            terms.extend(cursor.since(start).iter().map(Term::plain));
        } else if let Some(meaning) = mention(&mut cursor, text, context, setting, terms.last()) {
            terms.push(Term::mention(first, cursor.previous().unwrap_or(first), meaning));
        } else {
            terms.push(Term::plain(first));
            cursor = cursor.ahead(1);
        }
    }
    terms
}

/// What the word before the cursor says of a date. In `moved the meeting to 3`, `to` means `at`.
fn cue(at: Cursor, setting: Setting) -> Cue {
    let is_new_time = at.after_word(&["to"])
        && setting.topic == Topic::Appointment
        && (2..7).any(|back| at.behind(back).at_any(&[Class::Moving]));
    if is_new_time && at.next_is(|next| next.digits(2).is_some()) {
        return Cue::At;
    }
    at.previous().and_then(|word| word.value(Class::Cue)).unwrap_or_default()
}

/// The surest kinds are tried first, so `$5` is never five o'clock and `3pm` is never a price.
fn mention(
    cursor: &mut Cursor,
    text: &str,
    context: &Context,
    setting: Setting,
    last: Option<&Term>,
) -> Option<Meaning> {
    // Nothing starts in the middle of `AB1234` or `v1.8`.
    if cursor.gap() == Gap::Touching && cursor.is_inside_compound() {
        return None;
    }
    if let Some(tag) = cursor.attempt(|cursor| tag::tag(cursor, text)) {
        return Some(Meaning::Tag(tag));
    }
    if let Some(minutes) = cursor.attempt(lead::lead) {
        return Some(Meaning::Lead(minutes));
    }
    if let Some(amount) =
        cursor.attempt(|cursor| money::product(cursor, context)).or_else(|| money::marked(cursor, context))
    {
        return Some(Meaning::Amount(corrected(amount, cursor, context)));
    }
    let cue = cue(*cursor, setting);
    if let Some(when) = cursor.attempt(|cursor| when::when(cursor, setting, cue)) {
        return Some(Meaning::When(when.into()));
    }
    if let Some(person) = cursor.attempt(|cursor| person::person(cursor, text, context.ledger)) {
        return Some(Meaning::Person(person.into()));
    }
    let follows_when = last.is_some_and(Term::is_when);
    let amount = cursor.attempt(|cursor| money::bare(cursor, context, follows_when))?;
    Some(Meaning::Amount(corrected(amount, cursor, context)))
}

/// The 15 of `14, no, 15`.
fn corrected(said: Amount, cursor: &mut Cursor, context: &Context) -> Amount {
    let meant = cursor.attempt(|cursor| {
        // `no 15` is also a number on a list or a door.
        let is_number = cursor.at_word(&["no"]) && cursor.ahead(2).next_is(Token::is_content);
        retraction::retraction(cursor).filter(|()| !is_number)?;
        money::marked(cursor, context).or_else(|| money::bare(cursor, context, true))
    });
    meant.map_or(said, |meant| Amount { mark: meant.mark.max(said.mark), ..meant })
}
