//! The setting that the benchmark reads captures in.

use chrono::{NaiveDate, NaiveDateTime};
use qilife_domain::{Known, KnownPerson, Locale, Reading};
use qilife_interpret::{Context, Ledger, interpret};

pub fn now() -> NaiveDateTime {
    NaiveDate::from_ymd_opt(2026, 3, 10).and_then(|day| day.and_hms_opt(9, 0, 0)).unwrap_or_default()
}

pub fn context<'a>(locale: &'a Locale, ledger: &'a Ledger) -> Context<'a> {
    Context { now: now(), locale, currency: locale.currency(), ledger, literal: &[] }
}

pub fn read(text: &str, ledger: &Ledger) -> Reading {
    interpret(text, &context(&Locale::default(), ledger))
}

/// People with the interpreter's own first names, so that captures do name some of them.
pub fn people(count: usize) -> Known {
    let names = include_str!("../../crates/interpret/vocabulary/names.txt");
    let section = names.split("\n[").nth(1).unwrap_or_default();
    let first_names =
        section.lines().skip(2).flat_map(|line| line.split(", ")).filter(|name| !name.is_empty());
    let surnames = ["Okafor", "Lindqvist", "Tamura", "Delgado", "Whitlock", "Menon", "Varley"];
    let person =
        |(first, last): (&str, &str)| KnownPerson { name: format!("{first} {last}"), ..KnownPerson::default() };
    let people = first_names.cycle().zip(surnames.into_iter().cycle()).take(count).map(person);
    Known { people: people.collect(), ..Known::default() }
}
