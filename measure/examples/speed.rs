//! Times the interpreter against `duckling`, against a full ledger and against longer text. Only
//! ratios from one run are judged, so the result does not depend on the machine's speed.

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use duckling::{DimensionKind, Lang, Options};
use qilife_interpret::Ledger;
use qilife_measure::{people, read};

const LIMIT: usize = 64 * 1024;
/// Eight times the text may take this many times as long. Quadratic work would take 64.
const MOST_GROWTH: f64 = 24.0;

const WALLS: &[(&str, &str)] = &[
    ("digits", "7"),
    ("spaced digits", "123 "),
    ("separators", ",.;-/: "),
    ("quotes", "\"a '"),
    ("one list", "milk, "),
    ("prices", "tea 4 "),
    ("dates", "fri 3pm "),
    ("names", "Sam and "),
    ("one clause", "paid Sam to "),
    ("fillers", "um really "),
    ("short forms", "dr."),
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of captures, one JSON object a line")?;
    let mut captures = Vec::new();
    for line in std::fs::read_to_string(path)?.lines() {
        let row: serde_json::Value = serde_json::from_str(line)?;
        captures.push(row["text"].as_str().ok_or("a row has no text")?.to_owned());
    }
    let start_up = fastest(1, || drop(black_box(read("milk", &Ledger::default()))));
    println!("{:.1} ms for the first capture, which loads the vocabulary", start_up * 1e3);
    let (empty, full) = (Ledger::default(), Ledger::new(people(1000)));
    let read_all =
        |ledger| fastest(20, || captures.iter().for_each(|text| drop(black_box(read(text, ledger)))));
    let (ours, with_people, theirs) = (read_all(&empty), read_all(&full), duckling_time(&captures));
    println!("{:.1} µs a capture", ours * 1e6 / captures.len() as f64);

    let mut holds = report("times duckling's speed", theirs / ours, |ratio| ratio >= 10.0);
    holds &= report("times the cost with 1,000 people", with_people / ours, |ratio| ratio <= 2.0);
    let prose = captures.join("\n");
    for (name, unit) in WALLS.iter().chain(&[("captures", prose.as_str())]) {
        let time = |bytes| {
            let wall = unit.repeat(LIMIT / unit.len() + 1);
            let text = &wall[..wall.floor_char_boundary(bytes)];
            fastest(7, || drop(black_box(read(text, &full))))
        };
        let label = format!("times the cost from 8 to 64 KiB of {name}");
        holds &= report(&label, time(LIMIT) / time(LIMIT / 8), |ratio| ratio <= MOST_GROWTH);
    }
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Duckling is asked only for the two kinds of value that both find.
fn duckling_time(captures: &[String]) -> f64 {
    let (locale, context) = (duckling::Locale::new(Lang::EN, None), duckling::Context::default());
    let kinds = [DimensionKind::Time, DimensionKind::AmountOfMoney];
    let parse = |text: &String| {
        drop(black_box(duckling::parse(text, &locale, &kinds, &context, &Options::default())))
    };
    fastest(3, || captures.iter().for_each(parse))
}

/// The least of several timings in seconds, which is the one that other work disturbed least.
fn fastest(runs: usize, work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

fn report(label: &str, ratio: f64, holds: impl Fn(f64) -> bool) -> bool {
    println!("{ratio:7.2} {label}{}", if holds(ratio) { "" } else { "  MISSED" });
    holds(ratio)
}
