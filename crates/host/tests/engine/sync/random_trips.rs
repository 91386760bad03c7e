//! Random trips on one device and on three, against a model that knows only who paid what for whom.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Device, MemoryStorage, settle};
use crate::support::{Life, lines};

const MEMBERS: [&str; 5] = ["me", "Ana", "Ben", "Cy", "Dev"];
const THREADS: [&str; 2] = ["Trip", "Flat"];
const CURRENCIES: [&str; 2] = ["EUR", "USD"];

/// What one record adds to each member's net.
#[derive(Clone)]
struct Effect {
    thread: Option<&'static str>,
    currency: &'static str,
    nets: [i64; 5],
}

#[derive(Default)]
struct Model {
    /// With the id of the record, where it may be changed, and the device that made it.
    effects: Vec<(Option<(Value, usize)>, Effect)>,
    /// Once a repayment has no thread, the model knows only each member's sum over everything.
    has_loose_payments: bool,
}

fn cents(amount: &Value) -> i64 {
    amount.as_str().expect("an amount").replace('.', "").parse().expect("a number")
}

fn typed(cents: i64) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100)
}

fn member(name: &Value) -> usize {
    MEMBERS.iter().position(|own| name == own).expect("a member")
}

/// The fields of a bill, and its nets as the manual has them.
fn bill(rng: &mut Rng, currency: &str) -> (String, [i64; 5]) {
    let (total, payer, mut paid) = (rng.i64(100..20_000), rng.usize(..5), [0; 5]);
    let second = (payer + rng.usize(1..5)) % 5;
    paid[second] = if rng.u8(..4) == 0 { rng.i64(1..total) } else { 0 };
    paid[payer] = total - paid[second];
    let mut sharers: Vec<_> =
        (0..5).map(|at| (at, rng.i64(0..4))).filter(|&(_, weight)| weight > 0).collect();
    sharers.extend(sharers.is_empty().then_some((second, 1)));
    rng.shuffle(&mut sharers);

    let (weights, mut nets) = (sharers.iter().map(|(_, weight)| weight).sum::<i64>(), paid);
    sharers.iter().for_each(|&(at, weight)| nets[at] -= total * weight / weights);
    let taker = sharers.iter().rev().max_by_key(|&&(at, _)| paid[at]).expect("a sharer").0;
    nets[taker] -= nets.iter().sum::<i64>();

    let sign = if rng.u8(..10) == 0 { -1 } else { 1 };
    let payers: Vec<_> =
        (0..5).filter(|&at| paid[at] > 0).map(|at| format!("{} {}", MEMBERS[at], typed(paid[at]))).collect();
    let shares: Vec<_> = sharers.iter().map(|&(at, weight)| format!("{} {weight}x", MEMBERS[at])).collect();
    (
        format!(
            "amount={} {currency}|paid={}|shares={}",
            typed(sign * total),
            payers.join(", "),
            shares.join(", ")
        ),
        nets.map(|net| net * sign),
    )
}

impl Model {
    fn step(&mut self, rng: &mut Rng, device: &Life, at: usize, may_be_loose: bool) {
        let (thread, currency) = (THREADS[rng.usize(..2)], CURRENCIES[rng.usize(..2)]);
        let (from, amount) = (rng.usize(..5), rng.i64(1..6_000));
        let to = (from + rng.usize(1..5)) % 5;
        let moved = |from: usize, to: usize, cents: i64| {
            std::array::from_fn(|at| cents * (i64::from(at == from) - i64::from(at == to)))
        };
        let between = |kind, from: usize, to: usize| {
            format!(
                "kind={kind}|title=x|from={}|to={}|amount={} {currency}",
                MEMBERS[from],
                MEMBERS[to],
                typed(amount)
            )
        };
        let own: Vec<_> = (0..self.effects.len())
            .filter(|&place| self.effects[place].0.as_ref().is_some_and(|own| own.1 == at))
            .collect();
        let (id, thread, nets) = match (rng.u8(..12), rng.choice(own)) {
            (0, _) => (
                Some(device.add(&format!("{}|thread={thread}", between("obligation", from, to)))),
                Some(thread),
                moved(to, from, amount),
            ),
            (1, _) => (
                Some(device.add(&format!("{}|thread={thread}", between("repayment", from, to)))),
                Some(thread),
                moved(from, to, amount),
            ),
            (2, Some(place)) => {
                let (own, _) = self.effects.remove(place);
                return drop(device.run("delete", json!({ "id": own.expect("an id").0 })));
            }
            (3, Some(place))
                if device.run(
                    "show_record",
                    json!({ "id": self.effects[place].0.as_ref().expect("an id").0 }),
                )["kind"]
                    == "bill" =>
            {
                let ((own, _), (fields, nets)) = (self.effects.remove(place), bill(rng, currency));
                (
                    Some(
                        device.edit(&own.expect("an id").0, &format!("{fields}|thread={thread}"))["id"]
                            .take(),
                    ),
                    Some(thread),
                    nets,
                )
            }
            (4 | 5, _) if may_be_loose => {
                self.has_loose_payments = true;
                let (other, kind) =
                    (rng.usize(1..5), ["obligation", "repayment", "repayment"][rng.usize(..3)]);
                let (from, to) = if rng.bool() { (0, other) } else { (other, 0) };
                (
                    Some(device.add(&between(kind, from, to))),
                    None,
                    moved(from, to, if kind == "repayment" { amount } else { -amount }),
                )
            }
            (6, _) if may_be_loose => return self.settle_up(device, MEMBERS[rng.usize(1..5)]),
            _ => {
                let (fields, nets) = bill(rng, currency);
                (Some(device.add(&format!("kind=bill|title=x|{fields}|thread={thread}"))), Some(thread), nets)
            }
        };
        self.effects.push((id.map(|id| (id, at)), Effect { thread, currency, nets }));
    }

    /// It leaves the two square, and nobody else's balance changes.
    fn settle_up(&mut self, device: &Life, person: &str) {
        let (theirs, others): (Vec<_>, Vec<_>) =
            device.balances().into_iter().partition(|line| line.starts_with(person));
        if device.attempt("settle", json!({ "person": person, "how": "paid" })).is_ok() {
            assert_eq!(device.balances(), others);
            self.has_loose_payments = true;
        }
        for line in theirs {
            let (words, mut nets) = (Vec::from_iter(line.split(' ')), [0; 5]);
            (nets[0], nets[member(&json!(person))]) = (-cents(&json!(words[1])), cents(&json!(words[1])));
            let currency = CURRENCIES.into_iter().find(|&code| code == words[2]).expect("a currency");
            self.effects.push((None, Effect { thread: None, currency, nets }));
        }
    }

    fn sum(&self, currency: &str, member: usize, counts: impl Fn(&Effect) -> bool) -> i64 {
        self.effects
            .iter()
            .map(|(_, own)| own)
            .filter(|own| own.currency == currency && counts(own))
            .map(|own| own.nets[member])
            .sum()
    }

    fn check(&self, device: &Life) {
        let of = |list: &Value, currency: &str| {
            list.as_array()
                .into_iter()
                .flatten()
                .filter(|row| row["currency"] == currency)
                .cloned()
                .collect::<Vec<_>>()
        };
        for currency in CURRENCIES {
            for thread in THREADS {
                let nets = of(&device.run("tab", json!({ "thread": thread }))["nets"], currency);
                let nets: BTreeMap<_, _> =
                    nets.iter().map(|net| (member(&net["person"]), cents(&net["amount"]))).collect();
                assert_eq!(nets.values().sum::<i64>(), 0);
                for at in (0..5).filter(|_| !self.has_loose_payments) {
                    assert_eq!(
                        nets.get(&at).copied().unwrap_or(0),
                        self.sum(currency, at, |own| own.thread == Some(thread)),
                        "{thread} {currency} {at}"
                    );
                }
            }
            let balances = of(&device.look("balances"), currency);
            assert_eq!(
                balances.iter().map(|own| cents(&own["amount"])).sum::<i64>(),
                self.sum(currency, 0, |_| true)
            );
        }
        // What is open debt by debt is each balance.
        let people = device.list("person");
        let by_debts = people.as_array().into_iter().flatten().flat_map(|person| {
            lines(
                &json!(person["balances"].as_array().cloned().unwrap_or_default()),
                "person amount currency",
            )
        });
        assert_eq!(by_debts.collect::<Vec<_>>(), device.balances());
    }
}

fn pay_every_plan(rng: &mut Rng, devices: &mut [Device], store: &MemoryStorage) {
    for thread in THREADS {
        let mut plan =
            devices[0].run("tab", json!({ "thread": thread }))["plan"].as_array().cloned().expect("a plan");
        assert!(
            CURRENCIES
                .iter()
                .all(|&code| plan.iter().filter(|step| step["currency"] == code).count() < MEMBERS.len())
        );
        rng.shuffle(&mut plan);
        for step in plan {
            let seen = json!({ "amount": step["amount"], "currency": step["currency"] });
            devices[rng.usize(..devices.len())].run(
                "pay_in_tab",
                json!({ "tab": { "thread": thread }, "from": step["from"], "to": step["to"], "seen": seen }),
            );
        }
        settle(store, &Vec::from_iter(devices.iter()));
        devices.iter().for_each(|device| assert_eq!(device.nets(thread), Vec::<String>::new()));
    }
}

fn trip(seed: u64, count: usize, may_be_loose: bool) {
    println!("seed {seed} on {count}");
    let (mut rng, store, mut model) = (Rng::with_seed(seed), MemoryStorage::default(), Model::default());
    let mut devices = vec![Device::first(&store)];
    MEMBERS[1..].iter().for_each(|name| drop(devices[0].add(&format!("kind=person|title={name}"))));
    THREADS.iter().for_each(|name| drop(devices[0].add(&format!("kind=thread|title={name}"))));
    devices[0].sync(&store);
    devices.extend((1..count).map(|_| Device::joining(&store, Life::on_a_tuesday())));

    for minute in 0..30 {
        let at = rng.usize(..count);
        // Clocks differ, so that some records come in before others that are there already.
        devices[at]
            .life
            .at(&format!("2026-03-10 10:{:02}", minute + if count > 1 { rng.usize(..9) } else { 0 }));
        model.step(&mut rng, &devices[at], at, may_be_loose);
        if count == 1 {
            model.check(&devices[0]);
        } else if rng.u8(..3) == 0 {
            devices[at].sync(&store);
        }
    }
    settle(&store, &Vec::from_iter(&devices));
    for device in &mut devices {
        device.life.at("2026-03-10 12:00");
        assert_eq!(device.problems(), json!([]));
    }

    // A settlement that two devices made counts once, which the model does not know.
    devices.iter().filter(|_| count == 1 || !may_be_loose).for_each(|device| model.check(device));
    assert!(devices.iter().all(|device| device.balances() == devices[0].balances()));

    pay_every_plan(&mut rng, &mut devices, &store);
    assert!(may_be_loose || devices.iter().all(|device| device.balances().is_empty()));
    assert_eq!(devices[0].problems(), json!([]));
}

#[test]
fn random_trips_add_up_and_their_plans_leave_everyone_square() {
    for seed in 0..std::env::var("MONEY_SEEDS").map_or(20, |seeds| seeds.parse().expect("a number")) {
        for (count, may_be_loose) in [(1, false), (1, true), (3, seed % 2 == 0)] {
            trip(seed, count, may_be_loose);
        }
    }
}
