//! What the interpreter knows of the owner's ledger, indexed once so that a keystroke's cost does
//! not grow with it.

mod people;
mod titles;
mod who;

use std::collections::HashMap;

use qilife_domain::{
    Known, KnownAction, KnownDebt, KnownDuration, KnownTransaction, Lesson, Subject, same_name,
};

use people::People;
pub use titles::{Match, Titles, key_words};
pub use who::{Naming, Who};

#[derive(Debug, Default)]
pub struct Ledger {
    pub(crate) people: People,
    pub(crate) actions: Titles<KnownAction>,
    pub(crate) transactions: Titles<KnownTransaction>,
    pub(crate) durations: Titles<KnownDuration>,
    pub(crate) threads: Titles<String>,
    /// About categories, threads and buckets. Those about people are in `people`.
    pub(crate) lessons: Titles<Lesson>,
    buckets: Vec<String>,
    /// By the person's name in lower case, oldest first.
    debts: HashMap<String, Vec<KnownDebt>>,
}

impl Ledger {
    pub fn new(known: Known) -> Self {
        let (about_people, about_filing): (Vec<_>, Vec<_>) =
            known.lessons.into_iter().partition(|lesson| lesson.about == Subject::Person);
        let mut people = People::new(&known.people, &about_people);
        let mut debts: HashMap<_, Vec<_>> = HashMap::new();
        for debt in known.debts {
            debts.entry(people.enrol(&debt.person).to_lowercase()).or_default().push(debt);
        }
        Self {
            people,
            actions: Titles::new(known.actions, |action| &action.title),
            transactions: Titles::new(known.transactions, |transaction| &transaction.title),
            durations: Titles::new(known.durations, |past| &past.title),
            threads: Titles::new(known.threads, |name| name),
            lessons: Titles::new(about_filing, |lesson| &lesson.words),
            buckets: known.buckets,
            debts,
        }
    }

    pub(crate) fn debts_with(&self, person: &str) -> &[KnownDebt] {
        self.debts.get(&person.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The bucket of that name, as the ledger spells it.
    pub(crate) fn bucket(&self, name: &str) -> Option<&str> {
        self.buckets.iter().map(String::as_str).find(|bucket| same_name(bucket, name))
    }
}
