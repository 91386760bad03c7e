use serde_json::json;

use crate::support::*;

#[test]
fn a_vault_of_the_first_format_opens_whole() {
    let dir = tempfile::TempDir::new().unwrap();
    std::fs::write(dir.path().join("qilife.db"), include_bytes!("format-1.db")).unwrap();
    let life = Life::in_folder(dir);
    assert_eq!(life.balances(), ["Ana 20.00 USD", "Raj 30.00 USD"]);
    let backup = life.run("backups", json!({ "newest_good": true }))[0].take();
    let saved = rusqlite::Connection::open(backup["path"].as_str().unwrap()).unwrap();
    let format: u32 = saved.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap();
    assert_eq!((&backup["occasion"], format), (&json!("migration"), 1));
    assert_eq!(
        lines(&life.list("action"), "status date"),
        ["open 2026-03-14", "open 2026-03-17", "done 2026-03-10"]
    );
    assert_eq!(life.run("report", json!({ "month": "2026-03-01" }))[0]["months"][11]["spending"], "30.00");
    assert_eq!(lines(&life.inbox(), "text"), ["Jo 40"]);
    assert_eq!(lines(&life.run("search", json!({ "words": "move", "limit": 1 })), "kind"), ["thread"]);
    life.look("undo");
    assert_eq!(life.balances(), ["Ana 30.00 USD", "Raj 30.00 USD"]);
}
