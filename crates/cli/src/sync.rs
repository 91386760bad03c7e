//! `qilife sync`.

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use qilife_app::commands::{self, LinkSync, Linking, SyncStatus};
use qilife_app::{Failure, SyncProgress, SyncStage, counted};
use qilife_domain::ErrorCode;

use crate::input;
use crate::shell::Shell;

const SECRETS: &str = "\
URL is a folder, an https:// address of a WebDAV folder, or s3://bucket/folder.
The passphrase is asked for, or comes from QILIFE_SYNC_PASSPHRASE. A new one needs at least 8 characters.
A WebDAV login comes from the address, or from QILIFE_SYNC_USER and QILIFE_SYNC_PASSWORD.
S3 takes AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL.";

#[derive(Subcommand)]
pub(crate) enum SyncVerb {
    /// Start syncing through an empty storage
    #[command(after_help = SECRETS)]
    Init { url: String },
    /// Join a vault that another device syncs. What is here is merged with it
    #[command(after_help = SECRETS)]
    Join { url: String },
    /// Show how sync stands, without reaching the storage
    Status,
    /// Set a new passphrase, which is asked for or read from standard input
    Passphrase,
    /// Stop syncing this device. Nothing is deleted
    Off,
}

pub(crate) fn run(shell: &Shell, verb: Option<SyncVerb>) -> Result<ExitCode, Failure> {
    let (how, address) = match verb {
        None => return exchange(shell, ""),
        Some(SyncVerb::Init { url }) => (Linking::Init, url),
        Some(SyncVerb::Join { url }) => (Linking::Join, url),
        Some(SyncVerb::Status) => return shell.run(commands::ShowSync {}, status),
        Some(SyncVerb::Off) => return shell.step(commands::StopSync {}),
        Some(SyncVerb::Passphrase) => {
            let passphrase = ask(true)?.map_or_else(|| input::one_capture(&["-".into()]), Ok)?;
            return shell.step(commands::SetPassphrase { passphrase });
        }
    };
    let is_given = std::env::var_os("QILIFE_SYNC_PASSPHRASE").is_some();
    let passphrase = if is_given { None } else { ask(how == Linking::Init)? };
    let waiting = ProgressBar::new_spinner();
    waiting.set_message("Connecting");
    let linked = shell.reply(LinkSync { how, address, passphrase, user: None, password: None });
    waiting.finish_and_clear();
    exchange(
        shell,
        if linked?.kept {
            ""
        } else {
            "There is no keyring here, so each sync needs QILIFE_SYNC_PASSPHRASE."
        },
    )
}

/// Nothing when there is no terminal to ask at.
pub(crate) fn ask(is_new: bool) -> Result<Option<String>, Failure> {
    if !std::io::stdin().is_terminal() {
        return Ok(None);
    }
    let typed = rpassword::prompt_password("Passphrase: ").map_err(input::unreadable)?;
    if is_new && typed != rpassword::prompt_password("Once more: ").map_err(input::unreadable)? {
        return Err(Failure::new(
            ErrorCode::InvalidValue,
            "The two passphrases differ, and nothing was changed. Try again.",
        ));
    }
    Ok(Some(typed))
}

fn exchange(shell: &Shell, remark: &str) -> Result<ExitCode, Failure> {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%").unwrap_or(ProgressStyle::default_bar());
    let (mut engine, bar) = (shell.engine()?, ProgressBar::no_length().with_style(style));
    bar.set_message("Connecting");
    let synced = engine.sync(&mut |SyncProgress { stage, done, total }| {
        bar.set_length(total);
        bar.set_message(if stage == SyncStage::Receiving { "Receiving" } else { "Sending" });
        bar.set_position(done);
    });
    bar.finish_and_clear();
    shell.show(&engine.exchanged(synced?)?, |reply| {
        let counts = format!("Sent {} and received {}.", counted(reply.sent, "change"), reply.received);
        [&[counts], &reply.notices[..], &[remark.into()]].concat().join("\n")
    })
}

fn status(status: &SyncStatus) -> String {
    let Some(address) = &status.address else { return "This vault does not sync.".into() };
    let last = status
        .last_success
        .map_or("never".into(), |at| at.with_timezone(&chrono::Local).format("%F %R").to_string());
    let head = format!(
        "Syncs through {address}. Last success: {last}. {} to send.",
        counted(status.pending as usize, "change")
    );
    [head]
        .into_iter()
        .chain(status.problem.clone())
        .chain(status.notices.clone())
        .collect::<Vec<_>>()
        .join("\n")
}
