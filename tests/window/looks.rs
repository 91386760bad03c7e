//! Every screen, empty and full, wide and narrow, light and dark: no accessibility violation and
//! no overflow. The pictures that it leaves are for looking at, and one is the README's.

use crate::desktop::Desktop;
use crate::support::{Home, THREE_THINGS};
use crate::window::Window;

/// The keys that reach each screen (a view asked for twice opens at its first tab), the heading that it has, and the name of its picture.
const SCREENS: [(&str, &str, &str); 21] = [
    ("g t", "Today", "today"),
    ("g a g a", "Actions", "actions"),
    ("bracketleft", "Actions", "calendar"),
    ("bracketleft", "Actions", "done"),
    ("g m g m", "Money", "balances"),
    ("bracketright", "Money", "activity"),
    ("bracketright", "Money", "spending"),
    ("g p", "People", "people"),
    ("g h g h", "Threads", "threads"),
    ("bracketright", "Threads", "buckets"),
    ("g n", "Notes", "notes"),
    ("g l g l", "Timeline", "timeline"),
    ("bracketright", "Timeline", "decisions"),
    ("g f", "AI Flags", "flags"),
    ("g o", "Insights", "insights"),
    ("g s g s", "Settings", "settings"),
    ("bracketright", "Settings", "models"),
    ("bracketright", "Settings", "sync"),
    ("bracketright", "Settings", "anywhere"),
    ("bracketright", "Settings", "data"),
    ("g i", "Inbox", "inbox"),
];
const IN_THE_LEDGER: [&str; 11] = [
    "I owe Sam Ortiz 60 for concert tickets",
    "paid Sam back 25",
    "send Sam the photos thursday",
    "Alex Kim owes me 8 for coffee",
    "lent Alex Moreau my drill",
    "dentist wed 3pm",
    "book the van for saturday #move",
    "pay rent 900 on the 1st every month",
    "got paid 1,250",
    "waiting on Noor for the signed lease #move",
    "the spare key is under the blue pot",
];
const IN_THE_INBOX: [&str; 7] = [
    "idea: a bike rack in the hall",
    "Jo 40",
    "borrowed Ana's ladder",
    "call the landlord next friday",
    "water the ferns every tuesday",
    "paid 90 for dinner, split with Ana and Raj",
    "paid Sam back 20 for the tickets. dentist wed 3pm, and Alex owes me 12.50 for lunch",
];

fn live_a_little(home: &Home) {
    home.record(&IN_THE_LEDGER);
    home.json(&["accept", &home.capture("zorbas 18.40"), "--set", "1.category=Groceries"]);
    for (text, hours_ago) in IN_THE_INBOX.into_iter().zip([120, 96, 50, 28, 25, 1, 0]) {
        let at = chrono::Utc::now() - chrono::TimeDelta::hours(hours_ago);
        home.json(&["capture", text, "--at", &at.to_rfc3339()]);
    }
}

fn tour(window: &Window, look: &str) {
    for (keys, title, name) in SCREENS {
        window.press(keys);
        window.sees("h1", title);
        let drawn = match name {
            "calendar" => ".calendar",
            "insights" => ".measures li",
            "models" => ".profile",
            "sync" => ".sync-page",
            "anywhere" => ".anywhere",
            "data" => ".data-page",
            "spending" => ".empty, .recharts-bar",
            _ => ".record-body, .side-by-side, .empty, .settings .topics",
        };
        window.wait_until(&format!("return document.querySelector({drawn:?}) !== null"));
        window.inspect(&format!("{look}-{name}"));
    }
}

#[test]
fn empty_screens() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.press("Escape");
    tour(&window, "empty");
    window.press("c");
    window.write(THREE_THINGS);
    window.sees(".live-items", "Lunch");
    window.inspect("typing");
}

#[test]
fn full_screens() {
    let desktop = Desktop::new();
    live_a_little(&desktop.home);
    let window = Window::open(&desktop);
    window.resize(1440, 860);
    window.sees(".dock.beside", "You owe $35.00");
    window.inspect("inbox");
    for (name, key, shown) in [
        ("editing", "Return", ".card .form"),
        ("snoozing", "h", ".picker"),
        ("searching", "slash", ".picker"),
        ("keys", "question", ".key-help"),
        ("bulk", "X", ".bulk"),
    ] {
        window.eval("document.activeElement.blur()");
        window.press(key);
        window.counts(shown, 1);
        window.inspect(name);
        window.press("Escape");
        window.counts(shown, 0);
    }
}

#[test]
fn the_screens_of_a_sample_life() {
    let desktop = Desktop::new();
    desktop.home.json(&["demo", "--captures", "500"]);
    let window = Window::open(&desktop);
    window.resize(1440, 860);
    tour(&window, "light");

    window.press("g s g s");
    window.click(".segments button:last-child");
    tour(&window, "dark");
    window.resize(720, 760);
    tour(&window, "narrow");
    window.resize(480, 700);
    tour(&window, "narrowest");
    window.resize(1360, 820);
    window.press(&["ctrl+equal"; 5].join(" "));
    window.wait_until("return innerWidth === 680");
    tour(&window, "zoomed");
}
