//! The tools that read the ledger. Each sees only what is public.

use qilife_domain::{Currency, Item, ItemView, Money, Record, RecordId, RecordKind, excerpt, same_name};
use qilife_vault::{ActionFilter, Found, Page, Vault};
use serde_json::{Value, json};

use crate::{ModelError, Result};

const MOST_RECORDS: usize = 30;
/// More than are shown, since some may be private.
const MOST_LOOKED_AT: u32 = 300;
const MOST_TEXT: usize = 300;

pub(super) fn people(vault: &Vault, part: &str) -> Result<Value> {
    matching(vault, RecordKind::Person, part)
}

pub(super) fn threads(vault: &Vault, part: &str) -> Result<Value> {
    matching(vault, RecordKind::Thread, part)
}

pub(super) fn debts(vault: &Vault, person: &str) -> Result<Value> {
    let person =
        Some(person).filter(|name| !name.is_empty()).map(|name| one(vault, &[RecordKind::Person], name));
    Ok(reply(vault.public()?.open_debts(person.transpose()?)?))
}

pub(super) fn tab(vault: &Vault, thread: &str) -> Result<Value> {
    let (thread, public) = (one(vault, &[RecordKind::Thread], thread)?, vault.public()?);
    let mut records = vault.related(thread, Page::first(MOST_LOOKED_AT))?;
    records.retain(|record| record.kind().is_money());
    let mut reply = reply(public.of(records)?);
    if let Some(tab) = public.tab(thread)? {
        let amount = |code: &str, minor| Some(Money::signed_decimal(minor, Currency::from_code(code)?));
        let nets = tab
            .nets
            .iter()
            .flat_map(|(member, sums)| sums.iter().map(move |(code, &minor)| (member, code, minor)));
        reply["nets"] = nets.map(|(member, code, minor)| json!({ "person": member.name, "currency": code, "amount": amount(code, minor) })).collect();
        let plan = tab.plan();
        let steps =
            plan.iter().flat_map(|step| step.pays.iter().map(move |(code, &minor)| (step, code, minor)));
        reply["plan"] = steps.map(|(step, code, minor)| json!({ "from": step.from.name, "to": step.to.name, "currency": code, "amount": amount(code, minor) })).collect();
    }
    Ok(reply)
}

pub(super) fn actions(vault: &Vault, within: &str) -> Result<Value> {
    let kinds = [RecordKind::Thread, RecordKind::Bucket, RecordKind::Person];
    let within =
        Some(within).filter(|name| !name.is_empty()).map(|name| one(vault, &kinds, name)).transpose()?;
    let open =
        vault.actions(ActionFilter { within, ..ActionFilter::default() }, Page::first(MOST_LOOKED_AT))?;
    Ok(reply(vault.public()?.of(open)?))
}

pub(super) fn search(vault: &Vault, words: &str) -> Result<Value> {
    let found = vault.search(words, MOST_LOOKED_AT)?.into_iter();
    let ids = found.filter_map(|found| if let Found::Record(id) = found { Some(id) } else { None });
    let mut found = vault.public()?.of(ids.map(|id| Ok(vault.record(id)?.0)).collect::<Result<_>>()?)?;
    // Finding someone by a private name would tell that it is theirs.
    found.retain(|(record, item)| {
        record.kind() != RecordKind::Person || words.split_whitespace().all(|word| has_part(item, word))
    });
    Ok(reply(found))
}

/// Records with the keys that scripts know, less notes.
pub(crate) fn facts(public: Vec<(Record, Item)>) -> Value {
    let fact = |(record, item): (Record, Item)| {
        let title = item.title.chars().take(MOST_TEXT).collect();
        let mut fact = json!(ItemView::from(Item { title, notes: None, job: None, ..item }));
        fact.as_object_mut().map(|fields| fields.remove("confidence"));
        (fact["id"], fact["recorded"]) = (json!(record.id), json!(record.day()));
        fact
    };
    public.into_iter().take(MOST_RECORDS).map(fact).collect()
}

fn reply(public: Vec<(Record, Item)>) -> Value {
    json!({ "more": public.len() > MOST_RECORDS, "records": facts(public) })
}

fn names(item: &Item) -> impl Iterator<Item = &String> {
    [&item.title].into_iter().chain(&item.aliases)
}

fn has_part(item: &Item, part: &str) -> bool {
    names(item).chain(&item.groups).any(|name| name.to_lowercase().contains(&part.to_lowercase()))
}

fn matching(vault: &Vault, kind: RecordKind, part: &str) -> Result<Value> {
    let mut all = vault.public()?.all(kind)?;
    all.retain(|(_, item)| has_part(item, part));
    Ok(reply(all))
}

/// By name in any letter case, by a first name or an alias, or by id. Otherwise it lists the valid ones.
pub(super) fn one(vault: &Vault, kinds: &[RecordKind], name: &str) -> Result<RecordId> {
    let (public, mut all) = (vault.public()?, Vec::new());
    for &kind in kinds {
        all.extend(public.all(kind)?);
    }
    let is_it = |(record, item): &&(Record, Item)| {
        record.id.to_string() == name.to_lowercase() || names(item).any(|own| same_name(own, name))
    };
    let by_first_name = |(record, _): &&(Record, Item)| {
        record.kind() == RecordKind::Person
            && record.title.split(' ').next().is_some_and(|first| same_name(first, name))
    };
    let found: Vec<_> = all
        .iter()
        .find(is_it)
        .map_or_else(|| all.iter().filter(by_first_name).collect(), |exact| vec![exact]);
    if let [(only, _)] = found[..] {
        return Ok(only.id);
    }
    let valid = if found.is_empty() { all.iter().collect() } else { found };
    let valid: Vec<_> = valid.iter().take(MOST_RECORDS).map(|(record, _)| excerpt(&record.title)).collect();
    let kinds = kinds.iter().map(<&str>::from).collect::<Vec<_>>().join(" or ");
    Err(ModelError::BadCall(format!(
        "“{}” does not name one {kinds}. The valid names are: {}.",
        excerpt(name),
        valid.join(", ")
    )))
}
