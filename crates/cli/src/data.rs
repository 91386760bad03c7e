//! The verbs that bring data in, take it out, and keep it safe.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use qilife_app::commands::{self, AcceptImport, ExportFormat, Import, OnProgress};
use qilife_app::{Column, Failure, Layout, Page, counted};
use qilife_domain::{ErrorCode, ImportId};
use qilife_host::Collector;

use crate::shell::Shell;
use crate::show::{self, RestoreMode};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum DataVerb {
    /// Read another tool's file into the inbox, as one batch to accept
    #[command(
        after_help = "It reads Todoist CSV, Taskwarrior JSON, todo.txt, iCalendar, Markdown checklists, Splitwise CSV, bank CSV and email.

Examples:
  qilife import Garden.csv --dry-run
  qilife import trip.csv --me Robin
  qilife import statement.csv --column date=1 --column title=Payee --column out=4 --column in=5"
    )]
    Import(Importing),
    /// List the rows of an import that still wait
    Rows { id: String },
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

#[derive(Args)]
pub(crate) struct Importing {
    file: PathBuf,
    /// Only say what it would add
    #[arg(long)]
    dry_run: bool,
    /// Your name in a Splitwise file
    #[arg(long, value_name = "NAME")]
    me: Option<String>,
    /// Such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// A name for a bank account or a Splitwise group, when two of yours can have the very same row
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// Say which of a bank's columns is date, title, amount, out, in or currency, by heading or number. It is remembered
    #[arg(long, value_name = "ROLE=COLUMN", value_parser = column)]
    column: Vec<(Column, String)>,
    /// The sign of spending in a bank's file
    #[arg(long, value_parser = ["positive", "negative"])]
    spending: Option<String>,
    /// How to read a bank's dates when nothing in the file shows it
    #[arg(long, value_parser = ["day-first", "month-first"])]
    dates: Option<String>,
}

fn column(argument: &str) -> Result<(Column, String), String> {
    let named = argument
        .split_once('=')
        .and_then(|(role, name)| Some((role.trim().to_lowercase().parse().ok()?, name.trim().into())));
    named.ok_or("write it as ROLE=COLUMN, where ROLE is date, title, amount, out, in or currency".into())
}

pub(crate) fn run(shell: &Shell, verb: DataVerb) -> Result<ExitCode, Failure> {
    match verb {
        DataVerb::Import(args) => import(shell, args),
        DataVerb::Rows { id } => {
            let missing =
                || Failure::new(ErrorCode::NotFound, "No import has that id. `qilife inbox` lists them.");
            let id = shell.engine()?.import_id(&id)?.ok_or_else(missing)?;
            shell.run(commands::BatchRows { id, page: Page::ALL }, |rows| show::list(rows, show::batch_row))
        }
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

fn import(
    shell: &Shell,
    Importing { file, dry_run, me, encoding, account, column, spending, dates }: Importing,
) -> Result<ExitCode, Failure> {
    let (spending_is_positive, day_first) =
        (spending.map(|sign| sign == "positive"), dates.map(|order| order == "day-first"));
    let layout = Some(Layout { columns: column.into_iter().collect(), spending_is_positive, day_first })
        .filter(|layout| *layout != Layout::default());
    let request = Import {
        file: qilife_host::file_to_import(&file)?,
        dry_run,
        encoding,
        me,
        account,
        layout,
        limit: None,
    };
    let mut engine = shell.engine()?;
    shell.show(&with_bar(|on_progress| engine.import(request, on_progress))?, |report| {
        show::import_report(report, dry_run)
    })
}

pub(crate) fn accept(shell: &Shell, id: ImportId, only: Vec<u32>, as_is: bool) -> Result<ExitCode, Failure> {
    let selection = qilife_app::Selection { only: !only.is_empty(), with: only, without: Vec::new(), as_is };
    let mut engine = shell.engine()?;
    shell.show(
        &with_bar(|on_progress| engine.accept_import(&AcceptImport { id, selection }, on_progress))?,
        |reply| show::import_accepted(reply, id),
    )
}

/// Ctrl+C stops it, and running it again goes on from there.
fn with_bar<T>(job: impl FnOnce(OnProgress<'_>) -> T) -> T {
    let bar = indicatif::ProgressBar::no_length();
    let outcome = job(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        true
    });
    bar.finish_and_clear();
    outcome
}
