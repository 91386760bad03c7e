use serde_json::json;

use crate::desktop::Desktop;
use crate::support::THREE_THINGS;
use crate::window::Window;

#[test]
fn twenty_clear_captures_take_twenty_keys() {
    let desktop = Desktop::new();
    let lines: String = (1..=20).map(|price| format!("coffee {price}.50\n")).collect();
    desktop.home.piped(&["capture", "--lines", "-"], lines.as_bytes());
    let window = Window::open(&desktop);
    window.sees(".card h3", "$20.50");
    window.write(&"a".repeat(20));
    window.sees("[role=status]", "Accepted “coffee 1.50”");
    assert_eq!(desktop.home.listed("captures", "status"), json!(vec!["accepted"; 20]));
}

#[test]
fn items_are_left_out_added_changed_in_kind_and_accepted_alone() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.capture(THREE_THINGS);
    let window = Window::open(&desktop);
    window.counts(".card.suggested", 3);
    window.press("l");
    window.sees(".card.left-out", "Groceries");
    window.press("y");
    window.sees(".card.confirmed", "Dentist");

    window.press("n");
    window.counts("input:focus", 1);
    window.enter("bring the x-rays");
    window.sees(".card.confirmed", "Bring the x-rays");
    window.counts(".form", 0);
    window.press("Return");
    window.sees("input:focus", "12.50");
    window.press("shift+Tab shift+Tab Down");
    window.sees("select:focus", "You owe");
    window.press("Return");
    window.sees("main", "Nothing is waiting");

    assert_eq!(home.listed("actions", "title"), json!(["dentist", "bring the x-rays"]));
    assert_eq!(
        (home.listed("transactions", "id"), &home.json(&["balances"])[0]["amount"]),
        (json!([]), &json!("-12.50"))
    );
}

#[test]
fn reject_snooze_and_bulk_edit_and_accept() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.piped(
        &["capture", "--lines", "-"],
        b"Jo owes me for the tickets\nboxes $18\nbook the van\nbuy stamps\nslept badly",
    );
    let window = Window::open(&desktop);
    window.sees(".source", "slept badly");
    window.press("3 h");
    window.counts("dialog input:focus", 1);
    window.enter("next week");
    window.sees(".list-pane footer", "1 snoozed");
    window.counts("dialog", 0);

    window.press("x j x j x Return");
    window.counts("dialog input:focus", 1);
    window.enter("Move");
    window.sees(".bulk", "#Move");
    window.counts("dialog", 0);
    window.press("a");
    window.sees("[role=status]", "Accepted 2 captures. Skipped 1 in doubt.");
    assert_eq!(
        home.listed("captures", "status"),
        json!(["rejected", "pending", "accepted", "accepted", "pending"])
    );
    assert_eq!(home.listed("actions", "thread"), json!(["Move"]));
}

#[test]
fn a_question_is_answered_with_the_arrow_keys() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    for text in ["Alex Kim owes me 5", "Alex Moreau owes me 6"] {
        home.json(&["accept", &home.capture(text), "--as-is"]);
    }
    home.capture("owe Alex 20");
    let window = Window::open(&desktop);
    window.sees(".question", "Alex Kim Alex Moreau");
    window.sees(".question button:focus", "Alex Kim");
    window.press("Right Return");
    window.sees(".card h3", "You owe Alex Moreau $20.00");
    window.press("a");
    window.sees("[role=status]", "Accepted");
    assert_eq!(home.json(&["balances"])[1]["amount"], "-14.00");
}

#[test]
fn control_enter_accepts_only_what_is_complete_and_unflagged() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    for (text, outcome) in [
        ("lunch 12", "Accepted"),
        ("lunch 12", "Saved “lunch 12”"),
        ("Jo owes me for the tickets", "Saved “Jo"),
    ] {
        window.write(text);
        window.press("ctrl+Return");
        window.sees("[role=status]", outcome);
    }
    assert_eq!(desktop.home.listed("captures", "status"), json!(["pending", "pending", "accepted"]));
}

#[test]
fn pointing_lights_the_other_side_and_a_highlight_can_be_dismissed() {
    let desktop = Desktop::new();
    desktop.home.capture("dentist fri 3pm");
    let window = Window::open(&desktop);
    window.counts(".card .chip[data-lit]", 0);
    window.sees(".card .chip", "3:00 PM");
    window.point_at(".card .chip");
    window.sees(".source [data-lit]", "fri 3pm");
    window.point_at(".brand");
    window.counts("[data-lit]", 0);
    window.click(".mention");
    window.sees(".card [data-lit]", "3:00 PM");
    window.click(".source-note button");
    window.sees(".card h3", "Dentist fri 3pm");
}

#[test]
fn an_unsaved_edit_survives_looking_elsewhere_and_keeps_the_keyboard() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.json(&["accept", &home.capture("Priya owes me 5")]);
    home.piped(&["capture", "--lines", "-"], b"buy stamps\nlunch 18");
    let window = Window::open(&desktop);
    window.sees(".card", "Lunch");
    window.press("Return");
    window.sees("input:focus", "18.00");
    window.click(".row:not([aria-selected=true])");
    window.sees(".card", "Buy stamps");
    window.press("k");
    window.sees("article.card", "Lunch");

    window.press("Return");
    window.sees("input:focus", "18.00");
    window.write("25");
    window.sees("input:focus", "25");
    window.click(".row:not([aria-selected=true])");
    window.sees(".card", "Buy stamps");
    window.press("k");
    window.sees("[data-field=amount] input", "25");

    window.click(".form-foot .link");
    window.counts("[data-field=people] input:focus", 1);
    window.write("Pr");
    window.sees("[data-field=people]", "Pr (new)");
    window.press("Tab");
    window.sees("[data-field=people] input", "Priya");
    window.click(".source .eyebrow");
    window.press("3 Return");
    window.sees("[role=status]", "Added to your ledger");
    assert_eq!(
        [home.listed("transactions", "amount"), home.listed("transactions", "people")],
        [json!(["25.00"]), json!([["Priya"]])]
    );
}

#[test]
fn a_double_click_accepts_once_and_finishing_an_action_moves_to_the_next() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.piped(&["capture", "--lines", "-"], b"buy stamps\nbuy eggs\nbuy milk");
    let window = Window::open(&desktop);
    window.sees(".card", "Buy milk");
    window.double_click(".review-bar .primary");
    window.sees("[role=status]", "Accepted “buy milk”");
    window.sees(".card", "Buy eggs");
    window.press("a a");
    window.sees("[role=status]", "Accepted “buy stamps”");

    window.press("g a");
    for (title, next) in [("stamps", "Buy eggs"), ("eggs", "Buy milk")] {
        window.sees(".record h2", title);
        window.press("d");
        window.sees(".record h2", next);
    }
    assert_eq!(home.listed("actions", "done"), json!([null, true, true]));
}

#[test]
fn search_leads_to_a_record_and_a_lesson_is_changed_in_settings() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.json(&["accept", &home.capture("zorbas 18.40"), "--set", "1.category=Groceries"]);
    let window = Window::open(&desktop);
    window.press("ctrl+k");
    window.counts("dialog input:focus", 1);
    window.write("zorb");
    window.sees("dialog [aria-selected=true]", "Zorbas · $18.40");
    window.press("Return");
    window.sees(".record", "Category Groceries");

    window.press("g s");
    window.sees(".settings", "“zorbas” is in the category");
    window.click(".lessons input");
    window.press("ctrl+a");
    window.enter("gifts");
    window.sees("[role=status]", "Changed what “zorbas” means");
    assert_eq!(home.json(&["capture", "zorbas 3.20"])["draft"]["items"][0]["category"], "Gifts");
    window.click(".lessons button");
    window.sees(".settings", "Nothing yet");
}

#[test]
fn a_name_is_picked_or_completed_and_tab_works_after_a_sheet() {
    let desktop = Desktop::new();
    desktop.home.record(&["Marta owes me 5", "Mario owes me 6"]);
    desktop.home.json(&["capture", "lunch with Mario 12"]);
    let window = Window::open(&desktop);
    window.sees(".source", "lunch with");
    window.press("Escape question");
    window.sees("dialog", "Keys");
    window.press("Escape");
    window.counts("dialog", 0);
    window.press("Tab");
    window.wait_until("return document.activeElement !== document.body");

    window.click(".card [aria-label=Edit]");
    window.click("[data-field=category] input");
    window.press("ctrl+a");
    window.write("gro");
    window.sees(".completing [role=option]", "Groceries");
    window.inspect("completing");
    window.press("Tab");
    window.sees("[data-field=category] input", "Groceries");
    window.click("[data-field=people] input");
    window.press("ctrl+a BackSpace");
    window.sees(".completing [role=option]", "Mario | Marta");
    window.press("Down Down Return");
    window.sees("[data-field=people] input", "Marta");
    window.press("Return");
    window.sees("[role=status]", "Added to your ledger");
    assert_eq!(desktop.home.listed("transactions", "category"), json!(["Groceries"]));
}
