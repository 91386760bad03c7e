//! The engine for the browser tests in `ui/tests`, in place of the window's shell. It opens no socket.
//!
//! Each line of standard input is a call, `{"id", "name", "request"}`. Each line of standard output is
//! `{"id", "reply"}`, `{"id", "failure"}` or `{"changed"}`. It ends when its input does.

use std::error::Error;
use std::{io, thread};

use clap::Parser;
use qilife_app::{Options, parse_wall_clock};
use qilife_domain::Source;
use qilife_host::Host;
use qilife_vault::Vault;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Parser)]
struct Launch {
    #[command(flatten)]
    place: qilife_cli::Place,
    /// Hold the clock at this time and start no workers, to prepare a vault's past
    #[arg(long)]
    at: Option<String>,
    /// Leave this capture with an empty reading, as a failure of the interpreter does, and end
    #[arg(long)]
    empty_reading: Option<String>,
}

#[derive(Deserialize)]
struct Call {
    id: u64,
    name: String,
    request: Value,
}

fn main() -> Result<(), Box<dyn Error>> {
    qilife_host::read_document_if_asked();
    let Launch { place, at, empty_reading } = Launch::parse();
    let clock = at.as_deref().map(parse_wall_clock).transpose()?;
    let host = Host::new(Options { clock, ..place.options(Source::Window) });
    if let Some(capture) = empty_reading {
        let capture = serde_json::from_value(json!(capture))?;
        return Ok(Vault::open(&host.folder()?)?.restage(capture, Default::default())?);
    }

    qilife_host::log_to_stderr();
    host.on_change(|| println!("{}", json!({ "changed": null })));
    if clock.is_none() {
        host.ring_reminders(|_| ());
        host.run_models();
        host.run_sync();
        host.run_backups();
        host.fetch_rates();
        host.read_documents();
        host.watch_phone_folder();
        host.serve_phones();
    }
    for line in io::stdin().lines() {
        let (Call { id, name, request }, host) = (serde_json::from_str(&line?)?, host.clone());
        // As in the shell, a slow call holds up no other.
        thread::spawn(move || match host.call(&name, request) {
            Ok(reply) => println!("{}", json!({ "id": id, "reply": reply })),
            Err(failure) => println!("{}", json!({ "id": id, "failure": failure })),
        });
    }
    host.close();
    Ok(())
}
