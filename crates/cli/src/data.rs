//! The verbs that take data out, and keep it safe.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use qilife_app::commands::{self, ExportFormat};
use qilife_app::{Failure, counted};
use qilife_domain::ErrorCode;
use qilife_host::Collector;

use crate::shell::Shell;
use crate::show::{self, RestoreMode};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum DataVerb {
    /// Write the ledger to a file. Only json holds everything, and can be restored
    Export {
        #[arg(long, value_parser = crate::variant::variant::<ExportFormat>(), default_value = "json")]
        format: ExportFormat,
        /// A file, or a folder to put one in
        #[arg(long, value_name = "PATH")]
        out: PathBuf,
    },
    /// Make a verified backup in the vault's folder
    Backup {
        /// List the backups instead
        #[arg(long)]
        list: bool,
    },
    /// Replace the vault with a backup or a JSON export, after saving what it has
    Restore {
        path: String,
        /// Only say what it holds, and what it would replace
        #[arg(long)]
        dry_run: bool,
        /// Take back the later changes on every device that syncs, as one step that `qilife undo` takes back
        #[arg(long)]
        roll_back: bool,
    },
    /// Capture what is new in the phone's folder, and refresh its pages. An open window does this by itself
    Collect,
}

pub(crate) fn run(shell: &Shell, verb: DataVerb) -> Result<ExitCode, Failure> {
    match verb {
        DataVerb::Export { format, out } => {
            shell.run(commands::Export { format, out: Some(out) }, show::exported)
        }
        DataVerb::Backup { list: false } => shell.run(commands::BackUp {}, show::backed_up),
        DataVerb::Backup { list: true } => {
            shell.run(commands::Backups { newest_good: false }, |all| show::list(all, show::backup))
        }
        DataVerb::Restore { path, dry_run, roll_back: false } => shell
            .run(commands::Restore { path, dry_run }, |reply| show::restored(reply, RestoreMode::Replace)),
        DataVerb::Restore { path, dry_run, roll_back: true } => roll_back(shell, path, dry_run),
        DataVerb::Collect => {
            let (mut engine, mut collector) = (shell.engine()?, Collector::default());
            let mut collected = collector.look(&mut engine)?;
            if collected.waiting > 0 {
                std::thread::sleep(Collector::STILL_FOR);
                collected = collector.look(&mut engine)?;
            }
            engine.read_documents(None, &mut Default::default())?;
            engine.write_phone_pages()?;
            shell.show(&collected, |done| {
                format!(
                    "Saved {} to the inbox.\n{}",
                    counted(done.captured, "capture"),
                    done.problems.join("\n")
                )
            })
        }
    }
}

/// A roll-back is written into the vault, so a damaged one refuses it, and the dry run with it.
fn roll_back(shell: &Shell, path: String, dry_run: bool) -> Result<ExitCode, Failure> {
    let restore_first = || {
        let advice = "This vault is damaged, so it cannot be rolled back yet. Restore first, without \
                      --roll-back, and then run this again.";
        Failure::new(ErrorCode::Damaged, advice)
    };
    let reply = match dry_run {
        true => shell.engine().and_then(|_| shell.reply(commands::Restore { path, dry_run })),
        false => shell.reply(commands::RollBack { path }),
    };
    match reply {
        Ok(preview) if dry_run && preview.replaces.is_none() => Err(restore_first()),
        Err(failure) if failure.code == ErrorCode::Damaged => Err(restore_first()),
        reply => shell.show(&reply?, |reply| show::restored(reply, RestoreMode::RollBack)),
    }
}
