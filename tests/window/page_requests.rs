//! What the page asks of the desktop. The browser tests have stand-ins for these.

use crate::desktop::Desktop;
use crate::window::{Window, eventually};

#[test]
fn the_page_zooms_copies_text_and_has_a_file_chosen() {
    let desktop = Desktop::new();
    desktop.home.record(&["lent Sam 50"]);
    desktop.home.json(&["export", "--out", "all.json"]);
    let window = Window::open(&desktop);
    window.press(&["ctrl+equal"; 5].join(" "));
    window.wait_until("return innerWidth === 680");
    window.press("ctrl+0");
    window.wait_until("return innerWidth === 1360");

    window.press("Escape g m");
    window.sees(".review-bar", "Statement");
    window.press("b");
    window.sees(".statement", "you owe me $50.00");
    window.press("Return");
    window.sees("[role=status]", "Copied the statement");
    window.counts(".sheet", 0);

    window.press("g s bracketleft");
    window.click(".spread ~ .run-ways button:last-child");
    window.counts(".sheet input:focus", 1);
    window.press("Tab space");
    let chooser = ["search", "--onlyvisible", "--name", "^Restore from a file$"];
    let has_closed = || desktop.xdotool(&chooser).is_empty();
    eventually(|| if has_closed() { Err(String::new()) } else { Ok(()) }).expect("the chooser opens");
    desktop.xdotool(&[&chooser[..], &["windowactivate", "--sync"]].concat());
    desktop.xdotool(&["key", "ctrl+l", "type", &desktop.home.dir.path().join("all.json").to_string_lossy()]);
    // GTK ignores Return until it has looked the path up, and gives no sign of when that is.
    let is_taken = || {
        // Window 0 has it typed on the keyboard. GTK ignores a key that is sent to one of its windows.
        desktop.xdotool(&[&chooser[..], &["key", "--window", "0", "Return"]].concat());
        if has_closed() { Ok(()) } else { Err(String::new()) }
    };
    eventually(is_taken).expect("the chooser takes the path");
    window.sees(".sheet", "It holds 1 capture");
}
