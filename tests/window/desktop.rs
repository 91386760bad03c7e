//! A private screen, window manager, session bus and WebDriver for one test.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::support::Home;
use crate::window::eventually;

/// A window is three busy processes, so tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    pub home: Home,
    pub port: u16,
    pub display: String,
    bus: String,
    started: Vec<Child>,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        Self::with(Home::new())
    }

    pub fn with(home: Home) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let port =
            TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a free port").port();
        let mut desktop =
            Self { home, port, display: String::new(), bus: String::new(), started: Vec::new(), _turn: turn };

        // A reset, when the last client leaves, would turn away a program that is just connecting.
        let screen = ["-displayfd", "1", "-screen", "0", "1500x950x24", "-nolisten", "tcp", "-noreset"];
        desktop.display = format!(":{}", desktop.start_announced("Xvfb", &screen));
        desktop.bus = desktop.start_announced("dbus-daemon", &["--session", "--nofork", "--print-address"]);

        // The first key changes the keyboard's map, and a window manager misses keys while it takes that in.
        desktop.xdotool(&["key", "shift"]);
        desktop.start(desktop.program("openbox"));
        eventually(|| {
            desktop.xdotool(&["get_num_desktops"]).parse::<u8>().map_err(|error| error.to_string())
        })
        .expect("the window manager starts");
        let mut driver = desktop.program("WebKitWebDriver");
        driver.args(["--host=127.0.0.1", &format!("--port={port}")]);
        driver.env("TAURI_WEBVIEW_AUTOMATION", "true").env("NO_AT_BRIDGE", "1").env("GTK_USE_PORTAL", "0");
        desktop.start(driver);
        desktop
    }

    pub fn program(&self, name: impl AsRef<std::path::Path>) -> Command {
        let mut command = self.home.program(name);
        command
            .env("DISPLAY", &self.display)
            .env("DBUS_SESSION_BUS_ADDRESS", &self.bus)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    /// Starts a server, and returns the address that it prints.
    fn start_announced(&mut self, name: &str, args: &[&str]) -> String {
        let mut server = self.program(name);
        server.args(args).stdout(Stdio::piped());
        let announced = self.start(server).stdout.take().expect("a pipe");
        BufReader::new(announced).lines().next().and_then(Result::ok).expect("it gives its address")
    }

    /// What `dunstctl` prints. The bus starts the notification daemon when it is first wanted.
    pub fn notifications(&self, args: &[&str]) -> String {
        let output =
            self.program("dunstctl").args(args).stdout(Stdio::piped()).output().expect("dunstctl runs");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// What `xdotool` prints.
    pub fn xdotool(&self, args: &[&str]) -> String {
        let output =
            self.program("xdotool").args(args).stdout(Stdio::piped()).output().expect("xdotool runs");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Starts GNOME's keyring, with a new login collection.
    pub fn unlock_keyring(&mut self) {
        let mut daemon = self.program("gnome-keyring-daemon");
        daemon.args(["--foreground", "--unlock", "--components=secrets"]).stdin(Stdio::piped());
        self.start(daemon).stdin.take().expect("a pipe").write_all(b"password").expect("it takes a password");
        let has_owner = || {
            self.ask_bus(
                "org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner string:org.freedesktop.secrets",
            )
        };
        eventually(|| if has_owner().contains("true") { Ok(()) } else { Err(has_owner()) })
            .expect("the keyring starts");
    }

    /// Replaces the keyring that is running with one that is unlocked. It ends when the bus does.
    pub fn restart_keyring(&self) {
        let mut daemon = self.program("gnome-keyring-daemon");
        daemon.args(["--replace", "--unlock", "--components=secrets"]).stdin(Stdio::piped());
        let mut daemon = daemon.spawn().expect("it starts");
        daemon.stdin.take().expect("a pipe").write_all(b"password").expect("it takes a password");
        assert!(daemon.wait().expect("it goes to the background").success());
    }

    pub fn bus_socket(&self) -> &str {
        self.bus
            .strip_prefix("unix:path=")
            .and_then(|rest| rest.split(',').next())
            .expect("a bus on a socket file")
    }

    pub fn lock_keyring(&self) {
        let (service, login) =
            ("org.freedesktop.secrets /org/freedesktop/secrets", "/org/freedesktop/secrets/collection/login");
        assert!(
            self.ask_bus(&format!("{service} org.freedesktop.Secret.Service.Lock array:objpath:{login}"))
                .contains(login)
        );
    }

    /// `call` is the destination, the path, the method and its arguments.
    pub fn ask_bus(&self, call: &str) -> String {
        let mut send = self.program("dbus-send");
        send.arg("--print-reply").args(format!("--dest={call}").split(' ')).stdout(Stdio::piped());
        String::from_utf8_lossy(&send.output().expect("dbus-send runs").stdout).into()
    }

    pub fn start(&mut self, mut command: Command) -> &mut Child {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn();
        let missing = |error| {
            panic!("{:?}: {error}. scripts/test installs what these tests need.", command.get_program())
        };
        self.started.push_mut(child.unwrap_or_else(missing))
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.started.iter_mut().rev() {
            // Each leads a process group, which holds whatever it started in turn.
            let _ = Command::new("sh").args(["-c", &format!("kill -TERM -{}", child.id())]).status();
            let _ = child.wait();
        }
    }
}
