//! Drawing on a Linux machine with no graphics card.

use std::path::Path;

const CARDS: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";

/// WebKit would emulate one, which costs a fifth of a second and 100 MiB. Its own setting comes too
/// late, once the page exists, and then stops the wheel from scrolling.
#[allow(unsafe_code)]
pub fn emulate_no_card() {
    if std::env::var_os(SWITCH).is_none() && !CARDS.iter().any(|device| Path::new(device).exists()) {
        // SAFETY: `main` calls this first, while there is no other thread to read the environment.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}
