use qilife_app::{Engine, Options};
use qilife_vault::{SYNC_LOCK, Vault};
use serde_json::json;

use crate::support::{Life, lines, options};

#[test]
fn one_is_made_each_day_and_they_thin_with_age() {
    let life = Life::on_a_tuesday();
    let on_day = |day: i64| {
        let start = qilife_domain::in_zone("2026-03-10T09:00:00".parse().expect("a time"), chrono_tz::UTC);
        let clock = Some(start + chrono::TimeDelta::days(day));
        Engine::open(&Options { clock, ..options(&life.dir) })
            .and_then(|engine| engine.back_up_daily())
            .expect("a backup")
    };
    let days = || {
        lines(&life.run("backups", json!({ "newest_good": false })), "at")
            .iter()
            .map(|at| at[5..10].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!((on_day(0), days().len()), (None, 0));
    life.say("lunch 12");
    life.look("back_up");
    for day in (1..=60).flat_map(|day| [day, day]) {
        on_day(day);
    }
    // A week of days, the last of five weeks, the last of each month, and the one made by hand.
    let kept = "05-09 05-08 05-07 05-06 05-05 05-04 05-03 04-30 04-26 04-19 04-12 04-05 03-31 03-10";
    assert_eq!(days().join(" "), kept);
}

#[test]
fn a_restore_previews_saves_what_it_replaces_and_can_itself_be_taken_back() {
    let life = Life::new();
    life.say("lunch 12");
    let (backup, before) = (life.look("back_up")["path"].take(), life.ledger());
    life.say("Ana owes me 5");
    let after = life.ledger();
    let preview = life.run("restore", json!({ "path": backup, "dry_run": true }));
    assert_eq!(
        (&preview["restores"]["captures"], &preview["replaces"]["captures"], life.ledger()),
        (&json!(1), &json!(2), after.clone())
    );
    let saved = life.run("restore", json!({ "path": backup, "dry_run": false }))["saved"].take();
    assert_eq!(life.ledger(), before);
    life.run("restore", json!({ "path": saved, "dry_run": false }));
    assert_eq!(life.ledger(), after);
}

#[test]
fn a_backup_that_is_damaged_or_newer_changes_nothing_and_is_not_offered() {
    let life = Life::new();
    life.say("lunch 12");
    let [good, newer, torn] =
        [(); 3].map(|()| life.look("back_up")["path"].as_str().expect("a path").to_owned());
    rusqlite::Connection::open(&newer)
        .and_then(|db| db.pragma_update(None, "user_version", 999))
        .expect("a later format");
    std::fs::File::options()
        .write(true)
        .open(&torn)
        .and_then(|file| file.set_len(9000))
        .expect("it is cut short");
    let before = life.ledger();
    for (path, code) in
        [(&newer, "newer_vault"), (&torn, "invalid_input"), (&"/nowhere.json".to_owned(), "invalid_input")]
    {
        assert_eq!(life.refused("restore", json!({ "path": path, "dry_run": false })), code);
    }
    assert_eq!(
        (life.ledger(), lines(&life.run("backups", json!({ "newest_good": true })), "path")),
        (before, vec![good])
    );
}

#[test]
fn a_restore_keeps_this_machines_settings_and_what_it_replaced_is_never_thinned() {
    let life = Life::new();
    life.run("set", json!({ "name": "agents_read", "value": "yes" }));
    life.add("kind=action|title=added by hand");
    let secret = life.capture("my secret");
    let backup = life.look("back_up")["path"].take();
    life.run("set", json!({ "name": "agents_read", "value": "no" }));
    life.run("set_private", json!({ "id": secret, "private": true }));
    let saved = life.run("restore", json!({ "path": backup, "dry_run": false }))["saved"].take();
    assert_eq!(life.look("overview")["agents_read"], false);
    assert_eq!(life.sql("SELECT text FROM qibits WHERE private"), ["my secret"]);

    let vault = qilife_vault::Vault::open(life.dir.path()).unwrap();
    for _ in 0..7 {
        vault.back_up(qilife_vault::Occasion::Import).unwrap();
    }
    assert!(std::fs::exists(saved.as_str().unwrap()).unwrap() && !vault.is_empty().unwrap());
}

#[test]
fn a_restore_waits_for_a_sync_and_no_capture_falls_between_its_two_copies() {
    let life = Life::new();
    let backup = life.look("back_up")["path"].take();
    let mut syncing = Some(Vault::open(life.dir.path()).unwrap().take_turn(SYNC_LOCK).unwrap());
    let host = qilife_host::Host::new(options(&life.dir));
    let restoring =
        std::thread::spawn(move || host.call("restore", json!({ "path": backup, "dry_run": false })));

    let mut acknowledged = Vec::new();
    for number in 0.. {
        if restoring.is_finished() {
            break;
        }
        syncing.take_if(|_| number == 60);
        let text = format!("note {number}");
        acknowledged.extend(life.attempt("capture", json!({ "text": text })).map(|_| text));
    }
    assert!(syncing.is_none());

    let saved = restoring.join().unwrap().unwrap()["saved"].take();
    let db = life.database();
    db.execute("ATTACH ?1 AS saved", [saved.as_str()]).unwrap();
    let mut both = db.prepare("SELECT text FROM main.qibits UNION SELECT text FROM saved.qibits").unwrap();
    let kept: Vec<String> = both.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    acknowledged.retain(|text| !kept.contains(text));
    assert_eq!(acknowledged, [""; 0]);
}

#[test]
fn a_bill_that_was_deleted_before_an_export_is_restored_with_its_shares() {
    let (life, next) = (Life::new(), Life::new());
    let bill = life.record("dinner 90 split with Ana and Raj");
    life.run("delete", json!({ "id": bill }));
    let path = life.dir.path().join("export.json");
    let mut file = std::fs::File::create(&path).expect("a file");
    Vault::open(life.dir.path())
        .and_then(|vault| vault.export(&mut file))
        .expect("a vault")
        .expect("an export");

    next.run("restore", json!({ "path": path, "dry_run": false }));
    next.run("undelete", json!({ "id": bill }));
    assert_eq!(next.balances(), ["Ana 30.00 USD", "Raj 30.00 USD"]);
}

#[test]
fn the_last_one_made_is_the_newest_whatever_the_clock_said_and_a_wrong_clock_thins_little() {
    let life = Life::new();
    life.say("lunch 12");
    let mut vault = Vault::open(life.dir.path()).unwrap();
    let mut on = |day: &str| {
        let at = format!("{day}T09:00:00").parse().expect("a time");
        vault.set_clock(Some(qilife_domain::in_zone(at, chrono_tz::UTC)));
        let made = vault.back_up(qilife_vault::Occasion::Daily).unwrap();
        assert_eq!(
            lines(&life.run("backups", json!({ "newest_good": true })), "path"),
            [made.path.to_str().unwrap()]
        );
        Vault::backups_in(life.dir.path())
    };
    for month in 1..=11 {
        on(&format!("2025-{month:02}-15"));
    }
    assert_eq!(on("2091-01-01").len(), 10);
    on("1999-01-01");
    on("2025-11-16");
}

#[test]
fn of_those_that_the_first_release_named_one_from_the_future_is_not_the_newest() {
    let life = Life::new();
    let made = std::path::PathBuf::from(life.look("back_up")["path"].as_str().unwrap());
    let named = |year| made.with_file_name(format!("qilife-{year}-03-10-090000000-daily.db"));
    for year in [2091, 2025] {
        std::fs::copy(&made, named(year)).unwrap();
    }
    let listed: Vec<_> = Vault::backups_in(life.dir.path()).into_iter().map(|backup| backup.path).collect();
    assert_eq!(listed, [made.clone(), named(2025), named(2091)]);
}
