//! An open window hears of what other processes write.

use std::sync::mpsc::channel;
use std::time::Duration;

use qilife_host::Host;
use serde_json::json;

use crate::support::{Life, options};

/// Only ever waited out by a failing test.
const PATIENCE: Duration = Duration::from_secs(20);

#[test]
fn a_change_is_heard_also_after_the_watched_file_was_deleted() {
    let life = Life::new();
    let (other, (tell, heard)) = (Host::new(options(&life.dir)), channel());
    life.host.on_change(move || tell.send(()).unwrap_or_default());
    life.host.count_inbox(drop);
    other.call("capture", json!({ "text": "buy milk" })).unwrap();
    heard.recv_timeout(PATIENCE).unwrap();

    let signal = life.dir.path().join(qilife_vault::CHANGE_SIGNAL);
    std::fs::remove_file(&signal).unwrap();
    let watched_again = (0..PATIENCE.as_millis()).any(|_| {
        std::thread::sleep(Duration::from_millis(1));
        signal.exists()
    });
    assert!(watched_again);
    life.look("overview");
    heard.try_iter().for_each(drop);
    other.call("capture", json!({ "text": "buy eggs" })).unwrap();
    heard.recv_timeout(PATIENCE).unwrap();
}

#[test]
fn with_no_watcher_the_workers_and_the_page_still_hear_of_every_change() {
    let mut life = Life::new();
    // A folder in the watched file's place makes the watcher fail, as the system's limit on watchers does.
    let signal = life.dir.path().join(qilife_vault::CHANGE_SIGNAL);
    std::fs::remove_file(&signal).and_then(|()| std::fs::create_dir(&signal)).unwrap();
    life.restart();
    life.look("overview");
    let ((count, counted), (tell, heard)) = (channel(), channel());
    life.host.on_change(move || tell.send(()).unwrap_or_default());
    life.host.count_inbox(move |waiting| count.send(waiting).unwrap_or_default());
    let reaches = |waiting| while counted.recv_timeout(PATIENCE).unwrap() != waiting {};
    reaches(0);

    life.capture("buy milk");
    reaches(1);
    Host::new(options(&life.dir)).call("capture", json!({ "text": "buy eggs" })).unwrap();
    reaches(2);
    heard.recv_timeout(PATIENCE).unwrap();
}
