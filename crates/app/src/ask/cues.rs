//! The words that say what kind of answer a question wants.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::EnumString;

pub(super) const LONGEST: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Cue {
    Filler,
    Me,
    And,
    Or,
    Except,
    Compare,
    Than,
    Total,
    Spend,
    Cost,
    Item,
    Trip,
    Pay,
    Back,
    Earn,
    Refund,
    Transfer,
    Largest,
    Smallest,
    Most,
    ByCategory,
    ByMonth,
    Average,
    PerDay,
    PerWeek,
    PerMonth,
    PerYear,
    Each,
    Count,
    When,
    Last,
    First,
    See,
    Who,
    Owe,
    IOwe,
    Tab,
    Lend,
    Borrow,
    Balance,
    Account,
    NetWorth,
    Budget,
    Left,
    Task,
    Due,
    Overdue,
    Waiting,
    Open,
    Someday,
    Next,
    Done,
    Happened,
    High,
    List,
    Unknown,
}

static PHRASES: LazyLock<HashMap<&str, Vec<Cue>>> = LazyLock::new(|| {
    let (mut phrases, mut cue) = (HashMap::<_, Vec<_>>::new(), Cue::Filler);
    for line in include_str!("cues.txt").lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        match line.strip_prefix('[') {
            Some(name) => cue = name.trim_end_matches(']').parse().unwrap_or(Cue::Unknown),
            None => line.split(" | ").for_each(|phrase| phrases.entry(phrase).or_default().push(cue)),
        }
    }
    phrases
});

/// Other names for the usual categories.
const CATEGORIES: [(&[&str], &[&str]); 6] = [
    (&["food", "eating", "food and drink"], &["Groceries", "Eating out"]),
    (&["grocery", "grocery shopping", "grocery store", "supermarket", "food shopping"], &["Groceries"]),
    (
        &[
            "restaurant",
            "restaurants",
            "dining",
            "dining out",
            "eat out",
            "ate out",
            "eaten out",
            "meals out",
            "meal out",
        ],
        &["Eating out"],
    ),
    (&["transportation", "getting around"], &["Transport"]),
    (&["entertainment", "fun"], &["Leisure"]),
    (&["medical", "healthcare", "health care"], &["Health"]),
];

pub(super) fn cues(phrase: &str) -> Option<&'static [Cue]> {
    PHRASES.get(phrase).map(Vec::as_slice)
}

pub(super) fn categories(phrase: &str) -> Option<&'static [&'static str]> {
    CATEGORIES.iter().find(|(names, _)| names.contains(&phrase)).map(|(_, categories)| *categories)
}
