//! Parting a typed list of people into its names, and the figure after each.

use qilife_domain::split::MOST_SHARERS;
use qilife_domain::{Currency, KnownPerson, Money, PartView, Portion, excerpt, same_name};
use qilife_interpret::field;

use super::form::Form;
use crate::{AppError, Result};

pub(super) type Entry = (String, Option<Portion>);

/// A shell's arguments are joined by this. It parts two names, unless together they are one that is known.
pub const BETWEEN_ARGUMENTS: &str = "\t";

pub(super) const OWNER: [&str; 4] = ["me", "myself", "i", "you"];
pub(super) const OTHERS: &str = "others";
pub(super) const EVERYONE: [&str; 4] = ["everyone", "everybody", "all of us", "all"];
const JOINING: [&str; 2] = ["and", "&"];
const LEAVING_OUT: [&str; 4] = ["except", "without", "minus", "excluding"];
/// These three lists are for shares alone, where a word that is taken for a name would owe money.
const ALSO_LEAVING_OUT: [&str; 2] = ["but", "not"];
const FILLERS: [&str; 9] = ["paid", "+", "with", "between", "among", "equally", "evenly", "owes", "pays"];
const NOBODY: [&str; 13] = [
    "card",
    "cash",
    "yes",
    "no",
    "the",
    "everyone",
    "everybody",
    "all",
    "us",
    "others",
    "rest",
    "each",
    "ways",
];
const COUNTS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
/// Of a name or a group.
const MOST_WORDS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Space,
    Argument,
    Comma,
}

/// Each with what stands before it.
type Word<'a> = (Gap, &'a str);

impl Form<'_> {
    /// Those before a word such as `except`, and those after it. Without `has_shares`, a figure is part of a name.
    pub(super) fn entries(&self, has_shares: bool) -> Result<(Vec<Entry>, Vec<Entry>)> {
        let text = spaced(&self.typed.value, has_shares);
        let words = words(&text);
        let (mut lists, mut side, mut rest) = ([Vec::<Entry>::new(), Vec::new()], 0, &words[..]);
        let leaves_out =
            |word| is_among(word, &LEAVING_OUT) || (has_shares && is_among(word, &ALSO_LEAVING_OUT));
        let parts =
            |word| is_among(word, &JOINING) || leaves_out(word) || (has_shares && is_among(word, &FILLERS));
        let is_figure = |word: &str| {
            has_shares && (word.contains(|letter: char| letter.is_ascii_digit()) || is_among(word, &["half"]))
        };
        let mut is_after_joining = false;
        while let Some(&(_, first)) = rest.first() {
            let in_name = rest.iter().enumerate().take_while(|&(at, &(gap, word))| {
                (at == 0 || gap == Gap::Space) && !parts(word) && !is_figure(word)
            });
            let plain = in_name.count();
            // Someone may really be called Marks and Spencer, or Agent 99.
            let known = (plain.max(1)..=MOST_WORDS.min(rest.len())).rev().find(|&count| {
                rest[1..count].iter().all(|&(gap, _)| gap != Gap::Comma)
                    && self.is_known(&joined(&rest[..count]))
            });
            let is_listed = |(name, portion): &Entry| {
                portion.is_some() || name == OTHERS || rest[0].0 == Gap::Comma || is_after_joining
            };
            let counted =
                self.counted(rest).filter(|_| has_shares && lists[side].last().is_none_or(is_listed));
            is_after_joining = parts(first);
            let used = match known {
                _ if let Some(count) = counted => {
                    lists[side]
                        .extend(std::iter::repeat_n((OTHERS.to_owned(), None), count.min(MOST_SHARERS + 1)));
                    2
                }
                None if has_shares && plain == 1 && is_among(first, &[OTHERS]) => {
                    lists[side].push((OTHERS.into(), None));
                    1
                }
                Some(count) => {
                    let name = joined(&rest[..count]);
                    lists[side].push((self.person_named(&name).map_or(name, str::to_owned), None));
                    count
                }
                None if plain > 0 => {
                    lists[side]
                        .extend(self.names(&rest[..plain], has_shares)?.into_iter().map(|name| (name, None)));
                    plain
                }
                None if parts(first) => {
                    side = side.max(leaves_out(first).into());
                    1
                }
                None => {
                    let waiting = lists[0].last_mut().filter(|(_, portion)| side == 0 && portion.is_none());
                    let ((_, own), (portion, count)) =
                        waiting.zip(self.portion(rest)).ok_or_else(|| self.no_shares(&self.typed.value))?;
                    *own = Some(portion);
                    count
                }
            };
            rest = &rest[used..];
        }
        Ok(lists.into())
    }

    /// `3 others`, `two friends`: how many people `words` begin by counting.
    fn counted(&self, words: &[Word<'_>]) -> Option<usize> {
        let [(_, count), (Gap::Space | Gap::Argument, noun), ..] = words else { return None };
        let spelled = COUNTS.iter().position(|own| own.eq_ignore_ascii_case(count)).map(|at| at + 1);
        let is_name = noun.starts_with(char::is_uppercase)
            || is_among(noun, &OWNER)
            || !KnownPerson::called(&self.known.people, noun).is_empty();
        let is_unit = self.portion(words).is_some_and(|(_, used)| used > 1)
            || field::money(&format!("{count} {noun}"), &self.context).is_some();
        let is_noun =
            noun.chars().all(char::is_alphabetic) && !is_among(noun, &JOINING) && !is_among(noun, &NOBODY);
        count
            .parse()
            .ok()
            .or(spelled)
            .filter(|_| is_among(noun, &[OTHERS]) || (is_noun && !is_name && !is_unit))
    }

    /// Each is one entry, whatever its name has in it.
    pub(super) fn listed_entries(&self, parts: Vec<PartView>) -> Result<Vec<Entry>> {
        let entry = |PartView { name, figure }| {
            let (row, figure) = (format!("{name} {figure}"), words(&figure));
            let portion = (!figure.is_empty()).then(|| {
                self.portion(&figure)
                    .filter(|&(_, used)| used == figure.len())
                    .ok_or_else(|| self.no_shares(&row))
            });
            Ok((name.trim().to_owned(), portion.transpose()?.map(|(portion, _)| portion)))
        };
        parts.into_iter().filter(|part| !part.name.trim().is_empty()).map(entry).collect()
    }

    fn no_shares(&self, text: &str) -> AppError {
        let expected = format!(
            "shares, such as “Ana 20” in {}, “Ana 40%”, “Ana 2x” or “Ana +12”",
            self.context.currency.code()
        );
        AppError::Unreadable { field: self.typed.field, text: excerpt(text), expected }
    }

    fn is_known(&self, name: &str) -> bool {
        self.person_named(name).is_some() || !self.members(name).is_empty()
    }

    /// As the ledger spells it, which may be with other spaces.
    fn person_named(&self, name: &str) -> Option<&str> {
        let mut names = self.known.people.iter().map(|person| person.name.as_str());
        names.find(|own| same_name(&own.split_whitespace().collect::<Vec<_>>().join(" "), name))
    }

    /// Words that are nobody's whole name: one person, or several who are each known, as in `Ana Ben`.
    fn names(&self, words: &[Word<'_>], has_shares: bool) -> Result<Vec<String>> {
        let is_called = |name: &str| !KnownPerson::called(&self.known.people, name).is_empty();
        let whole = joined(words);
        if !has_shares || is_called(&whole) {
            Ok(vec![whole])
        } else if words
            .iter()
            .all(|&(_, word)| is_among(word, &OWNER) || is_called(word) || self.is_known(word))
        {
            Ok(words.iter().map(|&(_, word)| word.into()).collect())
        } else if words.iter().any(|&(_, word)| {
            is_among(word, &NOBODY) || is_among(word, &OWNER) || !self.members(word).is_empty()
        }) {
            Err(self.unreadable(&format!("people, since “{}” is no person or group", excerpt(&whole))))
        } else {
            Ok(vec![whole])
        }
    }

    /// What the figure that `words` begin with means, and how many of them it takes: `20 pounds` is two.
    fn portion(&self, words: &[Word<'_>]) -> Option<(Portion, usize)> {
        let hundredths = |figure: &str| {
            Money::parse(&figure.trim().replace(',', "."), Currency::USD).ok()?.minor().try_into().ok()
        };
        let money = |figure: &str| field::money(figure, &self.context);
        let minor = |figure: &str| {
            Some(money(figure).filter(|money| money.currency() == self.context.currency)?.minor())
        };
        let read = |figure: &str| match (
            figure.strip_suffix('%'),
            figure.strip_suffix(['x', 'X', '×']),
            figure.strip_prefix('+'),
        ) {
            _ if is_among(figure, &["half"]) => hundredths("50").map(Portion::Percent),
            (Some(percent), ..) => hundredths(percent).map(Portion::Percent),
            (_, Some(weight), _) => hundredths(weight).map(Portion::Weight),
            (.., Some(extra)) => minor(extra).map(Portion::Extra),
            _ => minor(figure).map(Portion::Exact),
        };
        let with_unit = words.get(1).filter(|&&(gap, word)| gap != Gap::Comma && !self.is_known(word));
        let with_unit = with_unit.map(|&(_, unit)| {
            let sign = if is_among(unit, &["share", "shares", "part", "parts"]) { "x" } else { unit };
            format!("{} {}", words[0].1, if is_among(unit, &["percent"]) { "%" } else { sign })
        });
        // Another currency's word is a unit too, and must not become a person.
        match with_unit.filter(|both| read(both).is_some() || money(both.trim_start_matches('+')).is_some()) {
            Some(both) => Some((read(&both)?, 2)),
            None => Some((read(words[0].1)?, 1)),
        }
    }
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|own| own.eq_ignore_ascii_case(word))
}

fn joined(words: &[Word<'_>]) -> String {
    words.iter().map(|&(_, word)| word).collect::<Vec<_>>().join(" ")
}

/// With a new line for each comma that is no decimal mark, and spaces for the signs in `Ana/Ben` and `Ana=20`.
fn spaced(text: &str, has_shares: bool) -> String {
    let is_digit_at =
        |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
    let spaced = text.char_indices().map(|(at, letter)| match letter {
        ',' | '/' | ':' if has_shares && is_digit_at(at.checked_sub(1)) && is_digit_at(Some(at + 1)) => {
            letter
        }
        ',' => '\n',
        ';' | '/' if has_shares => '\n',
        ':' | '=' if has_shares => ' ',
        _ => letter,
    });
    spaced.collect()
}

fn words(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut gap) = (Vec::new(), Gap::Comma);
    for piece in text.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end().trim_start_matches('@');
        if !word.is_empty() {
            words.push((std::mem::replace(&mut gap, Gap::Space), word));
        }
        if piece.ends_with('\n') {
            gap = Gap::Comma;
        } else if piece.ends_with(BETWEEN_ARGUMENTS) && gap == Gap::Space {
            gap = Gap::Argument;
        }
    }
    words
}
