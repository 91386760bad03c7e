//! Data in and out by the command: imports, exports, restoring, and the phone's folder.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{Home, THREE_THINGS, parsed};

fn write(home: &Home, name: &str, content: impl AsRef<[u8]>) {
    fs::write(home.dir.path().join(name), content).expect("it is written");
}

fn export(home: &Home, format: &str) -> String {
    home.json(&["export", "--format", format, "--out", "out"]);
    fs::read_to_string(home.dir.path().join("out")).expect("the export")
}

#[test]
fn an_import_is_one_entry_of_the_inbox_and_is_accepted_by_its_id() {
    let home = Home::new();
    home.capture("call the bank");
    write(&home, "todo.txt", "(A) Book the ferry +Trip due:2026-03-20\nPack +Trip\n");
    let id = home.json(&["import", "todo.txt"])["id"].as_str().expect("an id")[..8].to_owned();
    let inbox = home.json(&["inbox"]);
    assert_eq!(
        (&inbox[0]["import"]["rows"], &inbox[1]["text"], &inbox[2]),
        (&json!(2), &json!("call the bank"), &Value::Null)
    );
    assert_eq!(home.json(&["backup", "--list"])[0]["occasion"], "import");
    home.json(&["accept", &id, "--only", "2"]);
    home.json(&["accept", &id]);
    assert_eq!(home.listed("actions", "thread"), json!(["Trip", "Trip"]));
    home.json(&["undo", &id]);
    assert_eq!(home.listed("threads", "title"), json!([]));
}

#[test]
fn a_file_over_the_limit_is_refused_without_being_read() {
    let home = Home::new();
    fs::File::create(home.dir.path().join("vast.csv"))
        .and_then(|file| file.set_len(1 << 40))
        .expect("a sparse file");
    assert_eq!(
        parsed(&home.piped(&["--json", "import", "vast.csv"], b""))["error"]["code"],
        "file_too_large"
    );
}

#[test]
fn an_export_restores_exactly_and_hledger_agrees_with_the_balances() {
    let (home, empty) = (Home::new(), Home::new());
    home.json(&["demo", "--captures", "200"]);
    home.record(&["I owe Zoë €7 for the ferry", "forgave Zoë 2"]);
    home.json(&["add", "person", "title=A:  B; C"]);
    home.json(&["add", "obligation", "title=(a); b", "direction=i_owe", "amount=1234.56", "people=A:  B; C"]);
    write(&home, "receipt.bin", [0, 159, 146, 150]);
    home.json(&["capture", "the receipt", "--attach", "receipt.bin"]);
    home.json(&["settings", "currency", "CHF"]);

    let first = export(&home, "json");
    serde_json::from_str::<Value>(&first).expect("it is JSON");
    write(&empty, "all.json", &first);
    empty.json(&["restore", "all.json"]);
    assert!(export(&empty, "json") == first);
    for command in [&["check"][..], &["balances"], &["inbox"], &["list", "actions"]] {
        assert_eq!(empty.json(command), home.json(command));
    }

    export(&home, "hledger");
    let mut hledger = home.program("hledger");
    hledger.env("LANG", "C.UTF-8").args([
        "-f",
        "journal:out",
        "balance",
        "^people:",
        "--no-total",
        "--layout=bare",
        "-O",
        "csv",
    ]);
    let output = hledger.output().expect("hledger runs");
    assert!(output.status.success(), "{output:?}");
    let mut theirs: Vec<_> =
        String::from_utf8_lossy(&output.stdout).lines().skip(1).map(|line| line.replace('"', "")).collect();
    let line = |own: &Value| {
        format!("people:{},{},{}", own["person"], own["currency"], own["amount"])
            .replace('"', "")
            .replace("A:  B; C", "A, B, C")
    };
    let mut ours: Vec<_> = home.json(&["balances"]).as_array().into_iter().flatten().map(line).collect();
    theirs.sort();
    ours.sort();
    assert!(ours.len() > 3);
    assert_eq!(theirs, ours);
}

#[test]
fn the_owners_words_stay_text_in_every_export_and_tasks_come_back_as_they_went() {
    let (home, title) = (
        Home::new(),
        "=SUM(A1); <b>é</b>, and a title long enough to be folded in a calendar, which is 75 bytes",
    );
    home.json(&[
        "add",
        "action",
        &format!("title={title}"),
        "date=2026-03-13",
        "time=15:00",
        "steps=one\n[x] two",
        "notes=@home\nEND:VTODO",
    ]);
    for cell in ["+1", "-1", "@a"] {
        home.json(&["add", "note", &format!("title={cell}")]);
    }
    let table = export(&home, "csv");
    assert!(
        ["\"'=SUM", ",'+1,", ",'-1,", ",'@a,", "\"'@home"].iter().all(|cell| table.contains(cell)),
        "{table}"
    );
    assert!(export(&home, "markdown").contains("\\<b>é\\</b>"));
    assert_eq!(home.json(&["import", "out", "--dry-run"])["items"][0]["date"], "2026-03-13");
    let elsewhere = Home::new();
    write(&elsewhere, "out", export(&home, "ics"));
    let (back, own) = (
        elsewhere.json(&["import", "out", "--dry-run"])["items"][0].take(),
        home.json(&["list", "actions"])[0].take(),
    );
    for key in ["title", "date", "time", "steps", "notes"] {
        assert_eq!(back[key], own[key]);
    }
}

#[test]
fn a_damaged_vault_is_put_aside_and_restored_from_its_backup() {
    let home = Home::new();
    home.record(&[THREE_THINGS]);
    let backup = home.json(&["backup"])["path"].as_str().expect("a path").to_owned();
    fs::write(home.vault().join("qilife.db"), "not a database ".repeat(999)).expect("it is damaged");
    assert!(
        parsed(&home.piped(&["--json", "balances"], b""))["error"]["message"]
            .to_string()
            .contains("qilife restore")
    );
    let saved = home.json(&["restore", &backup])["saved"].as_str().expect("a folder").to_owned();
    assert_eq!(
        (home.json(&["balances"])[0]["amount"].take(), fs::exists(format!("{saved}/qilife.db")).ok()),
        (json!("12.50"), Some(true))
    );
}

#[test]
fn what_was_collected_after_a_backup_is_collected_again_after_restoring_it() {
    let (home, folder) = (Home::new(), tempfile::tempdir().expect("a folder"));
    home.json(&["settings", "phone_folder", folder.path().to_str().expect("a path")]);
    let backup = home.json(&["backup"])["path"].take();
    fs::write(folder.path().join("note.txt"), "taxi 18").expect("a note");
    assert_eq!(home.json(&["collect"])["captured"], 1);
    home.json(&["restore", backup.as_str().expect("a path")]);
    assert_eq!(home.json(&["collect"])["captured"], 1);
}

#[test]
fn the_phones_folder_gives_each_thing_once_to_two_computers_and_gets_its_pages() {
    let (a, b) = (Home::new(), Home::new());
    let (folder, tab) =
        (a.dir.path().display().to_string(), b.dir.path().join("shelf").display().to_string());
    a.synced(&["init", &tab]);
    b.synced(&["join", &tab]);
    write(&a, "note.txt", "dentist tomorrow 3pm");
    let written = SystemTime::UNIX_EPOCH + Duration::from_secs(1_773_151_200);
    fs::File::open(a.dir.path().join("note.txt"))
        .and_then(|file| file.set_modified(written))
        .expect("it is dated");
    write(&a, "IMG_0412.JPG", [255, 216, 255]);
    write(&a, "mail.eml", "From: Ana <ana@example.org>\nSubject: Lunch\n\nYou owe me $12 for <lunch>.\n");
    write(&a, "latin.txt", b"caf\xe9");
    write(&a, ".syncthing.next.txt.tmp", "half");
    for home in [&a, &b] {
        home.json(&["settings", "phone_folder", &folder]);
        let collected = home.json(&["collect"]);
        assert!(
            collected["captured"] == 3 && collected["problems"][0].to_string().contains("latin.txt"),
            "{collected}"
        );
    }
    write(&a, "note.txt", "dentist tomorrow 3pm\r\nbuy stamps\r\n");
    assert_eq!(a.json(&["collect"])["captured"], 1);
    for home in [&a, &b, &a] {
        home.synced(&[]);
    }
    assert_eq!(
        (b.json(&["collect"])["captured"].take(), b.listed("captures", "id").as_array().map(Vec::len)),
        (json!(0), Some(4))
    );
    assert!(
        b.listed("captures", "text").as_array().is_some_and(|texts| texts.contains(&json!("buy stamps")))
    );

    a.json(&["accept", "--ready"]);
    a.json(&["add", "obligation", "title=x", "direction=i_owe", "amount=1", "people=<b>"]);
    assert!(!a.dir.path().join("From QiLife").exists());
    a.json(&["settings", "phone_pages", "yes"]);
    assert_eq!(a.json(&["collect"])["captured"], 0);
    let page = |name: &str| fs::read_to_string(a.dir.path().join("From QiLife").join(name)).expect(name);
    assert!(
        page("QiLife.ics")
            .contains("DTSTART;TZID=America/Chicago:20260311T150000\r\nDURATION:PT30M\r\nBEGIN:VALARM")
    );
    assert!(
        ["You owe Ana 12.00 USD", "&lt;b>", "dentist"].iter().all(|words| page("Today.html").contains(words)),
        "{}",
        page("Today.html")
    );
}

#[test]
fn a_note_gives_a_changed_line_alone_and_the_same_words_again_once_it_was_emptied() {
    let home = Home::new();
    home.json(&["settings", "phone_folder", "."]);
    for (minute, (text, new)) in (1..).zip([
        ("coffee 4\nlunch 12\n", json!(["coffee 4\nlunch 12"])),
        ("tea 3\nlunch 12\ntaxi 9\n", json!(["taxi 9", "tea 3"])),
        ("", json!([])),
        ("coffee 4\nlunch 12\n", json!(["coffee 4\nlunch 12"])),
        ("coffee 4\r\nlunch 12", json!([])),
    ]) {
        write(&home, "note.txt", text);
        let written = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000 + 60 * minute);
        fs::File::open(home.dir.path().join("note.txt")).and_then(|file| file.set_modified(written)).unwrap();
        let count = home.json(&["collect"])["captured"].as_u64().unwrap() as usize;
        assert_eq!(json!(home.listed("captures", "text").as_array().unwrap()[..count]), new, "{text}");
    }
}

#[test]
fn a_file_that_is_still_being_written_waits() {
    let home = Home::new();
    home.json(&["settings", "phone_folder", "."]);
    write(&home, "long.txt", "a");
    let mut collecting = home.command(&["--json", "collect"]).spawn().expect("it starts");
    for length in 2.. {
        write(&home, "long.tmp", "a".repeat(length));
        fs::rename(home.dir.path().join("long.tmp"), home.dir.path().join("long.txt")).expect("it grows");
        std::thread::sleep(Duration::from_millis(100));
        if collecting.try_wait().expect("a status").is_some() {
            break;
        }
    }
    assert_eq!(
        parsed(&collecting.wait_with_output().expect("it ends")),
        json!({ "captured": 0, "waiting": 1, "problems": [] })
    );
}

#[test]
fn an_export_never_replaces_the_vault_and_a_file_with_a_wild_time_is_captured_as_of_now() {
    let home = Home::new();
    write(&home, "old.txt", "buy stamps");
    let long_ago = SystemTime::UNIX_EPOCH - Duration::from_secs(9999);
    fs::File::open(home.dir.path().join("old.txt")).and_then(|file| file.set_modified(long_ago)).unwrap();
    home.json(&["settings", "phone_folder", "."]);
    assert_eq!(home.json(&["collect"])["captured"], 1);
    let backup = home.json(&["backup"])["path"].take();
    for out in ["vault/../vault/qilife.db", backup.as_str().unwrap()] {
        assert!(!home.piped(&["export", "--format", "csv", "--out", out], b"").status.success());
    }
    assert!(home.listed("captures", "written_at")[0].as_str() > Some("2020"));
}

#[test]
fn the_vaults_own_exports_add_nothing_to_it() {
    let home = Home::new();
    home.record(&["call the bank friday", "Ana owes me 12"]);
    export(&home, "ics");
    let again = home.json(&["import", "out"]);
    assert_eq!((&again["rows"], &again["known"]), (&json!(0), &json!(1)));
    export(&home, "csv");
    let refusal = home.piped(&["import", "out"], b"");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("own spreadsheet"), "{refusal:?}");
}

#[cfg(unix)]
#[test]
fn an_export_goes_through_a_link_and_replaces_only_an_ordinary_file() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let home = Home::new();
    home.record(&["lunch 12"]);
    let path = |name| home.dir.path().join(name);
    write(&home, "real.csv", "old");
    symlink("real.csv", path("out")).expect("a link");
    assert!(export(&home, "csv").contains("lunch") && path("out").is_symlink());

    fs::rename(path("vault/qilife.db"), path("moved.db")).expect("it is moved");
    symlink("../moved.db", path("vault/qilife.db")).expect("a link");
    symlink("vault/qilife.db", path("trap")).expect("a link");
    assert!(home.program("mkfifo").arg("pipe").status().expect("mkfifo runs").success());
    for (name, cause) in ["trap", "vault/qilife.db", "moved.db"]
        .map(|name| (name, "own files"))
        .into_iter()
        .chain([("pipe", "a pipe")])
    {
        let refusal = home.piped(&["export", "--format", "csv", "--out", name], b"");
        assert!(String::from_utf8_lossy(&refusal.stderr).contains(cause), "{refusal:?}");
    }
    assert!(path("pipe").metadata().expect("it is there").file_type().is_fifo());
    assert_eq!(home.listed("transactions", "amount"), json!(["12.00"]));
}
