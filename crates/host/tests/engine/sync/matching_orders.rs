//! In whatever order and on whichever device a payment's sources arrive, it counts once. The model is plain sums.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::{Device, pair, settle};
use crate::banks::{file, table};
use crate::support::lines;

const SHOPS: [&str; 8] = ["Alder", "Bramble", "Cinder", "Dovetail", "Ember", "Fennel", "Gable", "Harrow"];
const FRIENDS: [&str; 8] = ["Sam", "Noor", "Ivy", "Tom", "Lena", "Omar", "Priya", "Hugo"];

#[derive(Debug, Clone, Copy)]
enum Kind {
    Typed,
    OnlyTyped,
    OnlyBanked,
    /// Typed as a bill, half of which is Ana's.
    Bill,
    /// In the flat's Splitwise, with half of it Raj's.
    Shared,
    CardPaid,
    /// Lent in cash, and paid back into the bank.
    Repaid,
}

#[derive(Debug, Clone)]
enum Source {
    Words(String),
    File(&'static str, String),
}

/// In cents.
#[derive(Default)]
struct World {
    spent: i64,
    /// The current account's, and the card's.
    balances: [i64; 2],
    rows: [Vec<String>; 2],
    owed: [i64; 2],
    flat: String,
    sources: Vec<Source>,
}

fn decimal(cents: i64) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100)
}

impl World {
    fn bank(&mut self, account: usize, day: u32, text: &str, cents: i64) {
        self.balances[account] += cents;
        self.rows[account].push(format!("2026-03-{day:02},{},{}", text.to_uppercase(), decimal(cents)));
    }

    fn of(payments: &[(Kind, bool, u32, u32)]) -> Self {
        let mut world = Self::default();
        for account in 0..2 {
            world.bank(account, 1, "Moorline Rail", -280);
            world.spent += 280;
        }
        for (at, &(kind, is_on_card, day, lag)) in payments.iter().enumerate() {
            let (cents, shop, account) = (1_000 + 734 * at as i64, SHOPS[at], usize::from(is_on_card));
            let (sum, half) = (decimal(cents), decimal(cents / 2));
            let words = match kind {
                Kind::Typed | Kind::OnlyTyped => Some(format!("paid {sum} at {shop} on {day} March")),
                Kind::Bill => Some(format!("paid {sum} for dinner on {day} March, split with Ana")),
                Kind::Repaid => Some(format!("lent {} {sum} on 2 February", FRIENDS[at])),
                _ => None,
            };
            world.sources.extend(words.map(Source::Words));
            match kind {
                Kind::OnlyTyped => {}
                Kind::CardPaid => {
                    world.bank(0, day, "Credit card payment", -cents);
                    world.bank(1, day + lag, "Payment thank you", cents);
                }
                Kind::Repaid => world.bank(0, day, &format!("Faster payment {} Okoro", FRIENDS[at]), cents),
                _ => world.bank(account, day + lag, &format!("{shop} 0412"), -cents),
            }
            match kind {
                Kind::Typed | Kind::OnlyTyped | Kind::OnlyBanked => world.spent += cents,
                Kind::Bill | Kind::Shared => {
                    world.spent += cents / 2;
                    world.owed[usize::from(matches!(kind, Kind::Shared))] += cents / 2;
                }
                Kind::CardPaid | Kind::Repaid => {}
            }
            if matches!(kind, Kind::Shared) {
                world.flat +=
                    &format!("2026-03-{day:02},Flat things {at},General,{sum},USD,{half},-{half}\n");
            }
        }
        for (account, rows) in ["Current", "Visa"].into_iter().zip(&world.rows) {
            // A shorter file overlaps the whole one.
            let files = [&rows[..], &rows[..rows.len().div_ceil(2)]]
                .map(|rows| Source::File(account, table(&rows.join("|"))));
            world.sources.extend(files);
        }
        let flat = format!("Date,Description,Category,Cost,Currency,Me,Raj\n{}", world.flat);
        world.sources.extend((!world.flat.is_empty()).then_some(Source::File("", flat)));
        world
    }
}

/// No two payments have one sum, so the owner says yes to every match that is offered.
fn accept_all(device: &Device) {
    for id in lines(&device.inbox(), "id") {
        device.run("accept", json!({ "id": id, "as_is": true }));
    }
    for batch in device.look("batches").as_array().into_iter().flatten() {
        for row in device.rows(batch).as_array().into_iter().flatten().filter(|row| row["ticked"] == false) {
            let choice =
                row["matches"].get(0).map_or(json!({ "as": "ticked" }), |first| first["choice"].clone());
            device.run("tick", json!({ "id": batch["id"], "rows": [row["id"]], "choice": choice }));
        }
        device.accept_ticked(batch);
    }
}

fn kind() -> impl Strategy<Value = Kind> {
    prop::sample::select(&[
        Kind::Typed,
        Kind::OnlyTyped,
        Kind::OnlyBanked,
        Kind::Bill,
        Kind::Shared,
        Kind::CardPaid,
        Kind::Repaid,
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_payment_counts_once_in_any_order(
        payments in prop::collection::vec((kind(), any::<bool>(), 1..7_u32, 0..4_u32), 3..8),
        turns in prop::collection::vec((any::<u16>(), 0..2_usize, any::<bool>(), any::<bool>()), 13),
    ) {
        let (world, (store, a, b, [])) = (World::of(&payments), pair([]));
        let mut order = Vec::from_iter(turns.iter().zip(&world.sources));
        order.sort_by_key(|(turn, _)| turn.0);
        for (&(_, device, accepts, syncs), source) in order {
            let device = [&a, &b][device];
            match source {
                Source::Words(text) => device.capture(text),
                Source::File(account, text) => {
    // A short file of repayments could be a card's, and the owner would be asked.
    let mut request = file(Some(*account).filter(|name| !name.is_empty()), text);
    request["layout"] = json!({ "spending_is_positive": false });
    device.run("import", request)
}
            };
            if accepts {
                accept_all(device);
            }
            if syncs {
                settle(&store, &[&a, &b]);
            }
        }
        accept_all(&a);
        accept_all(&b);
        settle(&store, &[&a, &b]);
        let yes = ["Join them", "Join them as a transfer", "It is a repayment"];
        while let Some(label) = yes.iter().find(|label| a.flags().iter().any(|flag| flag.split([':', '/']).any(|own| own.trim() == **label))) {
            a.choose(label);
        }
        settle(&store, &[&a, &b]);

        let seen = format!("{:#?} {:?}", b.activity(), b.flags());
        let owed = ["Ana", "Raj"].iter().zip(world.owed).filter(|(_, cents)| *cents > 0);
        prop_assert_eq!(b.spent(), decimal(world.spent), "{}", seen);
        prop_assert_eq!(&b.look("report")[0]["months"][11]["income"], "0.00", "{}", seen);
        prop_assert_eq!(lines(&b.look("accounts"), "balance"), world.balances.map(decimal), "{}", seen);
        prop_assert_eq!(b.balances(), Vec::from_iter(owed.map(|(name, cents)| format!("{name} {} USD", decimal(cents)))), "{}", seen);
        prop_assert_eq!((b.flags(), b.problems()), (vec![], json!([])), "{}", seen);
    }
}
