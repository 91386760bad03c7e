//! What the interpreter knows of the owner's ledger, indexed once so that a keystroke's cost does
//! not grow with it.

mod people;
mod titles;
mod who;

use std::collections::HashMap;

use people::People;
use qilife_domain::{
    Known, KnownAction, KnownDebt, KnownDuration, KnownPart, KnownTransaction, Lesson, Subject, same_name,
};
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
    /// The first word of each name of each account, in lower case.
    pub(crate) accounts: Vec<String>,
    /// By the person's name in lower case, oldest first.
    debts: HashMap<String, Vec<KnownDebt>>,
}

impl Ledger {
    pub fn new(known: Known) -> Self {
        let mut ledger = Self::default();
        ledger.renew(&known, &KnownPart::ALL);
        ledger
    }

    /// Indexes these parts again, in order.
    pub fn renew(&mut self, known: &Known, parts: &[KnownPart]) {
        for part in parts {
            match part {
                KnownPart::Names => self.renew_names(known),
                KnownPart::Debts => self.renew_debts(&known.debts),
                KnownPart::Actions => {
                    self.actions.renew(known.actions.clone(), |action| &action.title);
                    self.durations = Titles::new(known.durations.clone(), |past| &past.title);
                }
                KnownPart::Transactions => {
                    self.transactions = Titles::new(known.transactions.clone(), |spent| &spent.title);
                }
            }
        }
    }

    fn renew_names(&mut self, known: &Known) {
        let is_about_filing =
            |lesson: &&Lesson| lesson.about != Subject::Person && crate::is_in_use(lesson, known);
        let about_filing = known.lessons.iter().filter(is_about_filing).cloned().collect();
        self.people = People::new(&known.people, &known.lessons);
        self.threads.renew(known.threads.clone(), |name| name);
        self.lessons.renew(about_filing, |lesson| &lesson.words);
        self.buckets.clone_from(&known.buckets);
        let names = known.accounts.iter().flat_map(|account| account.names());
        self.accounts =
            names.filter_map(|name| Some(name.split_whitespace().next()?.to_lowercase())).collect();
        self.groups.clear();
        for person in &known.people {
            for group in &person.groups {
                self.groups.entry(key_words(group)).or_default().push(person.name.clone());
            }
        }
    }

    fn renew_debts(&mut self, debts: &[KnownDebt]) {
        let (mut things, mut full_names) = (Vec::new(), HashMap::new());
        self.debts.clear();
        for debt in debts {
            let person = full_names.entry(&debt.person).or_insert_with(|| self.people.enrol(&debt.person));
            things.extend(debt.thing.is_some().then(|| KnownDebt { person: person.clone(), ..debt.clone() }));
            self.debts.entry(person.to_lowercase()).or_default().push(debt.clone());
        }
        self.things = Titles::new(things, |debt| debt.thing.as_deref().unwrap_or_default());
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
