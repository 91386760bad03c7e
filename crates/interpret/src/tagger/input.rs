//! Tokens as the network sees them: pieces of words, each with a few facts that lower-case text loses.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Ledger;
use crate::mention::{Found, Meaning, tag};
use crate::token::{APOSTROPHE_S, Case, Cursor, Gap, Shape, Token};
use crate::vocabulary::{Class, Form};

/// The base model's pieces, by their place in its table.
static PIECES: LazyLock<HashMap<&str, i32>> =
    LazyLock::new(|| include_str!("../../model/pieces.txt").lines().zip(0..).collect());

const UNKNOWN: i32 = 100;
const START: i32 = 101;
const END: i32 = 102;
/// The start of a word says enough, and a wall of letters costs no more than a word.
const MOST_PIECES_IN_WORD: usize = 4;
const LONGEST_PIECE: usize = 20;
/// The network reads this many pieces at once. Longer text is read a window at a time.
const MOST_PIECES: usize = 160;

/// Its id, then its token's look, gap and familiarity, and what the parsers make of that token.
pub type Piece = [i32; 5];

/// A token's place in the capture, and its pieces.
pub type Word = (usize, Vec<Piece>);

/// A stretch of text that the network reads at once.
#[derive(Debug)]
pub struct Window {
    pub pieces: Vec<Piece>,
    /// For each token that the network sees: its place in the capture, and the place of its first piece.
    pub tokens: Vec<(usize, usize)>,
    /// Whether it is one entry of a list of prices.
    pub is_entry: bool,
}

#[derive(Clone, Copy)]
enum Look {
    Lower = 1,
    Capitalised,
    Upper,
    Symbol,
    Literal,
    /// Any piece of a word but its first.
    Rest,
    OneDigit,
    TwoDigits,
    ThreeDigits,
    FourDigits,
    MoreDigits,
    LeadingZero,
    Tenths,
    Hundredths,
    /// `4.30`
    HundredthsOrTime,
    Grouped,
    Colon,
    OtherNumber,
}

#[derive(Clone, Copy)]
pub enum Familiarity {
    Word,
    /// A person or a group in the ledger.
    Known,
    FirstName,
    Strange,
    Unit,
    Goods,
    PastVerb,
    Verb,
}

#[derive(Clone, Copy)]
enum Parsed {
    Nothing,
    BeginsWhen,
    InWhen,
    BeginsAmount,
    InAmount,
}

pub fn windows(tokens: &[Token], found: &[Found], ledger: &Ledger) -> Vec<Window> {
    let words = words(tokens, found, ledger);
    if let Some(windows) = super::prices::windows(&words, tokens) {
        return windows;
    }
    let (mut windows, mut left) = (Vec::new(), &words[..]);
    while !left.is_empty() {
        let mut size = 0;
        let fits = left.iter().take_while(|(_, pieces)| {
            size += pieces.len();
            size <= MOST_PIECES
        });
        let most = fits.count();
        // An item seldom runs over the end of a line or a sentence.
        let after = |marks: &[&str]| (most / 4..most).rfind(|&at| tokens[left[at].0].spells(marks));
        let pause = || after(&["\n"]).or_else(|| after(&[";", ".", "!", "?"])).or_else(|| after(&[","]));
        let count = if most == left.len() { most } else { pause().map_or(most, |at| at + 1) };
        windows.push(Window::of(&[], &left[..count]));
        left = &left[count..];
    }
    windows
}

impl Window {
    /// The network sees `above` too, and its tags are not used.
    pub fn of(above: &[Word], words: &[Word]) -> Self {
        let mut window = Self { pieces: vec![[START, 0, 0, 0, 0]], tokens: Vec::new(), is_entry: false };
        window.pieces.extend(above.iter().flat_map(|(_, pieces)| pieces));
        for (token, pieces) in words {
            window.tokens.push((*token, window.pieces.len()));
            window.pieces.extend(pieces);
        }
        window.pieces.push([END, 0, 0, 0, 0]);
        window
    }
}

/// Each token that is not exact syntax, with its pieces.
fn words(tokens: &[Token], found: &[Found], ledger: &Ledger) -> Vec<Word> {
    let (mut words, mut known_until, mut cursor) = (Vec::new(), 0, Cursor::new(tokens));
    while let Some(token) = cursor.peek() {
        let (at, mut name) = (cursor.position(), cursor);
        let own = found
            .get(found.partition_point(|own| own.tokens.end <= at))
            .filter(|own| own.tokens.contains(&at));
        cursor = cursor.ahead(1);
        if own.is_some_and(|own| matches!(own.meaning, Meaning::Tag(_))) {
            continue;
        }
        if name.attempt(|name| tag::signed_name(name, "@")).is_some() {
            known_until = name.position();
            continue;
        }
        if ledger.people.find(&mut name).is_some() || ledger.take_group(&mut name).is_some() {
            known_until = known_until.max(name.position());
        }
        let familiarity = match token {
            _ if at < known_until => Familiarity::Known,
            _ if token.is(Class::FirstName) => Familiarity::FirstName,
            _ if token.is_strange() => Familiarity::Strange,
            _ if token.is_grammar() => Familiarity::Word,
            _ if token.is(Class::Unit) => Familiarity::Unit,
            _ if token.is_verb_in(Form::Past) => Familiarity::PastVerb,
            _ if token.is_any(&[Class::Category, Class::Goods]) => Familiarity::Goods,
            _ if token.is(Class::Verb) && token.form == Form::Base => Familiarity::Verb,
            _ => Familiarity::Word,
        };
        let parsed = match own.map(|own| (&own.meaning, own.tokens.start == at)) {
            Some((Meaning::When(_), true)) => Parsed::BeginsWhen,
            Some((Meaning::When(_), false)) => Parsed::InWhen,
            Some((Meaning::Amount(_), true)) => Parsed::BeginsAmount,
            Some((Meaning::Amount(_), false)) => Parsed::InAmount,
            _ => Parsed::Nothing,
        };
        let gap = if words.last().is_some_and(|(last, _)| last + 1 == at) { token.gap } else { Gap::Space };
        let looks = [look(token)].into_iter().chain(std::iter::repeat(Look::Rest));
        let piece = |(id, look)| [id, look as i32, gap as i32, familiarity as i32, parsed as i32];
        words.push((at, pieces(token).into_iter().zip(looks).map(piece).collect()));
    }
    words
}

fn pieces(token: &Token) -> Vec<i32> {
    let word = match token.shape {
        Shape::Literal => "something",
        // Its exact value says little of a number's role, and its look says the rest.
        Shape::Number => {
            let whole = token.word.split(|digit: char| !digit.is_ascii_digit()).next().unwrap_or_default();
            let trimmed = Some(whole.trim_start_matches('0')).filter(|digits| !digits.is_empty());
            let rounded = if whole.len() > 3 { "5000" } else { "500" };
            Some(trimmed.unwrap_or("0")).filter(|digits| PIECES.contains_key(digits)).unwrap_or(rounded)
        }
        Shape::Symbol if token.word == "\n" => "¶",
        Shape::Symbol if token.is(Class::Done) => "done",
        _ if token.word == APOSTROPHE_S => "s",
        _ => &token.word,
    };
    let (mut ids, mut left) = (Vec::new(), word);
    while !left.is_empty() && ids.len() < MOST_PIECES_IN_WORD {
        let mark = if ids.is_empty() { "" } else { "##" };
        let id = |length| Some((length, *PIECES.get([mark, left.get(..length)?].concat().as_str())?));
        let Some((length, id)) = (1..=left.len().min(LONGEST_PIECE)).rev().find_map(id) else { break };
        ids.push(id);
        left = &left[length..];
    }
    if ids.is_empty() { vec![UNKNOWN] } else { ids }
}

fn look(token: &Token) -> Look {
    match (token.shape, token.case) {
        (Shape::Word, Case::Lower) => Look::Lower,
        (Shape::Word, Case::Capitalised) => Look::Capitalised,
        (Shape::Word, Case::Upper) => Look::Upper,
        (Shape::Symbol, _) => Look::Symbol,
        (Shape::Literal, _) => Look::Literal,
        (Shape::Number, _) => look_of_number(&token.word),
    }
}

fn look_of_number(digits: &str) -> Look {
    let under = |digits: &str, limit| digits.parse::<u32>().ok().filter(|&value| value < limit);
    match (digits.rsplit_once(['.', ',', '\'', '’']), digits.len()) {
        _ if digits.contains(':') => Look::Colon,
        (None, 1) => Look::OneDigit,
        (None, _) if digits.starts_with('0') => Look::LeadingZero,
        (None, 2) => Look::TwoDigits,
        (None, 3) => Look::ThreeDigits,
        (None, 4) => Look::FourDigits,
        (None, _) => Look::MoreDigits,
        (Some((whole, last)), _) => match last.len() {
            _ if whole.contains('.') && digits[whole.len()..].starts_with('.') && last.len() != 3 => {
                Look::OtherNumber
            }
            1 => Look::Tenths,
            2 if under(whole, 24).and(under(last, 60)).is_some_and(|minute| minute % 5 == 0) => {
                Look::HundredthsOrTime
            }
            2 => Look::Hundredths,
            3 => Look::Grouped,
            _ => Look::OtherNumber,
        },
    }
}
