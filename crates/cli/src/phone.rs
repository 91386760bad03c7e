//! `qilife serve` and `qilife phone`.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use qilife_app::Failure;
use qilife_app::commands::{NewPairingCode, Phones, RevokePhone, ServePhones, ShowPhones};
use qilife_host::{Host, Server};

use crate::shell::Shell;

#[derive(Args)]
pub(crate) struct ServeArgs {
    /// The address and port to listen at
    #[arg(long, default_value = "127.0.0.1:7419")]
    listen: String,
    /// The address that phones open, such as https://desk.example.ts.net. It is remembered
    #[arg(long)]
    origin: Option<String>,
    /// A certificate's PEM file, where no proxy gives the HTTPS
    #[arg(long, requires = "key")]
    certificate: Option<String>,
    /// The PEM file of that certificate's key
    #[arg(long, requires = "certificate")]
    key: Option<String>,
    /// Change the origin, although phones are paired with the old one
    #[arg(long)]
    new_origin: bool,
}

#[derive(Subcommand)]
pub(crate) enum PhoneVerb {
    /// Make a code that pairs one phone within ten minutes
    Pair,
    /// Stop a phone from syncing. It keeps what it has
    Revoke { id: String },
}

pub(crate) fn serve(shell: &Shell, args: ServeArgs) -> Result<ExitCode, Failure> {
    let passphrase = match (shell.reply(ShowPhones {})?.syncs, std::env::var("QILIFE_SYNC_PASSPHRASE")) {
        (true, _) => None,
        (false, Ok(given)) => Some(given),
        (false, Err(_)) => crate::sync::ask(true)?,
    };
    let ServeArgs { listen, origin, certificate, key, new_origin: is_new_origin } = args;
    let certificate = certificate.zip(key);
    let place = shell.reply(ServePhones {
        listen,
        origin,
        certificate,
        passphrase,
        is_new_origin,
        in_window: false,
    })?;
    let host = Host::new(shell.options.clone());
    let server = Server::start(&host, &place)?;
    host.run_sync();
    host.run_backups();
    host.read_documents();
    let next = match shell.reply(ShowPhones {})?.syncs {
        true => "Open that on your phone and install it. Then `qilife phone pair` gives its code.",
        false => {
            "No phone can pair until this vault syncs. Start again with QILIFE_SYNC_PASSPHRASE set, or run `qilife sync init`."
        }
    };
    shell.show(&place, |place| {
        format!("Serving the phone’s page at {}, until you stop this.\n{next}", place.origin)
    })?;
    server.wait();
    Ok(ExitCode::FAILURE)
}

pub(crate) fn run(shell: &Shell, verb: Option<PhoneVerb>) -> Result<ExitCode, Failure> {
    match verb {
        None => shell.run(ShowPhones {}, listed),
        Some(PhoneVerb::Pair) => shell.run(NewPairingCode {}, |reply| {
            format!("{}\nType this in the installed app within ten minutes. It works once.", reply.code)
        }),
        Some(PhoneVerb::Revoke { id }) => shell.step(RevokePhone { id }),
    }
}

fn listed(Phones { phones, .. }: &Phones) -> String {
    let lines = phones.iter().map(|own| {
        format!("{:.8}  {}, paired on {}", own.id.to_string(), own.name, own.paired_at.format("%F"))
    });
    Some(lines.collect::<Vec<_>>().join("\n"))
        .filter(|all| !all.is_empty())
        .unwrap_or("No phone is paired.".into())
}
