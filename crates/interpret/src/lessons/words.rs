//! Which words of a title a lesson is about.

use qilife_domain::{Item, Span, same_name};

use crate::token::{APOSTROPHE_S, Case, Gap, Shape, Token, tokenize};
use crate::vocabulary::{Class, is_english};

/// A longer phrase would never be typed the same way again.
const MOST_WORDS: usize = 3;

/// What stands between two spaces, without the punctuation after it: `H&M`, `Joe's`.
#[derive(Clone, Copy)]
struct Word<'a>(&'a [Token]);

/// The name in the title, as of a shop. With none, its first nouns together with any place: the
/// `work` of `lunch at work` says nothing by itself.
pub(super) fn subject_matter(item: &Item) -> Option<String> {
    let tokens = tokenize(&item.title, &[]);
    let all: Vec<_> = tokens
        .chunk_by(|_, next| next.gap != Gap::Space || next.word == APOSTROPHE_S)
        .map(Word::new)
        .collect();
    let opens_with_verb = !item.kind.is_money() && matches!(&all[..], [first, _, ..] if first.0[0].is_verb());
    let words = &all[opens_with_verb.into()..];
    let at = words.iter().position(|word| word.is(&["at", "from"]) && item.kind.is_money());
    let (before, after) = words.split_at(at.unwrap_or(words.len()));
    let (thing, place) = (first_nouns(before, item), first_nouns(after, item));

    let opens_title = thing.first().is_some_and(|word| word.span().start == all[0].span().start);
    let name = name_in(place, false).or_else(|| name_in(thing, opens_title));
    let nouns = name.map_or_else(|| [thing, place].concat(), <[_]>::to_vec);
    let span = nouns.iter().map(|word| word.span()).reduce(Span::join)?;
    Some(span.of(&item.title).to_lowercase()).filter(|words| words.chars().count() > 1)
}

fn first_nouns<'a>(words: &'a [Word<'a>], item: &Item) -> &'a [Word<'a>] {
    let is_person = |word: &Word| {
        item.people.iter().flat_map(|name| name.split(' ')).any(|part| same_name(part, &word.0[0].word))
    };
    let is_noun = |word: &Word| {
        word.is_joined()
            || (word.0.iter().any(|token| token.shape == Shape::Word && token.is_content())
                && !is_person(word))
    };
    let start = words.iter().position(is_noun).unwrap_or(words.len());
    // The `Spencer` of `Marks & Spencer` is nobody.
    let goes_on = |at: usize| is_noun(&words[at]) || words[at].is(&["&"]) || words[at - 1].is(&["&"]);
    let count = (start..words.len()).take_while(|&at| goes_on(at)).take(MOST_WORDS).count();
    let nouns = &words[start..start + count];
    if nouns.last().is_some_and(|last| last.is(&["&"])) { &nouns[..count - 1] } else { nouns }
}

/// The `Starbucks` of `Starbucks latte`.
fn name_in<'a>(nouns: &'a [Word<'a>], opens_title: bool) -> Option<&'a [Word<'a>]> {
    let has_capital = |at: usize| nouns.get(at).is_some_and(|word| word.0[0].case != Case::Lower);
    let joins = |at: usize| nouns.get(at).is_some_and(|word| word.is(&["&"]));
    // The capital of `Dog food` only opens the title.
    let is_marked = |&at: &usize| {
        nouns[at].is_joined()
            || (has_capital(at)
                && (at > 0 || !opens_title || !nouns[0].is_english() || has_capital(1) || joins(1)))
    };
    let start = (0..nouns.len())
        .find(is_marked)
        .or_else(|| nouns.iter().position(|word| !word.is_english() && !word.is(&["&"])))?;
    let start = if start > 1 && joins(start - 1) { start - 2 } else { start };
    let belongs = |at: usize| {
        let is_what_was_bought = nouns[at].0[0].is(Class::Category) && !nouns[start].is_english();
        joins(at)
            || joins(at - 1)
            || ((has_capital(at) || nouns[at].0[0].is_strange()) && !is_what_was_bought)
    };
    Some(&nouns[start..=start + (start + 1..nouns.len()).take_while(|&at| belongs(at)).count()])
}

impl<'a> Word<'a> {
    /// `tokens` is not empty, and nor is the word.
    fn new(tokens: &'a [Token]) -> Self {
        Self(&tokens[..=tokens.iter().rposition(|token| token.shape != Shape::Symbol).unwrap_or(0)])
    }

    fn span(self) -> Span {
        self.0.iter().map(|token| token.span).fold(self.0[0].span, Span::join)
    }

    fn is(self, words: &[&str]) -> bool {
        matches!(self.0, [only] if only.spells(words))
    }

    fn is_joined(self) -> bool {
        self.0.len() > 2 && self.0.iter().any(|token| token.spells(&["&"]))
    }

    fn is_english(self) -> bool {
        self.0
            .iter()
            .filter(|token| token.shape == Shape::Word && token.word != APOSTROPHE_S)
            .all(|token| is_english(&token.word))
    }
}
