//! What the interpreter knows of the owner's ledger, indexed once so that a keystroke's cost does
//! not grow with it.

mod people;
mod titles;
mod who;

use std::collections::HashMap;

use people::People;
use qilife_domain::{
    Known, KnownAccount, KnownAction, KnownDebt, KnownDuration, KnownPart, KnownTransaction, Lesson, Subject,
    same_name,
};
pub use titles::{Match, Titles, key_words};
pub use who::{Naming, Who};

use crate::token::{Cursor, Shape, Token};

const MOST_WORDS_IN_GROUP: usize = 5;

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
    pub(crate) labels: Vec<String>,
    pub(crate) accounts: Vec<KnownAccount>,
    /// The categories that have a budget.
    pub(crate) budgeted: Titles<String>,
    /// Each open step, with the place of its action among `actions`.
    pub(crate) steps: Titles<(String, usize)>,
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
                    let actions = known.actions.iter().enumerate();
                    let steps = actions
                        .flat_map(|(at, action)| action.steps.iter().map(move |step| (step.clone(), at)));
                    self.steps.renew(steps.collect(), |(title, _)| title);
                    self.labels.clone_from(&known.labels);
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
        self.accounts.clone_from(&known.accounts);
        self.budgeted.renew(known.budgeted.clone(), |name| name);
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

    /// Takes the name of a group, and gives its members. `flatmates` are the group `flat`.
    pub(crate) fn take_group(&self, cursor: &mut Cursor) -> Option<&[String]> {
        let is_key = |token: &&Token| token.is_content() || token.shape == Shape::Number;
        let most = if self.groups.is_empty() { 0 } else { MOST_WORDS_IN_GROUP };
        let mut words: Vec<_> =
            cursor.rest().iter().take(most).take_while(is_key).map(|word| word.stem().to_owned()).collect();
        while let Some(last) = words.last() {
            let shortened = [&words[..words.len() - 1], &[last.trim_end_matches("mate").to_owned()]].concat();
            if let Some(members) = self.groups.get(&words).or_else(|| self.groups.get(&shortened)) {
                *cursor = cursor.ahead(words.len());
                return Some(members);
            }
            words.pop();
        }
        None
    }

    pub(crate) fn account(&self, name: &str) -> Option<&KnownAccount> {
        self.accounts.iter().find(|account| account.names().any(|own| same_name(own, name)))
    }

    /// The bucket of that name, as the ledger spells it.
    pub(crate) fn bucket(&self, name: &str) -> Option<&str> {
        self.buckets.iter().map(String::as_str).find(|bucket| same_name(bucket, name))
    }
}
