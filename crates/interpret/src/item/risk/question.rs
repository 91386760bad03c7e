//! The question to put about a risky reading: its likeliest other readings are the choices.

use qilife_domain::{Choice, Confidence, Direction, Edit, Evidence, Item, ItemKind, Span};
use strum::IntoEnumIterator;

use super::{Claim, Opinion, Sign, Survey};
use crate::item::Scene;
use crate::item::evidence::{as_note, choice, quote};
use crate::mention::Term;

const MOST_RIVALS: usize = 2;

/// The place of the item to doubt, and the doubt.
pub(super) fn about(
    survey: Survey,
    signs: &[(Sign, Span)],
    opinion: &Opinion,
    confidence: Confidence,
    scene: Scene,
) -> Option<(usize, Evidence)> {
    let chance = |item: &Item| opinion.chance(Claim::of_item(item));
    let (at, &item) =
        survey.items.iter().enumerate().rev().min_by(|(_, a), (_, b)| chance(a).total_cmp(&chance(b)))?;
    let own = Claim::of_item(item);

    let mut rivals: Vec<_> = Claim::iter()
        .filter(|&claim| {
            claim != own
                && (claim == Claim::Note || survey.items.iter().all(|other| Claim::of_item(other) != claim))
        })
        .map(|claim| (claim, reading_as(claim, item, survey)))
        .filter(|(_, choices)| !choices.is_empty())
        .collect();
    rivals.sort_by(|(a, _), (b, _)| opinion.chance(*b).total_cmp(&opinion.chance(*a)));
    let rival = rivals.first()?.0;

    let strongest = signs
        .iter()
        .filter(|(sign, _)| sign.weight() > 0.0)
        .max_by(|a, b| a.0.weight().total_cmp(&b.0.weight()));
    let disputed = opinion.dissent(&Claim::of(survey.items)).0;
    let is_missed =
        disputed != own && opinion.chance(disputed) > 0.5 && !Claim::of(survey.items).contains(&disputed);
    let reason = match strongest {
        Some(&(sign, span)) if !is_missed => format!("{} {}.", quote(span, scene.text), sign.wording()),
        _ if is_missed => format!("Words like these are often {}.", disputed.described()),
        _ => format!("Words like these are not always {}.", own.described()),
    };
    let question = match strongest {
        _ if is_missed && disputed == Claim::Several => "Is this all that it says?".to_owned(),
        Some((Sign::LooseWhen, _)) if !is_missed && item.date.is_some() => "Is the date right?".to_owned(),
        Some((Sign::Shares, _)) if !is_missed => "Are the shares right?".to_owned(),
        _ if at > 0 && rival == Claim::Note => "Is this an item of its own?".to_owned(),
        _ => format!("Is this {}, or {}?", own.described(), rival.described()),
    };
    let others = rivals.into_iter().take(MOST_RIVALS).flat_map(|(_, choices)| choices);
    let choices = [choice("As suggested", [Edit::Kind(item.kind)])].into_iter().chain(others).collect();
    Some((at, Evidence { question: Some(question), choices, ..Evidence::new(item.span, confidence, reason) }))
}

/// The choices that would make `item` into `claim`. There are none where the words lack what it needs.
fn reading_as(claim: Claim, item: &Item, survey: Survey) -> Vec<Choice> {
    use {Direction::*, ItemKind::*};
    let own_terms = || survey.terms().filter(|term| item.span.is_some_and(|span| span.overlaps(term.span)));
    let money = item.money.or_else(|| own_terms().find_map(|term| term.amount()?.money));
    let named = || Some(own_terms().find_map(Term::person)?.who.name().to_owned());
    let name = item.people.first().cloned().or_else(named);
    let could_be_debt = money.is_some() || item.kind != Action;
    let today = survey.context.now.date();
    let deal = |label: String, kind: ItemKind, direction| {
        let mut edits = vec![Edit::Kind(kind), Edit::Direction(direction)];
        edits.extend(money.map(|money| Edit::Amount(Some(money))));
        edits.extend(name.clone().filter(|_| kind.is_debt()).map(|name| Edit::People(vec![name])));
        // Money cannot have moved on a day that is still to come.
        if kind != Obligation && item.date.is_none_or(|date| date > today) {
            edits.push(Edit::Date(Some(today)));
        }
        choice(label, edits)
    };
    match (claim, name.as_deref().and_then(|name| name.split(' ').next())) {
        (Claim::Action, _) => vec![choice("Something to do", [Edit::Kind(Action), Edit::Waiting(false)])],
        (Claim::Waiting, _) => {
            vec![choice("Something to wait for", [Edit::Kind(Action), Edit::Waiting(true)])]
        }
        (Claim::Note, _) => vec![as_note()],
        (Claim::Expense, _) if money.is_some() => vec![deal("I spent it".into(), Transaction, Out)],
        (Claim::Income, _) if money.is_some() => vec![deal("I received it".into(), Transaction, In)],
        (Claim::Obligation, Some(name)) if could_be_debt => vec![
            deal(format!("{name} owes me"), Obligation, OwedToMe),
            deal(format!("I owe {name}"), Obligation, IOwe),
        ],
        (Claim::Repayment, Some(name)) if could_be_debt => vec![
            deal(format!("{name} paid me back"), Repayment, In),
            deal(format!("I paid {name} back"), Repayment, Out),
        ],
        (Claim::Update, _) if let Some((_, action)) = survey.open_action() => {
            let target = Edit::Target { title: action.title.clone(), id: action.id };
            vec![choice(
                format!("“{}” is done", action.title),
                [Edit::Kind(Update), target, Edit::Done(true)],
            )]
        }
        _ => Vec::new(),
    }
}
