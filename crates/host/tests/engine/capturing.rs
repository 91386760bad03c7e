use std::sync::OnceLock;

use qilife_app::{Engine, commands};
use qilife_domain::Reading;
use serde_json::json;
use tempfile::TempDir;

use crate::support::*;

#[test]
fn a_capture_is_drafted_and_the_ledger_stays_empty() {
    let life = Life::new();
    let draft = life.draft(&life.capture(THREE_THINGS));
    assert_eq!(each(&draft["items"], "kind"), json!(["transaction", "action", "obligation", "person"]));
    assert_eq!(draft["state"], "COMPLETE");
    assert_eq!(life.sql("SELECT accepted, decision FROM ai_outputs"), ["0 pending"]);
    assert_eq!(life.ledger(), [""; 0]);
    assert_eq!(life.balances(), [""; 0]);
}

#[test]
fn any_text_comes_back_byte_for_byte() {
    let mut life = Life::new();
    let texts = [
        "  padded \r\n and\ttabbed  ",
        "\u{feff}e\u{301} é 👩‍👩‍👧 \u{202e}שלום\u{0} after a nul",
        "<script>alert('x')</script> \"quoted\" '); DROP TABLE qibits; --",
        &"x".repeat(64 * 1024),
    ];
    let ids = texts.map(|text| life.capture(text));
    life.restart();
    for (id, text) in ids.iter().zip(texts) {
        assert_eq!(life.run("show_capture", json!({ "id": id }))["text"], text);
        life.run("accept", json!({ "id": id, "set": [{ "item": 1, "fields": fields(&["kind=note"]) }] }));
    }
}

#[test]
fn empty_and_oversized_text_is_refused() {
    let life = Life::new();
    assert_eq!(life.refused("capture", json!({ "text": " \n\t" })), "empty_capture");
    assert_eq!(life.refused("capture", json!({ "text": "é".repeat(32 * 1024 + 1) })), "capture_too_long");
    let lines = format!("fine\n{}", "x".repeat(70_000));
    assert_eq!(life.refused("capture_lines", json!({ "text": lines })), "capture_too_long");
    assert_eq!(life.sql("SELECT count(*) FROM qibits"), ["0"]);
}

#[test]
fn not_even_sql_can_change_a_captures_text() {
    let life = Life::new();
    life.capture("buy milk");
    let error = life.database().execute("UPDATE qibits SET text = 'buy gin'", []).unwrap_err();
    assert!(error.to_string().contains("never changes"));
}

#[test]
fn the_capture_is_on_disk_before_it_is_read_and_survives_a_failed_reading() {
    static FILE: OnceLock<std::path::PathBuf> = OnceLock::new();
    static SEEN: OnceLock<String> = OnceLock::new();
    fn failing(_: &str, _: &qilife_interpret::Context) -> Reading {
        let other = rusqlite::Connection::open(FILE.get().unwrap()).unwrap();
        SEEN.set(other.query_row("SELECT text FROM qibits", [], |row| row.get(0)).unwrap()).unwrap();
        panic!("the interpreter broke");
    }
    let dir = TempDir::new().unwrap();
    FILE.set(dir.path().join("qilife.db")).unwrap();
    let mut engine = Engine::with_interpreter(&options(&dir), failing).unwrap();
    let id = engine.run(commands::Capture { text: "call Noor".into(), ..Default::default() }).unwrap().id;
    assert_eq!(SEEN.get().unwrap(), "call Noor");

    let life = Life::in_folder(dir);
    assert_eq!(each(&life.inbox(), "text"), json!(["call Noor"]));
    assert_eq!(life.refused("accept", json!({ "id": id })), "missing_field");
    life.run("accept", json!({ "id": id, "add": fields(&["kind=action", "title=call Noor"]) }));
    assert_eq!(each(&life.list("action"), "capture"), json!([id]));
}

#[test]
fn a_capture_left_unread_by_a_crash_is_read_when_the_inbox_opens() {
    let life = Life::new();
    let text = qilife_domain::CaptureText::new("buy milk".into()).unwrap();
    let at = qilife_app::parse_wall_clock(A_TUESDAY).unwrap();
    let capture = qilife_domain::Capture::new(text, at, Default::default(), qilife_domain::Source::Window);
    qilife_vault::Vault::open(life.dir.path()).unwrap().store(&[capture], &[]).unwrap();
    assert_eq!(life.inbox()[0]["draft"]["items"][0]["kind"], "action");
}

#[test]
fn a_dismissed_highlight_is_read_as_plain_words() {
    let life = Life::new();
    let id = life.capture("watch friday night lights");
    let whole = json!([{ "start": 6, "end": 18 }]);
    life.run("dismiss", json!({ "id": id, "literal": whole }));
    let item = &life.run("reread", json!({ "id": id }))["draft"]["items"][0];
    assert_eq!((&item["title"], &item["date"]), (&json!("watch friday night lights"), &json!(null)));
}

#[test]
fn search_finds_captures_and_takes_punctuation_as_text() {
    let life = Life::new();
    life.capture("book the café for Zoë");
    assert_eq!(
        each(&life.run("search", json!({ "words": "CAFE zo", "limit": 9 })), "found"),
        json!(["capture"])
    );
    assert_eq!(life.run("search", json!({ "words": "\" OR * NEAR( -", "limit": 9 })), json!([]));
}

#[test]
fn check_sees_a_table_that_strays_from_its_documents_and_rebuild_mends_it() {
    let life = Life::new();
    life.record(THREE_THINGS);
    let before = life.ledger();
    life.database()
        .execute_batch("UPDATE transactions SET amount_minor = 1; DELETE FROM actions; DELETE FROM links")
        .unwrap();
    assert_eq!(each(&life.problems(), "kind"), json!(vec!["table"; 6]));
    life.run("rebuild", json!({}));
    assert_eq!(life.ledger(), before);
}

#[test]
fn check_sees_a_row_that_is_there_twice() {
    let life = Life::new();
    life.record("buy milk");
    life.database().execute_batch("INSERT INTO links SELECT * FROM links LIMIT 1").unwrap();
    assert_eq!(each(&life.problems(), "kind"), json!(["table"]));
    life.run("rebuild", json!({}));
}

#[test]
fn search_says_what_became_of_each_capture() {
    let life = Life::new();
    let ids = ["milk", "eggs", "jam", "tea"].map(|food| life.capture(&format!("buy {food}")));
    life.run("accept", json!({ "id": ids[0] }));
    life.run("reject", json!({ "ids": [ids[1]] }));
    life.run("snooze", json!({ "ids": [ids[2]], "until": "tomorrow" }));
    let hits = life.run("search", json!({ "words": "buy", "limit": 9 }));
    assert_eq!(each(&hits, "status"), json!(["open", "pending", "pending", "rejected", "accepted"]));
    assert_eq!(each(&hits, "shelf"), json!([null, "waiting", "snoozed", null, null]));
}
