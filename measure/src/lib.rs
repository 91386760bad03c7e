//! The setting that the benchmark reads captures in.

use chrono::{DateTime, NaiveDate};
use qilife_domain::{Known, KnownPerson, Locale, Reading, Tz, in_zone};
use qilife_interpret::{Context, Ledger, interpret};

pub fn now() -> DateTime<Tz> {
    let wall = NaiveDate::from_ymd_opt(2026, 3, 10).and_then(|day| day.and_hms_opt(9, 0, 0));
    in_zone(wall.unwrap_or_default(), Tz::UTC)
}

pub fn context<'a>(locale: &'a Locale, ledger: &'a Ledger) -> Context<'a> {
    Context::new(now(), locale, locale.currency(), ledger)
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
