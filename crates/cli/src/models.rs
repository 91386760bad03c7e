//! The verbs for profiles and model runs.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use qilife_app::Failure;
use qilife_app::commands::{self, Assign, Server, Steering};
use qilife_domain::{ErrorCode, Provider};

use crate::shell::Shell;
use crate::{input, show};

#[derive(Subcommand)]
pub(crate) enum ProfileVerb {
    /// List the profiles and their models
    List,
    /// Add or change a profile. Nothing leaves this machine until one has a model
    #[command(
        after_help = "Example:\n  qilife profile set triage --provider openai --url http://localhost:11434/v1 --model qwen3"
    )]
    Set(ProfileArgs),
    /// Remove a profile, or reset one of the four defaults
    Remove { name: String },
    /// List the models on a profile's server
    Models { name: String },
    /// Check that a profile's model answers
    Test { name: String },
}

#[derive(Args)]
pub(crate) struct ProfileArgs {
    name: String,
    /// The protocol. Ollama, llama.cpp, LM Studio and OpenRouter speak openai
    #[arg(long, value_parser = crate::variant::variant::<Provider>())]
    provider: Option<Provider>,
    /// The server's address, which ends in /v1
    #[arg(long, value_name = "BASE")]
    url: Option<String>,
    #[arg(long)]
    model: Option<String>,
    /// Read a key from standard input, and keep it in the system keyring
    #[arg(long)]
    key_stdin: bool,
    /// Let the key go unencrypted to another machine, where anyone on the network could read it
    #[arg(long)]
    allow_http: bool,
    /// Take its model away
    #[arg(long, conflicts_with_all = ["provider", "url", "model", "key_stdin", "allow_http"])]
    no_model: bool,
    #[arg(long)]
    purpose: Option<String>,
    #[arg(long)]
    instructions: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum RunVerb {
    /// Queue a model's check of a draft
    Check { id: String },
    /// Queue breaking an action into steps
    Steps { id: String },
    /// Queue finding out why a thread is stuck
    Stuck { thread: String },
    /// Show how a run stands
    Show { id: String },
    /// Print exactly what a run sent
    Sent { id: String },
    /// Stop a run. Its input is kept
    Cancel { id: String },
    /// Queue a run again
    Retry {
        id: String,
        #[arg(long, value_name = "NAME")]
        profile: Option<String>,
    },
}

pub(crate) fn profile(shell: &Shell, verb: ProfileVerb) -> Result<ExitCode, Failure> {
    let own = |name: String| server(shell, &ProfileArgs::unchanged(name));
    match verb {
        ProfileVerb::List => shell.run(commands::Profiles {}, |all| show::profiles(all)),
        ProfileVerb::Remove { name } => {
            shell.run(commands::RemoveProfile { name }, |all| show::profiles(all))
        }
        ProfileVerb::Models { name } => {
            shell.run(commands::ListModels { server: own(name)? }, |names| names.join("\n"))
        }
        ProfileVerb::Test { name } => {
            shell.run(commands::TryModel { server: own(name)? }, |()| "The model answers.".into())
        }
        ProfileVerb::Set(setting) => {
            let ProfileArgs { provider, url, model, key_stdin, allow_http, .. } = &setting;
            let names_server =
                provider.is_some() || url.is_some() || model.is_some() || *key_stdin || *allow_http;
            let server = names_server.then(|| server(shell, &setting)).transpose()?;
            let ProfileArgs { name, purpose, instructions, no_model, .. } = setting;
            shell.run(
                commands::SetProfile { name, purpose, instructions, server, no_model: Some(no_model) },
                |all| show::profiles(all),
            )
        }
    }
}

impl ProfileArgs {
    fn unchanged(name: String) -> Self {
        Self {
            name,
            provider: None,
            url: None,
            model: None,
            key_stdin: false,
            allow_http: false,
            no_model: false,
            purpose: None,
            instructions: None,
        }
    }
}

/// The profile's server, with whatever `given` changes.
fn server(shell: &Shell, given: &ProfileArgs) -> Result<Server, Failure> {
    let old = shell
        .reply(commands::Profiles {})?
        .into_iter()
        .find(|own| own.profile.name.eq_ignore_ascii_case(&given.name));
    // Leave to send a key unencrypted was given for one address.
    let allow_http =
        given.allow_http || (given.url.is_none() && old.as_ref().is_some_and(|old| old.allow_http));
    let (provider, url, model) = old.map(|old| (old.provider, old.url, old.model)).unwrap_or_default();
    let (Some(provider), Some(url), Some(model)) =
        (given.provider.or(provider), given.url.clone().or(url), given.model.clone().or(model))
    else {
        return Err(Failure::new(
            ErrorCode::Usage,
            "This profile has no model yet. Give `profile set` all of --provider, --url and --model.",
        ));
    };
    let key = given.key_stdin.then(|| input::one_capture(&["-".into()])).transpose()?;
    Ok(Server { provider, url, model, allow_http, key })
}

pub(crate) fn run(shell: &Shell, verb: RunVerb) -> Result<ExitCode, Failure> {
    let steer = |id, how, profile| shell.run(commands::Steer { id, how, profile }, show::run);
    match verb {
        RunVerb::Check { id } => shell.run(Assign::Check(id), show::run),
        RunVerb::Steps { id } => shell.run(Assign::Steps(id), show::run),
        RunVerb::Stuck { thread } => shell.run(Assign::Stuck(thread), show::run),
        RunVerb::Show { id } => {
            shell.run(commands::ShowRun::Id(id), |run| run.iter().map(show::run).collect())
        }
        RunVerb::Sent { id } => shell.run(commands::Sent { id }, |all| {
            show::list(all, |sent| format!("POST {}\n{}\n", sent.url, sent.body))
        }),
        RunVerb::Cancel { id } => steer(id, Steering::Cancel, None),
        RunVerb::Retry { id, profile } => steer(id, Steering::Retry, profile),
    }
}

/// A question that the ledger cannot answer by itself goes to the model, if there is one.
pub(crate) fn ask(shell: &Shell, question: String, no_model: bool) -> Result<ExitCode, Failure> {
    let mut reply = shell.reply(commands::Ask { question: question.clone() })?;
    if !reply.understood && !no_model && shell.reply(commands::Overview {})?.has_model {
        let id = shell.reply(Assign::Ask(question))?.request_id;
        shell.reply(commands::Process { only: id })?;
        // Nobody would see an answer that came later.
        let id = id.map(|id| id.0.to_string()).unwrap_or_default();
        let run = shell.reply(commands::ShowRun::Id(id.clone()))?;
        shell.reply(commands::Steer { id, how: Steering::Cancel, profile: None })?;
        match run.map(|run| (run.output.text, run.output.records, run.error, run.message)) {
            Some((Some(text), records, _, message)) => {
                reply = commands::AskReply {
                    answer: format!("{text}\n{message}"),
                    records,
                    understood: true,
                    ..Default::default()
                }
            }
            Some((_, _, Some(error), _)) => reply.answer = format!("{} {}", error.safe_message, reply.answer),
            _ => {}
        }
    }
    shell.show(&reply, show::answer)
}
