//! What a person can do with the window: press keys, and look.

use std::time::{Duration, Instant};

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::desktop::Desktop;
use crate::support::binary;

/// Only ever waited out by a failing test.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Window<'a> {
    desktop: &'a Desktop,
    runtime: Runtime,
    client: Client,
}

pub fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let start = Instant::now();
    loop {
        match look() {
            Err(_) if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(40)),
            outcome => return outcome,
        }
    }
}

impl<'a> Window<'a> {
    pub fn open(desktop: &'a Desktop) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
        let app = binary("qilife-desktop", env!("CARGO_BIN_EXE_qilife-desktop"));
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(
            [("webkitgtk:browserOptions".into(), json!({ "binary": app, "args": [] }))].into_iter().collect(),
        );
        let address = format!("http://127.0.0.1:{}", desktop.port);
        // The driver waits for ever on an app that has ended.
        let connect = || async { tokio::time::timeout(PATIENCE, builder.connect(&address)).await };
        let connected = eventually(|| {
            runtime.block_on(connect()).expect("the app starts").map_err(|error| error.to_string())
        });
        let window = Self { desktop, client: connected.expect("the window opens"), runtime };
        window.wait_until("return document.querySelector('main') !== null && document.hasFocus()");
        // A page can believe that it has the focus before its window is on the screen.
        window.eval("addEventListener('keyup', () => (window.hasKeyboard = true), { once: true })");
        let is_heard = || {
            window.press("shift");
            if window.eval("return window.hasKeyboard") == true { Ok(()) } else { Err(String::new()) }
        };
        eventually(is_heard).expect("the window gets the keyboard");
        window
    }

    /// Types text on the X server's keyboard.
    pub fn write(&self, text: &str) {
        self.xdotool(&["type", "--delay", "15", "--", text]);
    }

    pub fn enter(&self, text: &str) {
        self.write(text);
        self.press("Return");
    }

    /// Presses keys by their X names, separated by spaces: `Escape g m`, `ctrl+Return`.
    pub fn press(&self, keys: &str) {
        self.xdotool(&[&["key", "--delay", "40"][..], &keys.split(' ').collect::<Vec<_>>()].concat());
    }

    /// Moves the pointer onto the first element that matches.
    fn point_at(&self, selector: &str) {
        self.wait_until(&format!("return document.querySelector({selector:?}) !== null"));
        let centre = self.eval(&format!(
            "const element = document.querySelector({selector:?});
             element.scrollIntoView({{ block: 'nearest' }});
             const box = element.getBoundingClientRect();
             return [box.x + box.width / 2, box.y + box.height / 2].map((at) => String(Math.round(at)))"
        ));
        let [x, y] = [0, 1].map(|axis| centre[axis].as_str().unwrap_or_default());
        self.xdotool(&["getactivewindow", "mousemove", "--window", "%1", x, y]);
    }

    pub fn click(&self, selector: &str) {
        self.point_at(selector);
        self.xdotool(&["click", "1"]);
    }

    /// Clicks the first button, link or option that matches and whose text starts with `words`.
    pub fn click_words(&self, selector: &str, words: &str) {
        self.wait_until(&format!(
            "document.querySelector('[data-aim]')?.removeAttribute('data-aim');
             const all = [...document.querySelectorAll({selector:?})];
             return all.find((own) => own.innerText.trim().startsWith({words:?}))?.toggleAttribute('data-aim', true) ?? false"
        ));
        self.click("[data-aim]");
    }

    pub fn drag(&self, from: &str, to: &str) {
        self.point_at(from);
        self.xdotool(&["mousedown", "1", "mousemove_relative", "0", "8"]);
        self.counts("body[data-dragging]", 1);
        self.point_at(to);
        self.xdotool(&["mousemove_relative", "1", "0", "mouseup", "1"]);
    }

    fn xdotool(&self, args: &[&str]) {
        assert!(
            self.desktop.program("xdotool").args(args).status().expect("xdotool runs").success(),
            "{args:?}"
        );
    }

    /// Runs a script in the page. A promise that it returns is waited for.
    pub fn eval(&self, script: &str) -> Value {
        let run = async { tokio::time::timeout(3 * PATIENCE, self.client.execute(script, Vec::new())).await };
        self.runtime.block_on(run).expect("the driver answers").expect("the script runs")
    }

    #[track_caller]
    pub fn wait_until(&self, script: &str) {
        if eventually(|| if self.eval(script) == true { Ok(()) } else { Err(String::new()) }).is_err() {
            panic!("never true: {script}\nThe window shows:\n{}", self.text("body"));
        }
    }

    /// The text of every element that matches, or the value of each that is a field.
    pub fn text(&self, selector: &str) -> String {
        let script = format!(
            "const shown = (element) => element.matches('input, textarea, select') ? element.value : element.innerText;
             return [...document.querySelectorAll({selector:?})].map(shown).join(' | ')"
        );
        self.eval(&script).as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Waits until `words` are among the text of what matches.
    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        let look = || Some(self.text(selector)).filter(|text| !text.contains(words)).map_or(Ok(()), Err);
        if let Err(text) = eventually(look) {
            panic!(
                "`{selector}` never showed “{words}”, only “{text}”.\nThe window shows:\n{}",
                self.text("body")
            );
        }
    }

    #[track_caller]
    pub fn counts(&self, selector: &str, count: usize) {
        self.wait_until(&format!("return document.querySelectorAll({selector:?}).length === {count}"));
    }

    /// Fails on any accessibility violation, and saves a picture in `target/tmp/screens` to be looked at.
    #[track_caller]
    pub fn inspect(&self, name: &str) {
        if self.eval("return 'axe' in window") == false {
            let axe = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/node_modules/axe-core/axe.min.js");
            self.eval(&std::fs::read_to_string(axe).expect("axe-core is installed"));
        }
        let violations = self.eval(
            "return axe.run({ preload: false }).then(({ violations }) => violations.flatMap((rule) =>
                rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 160)} ${node.failureSummary}`)))",
        );
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
        std::fs::create_dir_all(&folder).expect("a folder");
        // The driver's own screenshot never comes when WebKit draws without a graphics card.
        let mut picture = self.desktop.program("import");
        picture
            .args(["-window", &self.desktop.xdotool(&["getactivewindow"])])
            .arg(folder.join(format!("{name}.png")));
        assert!(picture.status().expect("ImageMagick runs").success(), "{name} is saved");
        assert_eq!(violations, json!([]), "on the screen {name}");
        assert_eq!(
            self.eval("return document.documentElement.scrollWidth <= innerWidth"),
            true,
            "{name} overflows"
        );
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
    }
}
