//! An open window hears of what other processes write.

use std::sync::mpsc::channel;
use std::time::Duration;

use qilife_app::Host;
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
