//! Times the interpreter against `duckling`, against a full ledger and against longer text. Only
//! ratios from one run are judged, so the result does not depend on the machine's speed.

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use duckling::{DimensionKind, Lang, Options};
use qilife_interpret::Ledger;
use qilife_measure::{people, read};

/// Captures are joined until they have this many words.
const WORDS: usize = 15;
const STRETCH: usize = 128;
const MOST_MIB: f64 = 60.0;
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
    let mut texts = Vec::new();
    for line in std::fs::read_to_string(path)?.lines() {
        let row: serde_json::Value = serde_json::from_str(line)?;
        texts.push(row["text"].as_str().ok_or("a row has no text")?.to_owned());
    }
    let prose = texts.join("; ");
    let words: Vec<_> = prose.split_whitespace().collect();
    let captures: Vec<_> = words.chunks_exact(WORDS).map(|words| words.join(" ")).collect();
    let (empty, full) = (Ledger::default(), Ledger::new(people(1000)));

    let before = peak_mib()?;
    let start_up = fastest(1, |_| drop(black_box(read("milk", &empty))));
    println!("{:.1} ms for the first capture, which loads the network", start_up * 1e3);
    let read_all = |ledger, first: usize| {
        fastest(3, |run| {
            captures.iter().for_each(|text| drop(black_box(read(&anew(text, first + run), ledger))))
        })
    };
    let (ours, with_people) = (read_all(&empty, 0), read_all(&full, 3));
    println!("{:.1} ms for a capture of {WORDS} words", ours * 1e3 / captures.len() as f64);

    let mut holds = report("times the cost with 1,000 people", with_people / ours, |ratio| ratio <= 2.0);
    holds &= report("MiB more memory", peak_mib()? - before, |mib| mib <= MOST_MIB);
    let walls = WALLS.iter().map(|(name, unit)| (*name, vec![unit.repeat(STRETCH / unit.len() + 1)]));
    for (name, stretches) in [("captures", captures.clone())].into_iter().chain(walls) {
        let time = |bytes| {
            let mut wall = String::new();
            for (at, stretch) in stretches.iter().cycle().enumerate().take(bytes / WORDS) {
                wall += &anew(stretch, at + bytes);
            }
            fastest(1, |_| drop(black_box(read(&wall[..wall.floor_char_boundary(bytes)], &full))))
        };
        let (short, long) = (time(LIMIT / 8), time(LIMIT));
        let label = format!(
            "times the cost from 8 to 64 KiB of {name} ({long:.1} s, {:.0} MiB at the peak so far)",
            peak_mib()? - before
        );
        holds &= report(&label, long / short, |ratio| ratio <= MOST_GROWTH);
    }

    // Timed again beside duckling, which runs last so that its memory is not counted.
    let ratio = read_all(&empty, 6) / duckling_time(&captures);
    holds &= report("times duckling's time", ratio, |ratio| ratio <= 10.0);
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `text` with a first word that differs for each `turn`, since the interpreter remembers what it has read.
fn anew(text: &str, turn: usize) -> String {
    let letter = |at: u32| char::from(b'a' + (turn / 26_usize.pow(at) % 26) as u8);
    format!(" {}{}{} {text}", letter(0), letter(1), letter(2))
}

/// As Linux counts it, with the pages of the weights.
fn peak_mib() -> Result<f64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak is given")?;
    Ok(line.trim().trim_end_matches(" kB").parse::<f64>()? / 1024.0)
}

/// Duckling is asked only for the two kinds of value that both find.
fn duckling_time(captures: &[String]) -> f64 {
    let (locale, context) = (duckling::Locale::new(Lang::EN, None), duckling::Context::default());
    let kinds = [DimensionKind::Time, DimensionKind::AmountOfMoney];
    let parse = |text: &String| {
        drop(black_box(duckling::parse(text, &locale, &kinds, &context, &Options::default())))
    };
    fastest(3, |_| captures.iter().for_each(parse))
}

/// The least of several timings in seconds, which is the one that other work disturbed least.
fn fastest(runs: usize, work: impl Fn(usize)) -> f64 {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}

fn report(label: &str, ratio: f64, holds: impl Fn(f64) -> bool) -> bool {
    println!("{ratio:7.2} {label}{}", if holds(ratio) { "" } else { "  MISSED" });
    holds(ratio)
}
