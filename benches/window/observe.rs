//! What can be seen of a window from outside: its pixels, and what its processes use.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::desktop::Desktop;

/// A colour as blue, green and red, and the strip of the screen where it is looked for: x, y and height.
pub struct Sign([u8; 3], (i16, i16, u16));

/// A suggestion's card, which is the last of the inbox to be drawn.
pub const SUGGESTION: Sign = Sign([0xff, 0xf6, 0xf8], (1000, 150, 400));
/// The outline of the capture window's focused box.
pub const ACCENT: Sign = Sign([0x6e, 0x76, 0x0f], (800, 350, 70));

pub struct Screen(RustConnection);

impl Screen {
    pub fn of(desktop: &Desktop) -> Self {
        Self(x11rb::connect(Some(&desktop.display)).expect("the X server").0)
    }

    pub fn wait_for(&self, Sign(colour, (x, y, height)): Sign, is_there: bool) {
        let (root, start) = (self.0.setup().roots[0].root, Instant::now());
        loop {
            let strip = self.0.get_image(ImageFormat::Z_PIXMAP, root, x, y, 1, height, u32::MAX);
            let strip = strip.expect("a request").reply().expect("pixels").data;
            if strip.chunks(4).any(|pixel| pixel.starts_with(&colour)) == is_there {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(20), "the screen never changed");
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Of the shell and WebKit's processes together.
#[derive(Default)]
pub struct Usage {
    /// Proportional set size.
    pub mib: f64,
    /// For each thread, its nanoseconds on the processor and how often it has slept.
    threads: HashMap<PathBuf, (u64, u64)>,
}

impl Usage {
    pub fn of(desktop: &Desktop) -> Self {
        let home = format!("HOME={}\0", desktop.home.dir.path().display());
        let is_ours = |process: &PathBuf| {
            let name = read(process, "comm");
            read(process, "environ").contains(&home)
                && ["qilife-desktop", "empty_shell", "WebKitWebProc", "WebKitNetwork"]
                    .iter()
                    .any(|own| name.starts_with(own))
        };
        let mut usage = Self::default();
        for process in children(Path::new("/proc")).filter(is_ours) {
            usage.mib += number_after(&read(&process, "smaps_rollup"), "\nPss:") as f64 / 1024.0;
            for thread in children(&process.join("task")) {
                let busy = number_after(&read(&thread, "schedstat"), "");
                let sleeps = number_after(&read(&thread, "status"), "\nvoluntary_ctxt_switches:");
                usage.threads.insert(thread, (busy, sleeps));
            }
        }
        usage
    }

    /// The milliseconds on the processor, and the wake-ups, of the threads that are still there.
    pub fn since(&self, before: &Self) -> (u64, u64) {
        let (mut busy, mut sleeps) = (0, 0);
        for (thread, now) in &self.threads {
            let then = before.threads.get(thread).copied().unwrap_or_default();
            (busy, sleeps) = (busy + now.0 - then.0, sleeps + now.1 - then.1);
        }
        (busy / 1_000_000, sleeps)
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}

fn number_after(text: &str, label: &str) -> u64 {
    text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}
