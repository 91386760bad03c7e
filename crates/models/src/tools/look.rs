//! The tools that read the ledger. What came from a private capture is left out of each.

use qilife_domain::{Body, Item, ItemView, Names, Record, RecordId, RecordKind, excerpt, same_name};
use qilife_vault::{ActionFilter, Found, Page, Vault};
use serde_json::{Value, json};

use crate::{ModelError, Result};

const MOST_RECORDS: usize = 30;
const MOST_TEXT: usize = 300;

pub(super) fn people(vault: &Vault, part: &str) -> Result<Value> {
    reply(vault, matching(vault, RecordKind::Person, part)?)
}

pub(super) fn threads(vault: &Vault, part: &str) -> Result<Value> {
    reply(vault, matching(vault, RecordKind::Thread, part)?)
}

pub(super) fn debts(vault: &Vault, person: &str) -> Result<Value> {
    let person =
        Some(person).filter(|name| !name.is_empty()).map(|name| one(vault, &[RecordKind::Person], name));
    let mut records = Vec::new();
    for debt in vault.outstanding(person.transpose()?)? {
        // It is shown as what remains of it.
        let mut record = vault.record(debt.id)?.0;
        if let Body::Obligation(own) = &mut record.body {
            own.claim = debt.remaining;
        }
        records.push(record);
    }
    reply(vault, records)
}

pub(super) fn actions(vault: &Vault, within: &str) -> Result<Value> {
    let kinds = [RecordKind::Thread, RecordKind::Bucket, RecordKind::Person];
    let within =
        Some(within).filter(|name| !name.is_empty()).map(|name| one(vault, &kinds, name)).transpose()?;
    reply(
        vault,
        vault.actions(
            ActionFilter { within, ..ActionFilter::default() },
            Page::first(MOST_RECORDS as u32 + 1),
        )?,
    )
}

pub(super) fn search(vault: &Vault, words: &str) -> Result<Value> {
    let found = vault.search(words, 3 * MOST_RECORDS as u32)?.into_iter();
    let ids = found.filter_map(|found| if let Found::Record(id) = found { Some(id) } else { None });
    reply(vault, ids.map(|id| Ok(vault.record(id)?.0)).collect::<Result<_>>()?)
}

/// Records with the keys that scripts know, less notes, and less whatever is private.
pub(crate) fn facts(vault: &Vault, records: Vec<Record>) -> Result<Value> {
    let (mut names, mut shown) = (Names::new(), Vec::new());
    for (id, name) in vault.names(&records)? {
        names.extend((!vault.is_private(&vault.record(id)?.0)?).then_some((id, name)));
    }
    for record in records.iter().take(MOST_RECORDS) {
        if !vault.is_private(record)? {
            let title = record.title.chars().take(MOST_TEXT).collect();
            let mut fact =
                json!(ItemView::from(Item { title, notes: None, job: None, ..record.to_item(&names) }));
            fact.as_object_mut().map(|fields| fields.remove("confidence"));
            (fact["id"], fact["recorded"]) = (json!(record.id), json!(record.day()));
            shown.push(fact);
        }
    }
    Ok(shown.into())
}

fn reply(vault: &Vault, records: Vec<Record>) -> Result<Value> {
    Ok(json!({ "more": records.len() > MOST_RECORDS, "records": facts(vault, records)? }))
}

fn matching(vault: &Vault, kind: RecordKind, part: &str) -> Result<Vec<Record>> {
    let (mut all, part) = (vault.records(kind, Page::ALL)?, part.to_lowercase());
    all.retain(|record| record.names().any(|name| name.to_lowercase().contains(&part)));
    Ok(all)
}

/// By name in any letter case, by a first name or an alias, or by id. Otherwise it lists the valid ones.
pub(super) fn one(vault: &Vault, kinds: &[RecordKind], name: &str) -> Result<RecordId> {
    let mut all = Vec::new();
    for &kind in kinds {
        for record in vault.records(kind, Page::ALL)? {
            all.extend((!vault.is_private(&record)?).then_some(record));
        }
    }
    let is_it = |record: &&Record| {
        record.id.to_string() == name.to_lowercase() || record.names().any(|own| same_name(own, name))
    };
    let by_first_name = |record: &&Record| {
        matches!(record.body, Body::Person(_))
            && record.title.split(' ').next().is_some_and(|first| same_name(first, name))
    };
    let found: Vec<_> = all
        .iter()
        .find(is_it)
        .map_or_else(|| all.iter().filter(by_first_name).collect(), |exact| vec![exact]);
    if let [only] = found[..] {
        return Ok(only.id);
    }
    let valid = if found.is_empty() { all.iter().collect() } else { found };
    let valid: Vec<_> = valid.iter().take(MOST_RECORDS).map(|record| excerpt(&record.title)).collect();
    let kinds = kinds.iter().map(<&str>::from).collect::<Vec<_>>().join(" or ");
    Err(ModelError::BadCall(format!(
        "“{}” does not name one {kinds}. The valid names are: {}.",
        excerpt(name),
        valid.join(", ")
    )))
}
