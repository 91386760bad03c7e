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
    /// The debts of things, by the thing.
    pub(crate) things: Titles<KnownDebt>,
    pub(crate) threads: Titles<String>,
    /// About categories, threads and buckets. Those about people are in `people`.
    pub(crate) lessons: Titles<Lesson>,
    /// The members of each group, by the key words of its name.
    groups: HashMap<Vec<String>, Vec<String>>,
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
        let (mut things, mut full_names) = (Vec::new(), HashMap::new());
        for debt in known.debts {
            let person = full_names.entry(debt.person.clone()).or_insert_with(|| people.enrol(&debt.person));
            things.extend(debt.thing.is_some().then(|| KnownDebt { person: person.clone(), ..debt.clone() }));
            debts.entry(person.to_lowercase()).or_default().push(debt);
        }
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for person in &known.people {
            for group in &person.groups {
                groups.entry(key_words(group)).or_default().push(person.name.clone());
            }
        }
        Self {
            people,
            actions: Titles::new(known.actions, |action| &action.title),
            transactions: Titles::new(known.transactions, |transaction| &transaction.title),
            durations: Titles::new(known.durations, |past| &past.title),
            things: Titles::new(things, |debt| debt.thing.as_deref().unwrap_or_default()),
            threads: Titles::new(known.threads, |name| name),
            lessons: Titles::new(about_filing, |lesson| &lesson.words),
            buckets: known.buckets,
            groups,
            debts,
        }
    }

    /// As `new`, reading again only the titles that this ledger did not have.
    pub fn renew(&mut self, known: Known) {
        let old = std::mem::replace(self, Self::new(known));
        self.actions.inherit(old.actions);
        self.threads.inherit(old.threads);
        self.lessons.inherit(old.lessons);
    }

    pub(crate) fn debts_with(&self, person: &str) -> &[KnownDebt] {
        self.debts.get(&person.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The members of the group that `words` name. `flatmates` are the group `flat`.
    pub(crate) fn group(&self, words: &str) -> &[String] {
        let mut words = key_words(words);
        if !self.groups.contains_key(&words)
            && let Some(last) = words.last_mut()
        {
            *last = last.trim_end_matches("mate").to_owned();
        }
        self.groups.get(&words).filter(|_| !words.is_empty()).map_or(&[], Vec::as_slice)
    }

    /// The bucket of that name, as the ledger spells it.
    pub(crate) fn bucket(&self, name: &str) -> Option<&str> {
        self.buckets.iter().map(String::as_str).find(|bucket| same_name(bucket, name))
    }
}
