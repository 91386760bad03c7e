//! Makes the many ways of typing a word into one, so that the rules need know only that one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::APOSTROPHE_S;
use crate::vocabulary::{Class, Lexeme, is_english, lookup};

const CONTRACTIONS: &[(&str, &str)] =
    &[("n't", "not"), ("'ll", "will"), ("'ve", "have"), ("'re", "are"), ("'m", "am"), ("'s", APOSTROPHE_S)];

/// Shorter words are too often one slip away from another real word.
const REPAIRABLE: std::ops::RangeInclusive<usize> = 5..=14;

const VOWELS: [&str; 5] = ["a", "e", "i", "o", "u"];

/// Long enough, and unlike enough to other words, that any one slip in them can be forgiven.
const DISTINCTIVE: &[&str] = &[
    "tomorrow",
    "yesterday",
    "tuesday",
    "wednesday",
    "thursday",
    "saturday",
    "january",
    "february",
    "september",
    "october",
    "november",
    "december",
    "appointment",
    "groceries",
    "borrowed",
    "returned",
    "received",
    "refunded",
    "refund",
    "invoice",
    "invoiced",
    "bought",
    "waiting",
    "reminder",
    "remind",
    "remember",
    "halves",
    "splitting",
    "monday",
    "friday",
    "sunday",
    "tonight",
    "dentist",
    "doctor",
    "dollars",
    "meeting",
    "morning",
    "evening",
    "afternoon",
    "weekend",
    "fortnight",
    "birthday",
    "transferred",
    "reschedule",
    "cancel",
    "insurance",
    "electricity",
    "prescription",
    "between",
    "every",
    "monthly",
    "weekly",
];

/// Lower case, without accents or the stop in `p.m`.
pub fn fold(typed: &str) -> String {
    if typed.is_ascii() {
        return typed.to_ascii_lowercase().replace('.', "");
    }
    let plain = typed.nfd().filter(|&c| !is_combining_mark(c)).map(|c| if c == '’' { '\'' } else { c });
    plain.flat_map(char::to_lowercase).collect()
}

/// The one or more words that a folded word stands for.
pub fn regular(folded: String) -> Vec<String> {
    if let Some(words) = listed(&folded) {
        return words;
    }
    if !folded.contains('\'') {
        return vec![repaired(&folded).unwrap_or(folded)];
    }
    let (stem, ending) = contraction(&folded);
    let stem = stem.replace('\'', "");
    let mut words = listed(&stem).unwrap_or_else(|| vec![stem]);
    words.extend(ending.map(str::to_owned));
    words
}

/// A listed word with a digit in it, such as `2nite` or `b4`, and its length.
pub fn with_digit(text: &str) -> Option<(usize, Vec<String>)> {
    let length = text.bytes().take(*REPAIRABLE.end()).take_while(u8::is_ascii_alphanumeric).count();
    let word = &text[..length];
    // `B4` is a room or a seat.
    let is_mixed =
        word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_lowercase());
    is_mixed.then(|| listed(word))?.map(|words| (length, words))
}

fn listed(word: &str) -> Option<Vec<String>> {
    let entry = lookup(word).iter().find(|entry| entry.class == Class::Spelling)?;
    Some(entry.value.split(' ').map(str::to_owned).collect())
}

fn contraction(word: &str) -> (String, Option<&'static str>) {
    if let Some(stem) = word.strip_suffix("'d") {
        // `she'd` is two words, and `venmo'd` is a past tense.
        return if Lexeme::of(stem).is_verb() {
            (format!("{}ed", stem.trim_end_matches('e')), None)
        } else {
            (stem.to_owned(), Some("would"))
        };
    }
    let split =
        CONTRACTIONS.iter().find_map(|&(ending, full)| Some((word.strip_suffix(ending)?, Some(full))));
    let (stem, ending) = split.unwrap_or((word, None));
    (stem.to_owned(), ending)
}

/// `sooo` and `ughhh`.
fn unstretched(word: &str) -> Option<String> {
    let last = word.chars().next_back()?;
    let stem = word.trim_end_matches(last);
    let calm = (word.len() - stem.len() > 2).then(|| format!("{stem}{last}"))?;
    Lexeme::of(&calm).is_known().then_some(calm)
}

/// The word meant by one with a typist's slip in it. Only words that change a reading are guessed
/// at, because most words that no dictionary has are names.
fn repaired(word: &str) -> Option<String> {
    if !REPAIRABLE.contains(&word.len())
        || !word.is_ascii()
        || Lexeme::of(word).is_listed()
        || is_english(word)
    {
        return None;
    }
    let is_near = |known: &&&str| {
        known.len().abs_diff(word.len()) <= 1
            && known[..1] == word[..1]
            && strsim::osa_distance(known, word) == 1
    };
    let matters = [
        Class::Verb,
        Class::Deed,
        Class::Weekday,
        Class::Month,
        Class::NamedDay,
        Class::Appointment,
        Class::Refund,
        Class::Waiting,
    ];
    let is_meant = |meant: &str| {
        let lexeme = Lexeme::of(meant);
        lexeme.is_any(&matters) && (lexeme.root().is_some() || !lookup(meant).is_empty())
    };
    unstretched(word)
        .or_else(|| DISTINCTIVE.iter().find(is_near).map(|&known| known.to_owned()))
        .or_else(|| slips(word).find(|meant| is_meant(meant)))
}

/// What an ASCII word would be with its last `g` back, two letters swapped, a doubled letter made
/// single, or a vowel put back between two consonants.
fn slips(word: &str) -> impl Iterator<Item = String> {
    let with_g = word.ends_with("in").then(|| format!("{word}g"));
    let inner = (2..word.len()).flat_map(move |at| {
        let (before, first, second, after) =
            (&word[..at - 1], &word[at - 1..at], &word[at..=at], &word[at + 1..]);
        let reordered = if first == second {
            [before, first, after].concat()
        } else {
            [before, second, first, after].concat()
        };
        let lacks_vowel = !VOWELS.contains(&first) && !VOWELS.contains(&second);
        let with_vowel = VOWELS
            .iter()
            .filter(move |_| lacks_vowel)
            .map(move |vowel| [before, first, vowel, second, after].concat());
        [reordered].into_iter().chain(with_vowel)
    });
    with_g.into_iter().chain(inner)
}
