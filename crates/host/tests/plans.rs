//! No view's first page may read a whole table that grows with the years. This is a program of its
//! own, because it listens to every statement that the process runs.

#[allow(dead_code)]
#[path = "engine/support.rs"]
mod support;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use qilife_app::Engine;
use serde_json::json;
use tracing::field::{Field, Visit};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::support::*;

/// These hold only what is open, or the names that the owner has made.
const BOUNDED: [&str; 18] = [
    "saved_filters",
    "calendars",
    "disputes",
    "set_aside",
    "inbox",
    "open_debts",
    "tab_balances",
    "stale_tabs",
    "disagreements",
    "stale_accounts",
    "people",
    "threads",
    "buckets",
    "accounts",
    "budgets",
    "categories",
    "lessons",
    "hushes",
];
/// Partial indexes of what is open, and of the one statement that a file has.
const OF_WHAT_IS_OPEN: [&str; 7] = [
    "actions_pinned",
    "bills_without_my_share",
    "ai_outputs_overruled",
    "actions_open_jobs",
    "actions_waiting",
    "likeness_shared",
    "qibits_of_statements",
];

#[derive(Clone, Default)]
struct Statements(Arc<Mutex<BTreeSet<String>>>);

impl Visit for Statements {
    fn record_debug(&mut self, _: &Field, _: &dyn std::fmt::Debug) {}

    fn record_str(&mut self, _: &Field, sql: &str) {
        self.0.lock().expect("no listener panics").insert(sql.into());
    }
}

impl<S: tracing::Subscriber> Layer<S> for Statements {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        if event.metadata().target() == "sql" {
            event.record(&mut self.clone());
        }
    }
}

/// The steps of a statement's plan that read without bound. Walking an index in order is bounded by
/// a LIMIT, unless the rows must then be sorted.
fn full_scans(db: &rusqlite::Connection, sql: &str) -> Vec<String> {
    let mut statement = db.prepare(&format!("EXPLAIN QUERY PLAN {sql}")).expect(sql);
    let plan: Vec<String> =
        statement.raw_query().mapped(|row| row.get(3)).map(|step| step.expect(sql)).collect();
    let stops_early = sql.contains("LIMIT") && !plan.iter().any(|step| step.contains("TEMP B-TREE"));
    let is_full_scan = |step: &&String| match step.split(' ').collect::<Vec<_>>()[..] {
        // A view's own steps are in the plan too, and `main.` is FTS5 reading its settings.
        ["SCAN", "CONSTANT" | "flows" | "forgiven_shares", ..] | ["SCAN", _, "VIRTUAL", ..] => false,
        ["SCAN", table, ..]
            if BOUNDED.contains(&table) || table.starts_with('(') || table.starts_with("main.") =>
        {
            false
        }
        ["SCAN", .., "INDEX", index] => !stops_early && !OF_WHAT_IS_OPEN.contains(&index),
        // With no condition, the first rows will do.
        ["SCAN", ..] => !stops_early || sql.contains("WHERE"),
        _ => step.contains("AUTOMATIC"),
    };
    plan.iter().filter(is_full_scan).cloned().collect()
}

#[test]
fn no_views_first_page_scans_a_growing_table() {
    let statements = Statements::default();
    tracing::subscriber::set_global_default(tracing_subscriber::registry().with(statements.clone())).unwrap();
    let dir = tempfile::TempDir::new().unwrap();
    Engine::open(&options(&dir)).unwrap().demo(120, drop).unwrap();
    let life = Life::in_folder(dir);
    for careless in [
        "SELECT * FROM notes WHERE text = ?1 LIMIT 5",
        "SELECT * FROM notes ORDER BY created_at",
        "SELECT * FROM actions ORDER BY place LIMIT 5",
    ] {
        assert_eq!(full_scans(&life.database(), careless).len(), 1, "{careless}");
    }

    let id = |kind| life.list(kind)[0]["id"].clone();
    let (person, thread, action, expense) = (id("person"), id("thread"), id("action"), id("transaction"));
    let capture = life.inbox()[0]["id"].clone();

    let mut pages = [
        "overview",
        "today",
        "debtors",
        "accounts",
        "budgets",
        "net_worth",
        "coming_up",
        "pinned",
        "subscriptions",
        "total_balance",
        "report",
        "flags",
        "reminders",
        "ring",
        "settings",
        "places",
        "vocabulary",
        "open_jobs",
    ]
    .map(|name| (name, json!({})))
    .to_vec();
    pages.extend(["person", "thread", "bucket", "note"].map(|kind| ("list", json!({ "kind": kind }))));
    pages.extend(
        ["everything", "decisions", "rejected", "snoozed", "deleted"]
            .map(|tab| ("timeline", json!({ "tab": tab }))),
    );
    for tab in ["open", "waiting", "someday", "done"] {
        pages.push(("actions", json!({ "tab": tab })));
    }
    for filter in [
        "kind:money",
        "coffee 2026",
        "412",
        "person:Ana due:today",
        "category:Groceries over:50",
        "is:waiting",
    ] {
        pages.push(("find", json!({ "filter": filter })));
    }
    for record in [&person, &thread, &action, &expense] {
        pages.extend([("why", json!({ "id": record })), ("context", json!({ "record": record }))]);
    }
    pages.extend([
        ("inbox", json!({ "tab": "waiting" })),
        ("context", json!({ "capture": capture })),
        ("show_subject", json!({ "id": person })),
        ("show_subject", json!({ "id": thread })),
        ("related", json!({ "id": person })),
        ("shares", json!({ "bill": expense })),
        ("why", json!({ "id": life.add("kind=note|title=made by hand") })),
        ("calendar", json!({ "from": "2026-03-01", "to": "2026-03-31" })),
        ("report", json!({ "within": thread })),
        ("breakdown_records", json!({ "of": { "from": "2026-03-01", "to": "2026-03-31", "by": "month", "kind": "spending" }, "year_before": false })),
        ("search", json!({ "words": "cof" })),
    ]);

    // What is measured is the look after each change. A reminder that does ring also reads the private captures.
    life.look("ring");
    let mut faults = Vec::new();
    for (name, mut request) in pages {
        statements.0.lock().unwrap().clear();
        if name != "context" {
            request["limit"] = json!(100);
        }
        life.run(name, request);
        let ran = statements.0.lock().unwrap().clone();
        // FTS5's own statements are traced as comments.
        let queries: Vec<_> =
            ran.iter().filter(|sql| sql.contains("SELECT") && !sql.starts_with("-- SELECT")).collect();
        assert!(!queries.is_empty(), "{name} ran no query that was heard");
        for sql in queries {
            faults.extend(
                full_scans(&life.database(), sql).into_iter().map(|step| format!("{name}: {step} in {sql}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
