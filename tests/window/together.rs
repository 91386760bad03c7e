//! The window, the command, an agent and sync, all on one vault at once.

use std::thread;

use serde_json::json;

use crate::agent::Client;
use crate::desktop::Desktop;
use crate::support::{Home, PASSPHRASE};
use crate::window::Window;

const EACH: usize = 10;

#[test]
fn nothing_is_lost_doubled_or_refused() {
    let (mut desktop, other) = (Desktop::new(), Home::new());
    desktop.unlock_keyring();
    let (home, shelf) = (&desktop.home, other.dir.path().join("shelf").display().to_string());
    home.record(&["Ana owes me 1"]);
    // With the keyring in reach, so that the window syncs too.
    let mut init = desktop.program(home.command(&[]).get_program());
    assert!(
        init.args(["sync", "init", &shelf])
            .env("QILIFE_SYNC_PASSPHRASE", PASSPHRASE)
            .status()
            .unwrap()
            .success()
    );
    other.synced(&["join", &shelf]);
    let window = Window::open(&desktop);

    let debt = |hundreds: usize, number| format!("Ana owes me {}", 100 * hundreds + number);
    thread::scope(|scope| {
        scope.spawn(|| (0..EACH).for_each(|number| home.record(&[&debt(1, number)])));
        scope.spawn(|| {
            let mut client = Client::connect(home);
            for number in 0..EACH {
                client.call("capture", json!({ "text": debt(2, number) })).unwrap();
            }
        });
        scope.spawn(|| {
            for number in 0..EACH {
                other.record(&[&debt(3, number)]);
                assert_eq!(
                    [&other, home].map(|device| device.synced(&[])["notices"].take()),
                    [json!([]), json!([])]
                );
            }
        });
        for number in 0..EACH {
            window.write(&debt(4, number));
            window.press("ctrl+Return");
            window.sees("[role=status]", &format!("Accepted “{}”", debt(4, number)));
        }
    });
    window.sees(".sync-badge", "Synced");
    home.synced(&[]);
    other.synced(&[]);

    // The agent's are still drafts, and count in nothing.
    let owed = 1 + [1, 3, 4].iter().map(|hundreds| 1000 * hundreds + 45).sum::<usize>();
    window.sees(".sidebar", &format!("Inbox {EACH}"));
    window.press("Escape g m");
    window.sees("main", "$8,136.00");
    for device in [home, &other] {
        assert_eq!(device.json(&["balances"])[0]["amount"], format!("{owed}.00"));
        assert_eq!(device.json(&["list", "captures"]).as_array().unwrap().len(), 1 + 4 * EACH);
        assert_eq!(device.json(&["check"]), json!({ "problems": [] }));
    }
}
