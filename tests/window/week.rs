//! A week with a repeat, a trip, a shopping list on two devices and a saved filter.

use chrono::{Days, NaiveDate};
use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::support::Home;
use crate::window::{Window, eventually};

const CAPTURES: [&str; 3] =
    ["gym every monday at 9am p1", "visit Lisbon", "add milk, eggs and bread to the shopping list"];
const GYM: &str = ".week-day .week-entry[title^=Gym]";

fn action(home: &Home, word: &str) -> Value {
    home.json(&["find", "kind:action", word])[0].clone()
}

/// The days of the week on show, which starts on Sunday.
fn days(window: &Window) -> [String; 7] {
    let first = window.eval("return document.querySelector('.week-heads button').dataset.day");
    let first: NaiveDate = first.as_str().and_then(|day| day.parse().ok()).expect("a day");
    std::array::from_fn(|at| (first + Days::new(at as u64)).to_string())
}

/// Presses J until it is the chosen entry.
fn choose(window: &Window, word: &str) {
    let chosen = || window.text(":is(.week-entry, .undated button)[aria-pressed=true]");
    while !chosen().contains(word) {
        let before = chosen();
        window.press("j");
        eventually(|| if chosen() == before { Err(before.clone()) } else { Ok(()) })
            .expect("J chooses another");
    }
}

/// Another device ticks the eggs, without knowing that the milk has been ticked in the window.
fn tick_on_two_devices(desktop: &Desktop, window: &Window, tick_milk: impl Fn()) {
    let (home, other) = (&desktop.home, Home::new());
    let storage = tempfile::tempdir().expect("a folder");
    let address = storage.path().to_str().expect("a path");
    home.synced(&["init", address]);
    other.synced(&["join", address]);
    tick_milk();
    window.sees("[role=status]", "milk");
    other.record(&["got the eggs"]);
    for device in [home, &other, home] {
        device.synced(&[]);
    }
    window.sees(".steps label:has(:checked)", "milk | eggs");
    assert_eq!(action(home, "shopping")["steps"], action(&other, "shopping")["steps"]);
    assert_eq!((home.json(&["flags"]), other.json(&["flags"])), (json!([]), json!([])));
    home.synced(&["off"]);
}

/// One gym hour has moved from Monday to Tuesday, and the trip lasts from Thursday to Saturday.
fn check(home: &Home, window: &Window, days: &[String; 7]) {
    window.sees(".sidebar", "Urgent");
    let trip = action(home, "lisbon");
    assert_eq!((&trip["date"], &trip["end_date"]), (&json!(days[4]), &json!(days[6])));
    let moved = home.json(&["find", "gym", &format!("due:{}", days[2])]);
    assert_eq!(moved.as_array().map(Vec::len), Some(1), "{moved}");
    assert_eq!(home.json(&["find", "is:repeating"])[0]["rrule"], "FREQ=WEEKLY;BYDAY=MO");
    assert_eq!(
        home.json(&["filters"]),
        json!([{ "name": "Urgent", "filter": "priority:high", "pinned": true }])
    );
    assert_eq!(home.json(&["check"])["problems"], json!([]));
}

#[test]
fn a_week_is_planned_by_mouse() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    for text in CAPTURES {
        window.click("textarea");
        window.enter(text);
        window.sees(".source .words", text);
        window.click_words(".review-bar button", "Accept");
        window.sees("main", "Nothing is waiting");
    }
    window.click_words(".sidebar button", "Actions");
    window.click_words(".tabs button", "Week");
    window.click("[aria-label='Next week']");
    window.counts(".week-heads [data-today]", 0);
    let days = days(&window);
    let whole = |at: usize| format!(".week-whole > [data-day='{}']", days[at]);
    window.click_words(".undated button", "Visit Lisbon");
    window.drag(".undated [aria-pressed=true]", &whole(4));
    window.sees("[role=status]", "Lisbon");
    window.counts("[data-moving]", 0);
    window.drag(".week-whole .handle", &whole(6));
    window.counts(".week-whole .week-entry[title*=' to ']:not([data-moving])", 1);
    window.drag(GYM, &format!(".week-day[data-day='{}']", days[2]));
    window.sees("[role=status]", "gym");
    window.inspect("window-week");

    window.click_words(".tabs button", "Lists");
    window.click_words("button", "Open as a list");
    window.counts(".list-page .steps label", 3);
    tick_on_two_devices(&desktop, &window, || window.click(".steps input"));
    window.inspect("window-list");

    window.click_words(".sidebar button", "Find");
    window.click("[role=combobox]");
    window.click_words("[role=option]", "Priority");
    window.click_words("[role=option]", "High");
    window.sees(".row-list", "Gym");
    window.click_words(".filter > button", "Save");
    window.counts(".sheet input:focus", 1);
    window.write("Urgent");
    window.click(".sheet [type=submit]");
    check(&desktop.home, &window, &days);
    window.inspect("window-find");
}

#[test]
fn a_week_is_planned_by_keyboard() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    for text in CAPTURES {
        window.enter(text);
        window.sees(".source .words", text);
        window.press("Escape a");
        window.sees("main", "Nothing is waiting");
        window.press("c");
    }
    window.press("Escape g a bracketleft bracketleft");
    window.counts(".week-heads [data-today]", 1);
    window.press("Next");
    window.counts(".week-heads [data-today]", 0);
    let days = days(&window);
    // The chosen day is a week from today. Choosing the gym makes it Monday.
    window.counts(GYM, 1);
    choose(&window, "Gym");
    window.press("shift+Right");
    window.sees("[role=status]", "gym");
    window.counts(&format!(".week-heads [data-day='{}'][aria-pressed=true]", days[2]), 1);
    window.press("Right Right u");
    window.counts(".undated [aria-pressed=true]", 1);
    choose(&window, "Lisbon");
    window.press("p");
    window.counts(".week-whole .week-entry[aria-pressed=true]:not([data-moving])", 1);
    window.press("plus plus");
    let ends = || Some(action(&desktop.home, "lisbon")).filter(|trip| trip["end_date"] != days[6]);
    eventually(|| ends().map_or(Ok(()), |trip| Err(trip.to_string())))
        .expect("the trip lasts until Saturday");

    window.press("bracketleft bracketleft bracketleft");
    window.sees("main", "Open as a list");
    window.press("l");
    window.counts(".list-page .steps label", 3);
    tick_on_two_devices(&desktop, &window, || window.press("space"));

    window.press("g d");
    window.sees("h1", "Find");
    window.press("f");
    window.enter("priority:high");
    window.sees(".row-list", "Gym");
    window.press("shift+s");
    window.counts(".sheet input:focus", 1);
    window.enter("Urgent");
    check(&desktop.home, &window, &days);
}
