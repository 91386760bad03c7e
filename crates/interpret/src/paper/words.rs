//! Which of the words in `words.txt` a row has.

use strum::IntoStaticStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Word {
    Total,
    Subtotal,
    Including,
    Excluding,
    Count,
    Tax,
    Extra,
    Discount,
    Rounding,
    Paid,
    Change,
    Summary,
    Due,
    Settled,
    Invoice,
    Booking,
    Refund,
    NoPayment,
    Negation,
    ForeignTax,
    NotToday,
    Firm,
    NoName,
    Remark,
    Together,
    Filler,
}

/// Only the letters of some text, with a space around each word.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let folded = qilife_domain::folded(text);
        let words = folded.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        Self(format!(" {} ", words.map(mended).collect::<Vec<_>>().join(" ")))
    }

    pub fn has(&self, word: Word) -> bool {
        let own = |line: &'static str| line.strip_prefix(<&str>::from(word))?.strip_prefix(':');
        let mut phrases = include_str!("words.txt").lines().filter_map(own).flat_map(|line| line.split('|'));
        phrases.any(|phrase| self.0.contains(&format!(" {} ", phrase.trim())))
    }

    /// `Total includes VAT of`, or `VAT included in total`, as against `Total incl. VAT`.
    pub fn names_included_tax(&self) -> bool {
        self.has(Word::Tax)
            && [" includes ", " included ", " in total "].iter().any(|word| self.0.contains(word))
    }

    /// Whether it says so in a few words, and not in the small print.
    pub fn states(&self, word: Word) -> bool {
        let is_deadline = word == Word::Refund && (self.has(Word::Due) || self.0.contains(" by "));
        self.has(word) && self.0.split_whitespace().count() <= 7 && !self.has(Word::Negation) && !is_deadline
    }

    /// `Service charge` is only an extra, and `Room service` is more.
    pub fn is_just(&self, word: Word) -> bool {
        self.0
            .split_whitespace()
            .map(Self::of)
            .all(|own| own.has(word) || own.has(Word::Filler) || own.0.trim().len() < 3)
    }

    pub fn is_only(&self, word: &str) -> bool {
        self.0.split_whitespace().all(|own| own == word || crate::is_grammar(own))
    }

    /// Whether it is more than a currency or a tax's code.
    pub fn says_something(&self) -> bool {
        self.0.split(' ').any(|word| word.len() > 3)
    }
}

/// Faint print loses a letter: `totai`, `cuange`.
fn mended(word: &str) -> &str {
    const OFTEN_MISREAD: [&str; 9] =
        ["total", "subtotal", "change", "cash", "paid", "rounding", "discount", "summary", "payable"];
    let is_near =
        |known: &&str| strsim::hamming(known, word) == Ok(1) && !crate::vocabulary::is_english(word);
    OFTEN_MISREAD.into_iter().find(is_near).unwrap_or(word)
}
