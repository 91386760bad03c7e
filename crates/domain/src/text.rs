use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const EXCERPT_CHARS: usize = 48;

/// Names match whatever their letter case.
pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// Whether each word of `typed` is one of `name`'s, in order. A word after the first may be an initial.
pub fn is_part_of_name(typed: &str, name: &str) -> bool {
    let mut own = name.split_whitespace();
    let mut words = typed.split_whitespace().map(|word| word.trim_end_matches('.')).enumerate().peekable();
    words.peek().is_some()
        && words.all(|(at, word)| {
            own.any(|part| {
                let part = part.trim_end_matches('.');
                same_name(part, word)
                    || (at > 0 && same_name(&part.chars().take(1).collect::<String>(), word))
            })
        })
}

/// With one space for each run of spaces, line breaks and control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The start of `text` on one line, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let line = text
        .strip_prefix("# ")
        .unwrap_or(text)
        .split_whitespace()
        .take(EXCERPT_CHARS)
        .collect::<Vec<_>>()
        .join(" ");
    match line.char_indices().nth(EXCERPT_CHARS) {
        Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
        None => line,
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(parts: impl IntoIterator<Item = String>) -> String {
    let mut parts: Vec<_> = parts.into_iter().collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

/// `deep-work`, `Deep work` and `deep_work` are one label.
pub fn same_label(one: &str, other: &str) -> bool {
    label_key(one) == label_key(other)
}

/// A label of signs alone is told apart by them.
pub fn label_key(name: &str) -> String {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    if letters.is_empty() { name.trim().into() } else { letters.to_lowercase() }
}

/// Its words in lower case and without accents, with one space between them and no signs.
pub fn folded(text: &str) -> String {
    let letters = text.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase);
    one_line(&letters.map(|letter| if letter.is_alphanumeric() { letter } else { ' ' }).collect::<String>())
}
