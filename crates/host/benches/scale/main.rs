//! Ten years of captures against one, and against peers and floors in the same run. `measure/scale` runs it.

mod command;
mod engine;
mod heavy;
mod moving;
mod report;
mod tabs;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use qilife_app::Options;
use qilife_domain::Source;
use qilife_host::Host;
use report::Report;
use tempfile::TempDir;

const PASSPHRASE: &str = "four plain words";

struct Bench {
    qilife: PathBuf,
    /// Holds a sample vault of each size, named by its number of captures.
    lives: PathBuf,
}

impl Bench {
    fn scratch(&self) -> TempDir {
        TempDir::new_in(&self.lives).expect("a scratch folder")
    }

    /// A copy of the sample vault, which is made on first use.
    fn life(&self, captures: usize) -> TempDir {
        let (kept, copy) = (self.lives.join(captures.to_string()), self.scratch());
        if !kept.exists() {
            let new = self.scratch();
            run(&mut self.qilife(new.path(), &["demo", "--captures", &captures.to_string()]));
            std::fs::rename(new.keep(), &kept).expect("it is kept");
        }
        let database = copy.path().join("qilife.db");
        std::fs::copy(kept.join("qilife.db"), &database).expect("it is copied");
        // Or the first commit would pay for writing the copy out.
        std::fs::File::open(database).and_then(|file| file.sync_all()).expect("it is on disk");
        copy
    }

    fn qilife(&self, vault: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(&self.qilife);
        command.args(["--locale", "en-US", "--vault"]).arg(vault).args(args);
        command.env("QILIFE_SYNC_PASSPHRASE", PASSPHRASE);
        command
    }
}

fn host(vault: &Path) -> Host {
    let locale = "en-US".parse().ok();
    Host::new(Options {
        vault: Some(vault.into()),
        locale,
        source: Source::Window,
        clock: None,
        platform: &qilife_host::Computer,
    })
}

fn run(command: &mut Command) {
    let output = command.stdout(Stdio::null()).output().expect("it starts");
    assert!(output.status.success(), "{command:?}: {output:?}");
}

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let (Some(qilife), Some(lives)) = (args.next(), args.next()) else {
        eprintln!("Run this through measure/scale.");
        return ExitCode::FAILURE;
    };
    let (bench, mut report) = (Bench { qilife: qilife.into(), lives: lives.into() }, Report::default());
    for part in args {
        match part.as_str() {
            "lives" => drop(bench.life(100_000)),
            "command" => command::against_taskwarrior(&bench, &mut report),
            "engine" => engine::against_a_bare_insert_and_a_smaller_vault(&bench, &mut report),
            "tabs" => tabs::against_a_shorter_one(&bench, &mut report),
            "edits" => heavy::edits(&bench, &mut report),
            "inbox" => heavy::inbox(&bench, &mut report),
            "debts" => heavy::never_square(&bench, &mut report),

            "sync" => moving::sync(&bench, &mut report),
            "import" => moving::import(&bench, &mut report),
            _ => panic!("there is no part “{part}”"),
        }
    }
    report.end()
}
