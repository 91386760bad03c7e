//! Three devices accept, edit, undo, settle and choose in flags at random, beside a model that knows
//! nothing of documents or drafts. In the model each sum of money is a register: a write replaces the
//! writes that its device has heard of, and a choice in a flag writes what that side showed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Device, MemoryStorage, pair, settle};
use crate::support::{fields, lines};

/// Each with its person, and 1 where it adds to what they owe.
const CAPTURES: [(&str, &str, i64); 5] = [
    ("lent Ana 1", "Ana", 1),
    ("Ana owes me 2 for lunch", "Ana", 1),
    ("Ana paid me back 0.25", "Ana", -1),
    ("I owe Raj 4", "Raj", -1),
    ("borrowed 8 from Raj", "Raj", -1),
];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Sum {
    Captured(usize),
    /// Of one balance with one person, so the same settlement twice is one sum. The number is how many
    /// such the device already had.
    Settled(&'static str, i64, usize),
}

#[derive(Debug)]
struct Write {
    sum: Sum,
    cents: i64,
    /// An amount that the owner typed must never lose without a flag.
    is_typed: bool,
    replaces: BTreeSet<usize>,
}

/// The sums that one step wrote, each with the writes that it held before, and the one after.
type Step = Vec<(Sum, BTreeSet<usize>, usize)>;

#[derive(Default)]
struct Model {
    writes: Vec<Write>,
    /// Of each device, and last of the storage.
    heard: [BTreeSet<usize>; 4],
    steps: [Vec<Step>; 3],
    /// The record that stands for each settlement, by which its flags are known.
    records: BTreeMap<Sum, Value>,
}

impl Sum {
    fn person(&self) -> &'static str {
        match self {
            Self::Captured(at) => CAPTURES[*at].1,
            Self::Settled(person, ..) => person,
        }
    }
}

impl Model {
    fn standing(&self, device: usize, sum: &Sum) -> BTreeSet<usize> {
        let own: BTreeSet<_> =
            self.heard[device].iter().copied().filter(|&at| self.writes[at].sum == *sum).collect();
        own.iter()
            .copied()
            .filter(|at| own.iter().all(|&other| !self.writes[other].replaces.contains(at)))
            .collect()
    }

    /// Writes each of `values` beside the others, and returns the last.
    fn write(&mut self, device: usize, sum: &Sum, values: Vec<(i64, bool)>) -> usize {
        let replaces = self.heard[device].clone();
        for (cents, is_typed) in values {
            self.heard[device].insert(self.writes.len());
            self.writes.push(Write { sum: sum.clone(), cents, is_typed, replaces: replaces.clone() });
        }
        self.writes.len() - 1
    }

    fn step(&mut self, device: usize, values: Vec<(Sum, i64)>, is_typed: bool) {
        let mut write = |(sum, cents)| {
            let before = self.standing(device, &sum);
            let after = self.write(device, &sum, vec![(cents, is_typed)]);
            (sum, before, after)
        };
        let step = values.into_iter().map(&mut write).collect();
        self.steps[device].push(step);
    }

    /// The balances with `person` that need no flag. There are none when two typed amounts differ.
    fn balances(&self, device: usize, person: &str) -> BTreeSet<i64> {
        let sums: BTreeSet<_> =
            self.writes.iter().map(|write| &write.sum).filter(|sum| sum.person() == person).collect();
        sums.into_iter().fold([0].into(), |totals, sum| {
            let standing: Vec<_> =
                self.standing(device, sum).into_iter().map(|at| &self.writes[at]).collect();
            let loses_nothing =
                |cents: &i64| standing.iter().all(|write| !write.is_typed || write.cents == *cents);
            let values = standing
                .iter()
                .map(|write| write.cents)
                .chain(standing.is_empty().then_some(0))
                .filter(loses_nothing);
            values.flat_map(|cents| totals.iter().map(move |total| total + cents)).collect()
        })
    }
}

struct Run {
    store: MemoryStorage,
    devices: Vec<Device>,
    captures: Vec<Value>,
    model: Model,
    log: Vec<String>,
}

fn cents(amount: &Value) -> i64 {
    amount.as_str().map_or(0, |amount| amount.replace('.', "").parse().expect("an amount"))
}

/// What debts and repayments add to what the owner is owed.
fn total<'a>(items: impl IntoIterator<Item = &'a Value>) -> i64 {
    let sign = |item: &Value| {
        if ["owed_to_me", "out"].contains(&item["direction"].as_str().unwrap_or_default()) { 1 } else { -1 }
    };
    items.into_iter().map(|item| sign(item) * cents(&item["amount"])).sum()
}

fn all(list: Value) -> Vec<Value> {
    serde_json::from_value(list).expect("a list")
}

impl Run {
    fn new() -> Self {
        let (store, first, _, []) = pair([]);
        first.add("kind=person|title=Ana");
        first.add("kind=person|title=Raj");
        let capture = |(minute, (text, ..)): (usize, &(&str, &str, i64))| {
            first.run("capture", json!({ "text": text, "at": format!("2026-03-10T08:0{minute}:00") }))["id"]
                .take()
        };
        let captures: Vec<_> = CAPTURES.iter().enumerate().map(capture).collect();
        first.run("amend", json!({ "id": captures[2], "item": 1, "fields": fields(&["write_debt=no"]) }));
        first.sync(&store);
        let devices = (0..3).map(|_| first.copy()).collect();
        Self { store, devices, captures, model: Model::default(), log: Vec::new() }
    }

    fn money(&self, device: usize) -> Vec<Value> {
        [all(self.devices[device].list("obligation")), all(self.devices[device].list("repayment"))].concat()
    }

    fn balance(&self, device: usize, person: &str) -> i64 {
        all(self.devices[device].look("balances"))
            .iter()
            .filter(|own| own["person"] == person)
            .map(|own| cents(&own["amount"]))
            .sum()
    }

    fn is_record_of(&self, sum: &Sum, record: &Value) -> bool {
        match sum {
            Sum::Captured(at) => record["capture"] == self.captures[*at],
            Sum::Settled(..) => self.model.records.get(sum) == Some(&record["id"]),
        }
    }

    fn shown(&self, device: usize, sum: &Sum) -> i64 {
        total(self.money(device).iter().filter(|record| self.is_record_of(sum, record)))
    }

    /// Each conflict, with the sums that it names.
    fn conflicts(&self, device: usize) -> Vec<(Value, Vec<Sum>)> {
        let settled =
            self.model.records.keys().filter(|sum| !self.model.standing(device, sum).is_empty()).cloned();
        let sums: Vec<_> = (0..CAPTURES.len()).map(Sum::Captured).chain(settled).collect();
        let names = |flag: &Value, sum: &Sum| {
            matches!(sum, Sum::Captured(at) if flag["message"].to_string().contains(&format!("“{}”", CAPTURES[*at].0)))
                || self.is_record_of(sum, &flag["records"][0])
        };
        let flags =
            all(self.devices[device].look("flags")).into_iter().filter(|flag| flag["kind"] == "conflict");
        flags
            .map(|flag| (flag.clone(), sums.iter().filter(|sum| names(&flag, sum)).cloned().collect()))
            .collect()
    }

    fn accept(&mut self, device: usize, at: usize, typed: Option<i64>) {
        let view = self.devices[device].run("show_capture", json!({ "id": self.captures[at] }));
        if view["status"] == "pending" {
            let set =
                typed.map(|amount| json!([{ "item": 1, "fields": fields(&[&format!("amount={amount}")]) }]));
            self.devices[device].run("accept", json!({ "id": view["id"], "set": set, "as_is": true }));
            let cents =
                typed.map_or(total([&view["draft"]["items"][0]]), |amount| CAPTURES[at].2 * amount * 100);
            self.log.push(format!("{device} accepts {at} at {cents}"));
            self.model.step(device, vec![(Sum::Captured(at), cents)], typed.is_some());
        }
    }

    fn edit(&mut self, device: usize, at: usize, amount: i64) {
        if let Some(record) = self.money(device).iter().find(|record| record["capture"] == self.captures[at])
        {
            self.devices[device].edit(&record["id"], &format!("amount={amount}"));
            self.log.push(format!("{device} edits {at} to {amount}"));
            self.model.step(device, vec![(Sum::Captured(at), CAPTURES[at].2 * amount * 100)], true);
        }
    }

    fn settle_up(&mut self, device: usize, person: &'static str) {
        let (balance, before) = (self.balance(device, person), self.money(device));
        if balance != 0 {
            self.devices[device].run("settle", json!({ "person": person, "how": "paid" }));
            let is_new = |record: &Value| {
                record["title"] == "Settled up" && before.iter().all(|old| old["id"] != record["id"])
            };
            let record = self.money(device).into_iter().find(is_new).expect("a repayment")["id"].take();
            let is_free = |sum: &Sum| {
                self.model.standing(device, sum).iter().all(|&at| self.model.writes[at].cents == 0)
            };
            let sum = (0..).map(|had| Sum::Settled(person, balance, had)).find(is_free).expect("a number");
            self.log.push(format!("{device} settles {sum:?} as {record}"));
            self.model.records.insert(sum.clone(), record);
            self.model.step(device, vec![(sum, -balance)], true);
        }
    }

    fn choose(&mut self, device: usize, random: &mut fastrand::Rng) -> bool {
        let Some((flag, sums)) = random.choice(self.conflicts(device)) else { return false };
        let labels = lines(&flag["fixes"], "label");
        let fix = random.usize(..labels.len());
        self.log
            .push(format!("{device} chooses {} of {labels:?} in {} {sums:?}", labels[fix], flag["message"]));
        // A flag about one record says nothing of another that the same capture has made.
        let is_of_capture = flag["message"].to_string().contains('“');
        let is_other = |record: &&Value| {
            !is_of_capture
                && record["id"] != flag["records"][0]["id"]
                && sums.iter().any(|sum| self.is_record_of(sum, record))
        };
        let others = total(self.money(device).iter().filter(is_other));
        self.devices[device].run("fix_flag", json!({ "id": flag["id"], "fix": fix + 1 }));
        // Two edits of an item that still waits are no money yet.
        let is_decision = flag["message"].to_string().contains("decided differently");
        let waits = is_decision && labels[fix] != "Keep it accepted";
        let kept = if waits { 0 } else { others + total(&all(flag["sides"][fix]["items"].clone())) };
        let values = sums.into_iter().zip([kept].into_iter().chain(std::iter::repeat(0))).collect();
        self.model.step(device, values, false);
        true
    }

    /// Where nothing has been heard of a sum since the step, undoing gives it back what it held. Where
    /// something has, or the undo says that it spared something, it holds what the owner then sees.
    fn undo(&mut self, device: usize) {
        let Some(step) = self.model.steps[device].pop() else { return };
        let shown: Vec<_> = step.iter().map(|(sum, ..)| self.shown(device, sum)).collect();
        let undone = self.devices[device].look("undo");
        self.log.push(format!("{device} undoes {} sparing {}", undone["step"], undone["spared"]));
        for ((sum, before, after), was_shown) in step.into_iter().zip(shown) {
            if undone["spared"] == json!([]) && self.model.standing(device, &sum) == [after].into() {
                let held = before.iter().map(|&at| (self.model.writes[at].cents, false));
                let values = held.chain(before.is_empty().then_some((0, false))).collect();
                let written = self.model.write(device, &sum, values);
                for earlier in self.model.steps[device]
                    .iter_mut()
                    .flatten()
                    .filter(|earlier| before == [earlier.2].into())
                {
                    earlier.2 = written;
                }
            } else if self.shown(device, &sum) != was_shown {
                self.model.write(device, &sum, vec![(self.shown(device, &sum), false)]);
            } else if undone["spared"] == json!([]) {
                // It was not the side that was shown, and it may now lose without a flag.
                self.model.writes[after].is_typed = false;
                let written = self.model.write(device, &sum, vec![(was_shown, false)]);
                self.model.writes[written].replaces = [after].into();
            }
        }
    }

    fn sync(&mut self, device: usize) {
        self.devices[device].sync(&self.store);
        self.log.push(format!("{device} syncs"));
        let heard = &self.model.heard[device] | &self.model.heard[3];
        (self.model.heard[device], self.model.heard[3]) = (heard.clone(), heard);
    }

    #[track_caller]
    fn assert_right(&self, device: usize) {
        let conflicts = self.conflicts(device);
        for person in ["Ana", "Raj"] {
            let is_flagged = conflicts.iter().flat_map(|(_, sums)| sums).any(|sum| sum.person() == person);
            let (found, right) = (self.balance(device, person), self.model.balances(device, person));
            assert!(
                is_flagged || right.contains(&found),
                "{person} has {found} on {device}, not {right:?}, after\n{}",
                self.log.join("\n")
            );
        }
    }
}

#[test]
fn every_balance_is_the_models_or_a_flag_names_the_difference() {
    let number = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().expect("a number"));
    for seed in number("MONEY_FROM", 0)..number("MONEY_SEEDS", 24) {
        let (mut run, mut random) = (Run::new(), fastrand::Rng::with_seed(seed));
        run.log.push(format!("seed {seed}"));
        // Fewer captures bring more clashes.
        let captures = random.usize(1..=CAPTURES.len());
        for turn in 0..45 {
            let (device, at) = (random.usize(..3), random.usize(..captures));
            run.devices[device].life.at(&format!("2026-03-10 10:{turn:02}"));
            let amount = 16 * (turn + 1) * (turn + 1);
            match random.u8(..20) {
                0..4 => run.accept(device, at, None),
                4..6 => run.accept(device, at, Some(amount)),
                6..8 => run.edit(device, at, amount),
                8..11 => run.undo(device),
                11 => run.settle_up(device, CAPTURES[at].1),
                12..15 => drop(run.choose(device, &mut random)),
                _ => run.sync(device),
            }
            run.assert_right(device);
        }

        [0, 1, 2, 0].into_iter().for_each(|device| run.sync(device));
        assert!((0..40).any(|_| !run.choose(0, &mut random)), "conflicts never end: {}", run.log.join("\n"));
        [0, 1, 2].into_iter().for_each(|device| run.sync(device));
        settle(&run.store, &run.devices.iter().collect::<Vec<_>>());
        run.assert_right(2);
    }
}
