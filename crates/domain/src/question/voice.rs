//! The check on wording that a model or an agent wrote. The owner's own words are exempt.

const GREETINGS: &[&str] = &["hey", "heya", "hi", "hiya", "hello", "howdy", "greetings"];
const CHATTER: &[&str] = &["just a quick", "curious", "sorry to", "want to boost"];

/// Whether `wording` is neutral: no greeting, chatter or emoji outside what it quotes from `own_words`.
pub fn is_neutral(wording: &str, own_words: &str) -> bool {
    let (said, own) = (spaced(wording), spaced(own_words));
    let is_added = |phrase: &&str| {
        let phrase = format!(" {phrase} ");
        said.contains(&phrase) && !own.contains(&phrase)
    };
    !GREETINGS.iter().chain(CHATTER).any(is_added)
        && !wording.chars().any(|letter| is_emoji(letter) && !own_words.contains(letter))
}

/// Lower-case words with one space on each side, so that "they" does not hold " hey ".
fn spaced(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}

fn is_emoji(letter: char) -> bool {
    matches!(letter, '\u{1F000}'..='\u{1FAFF}' | '\u{2600}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' | '\u{231A}'..='\u{23FF}' | '\u{FE0F}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chatter_is_rejected_unless_it_is_the_owners() {
        for (wording, own_words, neutral) in [
            ("When do they need it?", "", true),
            ("Which branch, in €?", "", true),
            ("Hey! Which day?", "", false),
            ("Just a  quick one: where?", "", false),
            ("I'm CURIOUS which Alex", "", false),
            ("Sorry to ask, how much?", "", false),
            ("Want to boost this job?", "", false),
            ("Which day? 🙂", "", false),
            ("Who has “Curious George” 🐒?", "lent out curious george 🐒", true),
        ] {
            assert_eq!(is_neutral(wording, own_words), neutral, "{wording}");
        }
    }
}
