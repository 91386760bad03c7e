//! "That is not a date": a new reading that also reaches the items that the owner has worked on.

use qilife_domain::{Decision, Draft, Field, Item, ItemKey, Reading, Refusal, Span, excerpt};
use serde_json::Value;

use crate::Result;

/// The owner's edits and answers stay, but for those about the very words that are now plain.
pub(super) fn change(draft: &mut Draft, literal: Vec<Span>, reading: Reading) -> Result<()> {
    draft.ensure_pending()?;
    let toggled = literal
        .iter()
        .chain(&draft.literal)
        .filter(|span| literal.contains(span) != draft.literal.contains(span));
    let toggled: Vec<Span> = toggled.copied().collect();
    let is_touched =
        |span: Option<Span>| span.is_some_and(|span| toggled.iter().any(|other| other.overlaps(span)));
    if let Some(card) =
        draft.cards().find(|card| card.decision == Decision::Accepted && is_touched(card.item.span))
    {
        return Err(Refusal::Locked(excerpt(&card.item.title)).into());
    }

    let old = draft.clone();
    let keys = old.proposed.items.iter().filter(|(_, item)| is_touched(item.span)).map(|(&key, _)| key);
    let reviews: Vec<_> = keys.filter_map(|key| Some((key, draft.reviews.remove(&key)?))).collect();
    draft.literal = literal;
    draft.revise(reading);

    for (key, mut review) in reviews {
        let was = &old.proposed.items[&key];
        let Some((key, is)) = counterpart(draft, was) else { continue };
        let is_void =
            |field: &Field| was.evidence.get(field).is_some_and(|evidence| is_touched(evidence.span));
        let void: Vec<_> = was.evidence.keys().copied().filter(is_void).collect();
        review.answers.retain(|field, _| !void.contains(field));
        review.edited = review.edited.map(|edited| merged(was, &edited, is, &void)).transpose()?;
        draft.reviews.insert(key, review);
    }
    Ok(())
}

/// What the new reading makes of the same words. Of a bill's items, the one with the same kind and people.
fn counterpart<'a>(draft: &'a Draft, was: &Item) -> Option<(ItemKey, &'a Item)> {
    let free = draft
        .proposed
        .items
        .iter()
        .filter(|(key, _)| !draft.reviews.contains_key(key) && !draft.proposed.supporting.contains(key));
    let same_words = free.filter(|(_, item)| item.span.zip(was.span).is_some_and(|(a, b)| a.overlaps(b)));
    same_words
        .min_by_key(|(_, item)| (item.kind != was.kind, item.people != was.people))
        .map(|(&key, item)| (key, item))
}

/// `is`, with what the owner changed between `was` and `edited` in any field but those of `void`.
fn merged(was: &Item, edited: &Item, is: &Item, void: &[Field]) -> Result<Item> {
    let (old, own, mut new) =
        (serde_json::to_value(was)?, serde_json::to_value(edited)?, serde_json::to_value(is)?);
    let mut evidence = is.evidence.clone();
    let is_owners =
        |field: &Field| !void.contains(field) && was.evidence.get(field) != edited.evidence.get(field);
    for field in was.evidence.keys().chain(edited.evidence.keys()).copied().filter(is_owners) {
        evidence.remove(&field);
        evidence.extend(edited.evidence.get(&field).map(|own| (field, own.clone())));
    }
    let key = |field: &Field| if *field == Field::Amount { "money".to_owned() } else { field.to_string() };
    let names =
        |item: &Value| Vec::from_iter(item.as_object().into_iter().flat_map(|fields| fields.keys().cloned()));
    for name in [names(&old), names(&own)].concat() {
        let was_set = old[&name] != own[&name]
            || edited.evidence.keys().any(|field| key(field) == name && is_owners(field));
        if let Some(fields) =
            new.as_object_mut().filter(|_| was_set && !void.iter().any(|field| key(field) == name))
        {
            fields.remove(&name);
            fields.extend(own.get(&name).map(|value| (name, value.clone())));
        }
    }
    Ok(Item { evidence, ..serde_json::from_value(new)? })
}
