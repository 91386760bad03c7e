//! Other captures' drafts can quote an erased record, as `move it to friday` quotes the action's title.

use std::collections::BTreeSet;

use qilife_domain::{Draft, excerpt};
use rusqlite::Connection;
use serde_json::Value;
use uuid::Uuid;

use super::{Erasure, derived};
use crate::document::{self, Document, Entry};
use crate::tables::read;
use crate::write::Write;
use crate::{Result, search};

const IN_THEIR_PLACE: &str = "(erased)";
/// The keys under which a draft has free text.
const TEXT_KEYS: [&str; 10] =
    ["title", "target", "thing", "people", "thread", "notes", "reason", "question", "label", "remark"];

/// Every text, title and name that the documents have ever had, also as far as a message quotes it.
pub(super) fn phrases(db: &Connection, found: &derived::Found) -> Result<BTreeSet<String>> {
    let mut phrases = BTreeSet::new();
    for &id in found.keys() {
        for change in document::load(db, id)?.map(|mut doc| doc.history()).transpose()?.unwrap_or_default() {
            match Entry::from_fields(&change.state.fields) {
                Ok(Entry::Capture(capture)) => phrases.extend([capture.text]),
                Ok(Entry::Record(record)) => {
                    phrases.extend(
                        record
                            .names()
                            .chain(record.claim().and_then(|claim| claim.value.thing()))
                            .map(Into::into),
                    );
                }
                _ => {}
            }
        }
    }
    let quoted: Vec<_> =
        phrases.iter().map(|phrase| excerpt(phrase).trim_end_matches('…').to_owned()).collect();
    phrases.extend(quoted);
    phrases.retain(|phrase| phrase.contains(char::is_alphanumeric));
    Ok(phrases)
}

/// As it stands inside a JSON string.
pub(super) fn in_json(phrase: &str) -> String {
    let quoted = Value::from(phrase).to_string();
    quoted[1..quoted.len() - 1].into()
}

/// Gives each draft that quotes one of `phrases` a successor without it. A phrase that is still in some
/// capture or record is no secret, and is left.
pub(super) fn replace_drafts(write: &mut Write<'_>, phrases: BTreeSet<String>) -> Result<()> {
    let mut secret = Vec::new();
    for phrase in phrases {
        secret.extend(search::with_phrase(write.db, &phrase, 1)?.is_empty().then_some(phrase));
    }
    secret.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
    let needles: Vec<_> = secret.iter().map(|phrase| in_json(phrase)).collect();

    let sql = "SELECT id, bytes FROM documents WHERE kind = 'draft' AND ?1";
    let quoting = read::all(write.db, sql, [!secret.is_empty()], |row| {
        let Ok(mut doc) = Document::load(&row.get::<Vec<u8>>("bytes")?) else { return Ok(None) };
        let text = doc.all_text();
        if !needles.iter().any(|needle| text.contains(needle)) {
            return Ok(None);
        }
        let mut states =
            doc.history()?.into_iter().filter_map(|change| Entry::from_fields(&change.state.fields).ok());
        let has_quoted = states
            .any(|entry| serde_json::to_value(entry).is_ok_and(|mut json| blank(&mut json, &secret, false)));
        has_quoted.then(|| row.required::<Uuid>("id")).transpose()
    })?;

    let mut erasure = Erasure::default();
    for id in quoting.into_iter().flatten() {
        let Some((Entry::Draft(old), live)) = document::load_entry(write.db, id)? else { continue };
        let mut json = serde_json::to_value(&old)?;
        blank(&mut json, &secret, false);
        let new = Draft { id: old.id.successor(), ..serde_json::from_value(json)? };
        erasure.documents.push(id);
        erasure.successors.push((id, new.id.0));
        write.put(Entry::Draft(new.clone()))?;
        write.set_live(new.id.0, live)?;
    }
    if erasure.documents.is_empty() { Ok(()) } else { write.put(erasure.sealed()?) }
}

/// Takes the phrases out of the free text in `json`, and says whether there were any.
fn blank(json: &mut Value, phrases: &[String], is_text: bool) -> bool {
    match json {
        Value::String(text) if is_text => {
            let was = text.clone();
            phrases.iter().for_each(|phrase| *text = without(text, phrase));
            *text != was
        }
        Value::Array(all) => all.iter_mut().fold(false, |any, value| blank(value, phrases, is_text) | any),
        Value::Object(all)
            if all.get("thread").is_some_and(|name| phrases.iter().any(|phrase| name == phrase)) =>
        {
            // Or accepting it would make a thread of what is left.
            all.remove("thread");
            blank(json, phrases, is_text);
            true
        }
        Value::Object(all) => all
            .iter_mut()
            .fold(false, |any, (key, value)| blank(value, phrases, TEXT_KEYS.contains(&key.as_str())) | any),
        _ => false,
    }
}

/// Only as whole words, so that `rent` is not taken out of `current`.
fn without(text: &str, phrase: &str) -> String {
    let (mut left, mut from) = (String::new(), 0);
    for (at, _) in text.match_indices(phrase) {
        if !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + phrase.len()..].starts_with(char::is_alphanumeric)
        {
            left += &text[from..at];
            left += IN_THEIR_PLACE;
            from = at + phrase.len();
        }
    }
    left + &text[from..]
}
