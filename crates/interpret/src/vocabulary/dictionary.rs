//! A plain list of English words, which tells an unlisted word from a name or a slip.

/// The words of SCOWL 2020.12.07 up to size 35, one to a line in byte order. It is searched as it
/// stands, so it costs nothing when a process starts.
const WORDS: &str = include_str!("../../vocabulary/dictionary/words.txt");

pub fn is_english(word: &str) -> bool {
    let mut lines = WORDS;
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let (middle, after) = lines[start..].split_once('\n').unwrap_or((&lines[start..], ""));
        lines = match word.cmp(middle) {
            std::cmp::Ordering::Less => &lines[..start],
            std::cmp::Ordering::Equal => return true,
            std::cmp::Ordering::Greater => after,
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
