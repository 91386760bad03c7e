//! How a filter's terms are put together: side by side for and, `or`, `not` or `-`, and brackets.
//! `or` binds tightest, so adding a term at the end always narrows the whole.

use std::ops::Range;

use qilife_domain::excerpt;
use qilife_vault::Filter;
use serde::Serialize;
use ts_rs::TS;

use super::terms::{Key, Meaning, Terms};
use crate::{AppError, Result};

const MOST_BYTES: usize = 2000;
const MOST_TERMS: usize = 64;
const DEEPEST: usize = 8;
/// Of a value without quotes, such as `in:last 3 months`.
const MOST_WORDS_IN_VALUE: usize = 5;
const QUOTES: [char; 3] = ['"', '“', '”'];

/// What is wrong with a filter, and where.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Mistake {
    pub message: String,
    pub before: String,
    pub word: String,
    pub after: String,
}

/// One of the conditions that must all hold.
pub(super) struct Condition {
    pub meaning: Meaning,
    pub bytes: Range<usize>,
}

#[derive(Debug, PartialEq)]
enum Symbol {
    Open,
    Close,
    And,
    Or,
    Not,
    Word(String),
    Quoted(String),
    /// With whether the value is in quotes.
    Keyed(String, String, bool),
}

struct Parser<'a> {
    text: &'a str,
    symbols: &'a [(Symbol, Range<usize>)],
    at: usize,
    terms: &'a Terms<'a>,
}

pub(super) fn parse(text: &str, terms: &Terms<'_>) -> Result<Vec<Condition>> {
    if text.len() > MOST_BYTES {
        return Err(mistake("", 0..0, format!("A filter has at most {MOST_BYTES} bytes. Make it shorter.")));
    }
    let symbols = symbols(text);
    let is_term = |(symbol, _): &&(Symbol, _)| {
        matches!(symbol, Symbol::Word(_) | Symbol::Quoted(_) | Symbol::Keyed(..))
    };
    if let Some((_, bytes)) = symbols.iter().filter(is_term).nth(MOST_TERMS) {
        return Err(mistake(
            text,
            bytes.clone(),
            format!("A filter has at most {MOST_TERMS} terms. Make it shorter."),
        ));
    }
    let mut parser = Parser { text, symbols: &symbols, at: 0, terms };
    let all = parser.all(0)?;
    if parser.at < symbols.len() { Err(parser.wrong(parser.at, "has no “(” before it")) } else { Ok(all) }
}

pub(super) fn together(all: impl IntoIterator<Item = Meaning>) -> Meaning {
    let (filters, labels): (_, Vec<_>) = all.into_iter().map(|one| (one.filter, one.label)).unzip();
    Meaning { filter: Filter::All(filters), label: labels.join(" and ") }
}

fn mistake(text: &str, bytes: Range<usize>, message: String) -> AppError {
    let [before, word, after] =
        [&text[..bytes.start], &text[bytes.clone()], &text[bytes.end..]].map(String::from);
    AppError::BadFilter(Mistake { message, before, word, after })
}

impl Parser<'_> {
    fn next(&self) -> Option<&Symbol> {
        self.symbols.get(self.at).map(|(symbol, _)| symbol)
    }

    fn takes(&mut self, symbol: &Symbol) -> bool {
        let is_next = self.next() == Some(symbol);
        self.at += usize::from(is_next);
        is_next
    }

    fn wrong(&self, at: usize, fault: &str) -> AppError {
        let bytes = self.symbols[at].1.clone();
        mistake(self.text, bytes.clone(), format!("In the filter, “{}” {fault}.", excerpt(&self.text[bytes])))
    }

    fn all(&mut self, depth: usize) -> Result<Vec<Condition>> {
        let mut all = Vec::new();
        while self.next().is_some_and(|next| *next != Symbol::Close) {
            if !all.is_empty() {
                self.takes(&Symbol::And);
            }
            let (first, mut any) = (self.at, vec![self.one(depth)?]);
            while self.takes(&Symbol::Or) {
                any.push(self.one(depth)?);
            }
            let bytes = self.symbols[first].1.start..self.symbols[self.at - 1].1.end;
            all.push(Condition { meaning: Meaning::either(any), bytes });
        }
        Ok(all)
    }

    fn one(&mut self, depth: usize) -> Result<Meaning> {
        let (at, symbols) = (self.at, self.symbols);
        self.at += 1;
        match symbols.get(at).map(|(symbol, _)| symbol) {
            None | Some(Symbol::Close) => Err(self.wrong(at - 1, "needs something after it")),
            Some(Symbol::And | Symbol::Or) => Err(self.wrong(at, "needs something before it")),
            Some(Symbol::Not | Symbol::Open) if depth == DEEPEST => {
                Err(self.wrong(at, &format!("is nested more than {DEEPEST} deep")))
            }
            Some(Symbol::Not) => {
                let Meaning { filter, label } = self.one(depth + 1)?;
                Ok(Meaning { filter: !filter, label: format!("Not {label}") })
            }
            Some(Symbol::Open) => {
                let inner = self.all(depth + 1)?;
                if inner.is_empty() || !self.takes(&Symbol::Close) {
                    return Err(self.wrong(at, "needs something after it, and then a “)”"));
                }
                let is_several = inner.len() > 1 || matches!(&inner[0].meaning.filter, Filter::Any(_));
                let Meaning { filter, label } = together(inner.into_iter().map(|one| one.meaning));
                Ok(Meaning { filter, label: if is_several { format!("({label})") } else { label } })
            }
            Some(Symbol::Word(word)) => self.terms.word(word),
            Some(Symbol::Quoted(words)) => Ok(Meaning::phrase(words)),
            Some(Symbol::Keyed(key, value, is_quoted)) => self.keyed(at, key, value, *is_quoted),
        }
    }

    /// A value without quotes takes as many of the words after it as make sense: `category:Eating out`.
    fn keyed(&mut self, at: usize, key: &str, value: &str, is_quoted: bool) -> Result<Meaning> {
        let key: Key = key.parse().map_err(|_| {
            self.wrong(at, &format!("starts with no key that filters have. Try one of {}", Key::all_named()))
        })?;
        let following =
            self.symbols[self.at..].iter().take(if is_quoted { 0 } else { MOST_WORDS_IN_VALUE - 1 });
        let words = following.map_while(|(symbol, bytes)| match symbol {
            Symbol::Word(word) | Symbol::Quoted(word) => Some(word.as_str()),
            Symbol::And => Some(&self.text[bytes.clone()]),
            _ => None,
        });
        let words: Vec<_> = [value].into_iter().chain(words).collect();
        let mut fault = String::new();
        for count in (1..=words.len()).rev() {
            match self.terms.keyed(key, words[..count].join(" ").trim(), is_quoted)? {
                Ok(meaning) => {
                    self.at += count - 1;
                    return Ok(meaning);
                }
                Err(reason) => fault = reason,
            }
        }
        Err(self.wrong(at, &fault))
    }
}

fn symbols(text: &str) -> Vec<(Symbol, Range<usize>)> {
    let (mut symbols, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let (symbol, after) = symbol(rest);
        symbols.push((symbol, text.len() - rest.len()..text.len() - after.len()));
        rest = after.trim_start();
    }
    symbols
}

/// The symbol that `text` starts with, and what follows it.
fn symbol(text: &str) -> (Symbol, &str) {
    let length = text
        .find(|letter: char| letter.is_whitespace() || "()|".contains(letter) || QUOTES.contains(&letter));
    let (word, rest) = text.split_at(length.unwrap_or(text.len()));
    // `-412` is an amount.
    let negates = |rest: &&str| {
        rest.starts_with(|next: char| next.is_alphabetic() || "(@#".contains(next) || QUOTES.contains(&next))
    };
    if let Some(rest) = text.strip_prefix(['-', '!']).filter(negates) {
        return (Symbol::Not, rest);
    }
    // `3:30` and `https://…` are words.
    let is_key = |(key, value): &(&str, &str)| {
        !key.is_empty() && key.chars().all(char::is_alphabetic) && !value.starts_with("//")
    };
    match (word.to_lowercase().as_str(), word.split_once(':').filter(is_key), quoted(rest)) {
        ("", _, Some((words, rest))) => (Symbol::Quoted(words), rest),
        ("", ..) if text.starts_with('(') => (Symbol::Open, &text[1..]),
        ("", ..) if text.starts_with(')') => (Symbol::Close, &text[1..]),
        ("", ..) => (Symbol::Or, &text[1..]),
        ("or", ..) => (Symbol::Or, rest),
        ("and" | "&", ..) => (Symbol::And, rest),
        ("not", ..) => (Symbol::Not, rest),
        (_, Some((key, "")), Some((value, rest))) => (Symbol::Keyed(key.into(), value, true), rest),
        (_, Some((key, value)), _) => (Symbol::Keyed(key.into(), value.into(), false), rest),
        _ => (Symbol::Word(word.into()), rest),
    }
}

/// The words up to the closing quote, or to the end while that has yet to be typed. A doubled quote is one.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut words, mut letters) = (String::new(), text.strip_prefix(QUOTES)?.chars());
    while let Some(letter) = letters.next() {
        if QUOTES.contains(&letter) {
            match letters.as_str().strip_prefix(letter) {
                Some(rest) => letters = rest.chars(),
                None => break,
            }
        }
        words.push(letter);
    }
    Some((words, letters.as_str()))
}

/// `text` as one value or phrase, whatever is in it.
pub(super) fn in_quotes(text: &str) -> String {
    let letters = text
        .chars()
        .flat_map(|letter| std::iter::repeat_n(letter, 1 + usize::from(QUOTES.contains(&letter))));
    format!("\"{}\"", letters.collect::<String>())
}
