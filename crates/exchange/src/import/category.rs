use super::ImportOptions;

/// What the interpreter, with the owner's lessons, would file an expense of these words under.
pub(super) fn category(words: &str, options: &ImportOptions<'_>) -> Option<String> {
    let words: Vec<_> = words
        .split(|letter: char| !letter.is_alphabetic() && letter != '\'')
        .filter(|word| word.len() > 1)
        .take(8)
        .collect();
    qilife_interpret::category_of_purchase(&words.join(" ").to_lowercase(), &options.context())
}
