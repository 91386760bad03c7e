//! The interpreter through its public interface. Every capture is written on Tuesday 10 March 2026 at 09:00 in Chicago.
//!
//! A capture with marks, as in `training/markup.md`, is composed from those marks. So it tests the parsers and the
//! composer alone, and a new training cannot move it. A plain capture goes through the tagger too.

mod actions;
mod amounts;
mod balances;
mod bills;
mod budgets;
mod categories;
mod dates;
mod doubt;
mod examples;
mod fields;
mod ledger;
mod lists;
mod manual;
mod messages;
mod money;
mod papers;
mod pitfalls;
mod plans;
mod properties;
mod protocol;
mod repeats;
mod times;
mod titles;

use qilife_domain::{Item, ItemKind, Known, KnownPerson, Locale, Party, Reading, Tz, in_zone};
use qilife_interpret::{Context, Example, Ledger, interpret, interpret_example};

fn read_with(text: &str, context: &Context) -> Reading {
    match text.parse::<Example>() {
        Ok(example) if example.text != text => interpret_example(&example, context),
        _ => interpret(text, context),
    }
}

/// Ana, Raj and Dev, who are the group `flat`.
fn flat() -> Known {
    let flatmate =
        |name: &str| KnownPerson { name: name.into(), groups: vec!["Flat".into()], aliases: Vec::new() };
    Known { people: ["Ana", "Raj", "Dev"].map(flatmate).into(), ..Known::default() }
}

fn read_against(known: Known, text: &str) -> Reading {
    with_context("en-US", known, |context| read_with(text, context))
}

fn reads_against(known: impl Fn() -> Known, rows: &[(&str, &str)]) {
    check(rows, |text| summary(&read_against(known(), text)));
}

fn now() -> chrono::DateTime<Tz> {
    in_zone("2026-03-10T09:00:00".parse().expect("a time"), Tz::America__Chicago)
}

fn with_context<T>(locale: &str, known: Known, work: impl FnOnce(&Context) -> T) -> T {
    let locale: Locale = locale.parse().expect("a locale");
    work(&Context::new(now(), &locale, locale.currency(), &Ledger::new(known)))
}

fn read_in(locale: &str, text: &str) -> Reading {
    with_context(locale, Known::default(), |context| read_with(text, context))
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
        item.remind.map(|_| {
            format!(
                "remind {}",
                item.reminders().map(|minutes| minutes.to_string()).collect::<Vec<_>>().join("+")
            )
        }),
        item.start.map(|date| date.format("start %m-%d").to_string()),
        item.incurred.map(|date| date.format("incurred %m-%d").to_string()),
        item.remainder.map(|money| format!("leaving {}", money.decimal())),
        item.someday.then(|| "someday".to_owned()),
        item.after_done.then(|| "after done".to_owned()),
        item.shared.then(|| "shared".to_owned()),
        item.waiting.then(|| "waiting".to_owned()),
        Some(
            item.steps
                .iter()
                .map(|step| format!("{}{}", if step.done { "✓" } else { "·" }, step.title))
                .collect::<String>(),
        )
        .filter(|steps| !steps.is_empty()),
        item.category.clone().filter(|_| item.kind == ItemKind::Budget),
        item.account.clone(),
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
