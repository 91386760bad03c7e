//! The people on an item, and the records for those who are new.

use std::collections::HashSet;

use qilife_domain::{Edit, Field, Item, ItemKind, same_name};

use super::evidence::{CLEAR, Explain, STATED, choice, quote};
use super::{Drafted, Scene};
use crate::ledger::{Naming, Who};
use crate::mention::Person;

/// More than this in one clause is a guest list, and the title has them all.
const MOST_PEOPLE: usize = 12;
/// More choices than this would not fit on a card.
const MOST_CHOICES: usize = 6;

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
        self.people = people.into();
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
    let people = drafts.iter().flat_map(|drafted| &drafted.people);
    people
        .filter(|person| matches!(&person.who, Who::New(name) if seen.insert(name.to_lowercase())))
        .map(propose)
        .collect()
}
