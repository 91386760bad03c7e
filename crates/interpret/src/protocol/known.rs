//! The `known` key, which stands in for the ledger. Scripts write it by hand, so an entry may be a
//! bare name or an object, and one that makes no sense is left out rather than failing the line.

use chrono::NaiveDate;
use qilife_domain::{
    Currency, Known, KnownAccount, KnownAction, KnownDebt, KnownPerson, KnownTransaction, Lesson, Money,
};
use serde::Deserialize;
use serde_json::Value;

pub fn read(known: &Value, home: Currency, today: NaiveDate) -> Known {
    let mut people = list(&known["people"], person);
    for (group, members) in known["groups"].as_object().into_iter().flatten() {
        for name in list(members, name) {
            match people.iter_mut().find(|person| person.name == name) {
                Some(person) => person.groups.push(group.clone()),
                None => people.push(KnownPerson { name, aliases: Vec::new(), groups: vec![group.clone()] }),
            }
        }
    }
    let mut actions = list(&known["actions"], action);
    for (title, steps) in known["lists"].as_object().into_iter().flatten() {
        actions.retain(|action| action.title != *title);
        actions.push(KnownAction {
            title: title.clone(),
            steps: list(steps, name),
            ..KnownAction::default()
        });
    }
    Known {
        durations: Vec::new(),
        people,
        threads: list(&known["threads"], name),
        buckets: list(&known["buckets"], name),
        labels: list(&known["labels"], name),
        accounts: list(&known["accounts"], |entry| {
            Some(KnownAccount { name: name(entry)?, ..KnownAccount::default() })
        }),
        categories: Default::default(),
        budgeted: list(&known["budgets"], name),
        actions,
        debts: list(&known["debts"], |entry| debt(entry, home)),
        transactions: list(&known["transactions"], |entry| transaction(entry, home, today)),
        lessons: list(&known["lessons"], |entry| Lesson::deserialize(entry).ok()),
    }
}

fn list<T>(entries: &Value, read: impl Fn(&Value) -> Option<T>) -> Vec<T> {
    entries.as_array().into_iter().flatten().filter_map(read).collect()
}

fn name(entry: &Value) -> Option<String> {
    [entry, &entry["name"], &entry["title"]].into_iter().find_map(Value::as_str).map(str::to_owned)
}

fn person(entry: &Value) -> Option<KnownPerson> {
    Some(KnownPerson {
        name: name(entry)?,
        aliases: list(&entry["aliases"], name),
        groups: list(&entry["groups"], name),
    })
}

fn action(entry: &Value) -> Option<KnownAction> {
    Some(KnownAction { id: None, title: name(entry)?, date: date(entry), steps: Vec::new() })
}

fn debt(entry: &Value, home: Currency) -> Option<KnownDebt> {
    Some(KnownDebt {
        id: None,
        person: name(&entry["person"])?,
        direction: entry["direction"].as_str()?.parse().ok()?,
        money: money(entry, home),
        thing: name(&entry["thing"]),
        title: name(&entry["title"]).unwrap_or_default(),
    })
}

fn transaction(entry: &Value, home: Currency, today: NaiveDate) -> Option<KnownTransaction> {
    let date = date(entry).unwrap_or(today);
    Some(KnownTransaction { id: None, title: name(entry)?, money: money(entry, home)?, date })
}

fn date(entry: &Value) -> Option<NaiveDate> {
    entry["date"].as_str()?.parse().ok()
}

fn money(entry: &Value, home: Currency) -> Option<Money> {
    let currency =
        entry["currency"].as_str().map_or(Some(home), |code| Currency::from_code(&code.to_uppercase()))?;
    let amount = &entry["amount"];
    Money::parse(&amount.as_str().map_or_else(|| amount.to_string(), str::to_owned), currency).ok()
}
