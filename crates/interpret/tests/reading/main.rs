//! The interpreter through its public interface. Every capture is written on Tuesday 10 March 2026 at 09:00 in Chicago.

mod amounts;
mod balances;
mod categories;
mod dates;
mod fields;
mod items;
mod ledger;
mod plans;
mod price_tags;
mod properties;
mod protocol;
mod repeats;
mod risk;
mod taken_back;
mod times;
mod titles;
mod unread;
mod voices;

use qilife_domain::{Confidence, Field, Item, ItemKind, Known, Locale, Party, Reading, Tz, in_zone};
use qilife_interpret::{Context, Ledger, interpret_with_grounds};

/// A reading without the doubt that its risk may add, so that fitting the weights again moves no test
/// of a rule. `risk.rs` tests the two together.
fn by_rules(text: &str, context: &Context) -> Reading {
    let (mut reading, grounds) = interpret_with_grounds(text, context);
    if grounds.is_some_and(|grounds| grounds.is_weighed) {
        for kind in reading.items.iter_mut().filter_map(|item| item.evidence.get_mut(&Field::Kind)) {
            kind.confidence = kind.confidence.max(Confidence::THRESHOLD);
        }
    }
    reading
}

fn now() -> chrono::DateTime<Tz> {
    in_zone("2026-03-10T09:00:00".parse().expect("a time"), Tz::America__Chicago)
}

fn with_context<T>(locale: &str, known: Known, work: impl FnOnce(&Context) -> T) -> T {
    let locale: Locale = locale.parse().expect("a locale");
    work(&Context::new(now(), &locale, locale.currency(), &Ledger::new(known)))
}

fn read_in(locale: &str, text: &str) -> Reading {
    with_context(locale, Known::default(), |context| by_rules(text, context))
}

fn read(text: &str) -> Reading {
    read_in("en-US", text)
}

/// The records of a reading on one line, with `?` and the field when it asks.
fn summary(reading: &Reading) -> String {
    let records =
        reading.items.iter().filter(|item| !matches!(item.kind, ItemKind::Person | ItemKind::Thread));
    let question = reading.questions().first().map(|question| format!(" ?{}", question.field));
    records.map(describe).collect::<Vec<_>>().join(" | ") + &question.unwrap_or_default()
}

fn each(all: &[(Party<String>, i64)], with_amounts: bool) -> String {
    let one = |(who, minor): &(Party<String>, i64)| match with_amounts {
        true => format!("{} {}", who.name(), *minor as f64 / 100.0),
        false => format!("by {}", who.name()),
    };
    all.iter().map(one).collect::<Vec<_>>().join(", ")
}

fn describe(item: &Item) -> String {
    let parts = [
        Some(<&str>::from(item.kind).to_owned()),
        matches!(item.kind, ItemKind::Action | ItemKind::Update).then(|| format!("“{}”", item.title)),
        item.direction.map(|direction| <&str>::from(direction).to_owned()),
        item.nature.map(|nature| <&str>::from(nature).to_owned()),
        item.money.map(|money| money.decimal()).or(item.thing.clone()),
        item.amounts()
            .map(|all| format!("{} for {}", each(&all.paid, all.paid.len() > 1), each(&all.shares, true)))
            .or((!item.people.is_empty()).then(|| item.people.join("+"))),
        item.due.map(|date| date.format("due %m-%d").to_string()),
        item.date.map(|date| date.format("%m-%d").to_string()),
        item.time.map(|time| time.to_string()),
        item.remind.map(|minutes| format!("remind {minutes}")),
        item.start.map(|date| date.format("start %m-%d").to_string()),
        item.incurred.map(|date| date.format("incurred %m-%d").to_string()),
        item.remainder.map(|money| format!("leaving {}", money.decimal())),
        item.someday.then(|| "someday".to_owned()),
        item.after_done.then(|| "after done".to_owned()),
        item.shared.then(|| "shared".to_owned()),
        item.waiting.then(|| "waiting".to_owned()),
        item.done.then(|| "done".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn reads_as(rows: &[(&str, &str)]) {
    check(rows, |text| summary(&read(text)));
}

/// Checks every row, so that one run shows all that a change broke.
fn check(rows: &[(&str, &str)], found: impl Fn(&str) -> String) {
    let results = rows.iter().map(|&(text, wanted)| (text, wanted, found(text)));
    let wrong = results.filter(|(_, wanted, found)| wanted != found);
    let report: String = wrong
        .map(|(text, wanted, found)| format!("\n{text:?}\n  wanted {wanted}\n  found  {found}"))
        .collect();
    assert!(report.is_empty(), "{report}");
}
