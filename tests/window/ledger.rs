//! Each view of the ledger, used by keyboard.

use serde_json::json;

use crate::desktop::Desktop;
use crate::support::Home;
use crate::window::Window;

const IN_A_SHEET: &str = "dialog input:focus";

/// Opens a sheet with `key`, and answers it.
pub fn answer(window: &Window, key: &str, words: &str) {
    window.press(key);
    window.counts(IN_A_SHEET, 1);
    window.enter(words);
    window.counts("dialog", 0);
}

pub fn open_at<'a>(desktop: &'a Desktop, view: &str) -> Window<'a> {
    let window = Window::open(desktop);
    window.resize(1440, 860);
    window.press(&format!("Escape g {view}"));
    window
}

#[test]
fn today_is_worked_through_and_a_due_suggestion_is_accepted_there() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.record(&["post the form today", "waiting on Noor for the lease", "lunch 9"]);
    home.json(&["add", "action", "title=ring the bank", "date=2020-01-06"]);
    home.capture("water the ferns today");
    let window = open_at(&desktop, "t");
    window.sees(
        ".row-list .eyebrow",
        "OVERDUE | DUE TODAY | DUE, AND STILL IN THE INBOX | WAITING ON | WHAT HAPPENED TODAY",
    );
    answer(&window, "h", "tomorrow");
    window.sees(".row-list", "THE WEEK AHEAD Ring the bank");
    window.press("Home");
    window.sees(".record h2", "Post the form");
    window.press("d");
    window.sees(".card.suggested", "Water the ferns");
    window.inspect("today-suggestion");
    window.press("a");
    window.sees(".row-list", "DUE TODAY Water the ferns");
    window.sees(".row-list", "WHAT HAPPENED TODAY Post the form");
}

#[test]
fn actions_get_steps_are_filtered_edited_together_and_shown_on_a_calendar() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.record(&["pack for the trip today !high", "buy milk", "buy stamps"]);
    let window = open_at(&desktop, "a");
    window.sees(".record h2", "Pack for the trip");
    window.press("plus");
    window.enter("passport");
    window.write("charger");
    // WebKit queues keys and clicks apart, so a click can overtake the last letters.
    window.sees(".new-step input", "charger");
    window.click(".record h2");
    window.sees(".row", "0 of 2 steps");
    window.click(".steps input");
    window.sees(".row", "1 of 2 steps");
    window.inspect("steps");

    window.press("j x j x");
    window.sees(".record h2", "2 actions selected");
    window.inspect("selection");
    answer(&window, "h", "someday");
    window.counts(".row", 1);
    window.press("z");
    window.counts(".row", 3);
    window.press("Escape");
    window.eval("document.querySelector('[aria-label=Priority]').focus()");
    window.press("Down Escape");
    window.counts(".row", 1);

    window.press("bracketleft");
    window.sees("[data-today]", "Pack for the trip");
    window.press("j n");
    window.counts("dialog [data-field=title] input:focus, dialog select:focus", 1);
    window.enter("unpack");
    window.sees(".agenda", "Unpack");
    assert_eq!(
        home.listed("actions", "steps")[0],
        json!([{ "title": "passport", "done": true }, { "title": "charger", "done": false }])
    );
}

#[test]
fn two_people_are_merged_and_parted_again() {
    let desktop = Desktop::new();
    desktop.home.record(&["Bob owes me 4", "Zed owes me 7", "call Zed tomorrow #garden"]);
    let window = open_at(&desktop, "p");
    window.sees(".record .balance", "Owes you $4.00");
    answer(&window, "m", "zed");
    window.sees(".record", "Also called Bob BALANCE Owes you $11.00");
    window.sees(".record", "OPEN ACTIONS Call Zed Tomorrow THREADS Garden");
    window.press("z");
    window.sees(".row", "Bob $4.00 Owes you | Zed $7.00");
}

#[test]
fn a_capture_made_in_a_thread_becomes_its_next_action() {
    let desktop = Desktop::new();
    desktop.home.record(&["boxes 18 #move"]);
    let window = open_at(&desktop, "h");
    window.sees(".row", "Move No next action");
    window.press("c");
    window.write("book the van tomorrow");
    window.sees(".live-items", "#move");
    window.press("ctrl+Return");
    window.sees(".next-action", "Book the van");
    window.press("Escape p");
    window.sees(".row-list", "PAUSED Move");
    window.press("s");
    window.sees(".totals", "Spent $18.00");
    window.press("alt+Left");
    window.sees(".record", "EVERYTHING IN IT");
}

#[test]
fn a_note_is_edited_as_markdown_deleted_and_restored_from_the_timeline() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.record(&["slept badly"]);
    home.json(&["reject", &home.capture("buy a kayak")]);
    let window = open_at(&desktop, "n");
    window.sees(".markdown", "slept badly");
    window.press("Return");
    window.counts(".form textarea:focus", 1);
    window.press("Return Return");
    window.write("- **no** coffee <img src=x> [here](https://example.org)");
    window.press("ctrl+Return");
    window.sees(".markdown li strong", "no");
    window.sees(".markdown li", "<img src=x> here (https://example.org)");
    window.counts(".markdown :is(a, img)", 0);
    window.inspect("markdown");

    window.press("numbersign");
    window.sees("main", "No notes yet");
    window.press("g l bracketleft");
    window.sees(".record", "Note · Deleted");
    window.inspect("deleted");
    window.press("r");
    window.sees("main", "Nothing deleted");
    window.press("bracketleft bracketleft");
    window.sees(".source", "buy a kayak");
    window.press("r");
    window.sees("main", "Nothing rejected");
    assert_eq!(home.listed("captures", "status"), json!(["pending", "accepted"]));
    assert_eq!(home.listed("notes", "status"), json!(["recorded"]));
}

#[test]
fn the_palette_answers_a_question_and_says_when_it_only_searched() {
    let desktop = Desktop::new();
    desktop.home.record(&["Zoë owes me 12 for the café", "Zoë paid me back 2"]);
    let window = open_at(&desktop, "t");
    window.press("slash");
    window.counts(IN_A_SHEET, 1);
    window.write("where was the cafe?");
    window.sees(".answer", "A search for “cafe” found 1 record");
    window.press("ctrl+a");
    window.write("who owes me money");
    window.sees(".answer", "Zoë owes you $10.00.");
    window.sees("dialog [role=option]", "Zoë owes you $10.00 Café");
    window.inspect("asking");
    window.press("Return");
    window.sees(".record", "Still owed $10.00");
    window.sees(".dock.beside", "ZOË Owes you $10.00");
}

#[test]
fn a_flag_is_fixed_and_another_stays_dismissed() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.record(&["I owe Sam 35", "paid Sam back 50", "lunch 12", "lunch 12"]);
    home.json(&["add", "action", "title=ring the bank", "date=2020-01-06"]);
    let window = open_at(&desktop, "f");
    window.sees(".record h2", "Your repayment to Sam is $15.00 more than was owed.");
    window.inspect("flag");
    window.press("1");
    window.sees(".record h2", "Possible duplicate");
    window.sees(".flagged-record:last-child", "the later one");
    window.inspect("duplicate");
    window.press("numbersign");
    window.sees(".record", "“ring the bank” was due on Jan 6, 2020.");
    drop(window);

    let window = open_at(&desktop, "f");
    window.sees(".row-list", "1 open loop");
    window.counts(".row", 1);
    assert_eq!(
        (home.json(&["balances"]), home.listed("transactions", "amount")),
        (json!([]), json!(["12.00", "12.00"]))
    );
}

#[test]
fn settings_change_the_locale_and_move_the_vault() {
    let desktop = Desktop::with(Home { names_vault: false, ..Home::new() });
    let home = &desktop.home;
    home.record(&["lunch 9"]);
    let window = open_at(&desktop, "s");
    window.counts(".setting-row select", 2);
    window.eval("document.querySelector('.setting-row select').focus()");
    window.press("Down Escape");
    window.sees(".settings", "The sixth of July is 06/07/2027, and a bare 1234 is £1,234");

    window.click(".tabs button:last-child");
    window.sees(".settings", ".local/share/qilife");
    window.click(".vault-place button");
    window.counts(IN_A_SHEET, 1);
    window.enter("~/elsewhere");
    window.sees("[role=status]", "Copied your vault");
    home.capture("buy milk");
    window.sees(".sidebar", "Inbox 1");
    let in_folder = |folder| home.json(&["--vault", folder, "list", "captures"]).as_array().map(Vec::len);
    assert_eq!([in_folder("elsewhere"), in_folder(".local/share/qilife")], [Some(2), Some(1)]);

    let second_start = crate::anywhere::app(&desktop, &[]).spawn().expect("it starts");
    assert_eq!(crate::anywhere::ends_well(second_start), Ok(true), "it leaves the vault to the open window");
}

#[test]
fn a_long_list_is_fetched_by_the_page_and_only_its_visible_rows_are_drawn() {
    let desktop = Desktop::new();
    let lines: String = (1..=230).map(|number| format!("idea: number {number}\n")).collect();
    desktop.home.piped(&["capture", "--lines", "-"], lines.as_bytes());
    let window = open_at(&desktop, "l");
    window.counts(".row-list[aria-label=Timeline]", 1);
    for known in [100, 200, 230] {
        window.counts(&format!(".row[aria-selected=true][aria-setsize='{known}']"), 1);
        assert!(window.eval("return document.querySelectorAll('.row').length").as_u64() < Some(50));
        window.press("End");
    }
    window.sees(".source .words", "idea: number 1");
}
