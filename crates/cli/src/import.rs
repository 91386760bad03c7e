//! The verbs that bring another tool's file in, and review its rows.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};
use qilife_app::commands::{self, AcceptImport, BatchRow, Import, OnProgress};
use qilife_app::{AppError, Column, Failure, Layout, Page, RowChoice};
use qilife_domain::{ErrorCode, ImportId, ItemView};
use strum::VariantNames;

use crate::output::{self, Output};
use crate::shell::Shell;
use crate::show;

/// A longer list of items waits in a nameless file until the import has gone through.
const ITEMS_IN_MEMORY: usize = 16_000_000;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum ImportVerb {
    /// Read a bank's or another tool's file into the inbox, as one batch to accept
    #[command(
        after_help = "It reads a bank's CSV, spreadsheet, OFX, QFX, QIF or CAMT.053 file, Todoist or TickTick CSV,
Taskwarrior or Google Tasks JSON, todo.txt,
iCalendar, Markdown checklists, Splitwise and Spliit CSV, and email.

Examples:
  qilife import statement.csv --account Current
  qilife import Garden.csv --dry-run
  qilife import trip.csv --me Robin
  qilife import statement.csv --column date=1 --column title=Payee --column out=4 --column in=5"
    )]
    Import(Importing),
    /// List the rows of an import that still wait, or choose what accepting it does with some
    #[command(after_help = "Examples:\n  qilife rows 3f2a\n  qilife rows 3f2a --untick 4,7 --join 9")]
    Rows(Ticking),
    /// List every import so far. `qilife undo ID` takes one back
    Imports,
    /// After you have corrected a row from a bank, see or change the other rows of that payee
    #[command(
        after_help = "Example:\n  qilife edit 9c1e category=Garden\n  qilife like 9c1e --apply --teach"
    )]
    Like {
        id: String,
        /// Make the same change to them
        #[arg(long)]
        apply: bool,
        /// Have later files follow it
        #[arg(long)]
        teach: bool,
    },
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
    /// Such as windows-1252. It is remembered for the account [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The account that a bank's file is of, which is made if it is new. For a Splitwise group, its thread
    #[arg(long, value_name = "NAME")]
    account: Option<String>,
    /// Say which of a bank's columns has a role, by heading or number. The roles are date, title, memo, from, to,
    /// amount, out, in, sign, currency, state, fee, category, balance, card, id and account
    #[arg(long, value_name = "ROLE=COLUMN", value_parser = column)]
    column: Vec<(Column, String)>,
    /// The sign of spending in a bank's file
    #[arg(long, value_parser = ["positive", "negative"])]
    spending: Option<String>,
    /// What the sign column has for money that went out
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    out_code: Option<String>,
    /// How to read a bank's dates when nothing in the file shows it
    #[arg(long, value_parser = ["day-first", "month-first"])]
    dates: Option<String>,
}

#[derive(Args)]
pub(crate) struct Ticking {
    id: String,
    /// Have these lines accepted
    #[arg(long, value_name = "LINE", value_delimiter = ',')]
    tick: Vec<u32>,
    /// Leave these lines out
    #[arg(long, value_name = "LINE", value_delimiter = ',')]
    untick: Vec<u32>,
    /// Have these lines join the record that each may be, or repay the debt
    #[arg(long, value_name = "LINE", value_delimiter = ',')]
    join: Vec<u32>,
    /// Have these lines accepted as payments of their own
    #[arg(long, value_name = "LINE", value_delimiter = ',')]
    separate: Vec<u32>,
}

fn column(argument: &str) -> Result<(Column, String), String> {
    let named = argument
        .split_once('=')
        .and_then(|(role, name)| Some((role.trim().to_lowercase().parse().ok()?, name.trim().into())));
    named.ok_or_else(|| {
        format!("write it as ROLE=COLUMN, where ROLE is one of: {}", Column::VARIANTS.join(", "))
    })
}

pub(crate) fn run(shell: &Shell, verb: ImportVerb) -> Result<ExitCode, Failure> {
    match verb {
        ImportVerb::Import(args) => import(shell, args),
        ImportVerb::Rows(args) => rows(shell, args),
        ImportVerb::Imports => shell.run(commands::Imports {}, |all| show::list(all, show::past_import)),
        ImportVerb::Like { id, apply: false, teach: false } => {
            shell.run(commands::RowsLike { id }, show::like_it)
        }
        ImportVerb::Like { id, apply, teach } => shell.step(commands::CorrectRowsLike { id, apply, teach }),
    }
}

fn import(
    shell: &Shell,
    Importing { file, dry_run, me, encoding, account, column, spending, out_code, dates }: Importing,
) -> Result<ExitCode, Failure> {
    let (spending_is_positive, day_first) =
        (spending.map(|sign| sign == "positive"), dates.map(|order| order == "day-first"));
    let layout =
        Some(Layout { columns: column.into_iter().collect(), spending_is_positive, day_first, out_code })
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
    let (mut engine, mut first) = (shell.engine()?, Vec::new());
    let mut spool = std::io::BufWriter::new(tempfile::spooled_tempfile(ITEMS_IN_MEMORY));
    let cannot_spool = |source| AppError::CannotSave { folder: std::env::temp_dir(), source };
    let mut count = 0;
    let mut on_item = |item: ItemView| {
        count += 1;
        if shell.output == Output::Text {
            first.extend((first.len() < show::ITEMS_SHOWN).then_some(item));
            return Ok(());
        }
        let json = output::as_json(&item).map_err(|failure| AppError::BadRequest(failure.message))?;
        write!(spool, "{}{json}", if count > 1 { "," } else { "" }).map_err(cannot_spool)
    };
    let report = with_bar(|on_progress| engine.import_listing(request, on_progress, Some(&mut on_item)))?;
    if report.format == qilife_domain::Format::Email && !dry_run {
        engine.read_documents(None, &mut Default::default())?;
    }
    if shell.output == Output::Text {
        return shell.show(&report, |report| show::import_report(report, &first, count, dry_run));
    }
    let mut items = spool.into_inner().map_err(|error| cannot_spool(error.into_error()))?;
    items.rewind().map_err(cannot_spool)?;
    output::print_json_with_list(&report, items).map(|()| ExitCode::SUCCESS)
}

fn rows(shell: &Shell, Ticking { id, tick, untick, join, separate }: Ticking) -> Result<ExitCode, Failure> {
    let (mut engine, missing) =
        (shell.engine()?, |message: String| Failure::new(ErrorCode::NotFound, message));
    let id = engine
        .import_id(&id)?
        .ok_or_else(|| missing("No import has that id. `qilife imports` lists them.".into()))?;
    let chosen = [
        (tick, Some(RowChoice::Ticked)),
        (untick, Some(RowChoice::LeaveOut)),
        (separate, Some(RowChoice::Separate)),
        (join, None),
    ];
    let chosen: Vec<_> = chosen
        .into_iter()
        .flat_map(|(lines, choice)| lines.into_iter().map(move |line| (line, choice)))
        .collect();
    let rows: Vec<BatchRow> = if chosen.is_empty() {
        Vec::new()
    } else {
        engine.run(commands::BatchRows { id, page: Page::ALL })?
    };
    let tick = |(line, choice): (u32, Option<RowChoice>)| {
        let row = rows
            .iter()
            .find(|row| row.line == line)
            .ok_or_else(|| missing(format!("No row of line {line} waits in that import.")))?;
        let choice = choice
            .or(row.matches.first().map(|own| own.choice))
            .ok_or_else(|| missing(format!("Line {line} matches nothing that it could join.")))?;
        Ok(commands::Tick { id, rows: Some(vec![row.id]), choice: Some(choice) })
    };
    for tick in chosen.into_iter().map(tick).collect::<Result<Vec<_>, Failure>>()? {
        engine.run(tick)?;
    }
    shell.show(&engine.run(commands::BatchRows { id, page: Page::ALL })?, |rows| {
        show::list(rows, show::batch_row)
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
