//! Timings, and ratios held to their targets.

use std::process::ExitCode;
use std::time::Instant;

#[derive(Default)]
pub struct Report {
    missed: u32,
}

impl Report {
    /// `ours` may be `most` times `other`.
    pub fn at_most(&mut self, most: f64, label: &str, ours: f64, other: f64, unit: &str) {
        let (ratio, holds) = (ours / other, ours / other <= most);
        self.missed += u32::from(!holds);
        let verdict = if holds { "" } else { "  MISSED" };
        println!("{ratio:7.3} (at most {most:<5}) {label}: {ours:.2} to {other:.2} {unit}{verdict}");
    }

    pub fn end(self) -> ExitCode {
        println!("{} missed", self.missed);
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// What `work` gave, and its milliseconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// The median of what each contender measures. They take turns, so that a busy moment slows them alike.
pub fn medians<const N: usize>(rounds: usize, mut measure: impl FnMut(usize, usize) -> f64) -> [f64; N] {
    let mut all = [const { Vec::new() }; N];
    for round in 0..rounds {
        all.iter_mut().enumerate().for_each(|(contender, own)| own.push(measure(contender, round)));
    }
    all.map(median)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
