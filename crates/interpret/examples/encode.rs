//! Turns examples into the numbers that `training/train.py` takes, so that training and reading see text alike.
//!
//! The first line out says how many labels there are. Then each line in is an example, its locale and the names
//! that its ledger knows, between tabs, and each line out is a list of that example's windows.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use chrono::DateTime;
use qilife_domain::{Known, KnownPerson, Locale, Tz};
use qilife_interpret::{Context, Example, Ledger};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(stdout().lock());
    writeln!(out, "{:?}", Example::LABELS)?;
    for line in stdin().lines() {
        let line = line?;
        let mut cells = line.split('\t');
        let example: Example =
            cells.next().unwrap_or_default().parse().map_err(|fault| format!("{fault} In: {line}"))?;
        let locale: Locale = cells.next().unwrap_or("en-US").parse()?;
        let people = cells.map(|name| KnownPerson { name: name.into(), ..KnownPerson::default() }).collect();
        let ledger = Ledger::new(Known { people, ..Known::default() });
        let context =
            Context::new(DateTime::UNIX_EPOCH.with_timezone(&Tz::UTC), &locale, locale.currency(), &ledger);
        writeln!(out, "{}", serde_json::to_string(&example.encode(&context))?)?;
    }
    Ok(out.flush()?)
}
