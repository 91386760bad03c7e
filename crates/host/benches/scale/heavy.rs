//! Work on one thing that has grown for ten years, against the same thing at a tenth of its size.

use qilife_host::Host;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::report::{Report, medians, timed};
use crate::{Bench, host};

const ROUNDS: usize = 11;

struct Life {
    host: Host,
    _vault: TempDir,
}

impl Life {
    fn new(bench: &Bench) -> Self {
        let vault = bench.scratch();
        Self { host: host(vault.path()), _vault: vault }
    }

    fn call(&self, name: &str, request: Value) -> Value {
        self.host.call(name, request).expect(name)
    }

    fn add(&self, pairs: &[(&str, &str)]) -> Value {
        self.call("create", json!({ "fields": fields(pairs) }))["id"].take()
    }

    /// The milliseconds that the accept takes.
    fn accept(&self, text: &str) -> f64 {
        let id = self.call("capture", json!({ "text": text }))["id"].take();
        timed(|| self.call("accept", json!({ "id": id, "as_is": true }))).1
    }
}

fn fields(pairs: &[(&str, &str)]) -> Vec<Value> {
    pairs.iter().map(|(field, value)| json!({ "field": field, "value": value })).collect()
}

pub fn edits(bench: &Bench, report: &mut Report) {
    let edit = |(life, id): &(Life, Value), number: usize| {
        life.call(
            "edit",
            json!({ "id": id, "fields": fields(&[("title", &format!("paint wall {number}"))]) }),
        )
    };
    let records = [2000, 200].map(|edits| {
        let life = Life::new(bench);
        let id = life.add(&[("kind", "action"), ("title", "paint the wall")]);
        let record = (life, id);
        (0..edits).for_each(|number| drop(edit(&record, number)));
        record
    });
    let [many, few] =
        medians(ROUNDS, |at, _| timed(|| records[at].0.call("why", json!({ "id": records[at].1 }))).1);
    report.at_most(12.0, "`why` after 2,000 edits to 200", many, few, "ms");
    let [many, few] = medians(ROUNDS, |at, round| timed(|| edit(&records[at], round)).1);
    report.at_most(1.5, "one more edit, after 2,000 to 200", many, few, "ms");
}

pub fn inbox(bench: &Bench, report: &mut Report) {
    let lives = [10_000, 1000].map(|waiting| {
        let life = Life::new(bench);
        life.accept("Ana owes me 1 for gum");
        let texts = [
            "call the plumber",
            "groceries 12.50",
            "lunch with Ana 9",
            "Ana paid me back 2",
            "Ben owes me 4",
        ];
        for text in texts.iter().cycle().take(waiting) {
            life.call("capture", json!({ "text": text }));
        }
        life
    });
    let [full, light] =
        medians(ROUNDS, |at, round| lives[at].accept(&format!("Ana owes me {}.25 for the taxi", round + 3)));
    report.at_most(1.5, "accept a debt, with 10,000 in the inbox to 1,000", full, light, "ms");
}

pub fn never_square(bench: &Bench, report: &mut Report) {
    let lives = [5000, 500].map(|records| {
        let life = Life::new(bench);
        for number in 0..records {
            let (kind, direction, amount) = if number % 2 == 0 {
                ("obligation", "owed_to_me", "10")
            } else {
                ("repayment", "in", "9.97")
            };
            life.add(&[
                ("kind", kind),
                ("title", "lunch"),
                ("direction", direction),
                ("people", "Ana"),
                ("amount", amount),
            ]);
        }
        life
    });
    let [long, short] =
        medians(ROUNDS, |at, round| lives[at].accept(&format!("Ana paid me back 0.{}", round + 10)));
    report.at_most(
        1.5,
        "a repayment with someone never square, after 5,000 records to 500",
        long,
        short,
        "ms",
    );
}
