//! This version beside the real 0.1.0, which `.ci/full upgrade` builds.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Home, parsed};

const DINNER: &str = "paid 90 for dinner, split with Ana and Raj";

/// Runs a command as `home` would, with the first release in place of this version.
fn old(home: &Home, args: &[&str]) -> Value {
    let own = home.sync(&[]);
    let mut command = Command::new(std::env::var("QILIFE_FIRST_RELEASE").expect("the path of 0.1.0"));
    command
        .envs(own.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .current_dir(home.dir.path());
    let before_sync = own.get_args().take_while(|&arg| arg != "sync" && arg != "--json");
    let reply = parsed(&command.args(before_sync).arg("--json").args(args).output().expect("it runs"));
    assert_eq!(reply.get("error"), None, "{args:?}");
    reply
}

fn accept_there(home: &Home, text: &str) {
    old(home, &["accept", old(home, &["capture", text])["id"].as_str().expect("an id")]);
}

#[test]
#[ignore = "needs version 0.1.0, which `.ci/full upgrade` builds"]
fn two_devices_that_upgrade_on_different_days_count_everything_once() {
    let (early, late) = (Home::new(), Home::new());
    let storage = early.dir.path().join("storage");
    let storage = storage.to_str().expect("a path");
    accept_there(&late, "paid 40 for the taxi, split with Ana");
    let capture = old(&late, &["capture", DINNER])["id"].take();
    let capture = capture.as_str().expect("an id");
    old(&late, &["sync", "init", storage]);
    old(&early, &["sync", "join", storage]);

    early.json(&["reread", capture]);
    assert_eq!(early.json(&["accept", capture])["records"][0]["kind"], "bill");
    early.json(&["add", "bill", "title=car", "amount=60", "paid=Ana", "shares=me, Ana, Raj", "thread=Trip"]);
    assert_eq!(old(&late, &["accept", capture])["records"][0]["kind"], "transaction");
    accept_there(&late, "Ana paid me back 5");
    for _ in 0..2 {
        early.synced(&[]);
        old(&late, &["sync"]);
    }
    assert_eq!(old(&late, &["check"])["problems"], json!([]));

    for home in [&late, &early, &late] {
        home.synced(&[]);
    }
    for home in [&early, &late] {
        let balances = home.json(&["balances"]);
        let owed: Vec<_> = balances.as_array().expect("a list").iter().map(|own| &own["amount"]).collect();
        assert_eq!(owed, ["25.00", "30.00"]);
        assert_eq!(home.json(&["list", "bills"]).as_array().map(Vec::len), Some(3));
        assert!(home.json(&["flags"]).to_string().contains("accepted different readings"));
        assert_eq!(home.json(&["check"])["problems"], json!([]));
    }
}

#[test]
#[ignore = "needs version 0.1.0, which `.ci/full upgrade` builds"]
fn the_rows_that_it_imported_are_known_and_get_their_account() {
    let home = Home::new();
    let file = |name: &str, more: &str| {
        let rows = "03/02/2026,SQ *BRAMBLE & CO 0412,-4.35,95.65\n03/02/2026,SQ *BRAMBLE & CO 0412,-4.35,91.30\n03/04/2026,FUEL STOP,-30.00,61.30\n";
        std::fs::write(home.dir.path().join(name), format!("Date,Description,Amount,Balance\n{rows}{more}"))
            .expect("a file");
    };
    file("march.csv", "");
    old(
        &home,
        &[
            "accept",
            old(&home, &["import", "march.csv", "--account", "Current"])["id"].as_str().expect("an id"),
        ],
    );

    file("later.csv", "03/09/2026,BUS,-2.00,59.30\n");
    let import = home.json(&["import", "later.csv", "--account", "Current"]);
    assert_eq!((&import["known"], &import["rows"]), (&json!(3), &json!(1)));
    home.json(&["accept", import["id"].as_str().expect("an id")]);
    assert_eq!(home.json(&["accounts"])[0]["balance"], "59.30");
    assert_eq!(home.json(&["list", "transactions"]).as_array().map(Vec::len), Some(4));
}
