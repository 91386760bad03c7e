//! Capturing without the main window.

use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::desktop::Desktop;
use crate::support::{Home, binary};
use crate::window::{Window, eventually};

pub const QUICK: &str = "QiLife capture";

#[track_caller]
pub fn focus_is_on(desktop: &Desktop, title: &str) {
    let focused = || desktop.xdotool(&["getactivewindow", "getwindowname"]);
    eventually(|| Some(focused()).filter(|name| name != title).map_or(Ok(()), Err)).expect(title);
}

#[track_caller]
fn comes_to(desktop: &Desktop, list: &str, key: &str, expected: Value) {
    eventually(|| {
        Some(desktop.home.listed(list, key))
            .filter(|found| *found != expected)
            .map_or(Ok(()), |found| Err(found.to_string()))
    })
    .expect(list);
}

pub fn app(desktop: &Desktop, args: &[&str]) -> Command {
    let mut app = desktop.program(binary("qilife-desktop", env!("CARGO_BIN_EXE_qilife-desktop")));
    app.args(args).env("NO_AT_BRIDGE", "1");
    app
}

/// The page has no driver here, so it is known to be ready by its pixels.
fn wait_for_page(desktop: &Desktop) {
    let screen = || {
        let mut shot = desktop.program("xwd");
        shot.args(["-silent", "-id", &desktop.xdotool(&["getactivewindow"])])
            .stdout(std::process::Stdio::piped());
        shot.output().expect("xwd runs").stdout
    };
    // The focused box is outlined in the accent colour.
    let has_outline = || {
        screen()
            .chunks(4)
            .chain(screen().get(3..).unwrap_or_default().chunks(4))
            .filter(|pixel| pixel.starts_with(&[0x6e, 0x76, 0x0f]))
            .count()
            > 1000
    };
    eventually(|| if has_outline() { Ok(()) } else { Err(String::new()) })
        .expect("the capture box has the focus");
}

pub fn ends_well(mut running: Child) -> Result<bool, String> {
    let ended = eventually(|| running.try_wait().ok().flatten().ok_or("it still runs".into()));
    let _ = running.kill().and_then(|()| running.wait());
    ended.map(|status| status.success())
}

#[test]
fn the_shortcut_captures_over_another_app_and_a_second_start_only_raises_the_first() {
    let mut desktop = Desktop::new();
    desktop.start(app(&desktop, &[]));
    focus_is_on(&desktop, "QiLife");
    wait_for_page(&desktop);
    let mut other = desktop.program("xedit");
    other.args(["-title", "another app"]);
    desktop.start(other);
    focus_is_on(&desktop, "another app");

    for (words, key) in [("call the bank", "Return"), ("lunch 12", "ctrl+Return")] {
        desktop.xdotool(&["key", "ctrl+alt+space"]);
        focus_is_on(&desktop, QUICK);
        wait_for_page(&desktop);
        desktop.xdotool(&["type", "--delay", "30", words]);
        wait_for_page(&desktop);
        desktop.xdotool(&["key", key]);
        focus_is_on(&desktop, "another app");
    }
    comes_to(&desktop, "captures", "status", json!(["accepted", "pending"]));
    assert_eq!(desktop.home.listed("captures", "text"), json!(["lunch 12", "call the bank"]));

    for (args, title) in [(&["--capture"][..], QUICK), (&[], "QiLife")] {
        assert!(app(&desktop, args).status().expect("it runs").success());
        focus_is_on(&desktop, title);
    }
}

#[test]
fn the_window_keeps_its_size_and_closing_it_ends_the_app() {
    let desktop = Desktop::new();
    for is_first in [true, false] {
        let running = app(&desktop, &[]).spawn().expect("it starts");
        focus_is_on(&desktop, "QiLife");
        wait_for_page(&desktop);
        if is_first {
            desktop.xdotool(&["getactivewindow", "windowsize", "--sync", "900", "600"]);
        }
        let size = || desktop.xdotool(&["getactivewindow", "getwindowgeometry"]);
        let is_sized = eventually(|| if size().contains("900x600") { Ok(()) } else { Err(size()) });
        wait_for_page(&desktop);
        desktop.xdotool(&["key", "alt+F4"]);
        assert_eq!((is_sized, ends_well(running)), (Ok(()), Ok(true)));
        assert!(!desktop.home.vault().join("qilife.db-wal").exists(), "a closed vault is one file");
    }
}

#[test]
fn words_left_in_the_capture_window_outlast_the_app_with_their_lock() {
    let desktop = Desktop::new();
    for (words, keys) in [("call the bank", &["ctrl+p", "Escape"][..]), ("", &["Return"])] {
        let running = app(&desktop, &["--capture"]).spawn().expect("it starts");
        focus_is_on(&desktop, QUICK);
        wait_for_page(&desktop);
        desktop.xdotool(&["type", "--delay", "30", words]);
        desktop.xdotool(&[&["key", "--delay", "100"], keys].concat());
        assert_eq!(ends_well(running), Ok(true));
    }
    assert_eq!(desktop.home.listed("captures", "text"), json!(["call the bank"]));
    assert_eq!(desktop.home.listed("captures", "private"), json!([true]));
}

#[test]
fn settings_name_a_bad_or_taken_shortcut_start_at_login_and_watch_a_folder() {
    let mut desktop = Desktop::new();
    let other_vault = desktop.home.dir.path().join("other").display().to_string();
    desktop.start(app(&desktop, &["--vault", &other_vault]));
    focus_is_on(&desktop, "QiLife");
    wait_for_page(&desktop);
    let window = Window::open(&desktop);
    window.press("Escape g s bracketleft bracketleft bracketleft");
    window.sees(".anywhere [role=alert]", "Another app has taken Ctrl+Alt+Space");
    window.click(".anywhere input");
    window.press("ctrl+a");
    window.enter("q");
    window.sees(".anywhere [role=alert]", "cannot be read as a shortcut");
    window.click(".anywhere .check:last-child input");
    window.counts(".anywhere input:checked", 1);
    assert_eq!(
        std::fs::read_dir(desktop.home.dir.path().join(".config/autostart")).expect("its folder").count(),
        1
    );

    let folder = desktop.home.dir.path().join("phone");
    std::fs::create_dir(&folder).expect("a folder");
    window.click("section:last-child input");
    window.enter("~/phone");
    window.sees("main", "not encrypted");
    std::fs::write(folder.join("note.md"), "buy stamps").expect("it is written");
    window.sees(".sidebar", "Inbox 1");

    window.click(".anywhere input");
    window.press("ctrl+a");
    window.enter("Ctrl+Shift+Comma");
    window.counts(".anywhere [role=alert]", 0);
    window.press("Num_Lock ctrl+shift+comma");
    focus_is_on(&desktop, QUICK);
}

#[test]
fn a_second_start_leaves_a_moved_vault_to_the_open_window() {
    let desktop = Desktop::with(Home { names_vault: false, ..Home::new() });
    let window = Window::open(&desktop);
    window.press("Escape g s bracketleft");
    window.click(".vault-place button");
    window.counts(".sheet input:focus", 1);
    window.enter("~/elsewhere");
    window.sees("[role=status]", "Copied your vault");
    assert_eq!(ends_well(app(&desktop, &[]).spawn().expect("it starts")), Ok(true));
}
