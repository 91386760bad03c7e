//! The tray's menu, read and clicked over the session bus as a desktop's panel does.

use crate::anywhere::{QUICK, app, ends_well, focus_is_on};
use crate::desktop::Desktop;
use crate::window::eventually;

const ITEMS: &str = "/org/ayatana/NotificationItem";

/// The menu's bus name and path.
fn find_menu(desktop: &Desktop) -> Option<String> {
    let names = desktop.ask_bus("org.freedesktop.DBus / org.freedesktop.DBus.ListNames");
    names.split('"').filter(|name| name.starts_with(':')).find_map(|name| {
        let items =
            desktop.ask_bus(&format!("{name} {ITEMS} org.freedesktop.DBus.Introspectable.Introspect"));
        let (item, _) = items.split_once("<node name=\"")?.1.split_once('"')?;
        Some(format!("{name} {ITEMS}/{item}/Menu"))
    })
}

/// Waits for the entry with this label, and clicks it.
fn click(desktop: &Desktop, menu: &str, label: &str) {
    let find_id = || {
        let layout = desktop
            .ask_bus(&format!("{menu} com.canonical.dbusmenu.GetLayout int32:0 int32:1 array:string:label"));
        let entry = layout.split("int32 ").find(|entry| entry.contains(&format!("{label:?}")));
        entry.and_then(|entry| entry.lines().next()).map(str::to_owned).ok_or(layout.clone())
    };
    let id = eventually(find_id).expect(label);
    desktop.ask_bus(&format!(
        "{menu} com.canonical.dbusmenu.Event int32:{id} string:clicked variant:int32:0 uint32:0"
    ));
}

#[test]
fn the_tray_opens_the_capture_window_counts_the_inbox_and_quits() {
    let desktop = Desktop::new();
    let running = app(&desktop, &[]).spawn().expect("it starts");
    focus_is_on(&desktop, "QiLife");
    let menu = eventually(|| find_menu(&desktop).ok_or_else(String::new)).expect("a tray menu");
    click(&desktop, &menu, "Capture");
    focus_is_on(&desktop, QUICK);
    desktop.home.capture("buy milk");
    click(&desktop, &menu, "Inbox (1)");
    focus_is_on(&desktop, "QiLife");
    click(&desktop, &menu, "Quit");
    assert_eq!(ends_well(running), Ok(true));
}
