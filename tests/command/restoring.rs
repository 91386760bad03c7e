//! Getting a vault back by the command.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Home, PASSPHRASE, parsed};

fn text(home: &Home, args: &[&str]) -> String {
    let output = home.command(args).env("QILIFE_SYNC_PASSPHRASE", PASSPHRASE).output().expect("qilife runs");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).into()
}

fn back_up(home: &Home) -> String {
    home.json(&["backup"])["path"].as_str().expect("a path").into()
}

fn refusal(home: &Home, args: &[&str]) -> Value {
    parsed(&home.piped(&[&["--json"], args].concat(), b""))["error"]["code"].take()
}

#[test]
fn a_database_that_was_emptied_or_deleted_is_damaged_and_is_restored() {
    for length in [Some(0), Some(1), None] {
        let home = Home::new();
        home.record(&["lent Sam 50"]);
        let (backup, file, log) =
            (back_up(&home), home.vault().join("qilife.db"), home.vault().join("qilife.db-wal"));
        length.map_or_else(|| fs::remove_file(&file), |length| fs::write(&file, vec![b'S'; length])).unwrap();
        fs::write(&log, "the last commits").unwrap();
        assert_eq!([refusal(&home, &["balances"]), refusal(&home, &["capture", "tea 3"])], ["damaged"; 2]);
        assert_eq!((fs::read(&file).ok().map(|bytes| bytes.len()), log.exists()), (length, true));
        home.json(&["restore", &backup]);
        assert_eq!(home.json(&["balances"])[0]["amount"], "50.00");
    }
}

#[test]
fn an_empty_database_is_damaged_without_backups_too_unless_it_was_never_used() {
    let (used, killed_at_first_start) = (Home::new(), Home::new());
    used.capture("buy milk");
    for home in [&used, &killed_at_first_start] {
        fs::create_dir_all(home.vault())
            .and_then(|()| fs::write(home.vault().join("qilife.db"), []))
            .unwrap();
    }
    assert_eq!(refusal(&used, &["inbox"]), "damaged");
    killed_at_first_start.capture("buy milk");

    // With no backup beside it, a deleted database is a wish to start again.
    fs::remove_file(used.vault().join("qilife.db")).unwrap();
    assert_eq!(used.json(&["inbox"]), json!([]));
}

#[test]
fn a_restore_over_a_damaged_vault_keeps_sync_and_models_as_they_last_were() {
    let home = Home::new();
    let spoil = || fs::write(home.vault().join("qilife.db"), "not a database ".repeat(999)).unwrap();
    home.record(&["lent Sam 50"]);
    home.json(&["export", "--out", "all.json"]);
    home.synced(&["init", "shelf"]);
    home.json(&[
        "profile",
        "set",
        "triage",
        "--provider",
        "openai",
        "--url",
        "http://127.0.0.1:9/v1",
        "--model",
        "small",
    ]);
    home.json(&["add", "note", "title=made later"]);
    home.synced(&[]);
    spoil();
    assert_eq!(home.json(&["restore", "all.json"])["syncs"], true);
    assert_eq!(home.synced(&[])["received"], 1);
    assert!(home.json(&["profile", "list"]).to_string().contains("small"));

    let backup = back_up(&home);
    home.synced(&["off"]);
    spoil();
    home.json(&["restore", &backup]);
    assert_eq!(home.synced(&["status"])["state"], "off");
}

#[test]
fn a_roll_back_takes_in_the_other_devices_changes_first_and_reaches_that_device() {
    let (a, b) = (Home::new(), Home::new());
    let tab = a.dir.path().join("shelf").display().to_string();
    a.record(&["lent Sam 50"]);
    a.synced(&["init", &tab]);
    b.synced(&["join", &tab]);
    let backup = back_up(&a);
    a.record(&["tea 3"]);
    a.synced(&[]);
    b.record(&["lunch 12"]);
    b.synced(&[]);
    let preview = text(&a, &["restore", &backup, "--dry-run"]).to_lowercase();
    assert!(
        preview.contains("these stay:\n  added transaction: tea") && preview.contains("--roll-back"),
        "{preview}"
    );

    text(&a, &["restore", &backup, "--roll-back", "--dry-run"]);
    assert_eq!(a.listed("transactions", "amount"), json!(["3.00"]));
    text(&a, &["restore", &backup, "--roll-back"]);
    let spent_on_both = || {
        [&a, &b].map(|home| {
            home.synced(&[]);
            (home.listed("transactions", "amount"), home.json(&["check"])["problems"].take())
        })
    };
    assert_eq!(spent_on_both().to_vec(), vec![(json!([]), json!([])); 2]);
    assert_eq!(b.listed("captures", "text"), json!(["lent Sam 50"]));
    a.json(&["undo"]);
    assert_eq!(spent_on_both().to_vec(), vec![(json!(["12.00", "3.00"]), json!([])); 2]);
}

#[test]
fn a_damaged_vault_is_restored_before_it_is_rolled_back_and_the_dry_run_says_so() {
    // With the second, the vault still opens.
    for spoiled in ["sqlite_schema", "search_data"] {
        let home = Home::new();
        home.record(&["lent Sam 50"]);
        home.synced(&["init", "shelf"]);
        let backup = back_up(&home);
        home.record(&["tea 3"]);
        home.synced(&[]);
        let file = home.vault().join("qilife.db");
        let sql = "SELECT coalesce((SELECT rootpage FROM sqlite_schema WHERE name = ?1), 1) - 1, page_size
                   FROM pragma_page_size";
        let db = rusqlite::Connection::open(&file).unwrap();
        db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
        let (page, size): (u32, u32) = db.query_row(sql, [spoiled], |row| row.try_into()).unwrap();
        drop(db);
        let mut bytes = fs::read(&file).unwrap();
        bytes[(page * size) as usize..][..size as usize].fill(7);
        fs::write(&file, bytes).unwrap();

        assert!(text(&home, &["restore", &backup, "--dry-run"]).contains("restore first"), "{spoiled}");
        for dry_run in [&["--dry-run"][..], &[]] {
            let args = [&["--json", "restore", &backup, "--roll-back"], dry_run].concat();
            let error = parsed(&home.piped(&args, b""))["error"].take();
            assert!(error["message"].as_str().unwrap().contains("Restore first"), "{spoiled}: {error}");
        }
        text(&home, &["restore", &backup]);
        text(&home, &["restore", &backup, "--roll-back"]);
        home.synced(&[]);
        assert_eq!(home.listed("transactions", "amount"), json!([]));
    }
}

#[test]
fn the_spreadsheet_has_both_dates_of_a_debt() {
    let home = Home::new();
    let id = home.json(&["capture", "lent Sam 50 yesterday", "--at", "2026-03-10T09:00:00"])["id"].take();
    let debt = home.json(&["accept", id.as_str().unwrap()])["records"][0]["id"].take();
    home.json(&["edit", debt.as_str().unwrap(), "date=2026-04-01"]);
    home.json(&["export", "--format", "csv", "--out", "all.csv"]);
    let table = fs::read_to_string(home.dir.path().join("all.csv")).unwrap();
    let row = |start| table.lines().find(|line| line.starts_with(start)).unwrap().split(',');
    let cells: std::collections::HashMap<_, _> = row("kind").zip(row("obligation")).collect();
    assert_eq!((cells["date"], cells["due"]), ("2026-03-09", "2026-04-01"));
}
