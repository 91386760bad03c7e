//! What other users of the machine, and the terminal, get to see.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{Home, parsed};

fn mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).expect("a file").permissions().mode() & 0o777
}

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).expect("its rights are set");
}

fn open_to_others(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("a folder").flatten().map(|entry| entry.path());
    paths.filter(|path| mode(path) & 0o077 != 0).collect()
}

#[test]
fn a_vault_in_a_folder_that_others_can_enter_is_private_and_an_older_one_becomes_so() {
    let home = Home::new();
    fs::create_dir(home.vault()).unwrap();
    set_mode(home.vault(), 0o755);
    home.record(&["lent Sam 50"]);
    home.synced(&["init", "shelf"]);
    for format in ["json", "csv", "ics", "markdown", "hledger"] {
        home.json(&["export", "--format", format, "--out", "vault"]);
    }
    // The log and its index are there only while it is open.
    let _open = qilife_vault::Vault::open(&home.vault()).unwrap();
    assert_eq!(open_to_others(&home.vault()), [""; 0].map(PathBuf::from));

    for name in ["qilife.db", "qilife.db-wal", "qilife.db-shm"] {
        set_mode(home.vault().join(name), 0o644);
    }
    home.json(&["balances"]);
    assert_eq!(open_to_others(&home.vault()), [""; 0].map(PathBuf::from));
}

#[test]
fn the_phones_pages_can_be_read_by_whoever_can_read_their_folder() {
    let home = Home::new();
    let pages = home.dir.path().join("From QiLife");
    fs::create_dir(&pages).unwrap();
    home.json(&["settings", "phone_folder", "."]);
    home.json(&["settings", "phone_pages", "yes"]);
    for (folder, file) in [(0o755, 0o644), (0o700, 0o600), (0o750, 0o640)] {
        set_mode(&pages, folder);
        home.json(&["collect"]);
        assert_eq!(["QiLife.ics", "Today.html"].map(|name| mode(pages.join(name))), [file; 2]);
    }
}

#[test]
fn nothing_that_reorders_or_commands_a_terminal_is_printed_and_json_keeps_its_value() {
    let (home, obeyed) = (Home::new(), ['\u{202e}', '\u{2066}', '\u{200f}', '\u{9b}', '\u{85}', '\u{7f}']);
    let text = format!("pay {} Sam", String::from_iter(obeyed));
    home.capture(&text);
    for args in [
        &["inbox"][..],
        &["list", "captures"],
        &["restore", &text],
        &["why", &text],
        &[&text],
        &["list", &text],
    ] {
        for json in [&[][..], &["--json"]] {
            let output = home.piped(&[json, args].concat(), b"");
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(printed.contains("202e") && !printed.contains(obeyed), "{args:?}: {printed:?}");
        }
    }
    assert_eq!(parsed(&home.piped(&["--json", "list", "captures"], b""))[0]["text"], json!(text));
}
