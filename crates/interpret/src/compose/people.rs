//! The people on an item, and the records for those who are new.

use std::collections::HashSet;

use qilife_domain::{Edit, Field, Item, ItemKind, same_name};

use super::evidence::{CLEAR, Explain, STATED, choice, quote};
use super::{Drafted, Part, Scene, Value};
use crate::ledger::{Naming, Who};
use crate::mention::{Meaning, Person, is_anothers};
use crate::tagger::Role;
use crate::token::{APOSTROPHE_S, Token};
use crate::vocabulary::{Class, Form};

/// More than this in one clause is a guest list, and the title has them all.
const MOST_PEOPLE: usize = 12;
/// More choices than this would not fit on a card.
const MOST_CHOICES: usize = 6;

impl Scene<'_> {
    pub fn person(self, value: &Value) -> Option<Person> {
        let signed = self.found_in(&value.tokens).iter().find_map(|found| match &found.meaning {
            Meaning::Person(person) if self.tokens[found.tokens.start].spells(&["@"]) => Some(person.clone()),
            _ => None,
        });
        // A pronoun is never someone new.
        let is_pronoun = self.words(&value.tokens).iter().all(|word| {
            word.is_any(&[Class::Speaker, Class::Pronoun, Class::Object, Class::Determiner])
                || word.spells(&["you"])
        });
        // `at Luigi's` is as often a restaurant as a friend's house.
        let (start, end) = (self.cursor(value.tokens.start), self.cursor(value.tokens.end));
        let is_place =
            start.after_word(&["at"]) && end.at_word(&[APOSTROPHE_S]) && !start.at_any(&[Class::Kin]);
        let named =
            || Person::named(self.tokens, self.whole_words(&value.tokens), self.text, self.context.ledger);
        signed.or_else(|| {
            named().filter(|person| !(is_pronoun || (is_place && matches!(person.who, Who::New(_)))))
        })
    }
}

impl<'a> Scene<'a> {
    /// The `mum` of `Omar's mum`.
    fn relation(self, value: &Value) -> Option<&'a Token> {
        let mark = (value.tokens.start + 1..=value.tokens.end)
            .find(|&at| self.cursor(at).at_word(&[APOSTROPHE_S]))?;
        self.tokens.get(mark + 1).filter(|word| word.is_any(&[Class::Kin, Class::Role]))
    }

    /// Someone who pays or owes. The debt of `lent Omar's mum 10` is not Omar's.
    pub fn side(self, value: &Value) -> Option<Person> {
        let mut person = self.person(value)?;
        if let Some(relation) = self
            .relation(value)
            .filter(|relation| !person.who.name().to_lowercase().ends_with(&relation.word))
        {
            person.span = person.span.join(relation.span);
            person.who = Who::Near {
                typed: person.span.of(self.text).to_owned(),
                known: person.who.name().to_owned(),
            };
        }
        Some(person)
    }
}

impl Part<'_> {
    /// `Ana and Ben both owe me 20`, unless that is in all.
    pub fn is_for_each(&self) -> bool {
        self.has_word(&["each", "both"])
            && !self.has_word(&["total", "together", "between", "altogether", "combined"])
    }

    pub fn people(&self, role: Role) -> Vec<Person> {
        let mut people: Vec<_> =
            self.all(role).take(MOST_PEOPLE).filter_map(|value| self.scene.person(value)).collect();
        people.dedup_by(|later, earlier| later.who == earlier.who || later.span.overlaps(earlier.span));
        people
    }

    /// All who are named in it, tagged or not. Someone else's mum is nobody to make a record of.
    pub fn everyone(&self) -> Vec<Person> {
        let scene = self.scene;
        let is_own = |value: &&Value| {
            !(value.tokens.len() == 1
                && scene.cursor(value.tokens.start).at_any(&[Class::Kin, Class::Role])
                && is_anothers(scene.cursor(value.tokens.start)))
        };
        let tagged =
            self.values().iter().filter(|value| value.role.is_person()).filter(is_own).take(MOST_PEOPLE);
        let mut people: Vec<_> =
            tagged.filter_map(|value| scene.person(value)).chain(self.certain_people()).collect();
        people.sort_by_key(|person| person.span.start);
        people.dedup_by(|later, earlier| later.span.overlaps(earlier.span));
        people
    }

    fn certain_people(&self) -> impl Iterator<Item = Person> {
        let is_free = |found: &&crate::mention::Found| {
            self.scene
                .values_in(&found.tokens)
                .iter()
                .all(|value| value.role.is_text() || value.role.is_person())
        };
        let found = self.scene.found_in(&self.reach).iter().filter(is_free);
        found
            .filter_map(|found| {
                if let Meaning::Person(person) = &found.meaning { Some(person.clone()) } else { None }
            })
            .take(MOST_PEOPLE)
    }

    /// The other side of a debt. With nobody named, it is the person of the item `before`, or the last one named.
    pub fn debtors(&self, before: Option<&Drafted>) -> Vec<Person> {
        let scene = self.scene;
        let mut people: Vec<Person> = Vec::new();
        let mut last_end = 0;
        let mut named: Vec<_> = self
            .values()
            .iter()
            .filter(|value| matches!(value.role, Role::Who | Role::Payer))
            .take(MOST_PEOPLE)
            .collect();
        // In `at Ben's party Ana lent me 20`, Ben is no side.
        let is_owner = |value: &&Value| {
            scene.cursor(value.tokens.end).at_word(&[APOSTROPHE_S])
                && scene.relation(value).is_none()
                && scene
                    .cursor(value.tokens.end + 1)
                    .next_is(|noun| noun.is_content() && !noun.is_verb_in(Form::Past))
        };
        if !named.iter().all(|value| is_owner(value) || scene.person(value).is_none()) {
            named.retain(|value| !is_owner(value));
        }
        for value in named {
            let Some(person) = scene.side(value) else { continue };
            let between = scene.words(&(last_end..value.tokens.start));
            // Only those in a list are sides. In `owe Sam 20 for a present for Ana`, Ana is not.
            let is_joining = |word: &Token| word.spells(&[",", "and", "&", "n", "+"]);
            let is_listed = between.iter().any(is_joining)
                && between.iter().all(|word| is_joining(word) || word.spells(&["to", "from"]));
            if people.is_empty() || (is_listed && people.iter().all(|own| own.who != person.who)) {
                people.push(person);
                last_end = value.tokens.end;
            }
        }
        if !people.is_empty() {
            return people;
        }
        let is_personal = |before: &&Drafted| {
            before.item.kind.is_debt() || self.has_word(&["he", "she", "him", "her", "his"])
        };
        let is_told_before = self.before.as_ref().map_or(0, |before| before.end)..self.tokens.start;
        let earlier = scene
            .values_in(&is_told_before)
            .iter()
            .rfind(|value| value.role == Role::Who)
            .and_then(|value| scene.person(value));
        let inherited = || before.filter(is_personal)?.people.first().cloned();
        // `Hi Ana, you owe me 20` is written to the owner.
        let earlier = earlier.filter(|_| !self.has_word(&["you", "your"]));
        // `I owe the library 5` and a new sentence's `I owe 200 in tax` are nothing to do with whoever came before.
        let names_other = self.tokens.clone().any(|at| {
            scene.cursor(at).at_phrase(&["owe", "the"])
                && scene.role_at(at + 2).is_none_or(|role| !role.is_amount())
                && !scene.cursor(at + 2).at_word(&["rest", "other", "remaining"])
        });
        let is_new_sentence = self.before.is_some()
            && scene.cursor(self.tokens.start).after_word(&[".", "\n"])
            && self.has_word(&["owe"]);
        let is_apart = names_other
            || (is_new_sentence && !self.has_word(&["he", "she", "him", "her", "his", "them", "still"]));
        Vec::from_iter(self.certain_people().next().or(earlier.or_else(inherited).filter(|_| !is_apart)))
    }
}

impl Drafted {
    pub(super) fn name_people<'p>(&mut self, people: impl IntoIterator<Item = &'p Person>, scene: Scene) {
        for person in people.into_iter().take(MOST_PEOPLE) {
            if !self.item.people.iter().any(|name| name == person.who.name()) {
                self.item.people.push(person.who.name().to_owned());
                self.people.push(person.clone());
            }
        }
        let is_in_doubt = |person: &Person| matches!(person.who, Who::Several { .. } | Who::Near { .. });
        let at = self.people.iter().position(is_in_doubt).unwrap_or(0);
        if let Some(person) = self.people.get(at) {
            explain(&mut self.item, person, at, scene);
        }
    }

    /// For a bill, whose split already has their names.
    pub(super) fn name_sharers(&mut self, people: &[Person], scene: Scene) {
        self.people = people
            .iter()
            .filter(|person| self.item.people.iter().any(|name| name == person.who.name()))
            .cloned()
            .collect();
        let people = &self.people;
        let is_in_doubt = |person: &&Person| matches!(person.who, Who::Several { .. } | Who::Near { .. });
        let person = people.iter().find(is_in_doubt).or(people.first());
        if let Some((person, at)) = person
            .and_then(|own| Some((own, self.item.people.iter().position(|name| name == own.who.name())?)))
        {
            explain(&mut self.item, person, at, scene);
        }
    }
}

/// `at` is the person's place among the item's people, which a choice replaces.
fn explain(item: &mut Item, person: &Person, at: usize, scene: Scene) {
    let (span, words) = (person.span, quote(person.span, scene.text));
    let people = item.people.clone();
    let pick = |label: &str, name: &str| {
        let mut people = people.clone();
        people[at] = name.to_owned();
        choice(label, [Edit::People(people)])
    };
    match &person.who {
        Who::Known { name, by: Naming::Lesson } => {
            item.explain(Field::People, span, CLEAR, format!("You corrected {words} to {name} before."));
        }
        Who::Known { name, by: Naming::Debt } => {
            item.explain(
                Field::People,
                span,
                CLEAR,
                format!("Your ledger has {words} as lent between you and {name}."),
            );
        }
        Who::Known { name, by: Naming::Group } => {
            item.explain(Field::People, span, STATED, format!("{name} is in your group {words}."));
        }
        Who::Known { name, .. } => {
            item.explain(Field::People, span, STATED, format!("{words} is {name} in your ledger."));
        }
        Who::New(name) => {
            item.explain(Field::People, span, CLEAR, format!("{name} is not in your ledger yet."));
        }
        Who::Several { names, .. } => {
            let (typed, reason) =
                (span.of(scene.text), format!("{} people in your ledger go by {words}.", names.len()));
            let choices = names
                .iter()
                .take(MOST_CHOICES)
                .map(|name| pick(name, name))
                // Someone new cannot have the very name of someone known.
                .chain(
                    (!names.iter().any(|name| same_name(name, typed))).then(|| pick("Someone new", typed)),
                );
            item.doubt(Field::People, span, reason, format!("Which {typed}?")).choices = choices.collect();
        }
        Who::Near { typed, known } => {
            let reason = format!("{words} is not in your ledger, and may be {known}.");
            let choices = vec![pick(known, known), pick("Someone new", typed)];
            item.doubt(Field::People, span, reason, format!("Is {words} {known}?")).choices = choices;
        }
    }
}

/// One `person` item for each name that the ledger does not know.
pub fn newcomers(drafts: &[Drafted], scene: Scene) -> Vec<Item> {
    let mut seen = HashSet::new();
    let propose = |Person { who, span, .. }: &Person| {
        let mut item = Item { span: Some(*span), ..Item::new(ItemKind::Person, who.name()) };
        item.explain(Field::Kind, *span, CLEAR, format!("{} is not in your ledger yet.", who.name()));
        item.explain(
            Field::Title,
            *span,
            CLEAR,
            format!("{} is the name as you wrote it.", quote(*span, scene.text)),
        );
        item
    };
    let people = drafts.iter().flat_map(|drafted| {
        drafted
            .people
            .iter()
            .filter(|person| drafted.item.people.iter().any(|name| name == person.who.name()))
    });
    people
        .filter(|person| matches!(&person.who, Who::New(name) if seen.insert(name.to_lowercase())))
        .map(propose)
        .collect()
}
