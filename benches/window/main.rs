//! The real window on ten years of captures, beside an empty shell. `measure/scale` runs it.

#[allow(dead_code)]
#[path = "../../tests/window/desktop.rs"]
mod desktop;
#[allow(dead_code)]
#[path = "../../crates/host/benches/scale/report.rs"]
mod report;
#[allow(dead_code)]
#[path = "../../tests/support/command.rs"]
mod support;
#[allow(dead_code)]
#[path = "../../tests/window/window.rs"]
mod window;

mod observe;

use std::path::Path;
use std::process::{Child, ExitCode};
use std::thread::sleep;
use std::time::Duration;

use desktop::Desktop;
use observe::{ACCENT, SUGGESTION, Screen, Usage};
use report::{Report, median, medians, timed};
use support::binary;
use window::Window;

const SETTLING: Duration = Duration::from_secs(3);
const IDLE: Duration = Duration::from_secs(20);
const AT_A_TIME: usize = 20;

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [empty_shell, vault, ..] = &args[..] else {
        eprintln!("Run this through measure/scale.");
        return ExitCode::FAILURE;
    };
    let (desktop, mut report) = (Desktop::new(), Report::default());
    std::fs::create_dir(desktop.home.vault()).expect("a folder");
    std::fs::copy(Path::new(vault).join("qilife.db"), desktop.home.vault().join("qilife.db"))
        .expect("a copy");
    // Or the day's own would be made in mid-measurement.
    desktop.home.json(&["backup"]);
    let shells = [binary("qilife-desktop", env!("CARGO_BIN_EXE_qilife-desktop")), empty_shell.into()];
    let screen = Screen::of(&desktop);

    let [ours, floor] = medians(9, |which, _| timed(|| Running::start(&desktop, &screen, &shells[which])).1);
    report.at_most(1.4, "start to a drawn inbox, to the empty shell", ours, floor, "ms");
    let [ours, floor] = shells.each_ref().map(|shell| at_rest(&desktop, &screen, shell));
    report.at_most(1.4, "memory, to the empty shell", ours.0, floor.0, "MiB");
    for (name, (_, (busy, wakeups))) in [("QiLife", ours), ("the empty shell", floor)] {
        println!("        {name}, idle for {IDLE:?}: {busy} ms of processor and {wakeups} wake-ups");
    }
    shortcut(&desktop, &screen, &shells[0]);
    reviews(&desktop, &mut report);
    report.end()
}

struct Running<'a>(Child, &'a Screen);

impl<'a> Running<'a> {
    fn start(desktop: &Desktop, screen: &'a Screen, shell: &Path) -> Self {
        let running =
            Self(desktop.program(shell).env("NO_AT_BRIDGE", "1").spawn().expect("it starts"), screen);
        screen.wait_for(SUGGESTION, true);
        running
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).expect("it ends");
        self.1.wait_for(SUGGESTION, false);
        sleep(Duration::from_secs(1));
    }
}

/// Its MiB, and what it did meanwhile.
fn at_rest(desktop: &Desktop, screen: &Screen, shell: &Path) -> (f64, (u64, u64)) {
    let _running = Running::start(desktop, screen, shell);
    // A caret blinks, so the capture box is left.
    desktop.xdotool(&["key", "Escape"]);
    sleep(IDLE / 2);
    let before = Usage::of(desktop);
    sleep(IDLE);
    let after = Usage::of(desktop);
    (after.mib, after.since(&before))
}

fn shortcut(desktop: &Desktop, screen: &Screen, app: &Path) {
    let _running = Running::start(desktop, screen, app);
    sleep(SETTLING);
    let summon = |_| {
        desktop.xdotool(&["keydown", "ctrl+alt"]);
        let ((), time) = timed(|| {
            let mut key = desktop.program("xdotool");
            let mut key = key.args(["key", "space"]).spawn().expect("xdotool runs");
            screen.wait_for(ACCENT, true);
            key.wait().map(drop).expect("xdotool ends");
        });
        desktop.xdotool(&["keyup", "ctrl+alt"]);
        sleep(Duration::from_secs(1));
        desktop.xdotool(&["key", "a", "BackSpace", "Escape"]);
        screen.wait_for(ACCENT, false);
        sleep(Duration::from_millis(300));
        time
    };
    let (first, later) = (summon(0), median((0..11).map(summon).collect()));
    println!("        shortcut to capture window: {later:.0} ms, and {first:.0} ms the first time");
}

/// Each reply is the time from a key's event to the end of the frame that shows the next capture.
const REVIEW: &str = "
    const words = () => document.querySelector('.words')?.textContent;
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    async function accept() {
        const [shown, start] = [words(), performance.now()];
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true, cancelable: true }));
        do await frame(); while (words() === shown);
        const time = performance.now() - start;
        while (!document.querySelector('footer [role=status]')?.textContent.includes(shown)) await frame();
        return time;
    }
    return (async () => {
        const times = [];
        while (words()?.startsWith('coffee')) times.push(await accept());
        return times;
    })()";

fn reviews(desktop: &Desktop, report: &mut Report) {
    let window = Window::open(desktop);
    window.press("Escape");
    let (mut times, mut memory) = (Vec::new(), Vec::new());
    for first in (0..2_000).step_by(AT_A_TIME) {
        let text = |number: usize| format!("coffee {}.{:02}", 1 + number / 100, number % 100);
        let lines: Vec<_> = (first..first + AT_A_TIME).map(text).collect();
        assert!(
            desktop.home.piped(&["capture", "--lines", "-"], lines.join("\n").as_bytes()).status.success()
        );
        window.sees(".row-list", &lines[AT_A_TIME - 2]);
        window.press("Home");
        window.sees(".words", &lines[AT_A_TIME - 1]);
        times.extend(window.eval(REVIEW).as_array().into_iter().flatten().filter_map(|time| time.as_f64()));
        memory.push(Usage::of(desktop).mib);
    }
    assert_eq!(times.len(), 2_000);
    println!(
        "        Accept pressed to next capture drawn: {:.0} ms, over {} reviews",
        median(times.clone()),
        times.len()
    );
    let quarter = |at: usize| median(memory.chunks(memory.len() / 4).nth(at).unwrap_or_default().to_vec());
    report.at_most(1.1, "memory in the last 500 reviews, to the second 500", quarter(3), quarter(1), "MiB");
}
