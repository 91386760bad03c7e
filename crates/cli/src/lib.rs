//! The `qilife` command: arguments in, one engine command run, JSON or plain text out.

mod args;
mod data;
mod erase;
mod find;
mod flags;
mod import;
mod input;
mod interpret;
mod job;
mod ledger;
mod lessons;
mod mcp;
mod models;
mod money;
mod output;
mod phone;
mod plain;
mod run;
mod shell;
mod show;
mod sync;
mod variant;
mod waiting;

use std::process::ExitCode;

use args::Cli;
pub use args::Place;
use clap::Parser;
use output::Output;
use qilife_app::Failure;
use qilife_domain::ErrorCode;

pub fn main() -> ExitCode {
    qilife_host::read_document_if_asked();
    qilife_host::log_to_stderr();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && std::env::args_os().any(|arg| arg == "--json") => {
            return Output::Json.fail(&Failure::new(ErrorCode::Usage, error.render().to_string().trim()));
        }
        // It repeats the arguments.
        Err(error)
            if error.use_stderr()
                && std::env::args_os().any(|arg| arg.to_string_lossy().contains(crate::plain::is_obeyed)) =>
        {
            return Output::Text.fail(&Failure::new(ErrorCode::Usage, error.render().to_string().trim()));
        }
        Err(error) => error.exit(),
    };
    let output = if cli.json { Output::Json } else { Output::Text };
    run::run(cli.verb, cli.place, output).unwrap_or_else(|failure| output.fail(&failure))
}
