//! Sync in the window, with a second device that uses the command.

use serde_json::json;

use crate::desktop::Desktop;
use crate::support::{Home, PASSPHRASE};
use crate::window::Window;

#[test]
fn it_is_set_up_in_settings_runs_by_itself_and_brings_a_conflict_to_review() {
    let (mut desktop, other) = (Desktop::new(), Home::new());
    desktop.unlock_keyring();
    desktop.home.record(&["Ana owes me 20 for the tickets"]);
    let debt = desktop.home.listed("obligations", "id")[0].as_str().expect("an id").to_owned();
    let (folder, away) = (desktop.home.dir.path().join("shelf"), desktop.home.dir.path().join("away"));
    let window = Window::open(&desktop);
    window.press("Escape g s bracketright bracketright");
    window.click(".sync-page .primary");
    window.counts("dialog", 1);
    window.enter(&format!("~/shelf\t\t{PASSPHRASE}\tsomething else"));
    window.sees("[role=alert]", "differ");
    window.inspect("starting-sync");
    window.press("ctrl+a");
    window.enter(PASSPHRASE);
    window.sees(".sync-badge", "Synced");
    window.inspect("synced");

    other.synced(&["join", &folder.to_string_lossy()]);
    other.json(&["edit", &debt, "amount=30"]);
    other.synced(&[]);
    std::fs::rename(&folder, &away).expect("it is moved");
    desktop.home.json(&["edit", &debt, "amount=25"]);
    window.sees(".sync-badge", "Offline · 1 change to send");
    window.inspect("offline");
    window.press("c");
    window.enter("call the bank");
    window.sees(".sync-badge", "3 changes to send");

    std::fs::rename(&away, &folder).expect("it is back");
    window.eval("dispatchEvent(new Event('online'))");
    window.sees(".sync-badge", "Synced");
    window.press("Escape g m");
    window.sees(".record", "devices disagree");
    window.inspect("disputed");
    window.press("g f");
    window.counts(".sides dd [data-differs]", 2);
    window.inspect("conflict");
    let first_is_mine = window.text(".sides > :first-child").contains("$25.00");
    window.press(if first_is_mine { "1" } else { "2" });
    window.sees("main", "Nothing is flagged");
    window.sees(".sync-badge", "Synced");
    other.synced(&[]);
    assert_eq!(
        (other.listed("obligations", "amount"), other.json(&["flags"])),
        (json!(["25.00"]), json!([]))
    );
}
