use qilife_domain::Span;
use unicode_normalization::char::is_combining_mark;

use super::{Case, Gap, Shape, Token, literal, spelling};
use crate::vocabulary::{Class, Lexeme};

/// A longer run of digits is left whole, so that a wall of them is gone through once.
const LONGEST_JOINED: usize = 40;

/// Splits `text` into tokens. Those that overlap a span in `dismissed` are literals.
pub fn tokenize(text: &str, dismissed: &[Span]) -> Vec<Token> {
    let mut scanner = Scanner { text, dismissed, at: 0, gap: Gap::Space, tokens: Vec::new() };
    while let Some(next) = scanner.rest().chars().next() {
        scanner.step(next);
    }
    scanner.tokens
}

struct Scanner<'a> {
    text: &'a str,
    dismissed: &'a [Span],
    at: usize,
    gap: Gap,
    tokens: Vec<Token>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn step(&mut self, next: char) {
        let rest = self.rest();
        if next.is_whitespace() && next != '\n' {
            self.skip(next, Gap::Space);
        } else if let Some(length) = self.literal() {
            self.push(length, Shape::Literal, [String::new()]);
        } else if let Some((length, words)) = spelling::with_digit(rest).filter(|_| self.gap == Gap::Space) {
            self.push(length, Shape::Word, words);
        } else if next.is_ascii_digit() {
            let length =
                first_number(&rest[..run(rest, |c| c.is_ascii_digit(), &['.', ',', ':', '\'', '’'])]);
            // The 14 of `Acc 4420,14Nov26` is a day.
            let is_day = !rest.get(length + 3..).is_some_and(|more| more.starts_with(char::is_alphabetic))
                && rest.get(length..length + 3).is_some_and(|month| {
                    Lexeme::of(&spelling::regular(month.to_lowercase()).concat()).is(Class::Month)
                });
            let length = rest[..length].rfind(',').filter(|_| is_day).unwrap_or(length);
            self.push(length, Shape::Number, [rest[..length].to_owned()]);
        } else if is_letter(next) {
            self.word();
        } else if let Some(gap) = self.joining(next) {
            self.skip(next, gap);
        } else {
            let symbol = if matches!(next, '–' | '—' | '−') { '-' } else { next };
            self.push(next.len_utf8(), Shape::Symbol, [symbol.to_string()]);
            if next == '\n' {
                self.gap = Gap::Space;
            }
        }
    }

    fn word(&mut self) {
        let rest = self.rest();
        let mut length = initials(rest).unwrap_or_else(|| run(rest, is_letter, &['\'', '’']));
        let folded = spelling::fold(&rest[..length]);
        if folded == "w" && rest[length..].starts_with("/o ") {
            return self.push("w/o".len(), Shape::Word, ["without".to_owned()]);
        }
        // The `N` of `N6,750` is no `and`.
        if folded == "n"
            && rest[length..].starts_with(|next: char| next.is_ascii_digit())
            && rest.starts_with('N')
        {
            return self.push(length, Shape::Word, [folded]);
        }
        if has_own_mark(&folded, &rest[length..]) {
            length += 1;
        }
        self.push(length, Shape::Word, spelling::regular(folded));
        if rest[..length].ends_with(['.', '/']) {
            self.gap = Gap::Space;
        }
    }

    /// An address is looked for only after a space, so that no stretch of text is searched twice.
    fn literal(&self) -> Option<usize> {
        let before = self.text[..self.at].chars().next_back().unwrap_or(' ');
        let quoted = (before.is_whitespace() || matches!(before, '(' | ':'))
            .then(|| literal::quoted(self.rest()))
            .flatten();
        quoted.or_else(|| before.is_whitespace().then(|| literal::address(self.rest()))?)
    }

    /// A hyphen or slash inside a compound is a kind of gap, so `follow-up` reads as `follow up`.
    fn joining(&self, mark: char) -> Option<Gap> {
        let gap = match mark {
            '-' | '–' | '‑' => Gap::Hyphen,
            '/' => Gap::Slash,
            _ => return None,
        };
        let follows_word = self.gap == Gap::Touching && self.tokens.last()?.is_alphanumeric();
        (follows_word && self.rest()[mark.len_utf8()..].starts_with(char::is_alphanumeric)).then_some(gap)
    }

    fn skip(&mut self, skipped: char, gap: Gap) {
        self.at += skipped.len_utf8();
        self.gap = gap;
    }

    fn push(&mut self, length: usize, shape: Shape, words: impl IntoIterator<Item = String>) {
        let span = Span::new(self.at, self.at + length);
        let mut case = case_of(span.of(self.text));
        let is_dismissed = self.dismissed.iter().any(|dismissed| dismissed.overlaps(span));
        for word in words {
            let (shape, word) = if is_dismissed { (Shape::Literal, String::new()) } else { (shape, word) };
            self.tokens.push(Token { span, lexeme: Lexeme::of(&word), word, shape, case, gap: self.gap });
            (self.gap, case) = (Gap::Space, Case::Lower);
        }
        (self.at, self.gap) = (span.end, Gap::Touching);
    }
}

fn is_letter(c: char) -> bool {
    (c.is_alphanumeric() && !c.is_ascii_digit()) || (!c.is_ascii() && is_combining_mark(c))
}

/// The length of the run of `body` characters, which single `inner` marks may interrupt.
fn run(text: &str, body: impl Fn(char) -> bool + Copy, inner: &[char]) -> usize {
    let goes_on = |&(at, c): &(usize, char)| {
        body(c) || (inner.contains(&c) && text[at + c.len_utf8()..].starts_with(body))
    };
    text.char_indices().find(|next| !goes_on(next)).map_or(text.len(), |(at, _)| at)
}

/// The length of the first number in `digits`. Messages run numbers together: `24.95,1830.12`, `26,7:51`, and the
/// day and time of `2026-01-30:08:15:02`.
fn first_number(digits: &str) -> usize {
    let joint = match digits.split_once(',') {
        _ if digits.len() > LONGEST_JOINED => None,
        Some((first, rest)) if first.contains(':') || rest.contains(':') => Some(first.len()),
        Some(_) => digits
            .find('.')
            .map(|point| point + 3)
            .filter(|&at| digits.get(at..).is_some_and(|rest| rest.starts_with(','))),
        None => digits.find(':').filter(|_| digits.matches(':').count() == 3),
    };
    joint.unwrap_or(digits.len())
}

/// The length of a dotted pair such as `p.m` or `U.S`.
fn initials(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [first, b'.', second, ..] if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() => {
            (!text[3..].starts_with(is_letter)).then_some(3)
        }
        _ => None,
    }
}

/// Whether the stop in `Dr.` or the slash in `w/` belongs to the word, and so ends nothing.
fn has_own_mark(word: &str, after: &str) -> bool {
    let Some(beyond) = after.strip_prefix('.') else { return word == "w" && after.starts_with('/') };
    let lexeme = Lexeme::of(word);
    let opens_sentence = beyond.trim_start_matches(' ').starts_with(char::is_uppercase);
    let is_initial = word.len() == 1 && !matches!(word, "i" | "a" | "k" | "p") && opens_sentence;
    let is_number_sign =
        word == "no" && beyond.trim_start_matches(' ').chars().take(3).any(|c| c.is_ascii_digit());
    let is_short_form = lexeme.is(Class::Abbreviation) && (lexeme.is(Class::Honorific) || !opens_sentence);
    is_initial || is_number_sign || is_short_form
}

fn case_of(typed: &str) -> Case {
    if !typed.starts_with(char::is_uppercase) {
        Case::Lower
    } else if typed.chars().take_while(|c| c.is_alphabetic()).any(char::is_lowercase) {
        Case::Capitalised
    } else {
        Case::Upper
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_regular_words() {
        for (text, words) in [
            ("Didn't call Zoë's GP tmrw", "did not call zoe 's gp tomorrow"),
            ("follow-up w/ Dr. Lee at 3p.m. sharp", "follow up with dr lee at 3 pm sharp"),
            ("€1.234,50, then 2026-03-13", "€ 1.234,50 , then 2026 03 13"),
            ("venmo'd him, I'll chekc", "venmoed him , i will check"),
            ("see a.org/x?y=1 or \"next friday\"", "see  or "),
        ] {
            let found: Vec<_> = tokenize(text, &[]).into_iter().map(|token| token.word).collect();
            assert_eq!(found.join(" "), words);
        }
    }
}
