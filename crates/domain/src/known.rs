//! What an interpreter may know of the ledger. Ids are absent when a script stands in for it.

use chrono::NaiveDate;

use crate::{AccountType, Categories, Direction, Lesson, Money, RecordId, is_part_of_name, same_name};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Known {
    pub people: Vec<KnownPerson>,
    pub threads: Vec<String>,
    pub buckets: Vec<String>,
    /// Those that any action has.
    pub labels: Vec<String>,
    pub accounts: Vec<KnownAccount>,
    pub categories: Categories,
    /// The categories that have a budget.
    pub budgeted: Vec<String>,
    /// Open actions only.
    pub actions: Vec<KnownAction>,
    /// What is still owed, oldest first.
    pub debts: Vec<KnownDebt>,
    /// The latest few, newest first, for corrections such as `gas was actually 96`.
    pub transactions: Vec<KnownTransaction>,
    /// How long the latest actions that had a duration took, newest first.
    pub durations: Vec<KnownDuration>,
    pub lessons: Vec<Lesson>,
}

/// The parts of [`Known`] that are loaded apart, since most decisions change only one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KnownPart {
    /// People, threads, buckets, accounts, categories and lessons.
    Names,
    Debts,
    /// With their durations and labels.
    Actions,
    Transactions,
}

impl KnownPart {
    /// Names come first, because debts are found by them.
    pub const ALL: [Self; 4] = [Self::Names, Self::Debts, Self::Actions, Self::Transactions];
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct KnownPerson {
    pub name: String,
    pub aliases: Vec<String>,
    pub groups: Vec<String>,
}

impl KnownPerson {
    /// All that they answer to: their name, aliases and first name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let written = [&self.name].into_iter().chain(&self.aliases).map(String::as_str);
        written.chain(self.name.split_whitespace().next())
    }

    /// Whether `typed` is one of their names, or a part of their full name: `Rivera`, `Alex R`.
    pub fn answers_to(&self, typed: &str) -> bool {
        self.names().any(|own| same_name(own, typed)) || is_part_of_name(typed, &self.name)
    }

    /// Who `typed` can mean. A whole name means only its owner, and a first name or alias comes before a surname.
    pub fn called<'a>(people: &'a [Self], typed: &str) -> Vec<&'a Self> {
        let ways: [&dyn Fn(&Self) -> bool; 3] = [
            &|person| same_name(&person.name, typed),
            &|person| person.names().any(|own| same_name(own, typed)),
            &|person| person.answers_to(typed),
        ];
        let mut found =
            ways.into_iter().map(|way| people.iter().filter(|person| way(person)).collect::<Vec<_>>());
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct KnownAction {
    pub id: Option<RecordId>,
    pub title: String,
    pub date: Option<NaiveDate>,
    /// Those that are not done.
    pub steps: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct KnownDebt {
    /// Absent too from a balance, which is no one record.
    pub id: Option<RecordId>,
    pub person: String,
    pub direction: Direction,
    /// What remains, not what was first owed.
    pub money: Option<Money>,
    pub thing: Option<String>,
    pub title: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct KnownTransaction {
    pub id: Option<RecordId>,
    pub title: String,
    pub money: Money,
    pub date: NaiveDate,
}

#[derive(Debug, Clone, PartialEq)]
pub struct KnownDuration {
    pub title: String,
    pub minutes: u32,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct KnownAccount {
    pub name: String,
    pub aliases: Vec<String>,
    pub digits: Option<String>,
    pub account_type: Option<AccountType>,
}

impl KnownAccount {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }

    /// Whether `number`, which may be masked as `xx1234`, ends as its own does.
    pub fn has_number(&self, number: &str) -> bool {
        self.digits.as_ref().is_some_and(|digits| number.ends_with(digits.as_str()))
    }

    /// Its last digits or, with none set, those in a name such as `Visa 4471`.
    pub fn last_digits(&self) -> Option<&str> {
        let in_name =
            || self.name.rsplit(|letter: char| !letter.is_ascii_digit()).find(|digits| digits.len() > 2);
        self.digits.as_deref().or_else(in_name)
    }
}
