//! Reminders, with a real notification daemon.

use serde_json::json;

use crate::desktop::Desktop;
use crate::window::{Window, eventually};

fn open_today(desktop: &Desktop) -> Window<'_> {
    let window = Window::open(desktop);
    window.press("Escape g t");
    window
}

fn awaits_notifications(desktop: &Desktop, count: &str) {
    let look = || {
        Some(desktop.notifications(&["count", "displayed"]))
            .filter(|shown| shown != count)
            .map_or(Ok(()), Err)
    };
    assert_eq!(eventually(look), Ok(()));
}

#[test]
fn a_missed_reminder_shows_once_at_start_and_is_snoozed_from_the_desktop() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    // Its menu of actions is a program, which here always picks Snooze.
    let config = home.dir.path().join(".config/dunst");
    std::fs::create_dir_all(&config).unwrap();
    std::fs::write(
        config.join("dunstrc"),
        "[global]\ndmenu = /bin/grep Snooze\n[urgency_normal]\ntimeout = 0\n",
    )
    .unwrap();
    let capture = home.json(&["capture", "call <b>Jo</b> & Sam at 3pm", "--at", "2026-03-10T09:00"]);
    home.json(&["accept", capture["id"].as_str().unwrap(), "--as-is"]);

    let window = open_today(&desktop);
    window.sees(".banner", "Call <b>Jo</b> & Sam Due Mar 10");
    awaits_notifications(&desktop, "1");
    window.inspect("reminder");
    desktop.notifications(&["context"]);
    window.counts(".banner", 0);
    assert_eq!(home.json(&["timeline", "decisions"])[0]["label"], json!("Snoozed 1 reminder"));
    window.press("z");
    window.sees(".banner", "Due Mar 10");
    desktop.notifications(&["close-all"]);
    drop(window);

    // Another is missed, to show that the app has rung what it is going to.
    let window = open_today(&desktop);
    let now = chrono::Utc::now() - chrono::TimeDelta::minutes(10);
    home.json(&["capture", "stretch in 10 minutes", "--at", &now.to_rfc3339()]);
    window.sees(".banner", "Stretch Due today");
    awaits_notifications(&desktop, "1");
    window.press("D");
    window.sees(".banner", "Due Mar 10");
}
