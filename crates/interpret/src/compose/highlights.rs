//! Every date, amount and person found, whatever the items are.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use qilife_domain::{Field, Item, Mention, MentionValue, Span};

use super::amount::Amount;
use super::{Drafted, Scene, Value};
use crate::ledger::{Naming, Who};
use crate::mention::when::{Lean, Moment, When};
use crate::mention::{Found, Meaning};
use crate::tagger::Role;
use crate::vocabulary::{Class, Form};

/// How many words before a date may show that it is past.
const MOST_LOOKED_BACK: usize = 12;

pub fn list(drafts: &[Drafted], scene: Scene) -> Vec<Mention> {
    let mut readers: HashMap<Span, &Item> = HashMap::new();
    for Drafted { item, .. } in drafts {
        for field in [Field::Date, Field::Time, Field::Rrule, Field::Incurred] {
            readers.extend(item.evidence.get(&field).and_then(|evidence| Some((evidence.span?, item))));
        }
    }
    let when = |tokens: &Range<usize>, when: &When| {
        let span = scene.span(tokens);
        let is_past = match readers.get(&span) {
            Some(item) => {
                item.incurred.is_some() || (item.date.is_some() && item.date < Some(scene.context.now.date()))
            }
            None => is_told_as_past(tokens.start, scene),
        };
        let usual = scene
            .words(&(tokens.start.saturating_sub(MOST_LOOKED_BACK)..tokens.start))
            .iter()
            .find_map(|word| word.value(Class::UsualTime));
        let Moment { date, time, rrule, pin, is_time_assumed, .. } =
            when.place_at(scene.context.instant, if is_past { Lean::Back } else { Lean::Ahead }, usual);
        let (time, zone) = (time.filter(|_| !is_time_assumed), pin.map(|pin| pin.zone));
        date.map(|_| (span, MentionValue::When { date, time, rrule, zone }))
    };

    let mut found = BTreeMap::new();
    let has_marked = scene.found.iter().any(|found| matches!(found.meaning, Meaning::Amount(_)));
    let currencies: Vec<_> = scene.parts().map(|part| (part.tokens.clone(), part.currency())).collect();
    for value in scene.values_in(&scene.all()) {
        let part = currencies.get(currencies.partition_point(|(tokens, _)| tokens.end <= value.tokens.start));
        let currency = part
            .filter(|(tokens, _)| tokens.contains(&value.tokens.start))
            .map_or(scene.context.currency, |own| own.1);
        let is_share = crate::mention::portion::proportion(scene.words(&value.tokens), scene.context)
            .is_some()
            && !matches!(value.role, Role::Sum | Role::Money | Role::Each);
        // A bare number that no item uses is less sure to be money than an amount with its currency.
        let is_idle = value.role == Role::Money || scene.kind_at(value.tokens.start).is_none();
        let counts = is_idle
            && (has_marked
                || scene.cursor(value.tokens.end).at_any(&[Class::Unit])
                || scene.cursor(value.tokens.end).at_word(&["of"])
                || !scene.found_in(&value.tokens).is_empty());
        if value.role.is_amount() && !is_share && !counts {
            found.extend(
                Amount::read(value, currency, scene)
                    .and_then(|own| Some((own.span, MentionValue::Money(own.money()?)))),
            );
        } else if value.role == Role::Who
            && !scene.found_in(&value.tokens).iter().any(|found| matches!(found.meaning, Meaning::When(_)))
        {
            found.extend(scene.person(value).map(|person| (person.span, MentionValue::Person)));
        }
    }
    found.extend(whens(scene).iter().filter_map(|(tokens, said)| when(tokens, said)));
    let people = drafts.iter().flat_map(|drafted| &drafted.people);
    found.extend(
        people
            .filter(|person| !matches!(person.who, Who::Known { by: Naming::Debt, .. }))
            .map(|person| (person.span, MentionValue::Person)),
    );
    for own in scene.found {
        let (span, values) = (scene.span(&own.tokens), scene.values_in(&own.tokens));
        let is_free = values.iter().all(|value| {
            value.role.is_text() || value.role == Role::Money || scene.kind_at(value.tokens.start).is_none()
        });
        match &own.meaning {
            Meaning::Amount(Some(money)) if is_free => found.extend([(span, MentionValue::Money(*money))]),
            Meaning::Person(person) if is_free => found.extend([(person.span, MentionValue::Person)]),
            _ => {}
        }
    }

    let mut mentions: Vec<_> = found
        .into_iter()
        .map(|(span, value)| Mention { value, text: span.of(scene.text).to_owned(), span })
        .collect();
    mentions.dedup_by(|later, earlier| later.span.overlaps(earlier.span));
    mentions
}

/// The items' dates, and whatever else the parser takes for one. Those of one clause complete each other.
fn whens(scene: Scene) -> Vec<(Range<usize>, When)> {
    let tagged =
        scene.values_in(&scene.all()).iter().filter(|value| value.role.is_when() && value.role != Role::Date);
    // The tagger may cut in two what the parser reads as one: `15 past seven`.
    let whole = |value: &Value| match scene.found_in(&value.tokens) {
        [Found { tokens, meaning: Meaning::When(said) }]
            if !scene.is_cut(tokens)
                && scene.values_in(tokens).len() > 1
                && scene.values_in(tokens).iter().all(|own| own.role.is_when()) =>
        {
            Some((tokens.clone(), Some((**said).clone())))
        }
        _ => None,
    };
    let mut all: Vec<_> = tagged
        .filter_map(|value| whole(value).or_else(|| scene.when(value)))
        .filter_map(|(tokens, said)| Some((tokens, said?)))
        .collect();
    all.dedup_by(|later, earlier| later.0 == earlier.0);
    let is_read = |value: &Value| match value.role {
        Role::Date | Role::Money | Role::For | Role::Step | Role::Thing | Role::Who => false,
        role if role.is_amount() => scene.kind_at(value.tokens.start).is_some(),
        role => !role.is_when() || scene.when(value).is_some_and(|(_, said)| said.is_some()),
    };
    for found in scene.found.iter().filter(|found| !scene.values_in(&found.tokens).iter().any(is_read)) {
        if let Meaning::When(said) = &found.meaning {
            all.push((found.tokens.clone(), (**said).clone()));
        }
    }
    all.sort_by_key(|(tokens, _)| tokens.start);
    for at in 1..all.len() {
        let ((earlier, mut both), later) = (all[at - 1].clone(), &all[at]);
        let between = earlier.end..later.0.start.max(earlier.end);
        let is_one_clause = between.len() <= MOST_LOOKED_BACK
            && !scene.words(&between).iter().any(|word| word.spells(&["\n", ";", "."]));
        if is_one_clause && !scene.is_cut(&(earlier.start..later.0.end)) && both.absorb(&later.1) {
            (all[at - 1].1, all[at].1) = (both.clone(), both);
        }
    }
    all
}

fn is_told_as_past(at: usize, scene: Scene) -> bool {
    let before = scene.tokens[..at]
        .iter()
        .rev()
        .take(MOST_LOOKED_BACK)
        .take_while(|word| !word.spells(&["\n", ";", ".", "will"]));
    scene.kind_at(at).is_none_or(|kind| !kind.is_action())
        && before
            .into_iter()
            .any(|word| word.is_verb_in(Form::Past) || word.spells(&["did", "since", "was", "were"]))
}
