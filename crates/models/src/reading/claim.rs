//! One item as it was sent, in which any value may be missing or of the wrong type.

use qilife_domain::{Confidence, Direction, ItemKind, Step};
use serde_json::Value;

const MOST_VALUE: usize = 200;
const MOST_LISTED: usize = 20;
/// What models write where they were told to leave a value empty.
const NOTHING: &[&str] = &[
    "none",
    "null",
    "n/a",
    "na",
    "not given",
    "not specified",
    "not mentioned",
    "unknown",
    "unspecified",
    "-",
];

pub(crate) struct Claim<'a> {
    pub kind: ItemKind,
    fields: &'a Value,
}

impl<'a> Claim<'a> {
    pub fn new(fields: &'a Value) -> Option<Self> {
        let kind: ItemKind = words(&fields["kind"], MOST_VALUE).to_lowercase().parse().ok()?;
        (!kind.is_named() && kind != ItemKind::Update).then_some(Self { kind, fields })
    }

    pub fn text(&self, name: &str) -> String {
        words(&self.fields[name], MOST_VALUE)
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        list(&self.fields[name])
    }

    pub fn is(&self, name: &str) -> bool {
        self.fields[name] == true
    }

    pub fn direction(&self) -> Option<Direction> {
        self.text("direction").to_lowercase().parse().ok()
    }

    /// Some models give it from 0 to 1. One that gives none has lowered nothing.
    pub fn confidence(&self) -> Confidence {
        let figure = self.fields["confidence"].as_f64().unwrap_or(100.0);
        Confidence::new(if figure <= 1.0 && self.fields["confidence"].is_f64() {
            figure * 100.0
        } else {
            figure
        } as u8)
    }

    pub fn steps(&self) -> Vec<Step> {
        steps(&self.fields["steps"])
    }
}

/// A value as one line of at most `most` letters, and empty when it only says that there is none.
pub(crate) fn words(value: &Value, most: usize) -> String {
    let given = match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    let parts = given
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|part| !part.is_empty());
    let line: String = parts.collect::<Vec<_>>().join(" ").chars().take(most).collect();
    if NOTHING.contains(&line.to_lowercase().trim_end_matches('.')) { String::new() } else { line }
}

pub(crate) fn steps(value: &Value) -> Vec<Step> {
    let titles = list(value).into_iter().filter(|title| qilife_domain::is_neutral(title, ""));
    titles.map(|title| Step { title, done: false }).collect()
}

fn list(value: &Value) -> Vec<String> {
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    all.iter().map(|one| words(one, MOST_VALUE)).filter(|one| !one.is_empty()).take(MOST_LISTED).collect()
}
