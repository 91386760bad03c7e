//! Small joins for the engine's own sentences.

pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub const DISPUTED: &str =
    "This includes an amount that your devices disagree about. Settle it under AI Flags.";
