//! Finding the JSON in a reply. A 200 does not mean that the schema was applied: it may come in
//! prose, in a code fence, after the model's thoughts, or in the field meant for those thoughts.

use qilife_domain::FaultCode;
use serde_json::{Deserializer, Value};

use crate::Result;
use crate::wire::{End, Reply};

/// Of the braces in a reply, how many are tried as the start of its object.
const MOST_STARTS: usize = 32;
/// How models mark thoughts that their server leaves in the text.
const THOUGHT_MARKS: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("[THINK]", "[/THINK]")];

/// The object in a finished reply that has `key`. An object that the model only tried out in its thoughts is none.
pub(crate) fn whole(reply: &Reply, key: &str) -> Result<Value> {
    let said = answer(&reply.text);
    let has_key = |(value, _): &(Value, &str)| value.get(key).is_some();
    let (found, otherwise) = match reply.end {
        Some(End::Declined) => (None, FaultCode::Declined),
        // Its thoughts may have had no opening mark, and were cut off before the closing one.
        Some(End::OutOfTokens) => {
            (objects(said).take(1).find(has_key).filter(|_| opens_with_json(said)), FaultCode::OutOfTokens)
        }
        _ if said.trim().is_empty() => {
            let is_last_word = |(_, rest): &(Value, &str)| rest.trim().trim_matches('`').is_empty();
            (objects(&reply.reasoning).filter(has_key).find(is_last_word), FaultCode::Unreadable)
        }
        _ => (objects(said).find(has_key), FaultCode::Unreadable),
    };
    found.map(|(object, _)| object).ok_or(otherwise.into())
}

/// Whether the model has said something, and that is no start of the JSON.
pub(crate) fn is_prose(reply: &Reply) -> bool {
    let said = answer(&reply.text);
    !said.trim().is_empty() && !opens_with_json(said)
}

/// The elements of `items` that have arrived whole.
pub(crate) fn items_so_far(text: &str) -> Vec<Value> {
    let json = Some(answer(text)).filter(|said| opens_with_json(said));
    let list = json.and_then(|json| json.split_once("\"items\"")).and_then(|(_, rest)| rest.split_once('['));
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
    match THOUGHT_MARKS.iter().find_map(|(_, close)| text.split_once(close)) {
        Some((_, answer)) => answer,
        None if THOUGHT_MARKS.iter().any(|(open, _)| text.trim_start().starts_with(open)) => "",
        None => text,
    }
}

/// With the number of bytes that it took.
fn first_value(text: &str) -> Option<(Value, usize)> {
    let mut values = Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

/// Each with the text that follows it.
fn objects(text: &str) -> impl Iterator<Item = (Value, &str)> {
    let starts = text.match_indices('{').take(MOST_STARTS);
    starts.filter_map(|(at, _)| first_value(&text[at..]).map(|(value, length)| (value, &text[at + length..])))
}

fn opens_with_json(text: &str) -> bool {
    text.trim_start().trim_start_matches('`').trim_start_matches("json").trim_start().starts_with('{')
}
