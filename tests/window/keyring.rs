//! Keys, with a real keyring on a private session bus.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::provider::{Beat, Provider, fails, reads};
use crate::support::{Home, PASSPHRASE, binary, parsed};
use crate::window::{Window, eventually};

const KEY: &str = "sk-7d1f0c52-only-in-the-keyring";

/// The command, on the desktop's bus. Neither its output nor its log may show the key.
fn qilife(desktop: &Desktop, args: &[&str], input: &str) -> Output {
    let mut command = desktop.program(binary("qilife", env!("CARGO_BIN_EXE_qilife")));
    command.arg("--json").args(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("it starts");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("it reads");
    let output = child.wait_with_output().expect("it ends");
    assert!(!format!("{output:?}").contains(KEY), "{output:?}");
    output
}

fn choose<'a>(profile: &'a str, server: &'a Provider) -> [&'a str; 9] {
    ["profile", "set", profile, "--provider", "openai", "--url", &server.url, "--model", "small"]
}

fn has_key(server: &Provider) -> Vec<bool> {
    server.requests().iter().map(|request| request.head.contains(KEY)).collect()
}

#[test]
fn a_key_goes_from_the_keyring_to_its_own_server_and_nowhere_else() {
    let mut desktop = Desktop::new();
    desktop.unlock_keyring();
    let (own, other) = (Provider::start(), Provider::start());
    assert!(
        qilife(&desktop, &[&choose("triage", &own)[..], &["--key-stdin"]].concat(), KEY).status.success()
    );
    qilife(&desktop, &choose("qa", &other), "");
    own.will(fails(401, "", json!({ "error": { "message": format!("Incorrect key {KEY}") } })));
    other.will(reads(&[]));
    let id = desktop.home.capture("Jo 40");
    qilife(&desktop, &["run", "check", &id], "");
    let runs = parsed(&qilife(&desktop, &["process"], ""));
    assert_eq!(
        (&runs[0]["error"]["code"], has_key(&own), has_key(&other)),
        (&json!("key_needed"), vec![true], vec![false])
    );

    let grep =
        desktop.program("grep").args(["--recursive", "--quiet", KEY]).arg(desktop.home.dir.path()).status();
    assert_eq!(grep.expect("grep runs").code(), Some(1), "the key is in a file");

    desktop.lock_keyring();
    own.will(fails(401, "", Value::Null));
    desktop.home.capture("Jo 41");
    assert_eq!(parsed(&qilife(&desktop, &["process"], ""))[0]["error"]["code"], "keyring_unavailable");
}

#[test]
fn a_keyring_that_could_not_be_reached_is_tried_again_by_the_same_process() {
    let (mut desktop, server) = (Desktop::new(), Provider::start());
    desktop.unlock_keyring();
    assert!(
        qilife(&desktop, &[&choose("triage", &server)[..], &["--key-stdin"]].concat(), KEY).status.success()
    );
    server.will([vec![Beat::Hold], reads(&[])].concat()).will(reads(&[]));
    desktop.home.capture("Jo 40");
    desktop.home.capture("Jo 41");

    let late_bus = desktop.home.dir.path().join("late-bus");
    let mut process = desktop.home.command(&["process"]);
    process.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", late_bus.display()));
    let process = process.spawn().expect("it starts");
    eventually(|| server.requests().first().map(drop).ok_or_else(String::new)).expect("a request");
    std::os::unix::fs::symlink(desktop.bus_socket(), late_bus).expect("the bus comes up");
    server.on_progress();
    assert!(process.wait_with_output().expect("it ends").status.success());
    assert_eq!(has_key(&server), [false, true]);
}

#[test]
fn a_sync_key_that_the_keyring_failed_to_take_is_offered_again() {
    let mut desktop = Desktop::new();
    desktop.unlock_keyring();
    desktop.lock_keyring();
    let window = Window::open(&desktop);
    window.press("Escape g s bracketright bracketright");
    window.click(".sync-page .primary");
    window.counts(".sheet", 1);
    window.enter(&format!("~/shelf\t\t{PASSPHRASE}\t{PASSPHRASE}"));
    window.sees(".sync-badge", "Synced");

    desktop.restart_keyring();
    let syncs_without_a_passphrase = || {
        window.eval("dispatchEvent(new Event('online'))");
        let output = qilife(&desktop, &["sync"], "");
        if output.status.success() { Ok(()) } else { Err(format!("{output:?}")) }
    };
    eventually(syncs_without_a_passphrase).expect("the key reaches the keyring");
}

#[test]
fn the_sync_key_is_kept_in_the_keyring_until_sync_is_turned_off() {
    let mut desktop = Desktop::new();
    desktop.unlock_keyring();
    let mut init = desktop.program(binary("qilife", env!("CARGO_BIN_EXE_qilife")));
    assert!(
        init.args(["sync", "init", "shelf"])
            .env("QILIFE_SYNC_PASSPHRASE", KEY)
            .status()
            .expect("it runs")
            .success()
    );
    desktop.home.capture("call the bank");
    // The capture, its draft and the home currency.
    assert_eq!(parsed(&qilife(&desktop, &["sync"], ""))["sent"], 3);
    assert!(qilife(&desktop, &["sync", "passphrase"], PASSPHRASE).status.success());
    assert_eq!(
        Home::new().synced(&["join", &desktop.home.dir.path().join("shelf").to_string_lossy()])["received"],
        3
    );
    assert!(qilife(&desktop, &["sync", "off"], "").status.success());
    assert_eq!(parsed(&qilife(&desktop, &["sync"], ""))["error"]["code"], "no_sync");
}

#[test]
fn with_no_keyring_the_app_goes_on_and_a_variable_gives_the_key() {
    let (home, server) = (Home::new(), Provider::start());
    let refused =
        home.piped(&[&["--json"], &choose("triage", &server)[..], &["--key-stdin"]].concat(), KEY.as_bytes());
    assert_eq!(parsed(&refused)["error"]["code"], "keyring");
    home.json(&choose("triage", &server));
    server.will(reads(&[])).will(reads(&[]));
    home.capture("Jo 40");
    home.json(&["process"]);
    home.capture("Jo 41");
    assert!(
        home.command(&["process"]).env("QILIFE_API_KEY", KEY).output().expect("it runs").status.success()
    );
    assert_eq!(has_key(&server), [false, true]);
}
