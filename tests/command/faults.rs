//! Vaults that cannot be used: each says why, and is left as it was.
#![cfg(unix)]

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

#[test]
fn a_read_only_folder() {
    let home = Home::new();
    home.capture("buy milk");
    // Permissions do not bind root, who runs a copy of the command as nobody instead.
    let copy = home.dir.path().join("qilife");
    assert!(
        home.program("cp")
            .arg(binary("qilife", env!("CARGO_BIN_EXE_qilife")))
            .arg(&copy)
            .status()
            .unwrap()
            .success()
    );
    let mut command = home.program(&copy);
    if copy.metadata().unwrap().uid() == 0 {
        fs::set_permissions(&home.dir, Permissions::from_mode(0o755)).unwrap();
        command.uid(NOBODY).gid(NOBODY);
    }
    fs::set_permissions(home.vault(), Permissions::from_mode(0o555)).unwrap();
    let output = command.args(["--json", "capture", "buy eggs"]).output().unwrap();
    fs::set_permissions(home.vault(), Permissions::from_mode(0o700)).unwrap();

    assert_refused(&output, "read_only", "read-only");
    assert_eq!(home.listed("captures", "text"), json!(["buy milk"]));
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
