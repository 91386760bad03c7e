//! Words that no rule reads as money stay a note, and ask. Where they name one sum and one or two other people,
//! the answers include money that is between those two, or that the one pays for both.

use qilife_domain::{Edit, Field, Item, ItemKind, Mention, MentionValue, Part, Party, Split};

use super::Scene;
use super::evidence::choice;
use crate::clause::Clause;
use crate::ledger::Who;
use crate::mention::Term;

pub(super) fn offer(note: &mut Item, clauses: &[Clause], mentions: &[Mention], scene: Scene) {
    let Some(doubt) = note
        .evidence
        .get_mut(&Field::Kind)
        .filter(|own| note.kind == ItemKind::Note && !own.confidence.is_sure() && !own.choices.is_empty())
    else {
        return;
    };
    let sums = mentions.iter().filter_map(|mention| {
        if let MentionValue::Money(money) = mention.value { Some(money) } else { None }
    });
    let [money] = sums.collect::<Vec<_>>()[..] else { return };
    let people: Vec<_> = clauses
        .iter()
        .flat_map(|clause| clause.terms)
        .filter_map(Term::person)
        .map(|person| &person.who)
        .collect();
    if people.iter().any(|who| matches!(who, Who::Several { .. } | Who::Near { .. })) {
        return;
    }
    let first_name = |who: &Who| who.name().split(' ').next().unwrap_or_default().to_owned();
    let repeat = mentions.iter().find_map(|mention| match &mention.value {
        MentionValue::When { date, rrule: Some(rule), .. } => {
            Some((date.unwrap_or(scene.context.now.date()), rule))
        }
        _ => None,
    });
    let more = match (&people[..], repeat) {
        (&[from, to], None) if from.name() != to.name() => {
            let between = |kind| {
                [
                    Edit::Kind(kind),
                    Edit::Amount(Some(money)),
                    Edit::From(Some(from.name().into())),
                    Edit::To(Some(to.name().into())),
                ]
            };
            let (from, to) = (first_name(from), first_name(to));
            vec![
                choice(format!("{from} owes {to}"), between(ItemKind::Obligation)),
                choice(format!("{from} paid {to} back"), between(ItemKind::Repayment)),
            ]
        }
        (&[payer], Some((date, rule))) => {
            let split = Split {
                paid: vec![Part::equal(Party::Person(payer.name().to_owned()))],
                ..Split::equally_with(&[payer.name().to_owned()])
            };
            let edits = [
                Edit::Kind(ItemKind::Action),
                Edit::Amount(Some(money)),
                Edit::Split(split),
                Edit::Date(Some(date)),
                Edit::Rrule(Some(rule.clone())),
                Edit::DraftsItself(true),
            ];
            vec![choice(format!("{} pays it {}, and we split it", first_name(payer), rule.in_words()), edits)]
        }
        _ => return,
    };
    doubt.choices.splice(1..1, more);
}
