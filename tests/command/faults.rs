//! Vaults that cannot be used: each says why, and is left as it was.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Output;

use serde_json::json;

use crate::support::*;

const NOBODY: u32 = 65534;

#[track_caller]
fn assert_refused(output: &Output, code: &str, cause: &str) {
    let error = &parsed(output)["error"];
    assert_eq!((output.status.code(), error["code"].as_str()), (Some(1), Some(code)), "{error}");
    assert!(error["message"].as_str().is_some_and(|message| message.contains(cause)), "{error}");
}

/// Spoils a vault that holds one capture, and expects a write to be refused with its bytes untouched.
#[track_caller]
fn assert_left_alone(spoil: impl FnOnce(&std::path::Path), code: &str, cause: &str) {
    let home = Home::new();
    home.capture("buy milk");
    let file = home.vault().join("qilife.db");
    spoil(&file);
    let before = fs::read(&file).expect("the database");
    assert_refused(&home.piped(&["--json", "capture", "buy eggs"], b""), code, cause);
    assert!(fs::read(&file).expect("the database") == before, "the file was changed");
}

#[test]
fn a_vault_from_a_newer_version() {
    let upgrade = |file: &std::path::Path| {
        rusqlite::Connection::open(file).unwrap().pragma_update(None, "user_version", 99).unwrap()
    };
    assert_left_alone(upgrade, "newer_vault", "newer version");
}

#[test]
fn a_file_that_is_not_a_database() {
    assert_left_alone(|file| fs::write(file, "not a database ".repeat(400)).unwrap(), "damaged", "damaged");
}

#[test]
fn a_database_cut_short() {
    assert_left_alone(
        |file| fs::write(file, &fs::read(file).unwrap()[..20_000]).unwrap(),
        "damaged",
        "damaged",
    );
}

#[test]
fn a_database_with_pages_overwritten() {
    let scribble = |file: &std::path::Path| {
        let mut bytes = fs::read(file).unwrap();
        bytes[4096..20_480].fill(0xAB);
        fs::write(file, bytes).unwrap();
    };
    assert_left_alone(scribble, "damaged", "damaged");
}

#[test]
fn another_programs_database() {
    let replace = |file: &std::path::Path| {
        fs::remove_file(file).unwrap();
        rusqlite::Connection::open(file).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    };
    assert_left_alone(replace, "damaged", "other program");
}

/// Makes the vault's files and its folder read-only by these modes. It can then be read and exported, and is left as it is.
#[track_caller]
fn assert_only_read(home: &Home, folder_mode: u32, file_mode: u32) {
    // Permissions do not bind root, who runs a copy of the command as nobody instead.
    let copy = home.dir.path().join("qilife");
    let copied = home.program("cp").arg(binary("qilife", env!("CARGO_BIN_EXE_qilife"))).arg(&copy).status();
    assert!(copied.expect("it is set up").success());
    let is_root = copy.metadata().expect("it is set up").uid() == 0;
    if is_root {
        let given = home.program("chown").args(["-R", &format!("{NOBODY}:{NOBODY}"), "."]).status();
        assert!(given.expect("it is set up").success());
    }
    let files = || {
        let paths = fs::read_dir(home.vault()).expect("it is set up").flatten().map(|entry| entry.path());
        paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect::<BTreeMap<_, _>>()
    };
    let before = files();
    before
        .keys()
        .for_each(|file| fs::set_permissions(file, Permissions::from_mode(file_mode)).expect("it is set up"));
    fs::set_permissions(home.vault(), Permissions::from_mode(folder_mode)).expect("it is set up");
    let run = |args: &str| {
        let mut command = home.program(&copy);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.arg("--json").args(args.split(' ')).output().expect("it is set up")
    };
    let reads =
        ["balances", "inbox", "today", "flags", "search a", "check", "export --out all.json"].map(run);
    let write = run("capture eggs");
    fs::set_permissions(home.vault(), Permissions::from_mode(0o700)).expect("it is set up");

    reads.iter().for_each(|read| assert!(read.status.success(), "{read:?}"));
    assert_refused(&write, "read_only", "read-only");
    let after = files();
    assert!(
        before.iter().all(|(path, bytes)| after[path] == *bytes)
            && after.keys().all(|path| before.contains_key(path))
    );
    let elsewhere = Home::new();
    elsewhere.json(&["restore", home.dir.path().join("all.json").to_str().expect("it is set up")]);
    assert_ne!(parsed(&reads[0]), json!([]));
    assert_eq!(elsewhere.json(&["balances"]), parsed(&reads[0]));
}

#[test]
fn a_read_only_vault_can_be_read_and_exported() {
    for (folder, file) in [(0o500, 0o400), (0o500, 0o600), (0o700, 0o400)] {
        let home = Home::new();
        home.record(&["lent Sam 50"]);
        assert_only_read(&home, folder, file);
    }
}

#[test]
fn a_read_only_snapshot_has_what_was_still_in_the_log() {
    let live = Home::new();
    let _open = qilife_vault::Vault::open(&live.vault()).unwrap();
    live.record(&["lent Sam 50"]);
    for names in [&["qilife.db", "qilife.db-wal"][..], &["qilife.db", "qilife.db-wal", "qilife.db-shm"]] {
        let snapshot = Home::new();
        fs::create_dir(snapshot.vault()).unwrap();
        // By another process, since closing these files here would drop the open vault's locks.
        let copied = live.program("cp").current_dir(live.vault()).args(names).arg(snapshot.vault()).status();
        assert!(copied.unwrap().success());
        assert_only_read(&snapshot, 0o500, 0o400);
    }
}

#[test]
fn a_read_only_vault_of_an_older_format() {
    let home = Home::new();
    fs::create_dir(home.vault()).unwrap();
    fs::write(home.vault().join("qilife.db"), include_bytes!("../../crates/host/tests/engine/format-1.db"))
        .unwrap();
    assert_only_read(&home, 0o500, 0o400);
}

/// A real disk of 8 MiB, mounted in a namespace of its own, is filled and then freed. With no byte to
/// spare the vault cannot be opened, and with a few it fails in mid-write.
#[test]
#[ignore = "needs leave to mount, which not every machine gives; .ci/run runs it"]
fn a_full_disk() {
    let home = Home::new();
    let script = r#"
        mkdir vault && mount -t tmpfs -o size=8m tmpfs vault || exit 9
        echo '- [ ] Oil the press' > list.md
        "$0" capture 'buy milk' > /dev/null && "$0" sync init shelf > /dev/null
        "$0" --vault other sync join shelf > /dev/null && "$0" --vault other capture 'buy tea' > /dev/null
        "$0" --vault other sync > /dev/null
        work() {
            for command in 'capture eggs' 'accept --ready' 'import list.md' backup 'export --out vault/all.json' sync; do
                "$0" --json $command
            done
        }
        for spare in 0 36864; do
            cat /dev/zero > vault/filler 2> /dev/null
            truncate -s -$spare vault/filler
            work
        done
        rm vault/filler
        "$0" --json list captures && "$0" --json check && work && "$0" --json check"#;
    let mut shell = home.program("unshare");
    shell.env("QILIFE_SYNC_PASSPHRASE", PASSPHRASE).args(["--map-root-user", "--mount", "sh", "-c", script]);
    let output = shell.arg(binary("qilife", env!("CARGO_BIN_EXE_qilife"))).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let replies: Vec<serde_json::Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    let codes: Vec<_> =
        replies.iter().map(|reply| reply["error"]["code"].as_str().unwrap_or("none")).collect();
    assert_eq!(codes, [&["disk_full"; 12][..], &["none"; 9]].concat(), "{replies:#?}");
    assert_eq!(
        (replies[12].as_array().map(Vec::len), &replies[12][0]["status"]),
        (Some(1), &json!("pending"))
    );
    assert_eq!([&replies[13], &replies[20]], [&json!({ "problems": [] }); 2]);
}

#[test]
fn with_no_display_the_window_says_so() {
    let home = Home::new();
    let output = home
        .program(crate::support::binary("qilife-desktop", env!("CARGO_BIN_EXE_qilife-desktop")))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
}
