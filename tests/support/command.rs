use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const THREE_THINGS: &str = "groceries 42.10; dentist fri 3pm; Ana owes me 12.50 for lunch";

pub const PASSPHRASE: &str = "four plain words";

/// A home folder with a vault in it.
pub struct Home {
    pub dir: TempDir,
    /// False leaves the app to find its vault as it does for a user.
    pub names_vault: bool,
}

impl Home {
    pub fn new() -> Self {
        Self { dir: TempDir::new().expect("a temporary folder"), names_vault: true }
    }

    pub fn vault(&self) -> PathBuf {
        self.dir.path().join("vault")
    }

    /// A program that sees this home and nothing of the real one.
    pub fn program(&self, path: impl AsRef<Path>) -> Command {
        let mut command = Command::new(path.as_ref());
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).current_dir(&self.dir);
        command.env("HOME", self.dir.path()).env("XDG_RUNTIME_DIR", self.dir.path());
        command.envs(self.names_vault.then(|| ("QILIFE_VAULT", self.vault())));
        command.env("TZ", "America/Chicago").env("LANG", "en_US.UTF-8");
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(binary("qilife", env!("CARGO_BIN_EXE_qilife")));
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn piped(&self, args: &[&str], input: &[u8]) -> Output {
        let mut child = self.command(args).spawn().expect("qilife starts");
        // It may refuse, and exit, before it has read everything.
        let _ = child.stdin.take().expect("a pipe").write_all(input);
        child.wait_with_output().expect("qilife ends")
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        let output = self.piped(&[&["--json"], args].concat(), b"");
        assert!(output.status.success(), "{args:?}: {output:?}");
        parsed(&output)
    }

    /// `qilife sync …`, with a passphrase and no keyring.
    pub fn sync(&self, args: &[&str]) -> Command {
        let mut command = self.command(&[&["--json", "sync"], args].concat());
        command.env("QILIFE_SYNC_PASSPHRASE", PASSPHRASE);
        command
    }

    /// What it printed, whether it succeeded or not.
    #[track_caller]
    pub fn synced(&self, args: &[&str]) -> Value {
        parsed(&self.sync(args).output().expect("qilife runs"))
    }

    /// Returns the capture's id.
    pub fn capture(&self, text: &str) -> String {
        self.json(&["capture", text])["id"].as_str().expect("an id").to_owned()
    }

    /// Captures each and accepts it as it was read.
    pub fn record(&self, texts: &[&str]) {
        for text in texts {
            self.json(&["accept", &self.capture(text), "--as-is"]);
        }
    }

    /// One key of every record in a list.
    pub fn listed(&self, what: &str, key: &str) -> Value {
        self.json(&["list", what])
            .as_array()
            .into_iter()
            .flatten()
            .map(|record| record[key].clone())
            .collect()
    }
}

/// The binary just built or, with `QILIFE_INSTALLED` set to a folder, the one installed there.
pub fn binary(name: &str, built: &str) -> PathBuf {
    std::env::var_os("QILIFE_INSTALLED").map_or(built.into(), |folder| Path::new(&folder).join(name))
}

#[track_caller]
pub fn parsed(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("not one JSON value: {output:?}"))
}
