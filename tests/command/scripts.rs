//! The commands and keys that scripts rely on.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn the_main_job() {
    let home = Home::new();
    let capture = home.json(&["capture", THREE_THINGS, "--at", "2026-03-10T09:00:00"]);
    let (id, draft) = (capture["id"].as_str().unwrap(), &capture["draft"]);
    assert_eq!(
        [&capture["text"], &draft["state"], &capture["run"]["state"]],
        [THREE_THINGS, "COMPLETE", "review_required"]
    );
    assert_eq!([&draft["items"][1]["date"], &draft["items"][1]["time"]], ["2026-03-13", "15:00"]);
    assert_eq!(home.json(&["inbox"])[0]["drafts"][0]["interpreter"], "built-in");

    let records = home.json(&["accept", &id[3..12], "--set", "1.amount=45"])["records"].clone();
    let [expense, action] = [0, 1].map(|at| records[at]["id"].as_str().unwrap());
    assert_eq!(home.listed("transactions", "amount"), json!(["45.00"]));
    assert_eq!(home.listed("captures", "status"), json!(["accepted"]));
    let balance = &home.json(&["balances"])[0];
    assert_eq!([&balance["person"], &balance["currency"], &balance["amount"]], ["Ana", "USD", "12.50"]);

    assert_eq!(home.json(&["edit", expense, "title=big shop"])["title"], "big shop");
    assert_eq!(home.json(&["done", action])["done"], true);
    let why = home.json(&["why", expense]);
    assert_eq!([&why["capture"]["id"], &why["draft"]["id"]], [&capture["id"], &draft["id"]]);
    assert_eq!(why["history"].as_array().unwrap().len(), 2);

    assert_eq!(home.json(&["delete", expense])["status"], "deleted");
    home.json(&["undo"]);
    assert_eq!(home.listed("transactions", "title"), json!(["big shop"]));
    home.json(&["redo"]);
    assert_eq!(home.listed("transactions", "title"), json!([]));
    assert_eq!(home.json(&["check"]), json!({ "problems": [] }));
}

#[test]
fn eight_processes_accepting_one_draft_make_one_set_of_records() {
    let home = Home::new();
    let id = home.capture(THREE_THINGS);
    let db = rusqlite::Connection::open(home.vault().join("qilife.db")).unwrap();
    let counts = || {
        ["actions", "transactions", "obligations", "people", "threads", "links", "undo_steps"].map(|table| {
            db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, i64>(0)).unwrap()
        })
    };
    assert_eq!(counts(), [0; 7]);

    let replies = at_once(&home, &["--json", "accept", &id]);
    assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:?}");
    assert_eq!(counts(), [1, 1, 1, 1, 0, 8, 1]);
}

#[test]
fn eight_processes_can_make_the_vault_at_once() {
    let home = Home::new();
    at_once(&home, &["--json", "capture", "buy milk"]);
    assert_eq!(home.listed("captures", "text"), json!(vec!["buy milk"; 8]));
    assert_eq!(home.json(&["check"])["problems"], json!([]));
}

fn at_once(home: &Home, args: &[&str]) -> Vec<Value> {
    let started: Vec<_> = (0..8).map(|_| home.command(args).spawn().expect("qilife starts")).collect();
    let ended = started.into_iter().map(|child| child.wait_with_output().expect("qilife ends"));
    ended
        .inspect(|output| assert!(output.status.success(), "{output:?}"))
        .map(|output| parsed(&output))
        .collect()
}

#[test]
fn standard_input_is_kept_byte_for_byte_or_split_into_lines() {
    let home = Home::new();
    let text = "\u{feff} naïve 👩‍👩‍👧\0 \r\n";
    assert_eq!(parsed(&home.piped(&["--json", "capture", "-"], text.as_bytes()))["text"], text);

    let lines = home
        .piped(&["--json", "capture", "--lines", "-"], "\u{feff}buy milk\r\n\r\n \rlunch 12\r\n".as_bytes());
    assert_eq!(parsed(&lines), json!({ "captured": 2 }));
    assert_eq!(home.listed("captures", "text"), json!(["lunch 12", "buy milk", text]));
}

#[test]
fn the_locale_and_zone_of_a_capture_stay_with_it() {
    let home = Home::new();
    let capture =
        home.json(&["--locale", "en-GB", "capture", "pay the vet 40 on 6/7", "--at", "2026-03-10T23:30:00"]);
    assert_eq!(capture["written_at"], "2026-03-11T04:30:00Z");
    let item = &home.json(&["reread", capture["id"].as_str().unwrap()])["draft"]["items"][0];
    assert_eq!([&item["date"], &item["currency"]], ["2026-07-06", "GBP"]);
}

#[test]
fn failures_have_a_code_a_message_and_an_exit_status() {
    let home = Home::new();
    let doubtful = home.capture("Jo owes me for the tickets");
    home.capture("buy milk");
    let too_long = vec![b'x'; 64 * 1024 + 1];
    for (args, input, status, code, says) in [
        (&["capture", " "][..], &b""[..], 1, "empty_capture", "nothing to capture"),
        (&["capture", "-"], &too_long, 1, "capture_too_long", "64 KiB"),
        (&["capture", "-"], b"caf\xe9", 1, "invalid_input", "UTF-8"),
        (&["capture", "x", "--at", "soon"], b"", 1, "invalid_value", "2026-03-10T09:00:00"),
        (&["accept", &doubtful], b"", 1, "HX704", "Confidence threshold cannot be bypassed"),
        (&["accept", &doubtful, "--as-is"], b"", 1, "missing_field", "an amount"),
        (&["accept", &doubtful, "--set", "9.amount=1"], b"", 1, "not_found", "no item 9"),
        (&["accept", "-"], b"", 1, "ambiguous_id", "more of the id"),
        (&["why", "%"], b"", 1, "not_found", "No record"),
        (&["accept", &doubtful, "--set", "amount"], b"", 2, "usage", "1.amount=45"),
        (&["list", "dragons"], b"", 2, "usage", "obligations"),
    ] {
        let output = home.piped(&[&["--json"], args].concat(), input);
        let error = &parsed(&output)["error"];
        assert_eq!((output.status.code(), error["code"].as_str()), (Some(status), Some(code)), "{args:?}");
        assert!(error["message"].as_str().unwrap().contains(says), "{error}");
    }
}

#[test]
fn text_output_cannot_command_the_terminal() {
    let home = Home::new();
    home.capture("buy \u{1b}]0;pwned\u{7} milk");
    let shown = String::from_utf8(home.piped(&["inbox"], b"").stdout).unwrap();
    assert!(shown.contains("pwned") && !shown.contains('\u{1b}'), "{shown:?}");
}

#[test]
fn interpret_answers_every_line_in_order_and_opens_no_vault() {
    let home = Home::new();
    let good =
        json!({ "text": "dentist fri 3pm", "now": "2026-03-10T09:00:00", "tz": "Europe/Paris", "extra": 1 });
    let output = home.piped(&["interpret"], format!("{good}\nnot json\n{good}").as_bytes());
    let replies: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert_eq!([&replies[0]["state"], &replies[2]["items"][0]["date"]], ["COMPLETE", "2026-03-13"]);
    assert_eq!(
        (replies[1]["error"]["code"].as_str(), output.status.code()),
        (Some("invalid_input"), Some(1))
    );
    assert!(!home.vault().exists());
}
