//! What is done as the app ends.

use qilife_host::Host;
use tauri::{AppHandle, Manager};

pub fn finish(app: &AppHandle) {
    app.state::<Host>().close();
    // An ordinary exit takes Xlib apart under Tauri's thread that reads keys, which crashes if one
    // comes just then, as the release of Alt+F4 does.
    #[cfg(target_os = "linux")]
    {
        app.cleanup_before_exit();
        signal_hook::low_level::exit(0);
    }
}
