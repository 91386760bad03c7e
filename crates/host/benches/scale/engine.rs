//! Commands as the window calls them, from JSON to JSON.

use chrono::{Datelike, Days, Local};
use qilife_host::Host;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::report::{Report, median, medians, timed};
use crate::{Bench, host};

const ROUNDS: usize = 101;
/// The repayment follows its debt.
const ONE_ITEM: [(&str, &str); 4] = [
    ("an action", "call the plumber about valve N tomorrow"),
    ("an expense", "groceries N.50"),
    ("a debt", "Ana owes me N.25 for the taxi"),
    ("a repayment", "Ana paid me back N.25"),
];

pub fn against_a_bare_insert_and_a_smaller_vault(bench: &Bench, report: &mut Report) {
    let (vaults, scratch) = ([10_000, 100_000].map(|captures| bench.life(captures)), bench.scratch());
    let hosts = vaults.each_ref().map(|vault| host(vault.path()));
    let pages = hosts.each_ref().map(first_pages);
    for (at, (label, name, _)) in pages[0].iter().enumerate() {
        let [small, large] = medians(21, |which, _| call(&hosts[which], name, pages[which][at].2.clone()).1);
        report.at_most(2.0, &format!("{label}, 100,000 to 10,000"), large, small, "ms");
    }

    let bare = Connection::open(scratch.path().join("bare.db")).expect("a database");
    bare.execute_batch("PRAGMA journal_mode = wal; PRAGMA synchronous = FULL; CREATE TABLE lines (text)")
        .expect("a table");
    let (mut floor, mut captures) = (Vec::new(), [const { Vec::new() }; 2]);
    let mut accepts = ONE_ITEM.map(|_| captures.clone());
    for round in 1..=ROUNDS {
        for ((_, text), accepts) in ONE_ITEM.iter().zip(&mut accepts) {
            let text = text.replace('N', &round.to_string());
            floor.push(timed(|| bare.execute("INSERT INTO lines VALUES (?1)", [&text]).expect("a row")).1);
            for (which, host) in hosts.iter().enumerate() {
                // As in the window, where the network has read the text while it was typed.
                call(host, "preview", json!({ "text": text, "literal": [] }));
                let (captured, time) = call(host, "capture", json!({ "text": text }));
                captures[which].push(time);
                accepts[which].push(call(host, "accept", json!({ "id": captured["id"], "as_is": true })).1);
            }
        }
    }
    let floor = median(floor);
    let accepts =
        ONE_ITEM.iter().zip(accepts).map(|((kind, _), times)| (format!("accept {kind}"), 10.0, times));
    for (label, most, times) in [("capture".into(), 6.0, captures)].into_iter().chain(accepts) {
        let [small, large] = times.map(median);
        report.at_most(most, &format!("{label} to a bare insert"), small, floor, "ms");
        report.at_most(2.0, &format!("{label}, 100,000 to 10,000"), large, small, "ms");
    }
}

fn call(host: &Host, name: &str, request: Value) -> (Value, f64) {
    timed(|| host.call(name, request).expect(name))
}

/// A label, a command and its request.
fn first_pages(host: &Host) -> Vec<(&'static str, &'static str, Value)> {
    let first = |name, request| call(host, name, request).0[0]["id"].clone();
    let newest = |kind| first("list", json!({ "kind": kind, "limit": 1 }));
    let capture = first("inbox", json!({ "tab": "waiting" }));
    let month = Local::now().date_naive().with_day(1).expect("a first day");
    let mut pages = vec![
        ("the sidebar", "overview", json!({})),
        ("Inbox", "inbox", json!({ "tab": "waiting" })),
        ("Today", "today", json!({})),
        ("Actions", "actions", json!({ "tab": "open" })),
        ("done actions", "actions", json!({ "tab": "done" })),
        ("the calendar", "calendar", json!({ "from": month, "to": month + Days::new(41) })),
        ("balances", "debtors", json!({})),
        ("the week", "calendar", json!({ "from": month, "to": month + Days::new(6) })),
        ("money's activity", "find", json!({ "filter": "kind:money" })),
        ("a filter by a word", "find", json!({ "filter": "coffee" })),
        ("a filter by an amount", "find", json!({ "filter": "412" })),
        ("a filter by a person", "find", json!({ "filter": "person:Ana kind:money" })),
        ("a filter by a category", "find", json!({ "filter": "category:Groceries in:this-year over:50" })),
        ("a filter by what is due", "find", json!({ "filter": "due:this-week" })),
        ("spending", "report", json!({})),
        ("People", "list", json!({ "kind": "person" })),
        ("a person", "show_subject", json!({ "id": newest("person") })),
        ("a person's history", "related", json!({ "id": newest("person") })),
        ("a thread", "show_subject", json!({ "id": newest("thread") })),
        ("Notes", "list", json!({ "kind": "note" })),
        ("Timeline", "timeline", json!({ "tab": "everything" })),
        ("AI Flags", "flags", json!({})),
        ("Insights", "insights", json!({})),
        ("reminders", "reminders", json!({})),
        ("search for a word", "search", json!({ "words": "dentist" })),
        ("search for its start", "search", json!({ "words": "cof" })),
        ("search for two letters", "search", json!({ "words": "co" })),
        ("search for one letter", "search", json!({ "words": "s" })),
    ];
    pages.iter_mut().for_each(|(.., request)| request["limit"] = json!(100));
    // As many as the smaller vault has.
    pages.push(("Threads", "list", json!({ "kind": "thread", "limit": 12 })));
    pages.push(("the Context Dock", "context", json!({ "capture": capture })));
    pages
}
