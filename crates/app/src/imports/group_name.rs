//! A group's export has the group's name only in the name of its file.

use chrono::NaiveDate;

const UNNAMED: &str = "Shared expenses";

/// `Lisbon trip` of `lisbon-trip_2026-03-10_export (1).csv`.
pub(super) fn from_file_name(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let stem = stem
        .rsplit_once('(')
        .filter(|(_, copy)| copy.trim_end_matches(')').parse::<u32>().is_ok())
        .map_or(stem, |(stem, _)| stem);
    let is_date = |part: &str| part.parse::<NaiveDate>().is_ok();
    let words = stem.split(['_', ' ']).filter(|part| !is_date(part)).flat_map(|part| part.split('-'));
    let is_own = |word: &&str| !["", "export", "spliit", "splitwise"].contains(&word.to_lowercase().as_str());
    let name = words.filter(is_own).collect::<Vec<_>>().join(" ");
    let mut letters = name.chars();
    letters.next().map_or(UNNAMED.into(), |first| first.to_uppercase().chain(letters).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_date_and_the_tools_words_are_no_part_of_it() {
        for (file, name) in [
            ("lisbon-trip_2026-03-10_export (1).csv", "Lisbon trip"),
            ("Spliit Export - Flat 4 - 2026-11-09.csv", "Flat 4"),
            ("export.csv", "Shared expenses"),
        ] {
            assert_eq!(super::from_file_name(file), name);
        }
    }
}
