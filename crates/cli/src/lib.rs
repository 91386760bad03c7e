//! The `qilife` command: arguments in, one engine command run, JSON or plain text out.

mod args;
mod data;
mod flags;
mod input;
mod interpret;
mod job;
mod ledger;
mod mcp;
mod models;
mod output;
mod run;
mod shell;
mod show;
mod sync;
mod waiting;

use std::process::ExitCode;

use clap::Parser;
use qilife_app::Failure;
use qilife_domain::ErrorCode;

use args::Cli;
pub use args::Place;
use output::Output;

pub fn main() -> ExitCode {
    qilife_app::log_to_stderr();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && std::env::args_os().any(|arg| arg == "--json") => {
            return Output::Json.fail(&Failure::new(ErrorCode::Usage, error.render().to_string().trim()));
        }
        Err(error) => error.exit(),
    };
    let output = if cli.json { Output::Json } else { Output::Text };
    run::run(cli.verb, cli.place, output).unwrap_or_else(|failure| output.fail(&failure))
}
