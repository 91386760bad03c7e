//! `qilife flags`, and what can be done about one.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use qilife_app::Failure;
use qilife_app::commands::{self, FlagRef};
use qilife_domain::Topic;

use crate::shell::Shell;
use crate::show;

#[derive(Subcommand)]
pub(crate) enum FlagVerb {
    /// Take one of a flag's fixes
    Fix {
        id: String,
        #[arg(default_value_t = 1)]
        number: usize,
    },
    /// Dismiss a flag for good
    Dismiss { id: String },
    /// Stop flagging one topic
    Mute(Muting),
    /// Flag a muted topic again
    Unmute(Muting),
}

#[derive(Args)]
pub(crate) struct Muting {
    #[arg(value_parser = crate::variant::variant::<Topic>())]
    topic: Topic,
    /// Only in this thread
    #[arg(long, value_name = "NAME")]
    thread: Option<String>,
}

pub(crate) fn run(shell: &Shell, verb: Option<FlagVerb>) -> Result<ExitCode, Failure> {
    let flag = |id| FlagRef { id, capture: None };
    let mute = |Muting { topic, thread }, muted| shell.step(commands::MuteFlags { topic, thread, muted });
    match verb {
        None => shell.run(commands::Flags {}, |flags| show::flags(flags)),
        Some(FlagVerb::Fix { id, number }) => shell.step(commands::FixFlag { flag: flag(id), fix: number }),
        Some(FlagVerb::Dismiss { id }) => shell.step(commands::DismissFlag { flag: flag(id) }),
        Some(FlagVerb::Mute(muting)) => mute(muting, true),
        Some(FlagVerb::Unmute(muting)) => mute(muting, false),
    }
}
