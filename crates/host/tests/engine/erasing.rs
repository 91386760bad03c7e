//! Erased words are in no byte of the vault's folder, and all else is as it was.

use std::path::Path;

use base64::prelude::*;
use qilife_vault::Vault;
use serde_json::{Value, json};

use crate::support::*;

pub const WORD: &str = "zorkmid";

/// Documents are compressed when they are long, so the words are also looked for in all that they ever said.
pub fn is_in(bytes: &[u8]) -> bool {
    let has =
        |bytes: &[u8]| bytes.to_ascii_lowercase().windows(WORD.len()).any(|part| part == WORD.as_bytes());
    has(bytes) || automerge::AutoCommit::load(bytes).is_ok_and(|mut doc| has(&doc.save_nocompress()))
}

/// The files under `dir` that have the word.
pub fn traces(dir: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(dir).expect("a folder").flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            found.extend(traces(&path));
            continue;
        }
        // Closing any handle on the database would drop this process's locks on it, so another process reads it.
        let bytes = std::process::Command::new("cat").arg(&path).output().expect("cat").stdout;
        let mut has = is_in(&bytes);
        if path.extension().is_some_and(|ending| ending == "db")
            && let Ok(db) = rusqlite::Connection::open(&path)
            && let Ok(mut all) = db.prepare("SELECT bytes FROM documents UNION ALL SELECT bytes FROM held")
        {
            has |= all
                .query_map([], |row| row.get::<_, Vec<u8>>(0))
                .expect("documents")
                .flatten()
                .any(|bytes| is_in(&bytes));
        }
        found.extend(has.then(|| path.display().to_string()));
    }
    found
}

pub fn erase(life: &Life, id: &Value) -> Value {
    life.run("erase", json!({ "id": id, "yes": true }))
}

pub fn told_to_agents(life: &Life) -> String {
    life.run("set", json!({ "name": "agents_read", "value": "yes" }));
    let agent = qilife_host::Agent::open(&options(&life.dir)).expect("an agent");
    let told = ["open_debts", "find_people", "open_actions", "search_records"]
        .map(|tool| agent.call("a client", tool, &json!({ "words": "s" })).expect(tool));
    json!(told).to_string()
}

fn accepted(life: &Life, text: &str) -> (Value, Value) {
    let capture = life.capture(text);
    let record = life.run("accept", json!({ "id": capture, "as_is": true }))["records"][0]["id"].take();
    (capture, record)
}

#[test]
fn a_listing_changes_nothing_and_erasing_leaves_no_byte() {
    let life = Life::on_a_tuesday();
    life.say("lunch 12");
    let before = life.ledger();
    life.run("keep_unsent", json!({ "text": "the wifi password is zorkmid", "private": false }));
    life.look("back_up");
    let file = json!([{ "name": "zorkmid.txt", "bytes": "em9ya21pZCBpbnNpZGU=" }]);
    let text =
        "the wifi password is zorkmid; lent Zorkmid Jones 50; pay the zorkmid fee 9 every month #Zorkmids";
    let id = life.run("capture", json!({ "text": text, "files": file }))["id"].take();
    life.run("accept", json!({ "id": id, "as_is": true }));
    life.run("undo", json!({}));
    life.run("accept", json!({ "id": id, "as_is": true }));
    life.run("keep_as_note", json!({ "id": id }));
    let fee = life
        .list("action")
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["amount"] == "9.00")
        .unwrap()["id"]
        .clone();
    life.run("accept", json!({ "id": life.edit(&fee, "done=yes")["offer"] }));
    life.run("delete", json!({ "id": life.list("obligation")[0]["id"] }));
    life.look("back_up");

    let (ledger, plan) = (life.ledger(), life.run("erase", json!({ "id": id })));
    assert_eq!(
        (life.ledger(), &plan["erased"], &plan["files"]),
        (ledger, &json!(false), &json!(["zorkmid.txt"]))
    );
    assert_eq!(traces(life.dir.path()).iter().filter(|path| path.contains("backups")).count(), 2);

    assert_eq!(each(&erase(&life, &id)["records"], "id"), each(&plan["records"], "id"));
    assert_eq!(traces(life.dir.path()), NONE);
    assert_eq!(
        (life.ledger(), life.run("search", json!({ "words": WORD, "limit": 9 }))),
        (before, json!([]))
    );
    assert_eq!(life.look("undo")["step"], "Accepted “lunch 12”");
    for backup in Vault::backups_in(life.dir.path()) {
        life.run("restore", json!({ "path": backup.path, "dry_run": false }));
        assert_eq!(
            (lines(&life.list("transaction"), "title"), life.problems()),
            (vec!["lunch".into()], json!([]))
        );
    }
}

#[test]
fn records_that_are_kept_are_new_and_count_as_before() {
    let life = Life::on_a_tuesday();
    let (id, bill) = accepted(&life, "paid 90 for zorkmid dinner, split with Ana and Raj");
    life.say("Ana paid me back 10");
    life.look("back_up");
    let (balances, report) = (life.balances(), life.look("report"));
    let plan = life.run("erase", json!({ "id": id, "keep_records": true }));
    let titles: Vec<_> =
        lines(&plan["kept"], "id").iter().map(|id| json!({ "id": id, "title": "dinner" })).collect();
    life.run("erase", json!({ "id": id, "keep_records": true, "titles": titles, "yes": true }));

    assert_eq!(
        (traces(life.dir.path()), life.balances(), life.look("report")),
        (vec![], balances.clone(), report)
    );
    assert_eq!(life.refused("why", json!({ "id": bill })), "not_found");
    let kept = life.list("transaction")[0]["id"].take();
    let why = life.run("why", json!({ "id": kept }));
    assert_eq!((&why["erased"], lines(&why["history"], "cause").len()), (&json!(true), 1));
    life.edit(&kept, "amount=120");
    assert_eq!(life.balances(), ["Ana 30.00 USD", "Raj 40.00 USD"]);

    life.run("restore", json!({ "path": Vault::backups_in(life.dir.path())[0].path, "dry_run": false }));
    assert_eq!(
        (life.balances(), lines(&life.list("transaction"), "title")),
        (balances, vec!["dinner".into()])
    );
}

#[test]
fn erasing_a_record_takes_its_capture_and_keeps_the_other_records() {
    let life = Life::on_a_tuesday();
    let (_, secret) = accepted(&life, "call the zorkmid clinic tomorrow; Ana owes me 12 for lunch");
    let erased = erase(&life, &secret);
    assert_eq!((lines(&erased["kept"], "title"), &erased["names"]), (vec!["lunch".into()], &json!(["Ana"])));
    assert_eq!((traces(life.dir.path()), life.balances()), (vec![], vec!["Ana 12.00 USD".into()]));
}

#[test]
fn so_can_the_history_of_a_record_that_was_made_by_hand() {
    let life = Life::on_a_tuesday();
    let note = life.add("kind=note|title=the code is zorkmid");
    life.edit(&note, "title=the code is in the safe");
    let person = life.add("kind=person|title=Zorkmid");
    life.add("kind=obligation|title=tickets|people=Zorkmid|direction=i_owe|amount=20");
    life.edit(&person, "title=Zoe");
    assert_eq!(life.refused("erase", json!({ "id": person })), "in_use");
    for id in [note, person] {
        life.run("erase", json!({ "id": id, "keep_records": true, "yes": true }));
    }
    assert_eq!((traces(life.dir.path()), life.balances()), (vec![], vec!["Zoe -20.00 USD".into()]));
    assert_eq!(lines(&life.list("note"), "title"), ["the code is in the safe"]);
    life.run("settle", json!({ "person": "Zoe", "how": "paid" }));
    assert_eq!(life.balances(), NONE);
}

#[test]
fn other_captures_stay_and_no_longer_quote_it() {
    let life = Life::on_a_tuesday();
    let (id, _) = accepted(&life, "book the zorkmid test friday");
    life.say("move the test to monday");
    let waiting = life.capture("move the test to tuesday");
    assert!(life.draft(&waiting).to_string().contains(WORD));
    life.look("back_up");
    erase(&life, &id);
    assert_eq!(traces(life.dir.path()), NONE);
    assert_eq!(
        lines(&life.look("captures"), "text status"),
        ["move the test to monday accepted", "move the test to tuesday pending"]
    );
    life.run("restore", json!({ "path": Vault::backups_in(life.dir.path())[0].path, "dry_run": false }));
    assert_eq!(lines(&life.inbox(), "text"), ["move the test to tuesday"]);
}

#[test]
fn a_lesson_goes_unless_another_capture_has_its_words() {
    for (other, left) in [("lunch 12", 0), ("zorkmid 5", 1)] {
        let life = Life::on_a_tuesday();
        let id = life.capture("zorkmid 4.50");
        life.run(
            "accept",
            json!({ "id": id, "set": [{ "item": 1, "fields": fields(&["category=Coffee"]) }] }),
        );
        life.capture(other);
        assert_eq!(lines(&life.look("lessons"), "words"), [WORD]);
        erase(&life, &id);
        assert_eq!(
            (lines(&life.look("lessons"), "words").len(), traces(life.dir.path()).len().min(1)),
            (left, left)
        );
    }
}

#[test]
fn an_export_a_backup_kept_elsewhere_and_a_file_do_not_bring_it_back() {
    let (life, elsewhere) = (Life::on_a_tuesday(), tempfile::tempdir().unwrap());
    let [export, backup] = ["all.json", "copy.db"].map(|name| elsewhere.path().join(name));
    let list =
        json!({ "name": "todo.txt", "bytes": BASE64_STANDARD.encode("(A) call zorkmid\n(B) buy milk\n") });
    let import = || life.run("import", json!({ "file": list, "dry_run": false }));
    life.run("accept_import", json!({ "id": import()["id"], "selection": {} }));
    Vault::open(life.dir.path())
        .unwrap()
        .export(&mut std::fs::File::create(&export).unwrap())
        .unwrap()
        .unwrap();
    std::fs::copy(life.look("back_up")["path"].as_str().unwrap(), &backup).unwrap();
    erase(&life, &life.list("action")[0]["id"]);

    assert_eq!(import()["items"], json!([]));
    for (path, roll_back) in [(&export, false), (&backup, false), (&backup, true)] {
        life.run("restore", json!({ "path": path, "dry_run": false, "roll_back": roll_back }));
        assert_eq!(
            (lines(&life.list("action"), "title"), traces(life.dir.path())),
            (vec!["buy milk".into()], vec![])
        );
    }
}

#[test]
fn a_scrub_that_was_cut_off_ends_at_the_next_start() {
    let mut life = Life::on_a_tuesday();
    let id = life.capture("the password is zorkmid");
    life.look("back_up");
    // The backups cannot be locked while a folder is in the lock's place.
    let lock = life.dir.path().join("qilife.backup.lock");
    std::fs::remove_file(&lock).and_then(|()| std::fs::create_dir(&lock)).unwrap();
    assert!(life.attempt("erase", json!({ "id": id, "yes": true })).is_err());
    assert_eq!(
        (life.inbox(), traces(life.dir.path()).len(), lines(&life.problems(), "kind").len()),
        (json!([]), 1, 1)
    );
    std::fs::remove_dir(&lock).unwrap();
    life.restart();
    life.look("overview");
    assert_eq!(traces(life.dir.path()), NONE);
}

#[test]
fn a_damaged_copy_is_deleted_only_if_it_has_what_was_erased() {
    let life = Life::on_a_tuesday();
    let spoil = || {
        let path = life.look("back_up")["path"].as_str().unwrap().to_owned();
        let mut bytes = std::fs::read(&path).unwrap();
        bytes[..100].fill(7);
        std::fs::write(&path, bytes).map(|()| path).unwrap()
    };
    let (earlier, id) = (spoil(), life.capture("the password is zorkmid"));
    spoil();
    erase(&life, &id);
    assert_eq!((traces(life.dir.path()), Path::new(&earlier).exists()), (vec![], true));
}

#[test]
fn what_is_kept_of_a_private_capture_stays_private() {
    let life = Life::on_a_tuesday();
    let id = life.run("capture", json!({ "text": "lent Zorkmid 50", "private": true }))["id"].take();
    life.run("accept", json!({ "id": id, "as_is": true }));
    life.run("erase", json!({ "id": id, "keep_records": true, "yes": true }));
    assert!(!told_to_agents(&life).contains("50.00") && !told_to_agents(&life).contains("Zorkmid"));
    assert_eq!(life.balances(), ["Zorkmid 50.00 USD"]);
}

#[test]
fn so_does_what_a_private_capture_was_hiding() {
    for is_erased in [true, false] {
        let life = Life::on_a_tuesday();
        life.say("call the clinic tomorrow");
        life.add("kind=person|title=Sam");
        let ids = ["lent Sam 77", "move call the clinic to friday"].map(|text| {
            let id = life.run("capture", json!({ "text": text, "private": true }))["id"].take();
            life.run("accept", json!({ "id": id, "as_is": true }));
            id
        });
        life.run("settle", json!({ "person": "Sam", "how": "paid" }));
        match is_erased {
            true => ids.iter().for_each(|id| drop(erase(&life, id))),
            false => drop(life.edit(&life.list("obligation")[0]["id"], "people=Ana")),
        }
        let told = told_to_agents(&life);
        assert!(told.contains("Sam") && !told.contains("77.00") && !told.contains("clinic"), "{told}");
    }
}

#[test]
fn a_jobs_scope_an_alias_and_a_waiting_drafts_thread_do_not_keep_the_words() {
    let life = Life::on_a_tuesday();
    let (_, job) = accepted(&life, "hire someone to move the zorkmid couch saturday at 12 Oak St, $80");
    let plan = life.run(
        "erase",
        json!({ "id": job, "keep_records": true, "titles": [{ "id": job, "title": "couch" }], "yes": true }),
    );
    assert!(plan["other_text"].to_string().contains("12 Oak St"));

    let (loan, _) = accepted(&life, "lent Zorkmid 50");
    life.say("lent Sam 10");
    life.run("merge", json!({ "from": "Zorkmid", "into": "Sam" }));
    erase(&life, &loan);

    let thread = life.add("kind=thread|title=Zorkmids");
    let paint =
        life.run("capture", json!({ "text": "spent 30 on paint", "thread": "Zorkmids" }))["id"].take();
    life.run("amend", json!({ "id": paint, "item": 1, "fields": fields(&["amount=31"]) }));
    erase(&life, &thread);
    life.run("accept", json!({ "id": paint }));
    assert_eq!(
        (traces(life.dir.path()), life.list("thread"), life.balances()),
        (vec![], json!([]), vec!["Sam 10.00 USD".into()])
    );
}
