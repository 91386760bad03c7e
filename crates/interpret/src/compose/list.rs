//! Steps added to a list, or ticked on one.

use qilife_domain::{Field, Item, ItemKind, KnownAction, Step};

use super::evidence::{CLEAR, Explain};
use super::update::{MOST_CHOICES, Targets, done, nouns};
use super::{Drafted, Part, action};
use crate::ledger::{Match, key_words};
use crate::tagger::Role;
use crate::token::Token;
use crate::vocabulary::{Class, Form, Lexeme};

/// `add butter to the shopping list`. With no such list, it starts one.
pub fn listed(part: &Part) -> Drafted {
    let removes =
        |word: &Token| word.has_stem(&["remove", "delete", "drop", "scratch"]) || word.spells(&["off"]);
    if part
        .words()
        .iter()
        .enumerate()
        .any(|(at, word)| removes(word) && part.scene.role_at(part.tokens.start + at) != Some(Role::Step))
    {
        // No draft can remove a step, and ticking it is the nearest.
        let Some(mut ticks) = ticked(part).into_iter().next() else { return action::action(part) };
        ticks.doubt(
            Field::Target,
            part.span(),
            "A capture can tick a step, but not remove it.",
            "Tick it off instead?",
        );
        return ticks.into();
    }
    let (scene, steps, name) = (part.scene, action::steps(part), part.purpose().unwrap_or_default());
    let without_list =
        |words: &[String]| words.iter().filter(|word| *word != "list").cloned().collect::<Vec<_>>();
    let (actions, words) = (&scene.context.ledger.actions, without_list(&key_words(&name)));
    let mut named: Vec<_> = actions.matching(&words).filter(|found| found.shared == words.len()).collect();
    // `shopping` is the action of that very name before it is `go shopping with Ana`.
    let rank = |found: &Match<KnownAction>| {
        (without_list(found.words).len() == words.len(), !found.record.steps.is_empty())
    };
    let best = named.iter().map(rank).max();
    named.retain(|found| Some(rank(found)) == best);
    let mut lists: Vec<_> = named.iter().map(|found| found.record).take(MOST_CHOICES).collect();
    let is_close = best != Some((false, false)) && !lists.is_empty();
    if lists.is_empty()
        && (words.is_empty()
            || words.iter().any(|word| ["shop", "shopping", "grocery", "groceries"].contains(&word.as_str())))
    {
        lists = actions.records().filter(|action| !action.steps.is_empty()).take(MOST_CHOICES).collect();
    }
    if steps.is_empty() || (lists.is_empty() && words.is_empty()) {
        return action::action(part);
    }
    let mut item = match lists.is_empty() {
        false => Targets { is_close: is_close || (words.is_empty() && lists.len() == 1), actions: lists }
            .update(part, "Adds to"),
        true => {
            let mut list = Item { span: Some(part.span()), ..Item::new(ItemKind::Action, &name) };
            list.explain(
                Field::Kind,
                part.span(),
                CLEAR,
                format!("There is no list called “{name}” yet, so this starts one."),
            );
            list.explain(Field::Title, part.span(), CLEAR, "The name of the list, in your words.");
            super::filing::file(&mut list, part);
            list
        }
    };
    item.steps = steps;
    item.explain(Field::Steps, part.span(), CLEAR, "These go on the list.");
    item.into()
}

/// `got the milk and eggs`: one update for each list that has such a step.
pub fn ticked(part: &Part) -> Vec<Item> {
    let (scene, ledger) = (part.scene, part.scene.context.ledger);
    let named: Vec<_> = part
        .all(Role::Step)
        .filter(|_| !ledger.steps.is_empty())
        .map(|step| (key_words(scene.typed(&step.tokens)), step))
        .collect();
    let unnamed = (named.is_empty()
        && !ledger.steps.is_empty()
        && done(part).is_none_or(|update| !update.is_complete()))
    .then(|| nouns(part));
    // `got everything except the milk` names what is not done, and `renewed my passport` does not pack it.
    let is_other_deed = |word: &Token| {
        word.form == Form::Past
            && !word.has_stem(&[
                "get", "buy", "pack", "pick", "grab", "do", "find", "tick", "cross", "finish", "order",
            ])
    };
    let is_plain = !part.has_word(&["except", "but", "apart"])
        && (unnamed.is_none() || !part.words().iter().any(is_other_deed));
    let (mut updates, mut unknown) = (Vec::<(usize, Item)>::new(), None);
    for (words, step) in
        named.iter().map(|(words, step)| (words, Some(step))).chain(unnamed.iter().map(|words| (words, None)))
    {
        let mut found: Vec<_> = ledger
            .steps
            .matching(words)
            .filter(|found| found.is_whole() || (step.is_some() && found.shared == words.len()))
            .collect();
        if step.is_some() {
            let best = found.iter().map(|found| (found.is_whole(), found.shared)).max();
            found.retain(|found| Some((found.is_whole(), found.shared)) == best);
        }
        unknown = unknown.or(step.filter(|_| found.is_empty()));
        let lists: Vec<_> = found
            .iter()
            .filter_map(|found| ledger.actions.records().nth(found.record.1))
            .take(MOST_CHOICES)
            .collect();
        // `butter` may not be the `peanut butter`, and `milk` is the `milk 2l`.
        let is_quantity =
            |word: &String| word.starts_with(char::is_numeric) || Lexeme::of(word).is(Class::Unit);
        // Nor is `peanut butter` the `butter`.
        let is_aside = |word: &String| {
            is_quantity(word)
                || word == "list"
                || found.is_empty()
                || lists.iter().any(|list| key_words(&list.title).contains(word))
        };
        let is_close = is_plain
            && found
                .iter()
                .all(|found| found.words.iter().all(|own| words.contains(own) || is_quantity(own)))
            && words
                .iter()
                .all(|word| found.iter().any(|found| found.words.contains(word)) || is_aside(word));
        for (title, list) in
            found.iter().take(if step.is_some() { 1 } else { usize::MAX }).map(|found| found.record)
        {
            if updates.iter().all(|(own, _)| own != list) {
                let actions = if step.is_some() {
                    lists.clone()
                } else {
                    Vec::from_iter(ledger.actions.records().nth(*list))
                };
                updates.push((*list, Targets { actions, is_close }.update(part, "Ticks steps of")));
            }
            for (_, item) in updates.iter_mut().filter(|(own, _)| own == list) {
                item.steps.push(Step { title: title.clone(), done: true });
                let reason = unknown.map_or("These are open steps of the list.".into(), |step| {
                    format!("{} is on no list, and the rest are.", scene.quote(&step.tokens))
                });
                item.explain(Field::Steps, part.span(), CLEAR, reason);
                if !is_close && item.is_complete() {
                    item.doubt(
                        Field::Target,
                        part.span(),
                        "Only some of the words match.",
                        "Is this the step that was done?",
                    );
                }
            }
        }
    }
    if let Some((step, (_, item))) =
        unknown.zip(updates.first_mut()).filter(|(_, (_, item))| item.is_complete())
    {
        let reason = format!("{} is on no list.", scene.quote(&step.tokens));
        item.doubt(Field::Target, part.span(), reason, "Tick only the others?");
    }
    updates.into_iter().map(|(_, item)| item).collect()
}
