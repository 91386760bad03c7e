//! Several people under one name, and those who will share a payment that is still to make.

use qilife_domain::{Field, Item, Span};

use super::split::MOST_WAYS;
use super::{Split, roles};
use crate::clause::{Clause, span_of};
use crate::item::Scene;
use crate::item::evidence::{CLEAR, Explain, quote};
use crate::ledger::{Naming, Who};
use crate::mention::{Person, Term};
use crate::token::Cursor;

pub struct Sharers {
    pub people: Vec<Person>,
    span: Span,
}

pub fn sharers(clause: &Clause, scene: Scene) -> Option<Sharers> {
    Split::of(clause, scene).map(|split| Sharers { people: split.people, span: clause.span() })
}

impl Sharers {
    pub fn apply(&self, item: &mut Item, scene: Scene) {
        let words = quote(self.span, scene.text);
        item.shared = true;
        item.explain(Field::Shared, self.span, CLEAR, format!("{words} says that it is split."));
        if self.people.is_empty() {
            item.doubt(
                Field::People,
                self.span,
                format!("{words} names nobody in your ledger."),
                "Who shares it?",
            );
        }
    }
}

/// The members of the ledger's group that is named at the cursor: `the flat`, `book club`.
pub fn named(at: Cursor<Term>, scene: Scene) -> Vec<Person> {
    let noun = roles::noun(at);
    let mut names = (1..=noun.len()).rev().map(|words| span_of(&noun[..words]));
    let found = names.find_map(|span| {
        let members = scene.context.ledger.group(span.of(scene.text));
        (!members.is_empty()).then_some((span, members))
    });
    let Some((span, members)) = found else { return Vec::new() };
    let member = |name: &String| Person {
        who: Who::Known { name: name.clone(), by: Naming::Group },
        span,
        is_possessive: false,
    };
    members.iter().take(MOST_WAYS).map(member).collect()
}

/// An alias that several people share names them all, and so does a group's name that looks like a person's.
pub fn members(person: &Person, scene: Scene) -> Vec<Person> {
    match &person.who {
        Who::New(group) if !scene.context.ledger.group(group).is_empty() => {
            (scene.context.ledger.group(group).iter())
                .map(|name| Person { who: Who::Known { name: name.clone(), by: Naming::Group }, ..*person })
                .collect()
        }
        Who::Several { names, by } if person.who.is_by_habit() => names
            .iter()
            .map(|name| Person { who: Who::Known { name: name.clone(), by: *by }, ..*person })
            .collect(),
        _ => vec![person.clone()],
    }
}
