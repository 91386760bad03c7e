//! No rule reads money between two other people, or that someone else pays again and again. Where a capture asks
//! and may be either, the answers include it.

use qilife_domain::{Choice, Edit, Field, Item, ItemKind, Mention, MentionValue, Money, Part, Party, Split};

use super::Scene;
use super::evidence::{Explain, as_note, choice};
use crate::clause::{self, Clause};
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
    let repeat = mentions.iter().find_map(|mention| match &mention.value {
        MentionValue::When { date, rrule: Some(rule), .. } => {
            Some((date.unwrap_or(scene.context.now.date()), rule))
        }
        _ => None,
    });
    let more = match (&people[..], repeat) {
        (&[from, to], None) if from.name() != to.name() => between(from, to, money).into(),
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

/// `Dev repaid Ana 45` is no money to or from the owner.
pub(super) fn doubt_owners_part(item: &mut Item, clauses: &[Clause]) {
    let is_owners = item.kind.is_debt() || item.kind == ItemKind::Transaction;
    let Some((span, money)) = item.span.zip(item.money).filter(|_| is_owners) else { return };
    let Some(clause) = clauses.get(clauses.partition_point(|clause| clause.span().end <= span.start)) else {
        return;
    };
    let (clause::Party::Named([subject]), false) =
        (clause.gist.subject, clause.has_word(&["i", "me", "my", "we", "us", "our"]))
    else {
        return;
    };
    let (Some(from), Some(to)) = (subject.person(), clause.verb().ahead(1).peek().and_then(Term::person))
    else {
        return;
    };
    if !to.is_possessive && from.who.name() != to.who.name() {
        let reason = "It names two other people, and not you.";
        item.doubt(Field::Kind, clause.span(), reason, "Who is this between?").choices =
            [&between(&from.who, &to.who, money)[..], &[as_note()]].concat();
    }
}

fn between(from: &Who, to: &Who, money: Money) -> [Choice; 2] {
    let edits = |kind| {
        [
            Edit::Kind(kind),
            Edit::Amount(Some(money)),
            Edit::From(Some(from.name().into())),
            Edit::To(Some(to.name().into())),
        ]
    };
    let (from, to) = (first_name(from), first_name(to));
    [
        choice(format!("{from} owes {to}"), edits(ItemKind::Obligation)),
        choice(format!("{from} paid {to} back"), edits(ItemKind::Repayment)),
    ]
}

fn first_name(who: &Who) -> &str {
    who.name().split(' ').next().unwrap_or_default()
}
