//! What each release stored must open whole. `tests/formats` has a folder for each, which is never changed.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::Home;

/// A later version may say more, and never less.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| found.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len()
                && expected.iter().all(|value| found.iter().any(|found| holds(found, value)))
        }
        _ => found == expected,
    }
}

fn each_release(open: impl Fn(&Home) -> Value) {
    let releases =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")).expect("the folder");
    let releases: Vec<_> =
        releases.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let home = Home::new();
        assert!(
            home.program("cp")
                .arg("-R")
                .arg(release.join("."))
                .arg(".")
                .status()
                .is_ok_and(|status| status.success())
        );
        assert_eq!(open(&home).get("error"), None);
        let expected = fs::read(release.join("expected.json")).expect("what it holds");
        let expected: serde_json::Map<_, _> = serde_json::from_slice(&expected).expect("JSON");
        for (command, expected) in expected {
            let args: Vec<_> = command.split(' ').collect();
            let found = match args[0] {
                "attachment" => String::from_utf8_lossy(&home.piped(&args, b"").stdout).into(),
                _ => home.json(&args),
            };
            assert!(holds(&found, &expected), "{}: `{command}` gives {found}", release.display());
        }
    }
}

#[test]
fn its_vault() {
    each_release(|home| {
        fs::rename(home.dir.path().join("stored"), home.vault()).unwrap();
        home.json(&["undo"]);
        home.json(&["redo"])
    });
}

#[test]
fn its_backup() {
    each_release(|home| home.json(&["restore", "backup.db"]));
}

#[test]
fn its_export() {
    each_release(|home| home.json(&["restore", "export.json"]));
}

#[test]
fn its_sync_storage() {
    each_release(|home| home.synced(&["join", "storage"]));
}
