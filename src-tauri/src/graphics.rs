//! Drawing on a Linux machine with no graphics card.

use std::path::Path;

use tauri::webview::PlatformWebview;
use webkit2gtk::{HardwareAccelerationPolicy, SettingsExt, WebViewExt};

const CARDS: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// WebKit would emulate one, which costs a fifth of a second and 100 MiB.
pub fn emulate_no_card(page: PlatformWebview) {
    if !CARDS.iter().any(|device| Path::new(device).exists())
        && let Some(settings) = page.inner().settings()
    {
        settings.set_hardware_acceleration_policy(HardwareAccelerationPolicy::Never);
    }
}
