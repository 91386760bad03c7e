//! A plain list of English words, which tells an unlisted word from a name or a slip.

use std::cmp::Ordering;

/// The words of SCOWL 2020.12.07 up to size 35, one to a line in byte order. It is searched as it
/// stands, so it costs nothing when a process starts.
const WORDS: &str = include_str!("../../vocabulary/dictionary/words.txt");

pub fn is_english(word: &str) -> bool {
    find_row(WORDS, word).is_some()
}

/// What follows `key` on its line, in an ASCII table that is sorted by its first column.
pub fn find_row<'a>(mut table: &'a str, key: &str) -> Option<&'a str> {
    while !table.is_empty() {
        let start = table.get(..table.len() / 2)?.rfind('\n').map_or(0, |end| end + 1);
        let (row, after) = table[start..].split_once('\n').unwrap_or((&table[start..], ""));
        let (first, rest) = row.split_once('\t').unwrap_or((row, ""));
        table = match key.cmp(first.trim_end_matches('\r')) {
            Ordering::Less => &table[..start],
            Ordering::Equal => return Some(rest.trim_end()),
            Ordering::Greater => after,
        };
    }
    None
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
