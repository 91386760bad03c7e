//! Which of an item's words gives its category: the head of the first noun phrase that has one.

use crate::token::{APOSTROPHE_S, Cursor, Token};
use crate::vocabulary::{Class, Form};

/// The category that is only for money that comes in.
pub const INCOME: &str = "Income";
/// As many as follow `chicken` in `chicken fillet roll`.
const MOST_WORDS_TO_HEAD: usize = 2;

/// How much a word says of what was bought, most first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Say {
    Head,
    /// The `tomato` of `tomato plants`.
    Modifier,
    /// The `tip` of `tip for the haircut`.
    Side,
}

/// The category of something paid for, and the words that give it.
pub fn of_purchase(words: &[Token]) -> Option<(&'static str, &[Token])> {
    let mut read_to = 0;
    let found = Cursor::each(words).filter_map(|start| {
        // The `paper` of `toilet paper` is no word of its own.
        let (name, end) = phrase(start).filter(|_| start.position() >= read_to)?;
        read_to = end.position();
        Some((say(start, end).filter(|_| name != INCOME)?, name, end.since(start)))
    });
    found.min_by(|one, other| one.0.cmp(&other.0)).map(|(_, name, words)| (name, words))
}

/// The longest listed phrase at the cursor: its category, and where it ends.
fn phrase(start: Cursor<'_>) -> Option<(&'static str, Cursor<'_>)> {
    let ending = |class| {
        let mut end = start;
        Some((end.entry(class)?.value, end))
    };
    [Class::Category, Class::Goods].into_iter().filter_map(ending).max_by_key(|(_, end)| end.position())
}

/// `None` for a word that only tells what kind of thing the next one is: `water pistol`.
fn say(start: Cursor, end: Cursor) -> Option<Say> {
    let mut side = start;
    let is_side = side.skip(Class::SideWord) && side.position() == end.position();
    let is_verb = start.next_is(|word| word.is_verb() && !word.has_stem(&["donate"]))
        && end.at_word(&["the", "a", "my"]);
    if is_side || is_verb {
        return Some(Say::Side);
    }
    let is_noun = |at: &Cursor| {
        at.next_is(|word| (word.is_content() && word.form != Form::Past) || word.spells(&[APOSTROPHE_S]))
    };
    let mut rest = (0..MOST_WORDS_TO_HEAD).map(|words| end.ahead(words)).take_while(is_noun);
    if rest.any(|at| phrase(at).is_some() && !at.at_any(&[Class::SideWord])) {
        return Some(Say::Modifier);
    }
    let is_other_thing = end.since(start).len() == 1
        && start.at_any(&[Class::LooseModifier])
        && is_noun(&end)
        && end.next_is(|next| {
            !next.is_strange()
                && !next.is_any(&[
                    Class::SideWord,
                    Class::Means,
                    Class::MoneyNoun,
                    Class::Deadline,
                    Class::Bill,
                    Class::Refund,
                ])
        });
    (!is_other_thing).then_some(Say::Head)
}
