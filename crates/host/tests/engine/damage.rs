//! Bytes that change on the disk: they are named, the rest is saved, and they are mended.

use qilife_vault::{Occasion, Vault};
use serde_json::{Value, json};

use crate::support::{Life, THREE_THINGS, lines};

pub fn bytes_of(life: &Life, id: &Value) -> Vec<u8> {
    let sql = "SELECT bytes FROM documents WHERE id = ?1";
    life.database().query_row(sql, [id.as_str()], |row| row.get(0)).expect("a document")
}

/// Flips one bit of a document, and returns its bytes as they then are.
pub fn flip(life: &Life, id: &Value) -> Vec<u8> {
    let mut bytes = bytes_of(life, id);
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    let sql = "UPDATE documents SET bytes = ?2 WHERE id = ?1";
    life.database().execute(sql, (id.as_str(), &bytes)).expect("it is saved");
    bytes
}

fn export(life: &Life) -> String {
    let mut bytes = Vec::new();
    Vault::open(life.dir.path())
        .and_then(|vault| vault.export(&mut bytes))
        .expect("an export")
        .expect("an export");
    String::from_utf8(bytes).expect("an export")
}

fn restored(export: impl AsRef<[u8]>) -> (Life, String) {
    let life = Life::new();
    let path = life.dir.path().join("export.json");
    std::fs::write(&path, export).expect("an export");
    let reply = life.run("restore", json!({ "path": path, "dry_run": false }));
    (life, lines(&reply["damaged"], "message").concat())
}

#[test]
fn a_damaged_record_is_named_and_everything_is_still_backed_up_exported_and_rebuilt() {
    let life = Life::on_a_tuesday();
    life.say(THREE_THINGS);
    let loan = life.say("lent Sam 50");
    life.edit(&loan, "amount=60|title=the loan");
    let before = life.ledger();
    flip(&life, &loan);
    let name = format!("The obligation “the loan” ({})", loan.as_str().unwrap());

    let problems = lines(&life.problems(), "message");
    assert_eq!(problems, [format!("{name} is damaged. `qilife rebuild` mends it.")]);
    let backup = life.look("back_up");
    assert_eq!((&backup["verified"], lines(&backup["damaged"], "message")), (&json!(false), problems));
    assert_eq!(life.run("backups", json!({ "newest_good": false }))[0]["verified"], false);
    assert!(life.host.call("delete", json!({ "id": loan })).unwrap_err().message.starts_with(&name));

    assert_eq!(restored(export(&life)).0.ledger(), before);
    let other = Life::new();
    let reply = other.run("restore", json!({ "path": backup["path"], "dry_run": false }));
    assert!(lines(&reply["damaged"], "message").concat().starts_with(&name));
    assert_eq!(other.ledger(), before);

    let rebuilt = life.look("rebuild");
    assert!(lines(&rebuilt["mended"], "message").concat().starts_with(&name));
    assert_eq!((&rebuilt["problems"], life.ledger()), (&json!([]), before));
    life.edit(&loan, "amount=70");
    life.look("undo");
    assert_eq!(life.balances(), ["Ana 12.50 USD", "Sam 60.00 USD"]);
}

#[test]
fn every_kind_of_document_is_mended_to_the_values_that_it_had() {
    let life = Life::on_a_tuesday();
    life.say(THREE_THINGS);
    life.say("dinner 90 split with Ana and Raj #trip");
    life.capture("water the ferns every tuesday");
    life.run("teach", json!({ "lesson": { "about": "category", "words": "wren", "means": "Gifts" } }));
    let tables = ["qibits", "ai_outputs", "lessons", "inbox", "buckets"];
    let all = || (life.ledger(), tables.map(|table| life.sql(&format!("SELECT * FROM {table} ORDER BY 1"))));
    let (before, ids) = (all(), life.sql("SELECT id FROM documents"));
    ids.iter().for_each(|id| drop(flip(&life, &json!(id))));
    assert_eq!(lines(&life.look("rebuild")["mended"], "kind").len(), ids.len());
    assert_eq!(all(), before);
}

#[test]
fn any_flipped_bit_and_any_cut_is_seen() {
    let life = Life::on_a_tuesday();
    let lunch = life.say("lunch 12");
    let (whole, db, vault) =
        (bytes_of(&life, &lunch), life.database(), Vault::open(life.dir.path()).unwrap());
    db.pragma_update(None, "synchronous", "off").unwrap();
    let found_with = |bytes: &[u8]| {
        db.execute("UPDATE documents SET bytes = ?2 WHERE id = ?1", (lunch.as_str(), bytes)).unwrap();
        vault.damage().unwrap().len()
    };
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        assert_eq!((found_with(&flipped), found_with(&whole[..at])), (1, 1), "{at}");
    }
    assert_eq!(found_with(&whole), 0);
}

#[test]
fn a_backup_gives_back_the_history_the_deleted_records_and_the_files() {
    let life = Life::on_a_tuesday();
    let (lunch, tea) = (life.say("lunch 12"), life.say("tea 3"));
    life.run("capture", json!({ "text": "the receipt", "files": [{ "name": "a.txt", "bytes": "YWJj" }] }));
    life.edit(&lunch, "amount=13");
    life.look("back_up");
    life.edit(&lunch, "amount=14");
    life.run("delete", json!({ "id": tea }));
    flip(&life, &lunch);
    flip(&life, &tea);
    life.database().execute("UPDATE blobs SET bytes = x'616264'", []).unwrap();
    assert_eq!(lines(&life.look("back_up")["damaged"], "kind"), ["document", "document", "integrity"]);

    assert_eq!(life.look("rebuild")["problems"], json!([]));
    let history = life.run("why", json!({ "id": lunch }))["history"].take();
    assert_eq!(lines(&crate::support::each(&history, "values"), "amount"), ["12.00", "13.00", "14.00"]);
    assert_eq!(lines(&life.list("transaction"), "amount"), ["14.00"]);
    life.run("undelete", json!({ "id": tea }));
}

#[test]
fn a_deleted_record_that_is_mended_from_an_earlier_backup_is_still_listed_and_comes_back() {
    for way_back in ["undo", "undelete"] {
        let life = Life::on_a_tuesday();
        let bill = life.say("dinner 90 split with Ana and Raj");
        let before = life.ledger();
        life.look("back_up");
        life.run("delete", json!({ "id": bill }));
        let deleted = || life.run("timeline", json!({ "tab": "deleted" }));
        let listed = deleted();
        assert_ne!(listed, json!([]));
        flip(&life, &bill);
        life.look("rebuild");
        assert_eq!(deleted(), listed);
        life.run(way_back, if way_back == "undo" { json!({}) } else { json!({ "id": bill }) });
        assert_eq!((life.ledger(), deleted()), (before, json!([])));
    }
}

#[test]
fn a_deleted_thread_is_still_listed_when_a_record_that_it_held_is_mended() {
    let life = Life::on_a_tuesday();
    let thread = life.add("kind=thread|title=Paris");
    let lunch = life.say("lunch 12 #Paris");
    life.run("delete", json!({ "id": thread }));
    flip(&life, &lunch);
    life.look("rebuild");
    assert_eq!(lines(&life.run("timeline", json!({ "tab": "deleted" })), "label"), ["Deleted “Paris”"]);
}

#[test]
fn a_deleted_record_with_no_copy_is_named_and_does_not_stop_the_rest() {
    let life = Life::on_a_tuesday();
    let (_, tea) = (life.say("lunch 12"), life.say("tea 3"));
    life.run("delete", json!({ "id": tea }));
    flip(&life, &tea);
    assert_eq!(restored(export(&life)).0.ledger(), life.ledger());
    let mended = lines(&life.look("rebuild")["mended"], "message").concat();
    assert!(mended.starts_with("A deleted transaction") && mended.contains("no copy"), "{mended}");
    assert_eq!(lines(&life.list("transaction"), "amount"), ["12.00"]);
}

#[test]
fn an_export_with_a_damaged_line_or_saved_by_an_editor_restores_every_value() {
    let life = Life::on_a_tuesday();
    life.say("lunch 12 at the café");
    let whole = export(&life);
    let line =
        whole.lines().find(|line| line.contains(r#""kind":"transaction""#) && !line.contains("proposed"));
    let line = line.unwrap();
    let (next, damaged) = restored(whole.replace(line, &line.replace(r#""base64":""#, r#""base64":"AAAA"#)));
    assert!(damaged.starts_with("The transaction “"), "{damaged}");
    assert_eq!(next.ledger(), life.ledger());

    let marked = format!("\u{feff}{}", whole.replace('\n', "\r\n"));
    for saved in [marked.clone().into_bytes(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert!(export(&restored(saved).0) == whole);
    }
}

#[test]
fn a_file_that_is_no_whole_export_is_refused_with_the_cause() {
    let life = Life::on_a_tuesday();
    life.say("lunch 12");
    let (whole, path, before) = (export(&life), life.dir.path().join("export.json"), life.ledger());
    let files =
        [("", "is empty"), (&whole[..900], "cut short"), ("[1]", "not a QiLife"), ("a,b", "not valid JSON")];
    for (text, cause) in files {
        std::fs::write(&path, text).unwrap();
        let refusal = life.host.call("restore", json!({ "path": path, "dry_run": false })).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal:?}");
    }
    assert_eq!(life.ledger(), before);
}

#[test]
fn the_last_verified_backup_outlives_the_damaged_ones() {
    let life = Life::new();
    let lunch = life.say("lunch 12");
    let vault = Vault::open(life.dir.path()).unwrap();
    let good = vault.back_up(Occasion::Import).unwrap();
    flip(&life, &lunch);
    for _ in 0..8 {
        assert!(!vault.back_up(Occasion::Import).unwrap().verified);
    }
    let kept = Vault::backups_in(life.dir.path());
    assert!(kept.len() < 9 && kept.iter().any(|backup| backup.path == good.path), "{kept:?}");
    life.look("rebuild");
}

#[test]
fn an_older_vault_with_a_damaged_record_is_still_brought_up_to_date() {
    let dir = tempfile::TempDir::new().unwrap();
    let path = dir.path().join("qilife.db");
    std::fs::write(&path, include_bytes!("format-1.db")).unwrap();
    let cut = "UPDATE documents SET bytes = substr(bytes, 1, 40) WHERE kind = 'obligation'";
    assert!(rusqlite::Connection::open(&path).and_then(|db| db.execute(cut, [])).unwrap() > 0);
    assert_eq!(Life::in_folder(dir).balances(), ["Ana 20.00 USD", "Raj 30.00 USD"]);
}
