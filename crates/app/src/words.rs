//! Small joins for the engine's own sentences.

pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub const DISPUTED: &str =
    "This includes an amount that your devices disagree about. Settle it under AI Flags.";

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
