//! What a correction at review teaches. A lesson changes later suggestions and nothing else.

use qilife_domain::{Field, Item, Lesson, Subject, same_name};

use crate::token::{Shape, Token, tokenize};
use crate::vocabulary::Class;

/// A longer phrase would never be typed the same way again.
const MOST_WORDS: usize = 3;

/// The lessons in the owner's saving `saved` where `proposed` was drafted from `text`.
pub fn lessons(text: &str, proposed: &Item, saved: &Item) -> Vec<Lesson> {
    let filings = [
        (Subject::Category, &proposed.category, &saved.category),
        (Subject::Thread, &proposed.thread, &saved.thread),
        (Subject::Bucket, &proposed.bucket, &saved.bucket),
    ];
    let refiled = filings.into_iter().filter_map(|(about, before, after)| {
        let is_new = |after: &String| !before.as_ref().is_some_and(|before| same_name(before, after));
        Some(Lesson { about, means: after.clone().filter(is_new)?, words: subject_matter(proposed)? })
    });
    renamed(text, proposed, saved).into_iter().chain(refiled).collect()
}

/// One name was swapped for another, or given to a word such as `landlord` that had none.
fn renamed(text: &str, proposed: &Item, saved: &Item) -> Option<Lesson> {
    let lacks = |item: &Item, name: &str| !item.people.iter().any(|other| same_name(other, name));
    let mut added = saved.people.iter().filter(|name| lacks(proposed, name));
    let means = added.next().filter(|_| added.next().is_none())?;
    let words = match &proposed.people[..] {
        [] => tokenize(&proposed.title, &[]).into_iter().find(|token| token.is(Class::Role))?.word,
        [only] if lacks(saved, only) => {
            let typed = proposed.evidence.get(&Field::People)?.span?.of(text);
            // When `Sam` was drafted as Sam Ortiz, the owner's change was to this one record.
            let was_known = !same_name(only, typed) && has_word(only, typed);
            (!was_known).then(|| typed.to_lowercase())?
        }
        _ => return None,
    };
    // Picking one of two Alexes says nothing about the next time.
    let teaches = !words.is_empty() && !has_word(means, &words);
    teaches.then(|| Lesson { about: Subject::Person, words, means: means.clone() })
}

fn has_word(name: &str, word: &str) -> bool {
    name.split_whitespace().any(|part| same_name(part, word))
}

/// The words of the title that say what it is about: the shop if it names one, else the first nouns.
fn subject_matter(item: &Item) -> Option<String> {
    let tokens = tokenize(&item.title, &[]);
    let opens_with_verb = !item.kind.is_money() && matches!(&tokens[..], [first, _, ..] if first.is_verb());
    let shop = tokens.iter().position(|token| token.spells(&["at", "from"])).filter(|_| item.kind.is_money());
    let rest = &tokens[shop.unwrap_or(opens_with_verb.into())..];
    let is_noun = |token: &Token| token.shape == Shape::Word && token.is_content();
    let nouns = rest.split(|token| !is_noun(token)).find(|run| !run.is_empty())?;
    let span = nouns.iter().take(MOST_WORDS).map(|noun| noun.span).reduce(|all, span| all.join(span))?;
    Some(span.of(&item.title).to_lowercase())
}
