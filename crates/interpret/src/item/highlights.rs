//! Every date, amount and person found, whatever the items are.

use std::collections::{BTreeMap, HashMap};

use qilife_domain::{Field, Item, Mention, MentionValue, Span};

use super::dating::Dating;
use super::{Drafted, Scene};
use crate::clause::{Clause, Mood};
use crate::ledger::{Naming, Who};
use crate::mention::Meaning;
use crate::mention::money::Mark;
use crate::mention::when::{Lean, Moment};
use crate::vocabulary::Class;

pub fn list(clauses: &[Clause], drafts: &[Drafted], scene: Scene) -> Vec<Mention> {
    let mut readers: HashMap<Span, &Item> = HashMap::new();
    for Drafted { item, .. } in drafts {
        for field in [Field::Date, Field::Time, Field::Rrule, Field::Amount, Field::Incurred] {
            readers.extend(item.evidence.get(&field).and_then(|evidence| Some((evidence.span?, item))));
        }
    }
    let mut found = BTreeMap::new();
    for clause in clauses {
        find_in(clause, &readers, &mut found, scene);
    }
    // A debt can make a person of a plain noun, as in `owe the plumber 80`.
    let parties = drafts
        .iter()
        .flat_map(|drafted| &drafted.people)
        .filter(|person| !matches!(person.who, Who::Known { by: Naming::Debt, .. }));
    found.extend(parties.map(|person| (person.span, MentionValue::Person)));

    let mut mentions: Vec<_> = found
        .into_iter()
        .map(|(span, value)| Mention { value, text: span.of(scene.text).to_owned(), span })
        .collect();
    mentions.dedup_by(|later, earlier| later.span.overlaps(earlier.span));
    mentions
}

/// `readers` has the item that took each date and amount, by its span.
fn find_in(
    clause: &Clause,
    readers: &HashMap<Span, &Item>,
    found: &mut BTreeMap<Span, MentionValue>,
    scene: Scene,
) {
    let dating = Dating::of(clause, |_| true);
    let talks_of_money =
        clause.mentions_any(&[Class::MoneyNoun, Class::Bill]) && !clause.has_amount(Mark::Currency);
    let is_past = clause.gist.mood == Mood::Past || clause.has_word(&["did", "since"]);
    let lean = if is_past { Lean::Back } else { Lean::Ahead };
    for term in clause.terms {
        let reader = readers.get(&term.span);
        match &term.meaning {
            Meaning::Person(person) => found.extend([(person.span, MentionValue::Person)]),
            Meaning::Amount(amount)
                if amount.mark == Mark::Currency || reader.is_some() || talks_of_money =>
            {
                found.extend(amount.money.map(|money| (term.span, MentionValue::Money(money))));
            }
            Meaning::When(when) => {
                let lean = reader.map_or(lean, |item| {
                    let arose =
                        item.evidence.get(&Field::Incurred).is_some_and(|day| day.span == Some(term.span));
                    if arose || item.date < Some(scene.context.now.date()) { Lean::Back } else { Lean::Ahead }
                });
                let Moment { date, time, rrule, pin, is_time_assumed, .. } =
                    match dating.as_ref().filter(|dating| dating.includes(term)) {
                        Some(dating) => dating.place(lean, scene),
                        None => when.place_at(scene.context.instant, lean, None),
                    };
                let (time, zone) = (time.filter(|_| !is_time_assumed), pin.map(|pin| pin.zone));
                found.extend(date.map(|_| (term.span, MentionValue::When { date, time, rrule, zone })));
            }
            _ => {}
        }
    }
}
