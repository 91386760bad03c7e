//! Finding the JSON in a reply. A 200 does not mean that the schema was applied: it may come in
//! prose, in a code fence, after the model's thoughts, or in the field meant for those thoughts.

use qilife_domain::FaultCode;
use serde_json::{Deserializer, Value};

use crate::Result;
use crate::wire::{End, Reply};

/// Of the braces in a reply, how many are tried as the start of its object.
const MOST_STARTS: usize = 32;

/// The object in a finished reply that has `key`.
pub(crate) fn whole(reply: &Reply, key: &str) -> Result<Value> {
    let find = |text: &str| {
        let mut objects =
            text.match_indices('{').take(MOST_STARTS).filter_map(|(at, _)| first_value(&text[at..]));
        objects.find(|(value, _)| value.get(key).is_some()).map(|(value, _)| value)
    };
    match (reply.end, find(answer(&reply.text)).or_else(|| find(&reply.reasoning))) {
        (Some(End::Declined), _) => Err(FaultCode::Declined.into()),
        (_, Some(object)) => Ok(object),
        (Some(End::OutOfTokens), _) => Err(FaultCode::OutOfTokens.into()),
        _ => Err(FaultCode::Unreadable.into()),
    }
}

/// The elements of `items` that have arrived whole.
pub(crate) fn items_so_far(text: &str) -> Vec<Value> {
    let list = answer(text).split_once("\"items\"").and_then(|(_, rest)| rest.split_once('['));
    let (mut rest, mut items) = (list.map_or("", |(_, rest)| rest), Vec::new());
    while items.len() < super::MOST_ITEMS
        && let Some((item @ Value::Object(_), length)) = first_value(rest)
    {
        items.push(item);
        rest = rest[length..].trim_start().trim_start_matches(',');
    }
    items
}

fn answer(text: &str) -> &str {
    match text.split_once("</think>") {
        Some((_, answer)) => answer,
        None if text.trim_start().starts_with("<think>") => "",
        None => text,
    }
}

/// With the number of bytes that it took.
fn first_value(text: &str) -> Option<(Value, usize)> {
    let mut values = Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}
