use std::collections::BTreeMap;
use std::ops::Bound;

use qilife_domain::{KnownPerson, Lesson, Subject};

use super::{Naming, Who};
use crate::token::{Cursor, Gap, Token, tokenize};
use crate::vocabulary::Class;

/// Every way of naming someone, by its first word. The order lets near spellings be found without
/// reading every name.
#[derive(Debug, Default)]
pub struct People(BTreeMap<String, Vec<Name>>);

#[derive(Debug)]
struct Name {
    further_words: Vec<String>,
    person: String,
    naming: Naming,
}

/// Short names are too often one letter apart: Tim and Tom.
const SHORTEST_NEAR_NAME: usize = 4;

impl People {
    pub fn new(people: &[KnownPerson], lessons: &[Lesson]) -> Self {
        let mut index = Self::default();
        for person in people {
            index.add_person(&person.name);
            for alias in &person.aliases {
                index.add(&words_of(alias), &person.name, Naming::Alias);
            }
        }
        for lesson in lessons.iter().filter(|lesson| lesson.about == Subject::Person) {
            // The index also knows that `zoe` is Zoë.
            let words = words_of(&lesson.words);
            let mut at = Cursor::new(&words);
            let is_a_name = index.find(&mut at).is_some() && at.peek().is_none();
            if let Some(person) = lesson.person(people).filter(|_| !is_a_name) {
                index.add(&words, &person.name, Naming::Lesson);
            }
        }
        index
    }

    /// The full name of a debt's person. A script may list a debt without its person, who is added.
    pub fn enrol(&mut self, name: &str) -> String {
        let words = words_of(name);
        let mut cursor = Cursor::new(&words);
        match self.find(&mut cursor).filter(|_| cursor.peek().is_none()) {
            Some(Who::Known { name: full, by: Naming::FirstName }) => return full,
            Some(_) => {}
            None => self.add_person(name),
        }
        name.to_owned()
    }

    fn add_person(&mut self, name: &str) {
        let words = words_of(name);
        self.add(&words, name, Naming::FullName);
        if let [first, .., last] = &words[..] {
            if !first.is(Class::Honorific) {
                let joined = words.iter().skip(1).take_while(|word| word.gap == Gap::Hyphen).count();
                self.add(&words[..=joined], name, Naming::FirstName);
            }
            // Baker and Long are words far more often than they are people.
            if !last.is_known() && last.word.len() > 2 {
                self.add(std::slice::from_ref(last), name, Naming::Surname);
            }
        }
    }

    fn add(&mut self, words: &[Token], person: &str, naming: Naming) {
        if let [first, further @ ..] = words {
            let further_words = further.iter().map(|token| token.word.clone()).collect();
            let name = Name { further_words, person: person.to_owned(), naming };
            self.0.entry(first.word.clone()).or_default().push(name);
        }
    }

    /// Takes the longest known name at the cursor.
    pub fn find(&self, cursor: &mut Cursor) -> Option<Who> {
        let (first, after) = (cursor.peek()?, cursor.ahead(1));
        let without_s = || {
            self.0.get(first.word.strip_suffix('s').filter(|_| {
                !after.next_is(Token::needs_subject)
                    && !first.is(Class::FirstName)
                    && (first.is_strange() || after.next_is(Token::is_content))
            })?)
        };
        let candidates = self.0.get(&first.word).or_else(without_s)?;
        let is_typed = |name: &&Name| {
            name.further_words.iter().enumerate().all(|(at, word)| after.ahead(at).at_word(&[word]))
        };
        let rank = |name: &Name| (name.further_words.len(), name.naming);
        let (further, by) = candidates.iter().filter(is_typed).map(rank).max()?;
        // `Alex` is all of one person's name, and may as well be short for Alex Kim.
        let is_best = |name: &&Name| {
            rank(name) == (further, by)
                || (by == Naming::FullName && rank(name) == (further, Naming::FirstName))
        };
        let mut names: Vec<_> =
            candidates.iter().filter(is_best).filter(is_typed).map(|name| name.person.clone()).collect();
        names.dedup();
        *cursor = after.ahead(further);
        narrow_by_initial(cursor, &mut names);
        Some(match <[String; 1]>::try_from(names) {
            // One Nina who was really Omar does not make the next Nina him.
            Ok([known])
                if by == Naming::Lesson
                    && further == 0
                    && first.is(Class::FirstName)
                    && !first.is(Class::Kin) =>
            {
                Who::Near { typed: capitalised(&first.word), known }
            }
            Ok([name]) => Who::Known { name, by },
            Err(names) => Who::Several { names, by },
        })
    }

    /// A name that [`Self::find`] did not know.
    pub fn stranger(&self, typed: &str) -> Who {
        // Sam Ortiz may be the Sam whom the ledger knows by that name alone.
        let lower = typed.to_lowercase();
        let namesakes = lower.split_once(' ').and_then(|(first, _)| self.0.get(first)).into_iter().flatten();
        let mut alone =
            namesakes.filter(|name| name.naming == Naming::FullName && name.further_words.is_empty());
        match alone.next().map(|name| name.person.as_str()).or_else(|| self.nearest(&lower)) {
            Some(known) => Who::Near { typed: capitalised(typed), known: known.to_owned() },
            None => Who::New(capitalised(typed)),
        }
    }

    fn nearest(&self, word: &str) -> Option<&str> {
        let initial =
            word.get(..word.chars().next()?.len_utf8()).filter(|_| word.len() >= SHORTEST_NEAR_NAME)?;
        let from_initial = self.0.range::<str, _>((Bound::Included(initial), Bound::Unbounded));
        let is_first_name = |name: &&Name| name.further_words.is_empty() && name.naming != Naming::Surname;
        from_initial
            .take_while(|(known, _)| known.starts_with(initial))
            .filter(|(known, _)| could_be_one_slip(known, word) && strsim::osa_distance(known, word) == 1)
            .find_map(|(_, names)| names.iter().find(is_first_name))
            .map(|name| name.person.as_str())
    }
}

/// One slip leaves at most two letters between what two words start and end with in common.
fn could_be_one_slip(a: &str, b: &str) -> bool {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    a.len() >= SHORTEST_NEAR_NAME && start + end + 2 >= a.len().max(b.len())
}

/// `Alex K` picks one of two Alexes.
fn narrow_by_initial(cursor: &mut Cursor, names: &mut Vec<String>) {
    let Some(initial) = cursor.peek().filter(|token| token.word.len() == 1 && token.is_content()) else {
        return;
    };
    let has_initial = |name: &String| {
        name.rsplit_once(' ').is_some_and(|(_, last)| last.to_lowercase().starts_with(&initial.word))
    };
    if names.iter().any(has_initial) {
        names.retain(has_initial);
        *cursor = cursor.ahead(1);
    }
}

/// Read as a capture's words are, without a leading `the` or `my`, which a capture may not have.
fn words_of(name: &str) -> Vec<Token> {
    let words = tokenize(name, &[]).into_iter().filter(Token::is_alphanumeric);
    words.skip_while(|word| word.spells(&["the", "my"])).collect()
}

fn capitalised(typed: &str) -> String {
    if typed.contains(char::is_uppercase) {
        return typed.to_owned();
    }
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    typed.split_whitespace().map(capitalise).collect::<Vec<_>>().join(" ")
}
