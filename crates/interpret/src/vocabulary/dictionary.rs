//! A plain list of English words, which tells an unlisted word from a name or a slip.

use std::cmp::Ordering;

/// The words of SCOWL 2020.12.07 up to size 35, one to a line in byte order. It is searched as it
/// stands, so it costs nothing when a process starts.
const WORDS: &str = include_str!("../../vocabulary/dictionary/words.txt");

pub fn is_english(word: &str) -> bool {
    let is_break = |byte: &u8| *byte == b'\n';
    let mut lines = WORDS.as_bytes();
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].iter().rposition(is_break).map_or(0, |end| end + 1);
        let end = lines[start..].iter().position(is_break).map_or(lines.len(), |length| start + length);
        lines = match word.as_bytes().cmp(lines[start..end].trim_ascii_end()) {
            Ordering::Less => &lines[..start],
            Ordering::Equal => return true,
            Ordering::Greater => lines.get(end + 1..).unwrap_or_default(),
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_found_and_no_other() {
        assert!(WORDS.is_ascii() && WORDS.lines().all(is_english));
        assert!(!["", "dwayne", "zzzz", "é"].into_iter().any(is_english));
    }
}
