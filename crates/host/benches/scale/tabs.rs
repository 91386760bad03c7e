//! A tab of 5,000 bills among 20 people, against one of 500.

use qilife_host::Host;
use serde_json::json;
use tempfile::TempDir;

use crate::report::{Report, medians, timed};
use crate::{Bench, host, run};

const SIZES: [usize; 2] = [5000, 500];
const MEMBERS: [&str; 20] = [
    "me", "Ana", "Ben", "Chloe", "Dev", "Elif", "Femi", "Gita", "Hugo", "Ines", "Jonas", "Kim", "Lena",
    "Maya", "Noor", "Omar", "Priya", "Raj", "Sofia", "Tom",
];
const ROUNDS: usize = 21;

fn member(number: usize) -> String {
    MEMBERS[number % MEMBERS.len()].into()
}

/// Everyone shares each bill, and they take turns to pay.
fn bill(number: usize) -> [(&'static str, String); 5] {
    [
        ("title", format!("bill {number}")),
        ("amount", format!("{}.{:02}", 20 + number * 37 % 400, number % 100)),
        ("paid", member(number * 7)),
        ("shares", MEMBERS.join(", ")),
        ("thread", "Trip".into()),
    ]
}

fn add(host: &Host, fields: impl IntoIterator<Item = (&'static str, String)>, kind: &str) {
    let fields: Vec<_> = fields
        .into_iter()
        .chain([("kind", kind.into())])
        .map(|(field, value)| json!({ "field": field, "value": value }))
        .collect();
    host.call("create", json!({ "fields": fields })).expect("it is added");
}

fn tab_of(bench: &Bench, bills: usize) -> (Host, TempDir) {
    let vault = bench.scratch();
    let host = host(vault.path());
    for number in 0..bills {
        add(&host, bill(number), "bill");
        // A repayment with no thread has to be placed, which no later bill should pay for.
        if number == 100 {
            add(&host, [("from", member(1)), ("amount", "1".into())], "repayment");
            host.call("settle", json!({ "person": member(2), "how": "paid" })).expect("it is settled");
        }
    }
    (host, vault)
}

pub fn against_a_shorter_one(bench: &Bench, report: &mut Report) {
    let tabs = SIZES.map(|bills| tab_of(bench, bills));
    let mut compare = |label: &str, work: &dyn Fn(&Host, &TempDir, usize)| {
        let [long, short] =
            medians(ROUNDS, |at, round| timed(|| work(&tabs[at].0, &tabs[at].1, SIZES[at] + round)).1);
        report.at_most(2.0, &format!("{label}, 5,000 bills to 500"), long, short, "ms");
    };
    compare("open a tab", &|host, _, _| {
        drop(host.call("tab", json!({ "thread": "Trip" })).expect("the tab"))
    });
    compare("add a bill", &|host, _, number| add(host, bill(number), "bill"));
    compare("`qilife tab`", &|_, vault, _| run(&mut bench.qilife(vault.path(), &["tab", "Trip"])));
    compare("`qilife add bill`", &|_, vault, number| {
        run(bench
            .qilife(vault.path(), &["add", "bill"])
            .args(bill(number).map(|(field, value)| format!("{field}={value}"))));
    });
    compare("capture and accept a bill", &|host, _, number| {
        let text = format!("paid {} for lunch, split with Ana #Trip", number % 90 + 10);
        let capture = host.call("capture", json!({ "text": text })).expect("a capture");
        host.call("accept", json!({ "id": capture["id"], "as_is": true })).expect("it is accepted");
    });
}
