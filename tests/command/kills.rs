//! The process is killed at random moments. `KILLS` says how often in each test; `.ci/full` makes it 100.
#![cfg(unix)]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::{Home, THREE_THINGS};

/// More than one chunk.
const ROWS: usize = 250;

/// Each round has a fresh copy of `home`, in which `command` is killed and `verify` looks at what is left.
fn kill_often(
    home: &Home,
    command: impl Fn(&Home, usize) -> Command,
    verify: impl Fn(&Home, &Output, usize),
) {
    let wanted = std::env::var("KILLS").map_or(2, |kills| kills.parse().expect("KILLS is a number"));
    let (mut random, mut kills, mut usual) = (fastrand::Rng::with_seed(1), 0, None::<std::time::Duration>);
    for round in 0..10 * wanted + 10 {
        let copy = Home::new();
        assert!(
            home.program("cp")
                .args(["-R", "."])
                .arg(copy.dir.path())
                .status()
                .is_ok_and(|status| status.success())
        );
        let (mut command, start) = (command(&copy, round), Instant::now());
        let mut child = command.spawn().expect("it starts");
        // The first round runs to its end, to learn how long that takes.
        if let Some(usual) = usual {
            std::thread::sleep(usual.mul_f64(random.f64()));
            child.kill().expect("it is killed");
        }
        let output = child.wait_with_output().expect("it ends");
        if output.status.signal().is_some() {
            kills += 1;
        } else {
            assert!(output.status.success(), "{output:?}");
            usual = Some(start.elapsed());
        }
        assert_eq!(copy.json(&["check"]), json!({ "problems": [] }), "round {round}");
        verify(&copy, &output, round);
        if kills == wanted {
            return;
        }
    }
    panic!("only {kills} kills came in time");
}

fn count(home: &Home, what: &str) -> usize {
    home.json(&["list", what]).as_array().map_or(0, Vec::len)
}

fn with_statement() -> Home {
    let (home, row) = (Home::new(), |number| format!("2026-03-10,SHOP {number},-{number}.10\n"));
    let text = format!("Date,Description,Amount\n{}", (0..ROWS).map(row).collect::<String>());
    fs::write(home.dir.path().join("bank.csv"), text).expect("it is written");
    home
}

#[test]
fn in_capture_what_was_acknowledged_is_there() {
    let (used, new) = (Home::new(), Home::new());
    used.record(&["Ana owes me 3"]);
    // Every other one is killed while its vault is first being made.
    let capture = |home: &Home, round: usize| {
        let from = if round.is_multiple_of(2) { &new } else { &used };
        drop(home.program("cp").arg("-R").arg(from.vault()).arg(".").output());
        home.command(&["--json", "capture", THREE_THINGS])
    };
    kill_often(&new, capture, |home, output, _| {
        let inbox = home.json(&["inbox"]);
        if let Ok(reply) = serde_json::from_slice::<Value>(&output.stdout) {
            assert_eq!(inbox[0]["id"], reply["id"]);
        }
        if inbox != json!([]) {
            assert_eq!(
                (&inbox[0]["text"], &inbox[0]["draft"]["state"]),
                (&json!(THREE_THINGS), &json!("COMPLETE"))
            );
        }
    });
}

#[test]
fn in_accept_all_of_it_is_written_or_none() {
    let home = Home::new();
    let id = home.capture(THREE_THINGS);
    home.json(&["backup"]);
    let records =
        |home: &Home| ["transactions", "actions", "obligations", "people"].map(|kind| count(home, kind));
    kill_often(
        &home,
        |home, _| home.command(&["--json", "accept", &id]),
        |home, output, _| {
            let is_accepted = home.listed("captures", "status") == json!(["accepted"]);
            assert!(is_accepted || output.stdout.is_empty());
            assert_eq!(records(home), [usize::from(is_accepted); 4]);
            home.json(&["accept", &id]);
            assert_eq!(records(home), [1; 4]);
        },
    );
}

#[test]
fn in_an_import_and_its_accept_the_next_goes_on() {
    let home = with_statement();
    let id = home.json(&["import", "bank.csv", "--dry-run"])["id"].as_str().expect("an id").to_owned();
    let step = |home: &Home, round: usize| {
        if round % 2 == 1 {
            return home.command(&["import", "bank.csv"]);
        }
        home.json(&["import", "bank.csv"]);
        home.command(&["accept", &id])
    };
    kill_often(&home, step, |home, _, _| {
        home.json(&["import", "bank.csv"]);
        let waiting = home.json(&["rows", &id]).as_array().map_or(0, Vec::len);
        assert_eq!((count(home, "captures"), waiting + count(home, "transactions")), (ROWS, ROWS));
    });
}

#[test]
fn in_a_migration_the_old_vault_opens_whole() {
    let home = Home::new();
    let old = include_bytes!("../../crates/host/tests/engine/format-1.db");
    fs::create_dir(home.vault())
        .and_then(|()| fs::write(home.vault().join("qilife.db"), old))
        .expect("a vault");
    kill_often(
        &home,
        |home, _| home.command(&["balances"]),
        |home, _, _| {
            let amounts = home
                .json(&["balances"])
                .as_array()
                .into_iter()
                .flatten()
                .map(|own| own["amount"].clone())
                .collect::<Value>();
            assert_eq!((amounts, count(home, "actions")), (json!(["20.00", "30.00"]), 3));
            assert_eq!(home.json(&["backup", "--list"])[0]["occasion"], "migration");
            let mut files = fs::read_dir(home.vault().join("backups")).unwrap().flatten();
            assert!(files.all(|file| file.file_name().to_string_lossy().starts_with("qilife-")));
        },
    );
}

#[test]
fn in_sync_both_devices_come_to_agree() {
    // Both vaults and the storage are in one folder, so that they are copied together.
    let sync = |home: &Home, vault: &str, args: &[&str]| {
        let mut command = home.sync(args);
        command.env("QILIFE_VAULT", vault);
        command
    };
    let succeed =
        |mut command: Command| assert!(command.output().is_ok_and(|output| output.status.success()));
    let home = Home::new();
    home.json(&["--vault", "other", "demo", "--captures", "100"]);
    home.record(&["I owe Zoë 3"]);
    let step = |home: &Home, round: usize| {
        let (first, second) = if round.is_multiple_of(2) { ("other", "vault") } else { ("vault", "other") };
        succeed(sync(home, first, &["init", "shelf"]));
        sync(home, second, &["join", "shelf"])
    };
    kill_often(&home, step, |home, _, _| {
        for vault in ["vault", "other", "vault"] {
            let is_linked = home.json(&["--vault", vault, "sync", "status"])["state"] != "off";
            succeed(sync(home, vault, if is_linked { &[] } else { &["join", "shelf"] }));
        }
        for command in [&["balances"][..], &["list", "transactions"], &["check"]] {
            assert_eq!(home.json(command), home.json(&[&["--vault", "other"], command].concat()));
        }
        assert!(count(home, "captures") > 100 && home.json(&["balances"]).to_string().contains("Zoë"));
    });
}

#[test]
fn in_erase_it_is_all_there_or_all_gone_by_the_next_start() {
    let home = Home::new();
    home.record(&["Ana owes me 3", "call the zorkmid clinic"]);
    home.json(&["backup"]);
    home.json(&["backup"]);
    let id = home.json(&["list", "actions"])[0]["id"].as_str().expect("an id").to_owned();
    kill_often(
        &home,
        |home, _| home.command(&["--json", "erase", &id, "--yes"]),
        |home, _, round| {
            let holding =
                home.program("grep").args(["-rl", "zorkmid"]).arg(home.vault()).output().expect("grep runs");
            assert_eq!(count(home, "actions") == 0, holding.stdout.is_empty(), "round {round}: {holding:?}");
            assert_eq!(count(home, "obligations"), 1);
        },
    );
}
