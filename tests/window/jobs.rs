use serde_json::json;

use crate::desktop::Desktop;
use crate::ledger::open_at;
use crate::support::Home;
use crate::window::Window;

const ICON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/icons/128x128@2x.png");

#[test]
fn a_vague_job_goes_through_its_questions_to_funded_proved_and_released() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.enter("need someone to move some stuff asap, $80");
    window.sees(".card.suggested", "Job");
    window.counts(".question", 0);
    window.press("Escape a");
    window.sees("[role=status]", "Accepted");
    window.press("g a");
    window.sees(".question", "Where exactly?");
    window.inspect("job-asking");
    window.press("f");
    window.sees("[role=alert]", "Settle every term");

    // As on a busy machine, a frame comes before the page has caught up with an answer.
    window.eval("window.requestAnimationFrame = (draw) => draw()");
    window.press("Left");
    window.enter("12 Oak St");
    window.sees(".question button:focus", "Today");
    window.press("Left");
    window.enter("whenever");
    window.sees(".question [role=alert]", "cannot be read as a date");
    window.press("ctrl+a");
    window.enter("next tues");
    window.sees(".question:focus-within", "What exactly");
    window.write("six boxes and a desk");
    window.sees(".question :focus", "six boxes and a desk");
    window.click(".question .primary");
    window.sees(".job-part", "Job: six boxes and a desk Where: 12 Oak St");
    window.counts("[role=alert]", 0);
    window.inspect("job-ready");
    window.click(".terms-head button");
    window.counts("[data-field=title] :focus", 1);
    window.press("Escape");
    window.counts(".terms", 1);
    window.press("b");
    window.sees("[role=status]", "Copied the brief");

    window.press("f");
    window.sees(".kind", "Money set aside");
    window.press("g m");
    window.sees(".row-list", "SET ASIDE");
    window.sees(".review-bar", "Add proof");
    window.press("p");
    window.counts("dialog input:focus", 1);
    window.choose_file("dialog input[type=file]", ICON);
    window.sees("dialog .chip", "128x128@2x.png");
    window.inspect("job-proving");
    window.enter("all in the new flat");
    window.wait_until("return document.querySelector('.proof img')?.naturalWidth === 256");
    window.counts("dialog", 0);
    window.inspect("job-proof");
    window.press("a");
    window.sees(".proof", "Accepted");
    window.press("r");
    window.sees("main", "You are square with everyone");
    window.press("bracketright");
    window.sees(".row", "$80.00");
    window.sees(".why blockquote", "need someone to move some stuff asap, $80");
    assert_eq!(desktop.home.json(&["check"])["problems"], json!([]));
}

#[test]
fn an_ordinary_action_is_asked_nothing_until_it_is_handed_off_and_goes_live() {
    let desktop = Desktop::new();
    desktop.home.capture("buy milk");
    let window = Window::open(&desktop);
    window.sees(".card", "Buy milk");
    window.counts(".question", 0);
    window.press("a");
    window.sees("[role=status]", "Accepted");
    window.press("g a");
    window.sees(".record h2", "Buy milk");
    window.counts(".terms, .question", 0);

    window.press("o");
    window.sees(".review-bar", "Go live");
    window.press("l");
    window.counts("dialog input:focus", 1);
    window.press("space Tab space Return");
    window.sees("dialog [role=alert]", "The price is not final. The price is under the floor");
    window.inspect("job-live-refused");
    let id = desktop.home.listed("actions", "id")[0].clone();
    desktop.home.json(&["edit", id.as_str().unwrap(), "price=15"]);
    window.press("Tab space Return");
    window.counts("dialog", 0);
    window.press("g t");
    window.sees(".banner", "Buy milk Live since");
    window.sees(".row-list", "LIVE JOBS Buy milk");
    window.inspect("job-live");
}

#[test]
fn folded_questions_leave_their_doubt_marked_and_accept_opens_edit_on_it() {
    let desktop = Desktop::new();
    let capture = desktop.home.json(&["capture", "Jo owes me for the tickets", "--attach", ICON]);
    let draft = serde_json::from_value(capture["draft"]["id"].clone()).unwrap();
    let nearly_five_minutes_ago = chrono::Utc::now() - chrono::TimeDelta::seconds(5 * 60 - 4);
    qilife_vault::Vault::open(&desktop.home.vault())
        .unwrap()
        .mark_shown(&[draft], nearly_five_minutes_ago)
        .unwrap();

    let window = Window::open(&desktop);
    window.sees(".card", "In doubt: amount. Answer now");
    window.inspect("folded");
    window.press("a");
    window.counts("[data-field=amount] input:focus", 1);
    window.enter("30");
    window.sees("main", "Nothing is waiting");
    assert_eq!(desktop.home.json(&["balances"])[0]["amount"], "30.00");
}

#[test]
fn a_live_job_reminds_after_thirty_minutes_and_a_dispute_is_split() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    let job = home.json(&["job", "new", "fix the gate at 12 Oak St tomorrow", "--price", "80"]);
    let id = job["id"].as_str().unwrap();
    home.json(&["job", "fund", id]);
    home.json(&["job", "dispute", id]);
    home.json(&["job", "live", id, "--respond", "yes", "--accessible", "yes", "--price-final", "yes"]);
    let nearly_due =
        (chrono::Utc::now() - chrono::TimeDelta::seconds(30 * 60 - 4)).with_timezone(&"UTC".parse().unwrap());
    let mut owner = qilife_vault::Owner::open(&home.vault()).unwrap();
    owner
        .move_job(
            serde_json::from_value(json!(id)).unwrap(),
            qilife_domain::JobMove::NoteProgress,
            &[],
            nearly_due,
        )
        .unwrap();

    let window = Window::open(&desktop);
    window.sees(".banner [role=alert]", "No progress for 30 minutes");
    window.press("Escape g s");
    window.sees(".settings", "Nothing yet");
    window.click(".segments button:last-child");
    window.resize(720, 760);
    window.press("g t");
    window.sees(".review-bar", "Split");
    window.inspect("job-narrow-dark");
    window.click(".review-bar button:nth-child(2)");
    window.counts("dialog input:focus", 1);
    window.enter("50");
    window.sees(".balance", "$50.00 paid, $30.00 returned");
    window.counts(".banner", 0);
}

#[test]
fn money_set_aside_for_a_job_that_another_device_finished_can_be_taken_back() {
    let (desktop, other) = (Desktop::new(), Home::new());
    let (home, folder) = (&desktop.home, other.dir.path().join("shelf").display().to_string());
    let job = home.json(&["job", "new", "fix the gate at 12 Oak St tomorrow", "--price", "80"]);
    let id = job["id"].as_str().unwrap();
    home.synced(&["init", &folder]);
    other.synced(&["join", &folder]);
    other.json(&["edit", id, "done=yes"]);
    other.synced(&[]);
    home.json(&["job", "fund", id]);
    home.synced(&[]);

    let window = open_at(&desktop, "a bracketleft bracketleft");
    window.sees(".kind", "Money set aside");
    window.counts(".review-bar button", 1);
    window.inspect("job-done-and-funded");
    window.click(".review-bar button");
    window.sees(".review-bar", "Delete");
    assert_eq!(home.listed("actions", "escrow"), json!(["REFUNDED"]));
}

#[test]
fn a_capture_carries_a_file_and_its_duration_is_filled_in_and_changed() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.json(&["accept", &home.capture("dentist on 5 January 2099"), "--set", "1.duration=45 min"]);
    let window = Window::open(&desktop);
    window.choose_file(".capture input[type=file]", ICON);
    window.sees(".capture-panel", "128x128@2x.png");
    window.enter("dentist tomorrow 3pm");
    window.sees(".source .attachments", "128x128@2x.png");
    window.sees(".card", "45 minutes, as for “dentist” last time.");
    window.press("Escape");
    window.inspect("auto-filled");
    window.click(".chip[aria-label^=Duration]");
    window.sees("input:focus", "45 min");
    window.enter("1 h 30 min");
    window.sees("main", "Nothing is waiting");
    assert_eq!(home.listed("actions", "duration"), json!([90, 45]));
}
