//! The replies that a model is asked for. One form serves every provider: a root object with every
//! field required, and no `oneOf`, bounds, patterns or nulls. No name of the owner's is in one,
//! because providers cache schemas.

use serde_json::{Value, json};

/// Also in the prompt, since llama.cpp does not show a model its schema.
pub(crate) const ITEM_FIELDS: &str = "\
kind: action (to do, attend or pay later), transaction (money spent or earned), obligation (money or a thing owed, lent or \
borrowed), repayment (a debt paid back), bill (a cost that people share, whoever paid) or note (none of these). \
quote: the words that it comes from, copied exactly. \
title: a few of those words. \
direction: out or in for a transaction or repayment, owed_to_me or i_owe for an obligation, else none. \
amount, when, thing: copied exactly from the words, never worked out, or empty. \
people: names as written, never the writer. \
payer: for a bill, who paid if not the writer. For a debt or repayment between two other people, who owes or pays. Else empty. \
payee: for a debt or repayment between two other people, who is owed or paid. Else empty. \
split: true for a transaction that the writer paid and shares equally with people. \
waiting: true if someone else must act. \
nature: refund, transfer, share (the writer's part of a bill), invoice or none. \
category, thread, bucket: a valid name, or empty. \
confidence: 0 to 100.";

pub(crate) fn object(properties: Value) -> Value {
    let names: Vec<_> = properties.as_object().into_iter().flat_map(|properties| properties.keys()).collect();
    json!({ "type": "object", "required": names, "additionalProperties": false, "properties": properties })
}

pub(crate) fn text() -> Value {
    json!({ "type": "string" })
}

pub(crate) fn list(of: Value) -> Value {
    json!({ "type": "array", "items": of })
}

fn one_of(names: &[&str]) -> Value {
    json!({ "type": "string", "enum": names })
}

pub(crate) fn item() -> Value {
    object(json!({
        "kind": one_of(&["action", "transaction", "obligation", "repayment", "bill", "note"]),
        "quote": text(),
        "title": text(),
        "direction": one_of(&["none", "out", "in", "owed_to_me", "i_owe"]),
        "amount": text(),
        "when": text(),
        "thing": text(),
        "people": list(text()),
        "payer": text(), "payee": text(), "split": { "type": "boolean" },
        "waiting": { "type": "boolean" },
        "nature": one_of(&["none", "refund", "transfer", "share", "invoice"]),
        "category": text(),
        "thread": text(),
        "bucket": text(),
        "confidence": { "type": "integer" },
    }))
}

pub(crate) fn reading() -> Value {
    let kinds = one_of(&["TASK_SCOPE", "TIME_CONSTRAINTS", "LOCATION_CLARITY", "PROOF_EXPECTATION"]);
    object(
        json!({ "items": list(item()), "questions": list(object(json!({ "type": kinds, "question": text() }))), "remark": text() }),
    )
}

pub(crate) fn plan() -> Value {
    object(json!({ "remark": text(), "next_action": text(), "steps": list(text()) }))
}

pub(crate) fn answer() -> Value {
    object(json!({ "answer": text(), "records": list(text()) }))
}

/// Whether each value is of the type that `schema` gives it. Any field but an item's kind may be left out,
/// which reads as empty.
pub(crate) fn fits(value: &Value, schema: &Value) -> bool {
    match (schema["type"].as_str(), value) {
        (Some("object"), Value::Object(fields)) => {
            schema["properties"].as_object().into_iter().flatten().all(|(name, schema)| {
                fields
                    .get(name)
                    .filter(|field| !field.is_null())
                    .map_or(name != "kind", |field| fits(field, schema))
            })
        }
        (Some("array"), Value::Array(all)) => all.iter().all(|each| fits(each, &schema["items"])),
        (Some("string"), Value::String(_)) => {
            schema["enum"].as_array().is_none_or(|names| names.contains(value))
        }
        (Some("boolean"), Value::Bool(_)) => true,
        (Some("integer"), _) => value.is_u64(),
        _ => false,
    }
}
