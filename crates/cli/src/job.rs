//! `qilife job`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, Subcommand};
use qilife_app::Failure;
use qilife_app::commands::{JobStep, MoveJob, NewJob, OpenJobs, ShowJob};
use qilife_domain::{Checklist, Verdict};

use crate::shell::Shell;
use crate::{input, show};

#[derive(Subcommand)]
pub(crate) enum JobVerb {
    /// Make a job from a description. `qilife edit ID job=yes` hands off an action that you have
    #[command(after_help = "Example:\n  qilife job new 'move the couch to 12 Oak St on saturday' --price 80")]
    New {
        description: String,
        #[arg(long, allow_hyphen_values = true)]
        price: Option<String>,
    },
    /// List the jobs that are not done
    List,
    /// Show a job's terms, its open question and its brief
    Show { id: String },
    /// Set the price aside, and lock the terms
    Fund { id: String },
    /// Add proof that the work is done
    Prove {
        id: String,
        note: String,
        /// A photo or file of up to 25 MB
        #[arg(long, value_name = "FILE")]
        attach: Vec<PathBuf>,
        /// Accept it at once
        #[arg(long)]
        accept: bool,
    },
    /// Accept the latest proof
    AcceptProof { id: String },
    /// Reject the latest proof
    RejectProof { id: String },
    /// Record the money as paid. Needs accepted proof
    Release { id: String },
    /// Take back the money that was set aside
    Refund { id: String },
    /// Mark a funded job as disputed
    Dispute { id: String },
    /// End a dispute with part paid and the rest returned
    Split {
        id: String,
        #[arg(long, allow_hyphen_values = true)]
        paid: String,
        /// [default: the rest]
        #[arg(long, allow_hyphen_values = true)]
        returned: Option<String>,
    },
    /// Mark a job that was never funded as done
    Done {
        id: String,
        /// What you paid, to record as an expense
        #[arg(long, allow_hyphen_values = true)]
        paid: Option<String>,
    },
    /// Mark a job as needed now
    Live(LiveArgs),
    /// Say that a live job is moving, which puts off its reminder
    Progress { id: String },
    /// Turn Live Mode off
    Stop { id: String },
}

#[derive(Args)]
pub(crate) struct LiveArgs {
    id: String,
    /// Can you respond within 30 minutes?
    #[arg(long, required = true, action = ArgAction::Set, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    respond: bool,
    /// Is the place accessible right now?
    #[arg(long, required = true, action = ArgAction::Set, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    accessible: bool,
    /// Is the price final?
    #[arg(long, required = true, action = ArgAction::Set, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    price_final: bool,
}

pub(crate) fn run(shell: &Shell, verb: JobVerb) -> Result<ExitCode, Failure> {
    let (id, step) = match verb {
        JobVerb::New { description, price } => return shell.run(NewJob { description, price }, show::job),
        JobVerb::List => return shell.run(OpenJobs {}, |jobs| show::list(jobs, show::job)),
        JobVerb::Show { id } => return shell.run(ShowJob { id }, show::job),
        JobVerb::Fund { id } => (id, JobStep::Fund),
        JobVerb::Prove { id, note, attach, accept } => {
            (id, JobStep::Prove { note, files: input::uploads(&attach)?, accept })
        }
        JobVerb::AcceptProof { id } => (id, JobStep::Judge { verdict: Verdict::Accepted }),
        JobVerb::RejectProof { id } => (id, JobStep::Judge { verdict: Verdict::Rejected }),
        JobVerb::Release { id } => (id, JobStep::Release),
        JobVerb::Refund { id } => (id, JobStep::Refund),
        JobVerb::Dispute { id } => (id, JobStep::Dispute),
        JobVerb::Split { id, paid, returned } => (id, JobStep::Split { paid, returned }),
        JobVerb::Done { id, paid } => (id, JobStep::Finish { paid: paid.unwrap_or_default() }),
        JobVerb::Live(LiveArgs { id, respond, accessible, price_final }) => {
            (id, JobStep::GoLive { checklist: Checklist { respond, accessible, price_final } })
        }
        JobVerb::Progress { id } => (id, JobStep::NoteProgress),
        JobVerb::Stop { id } => (id, JobStep::StopLive),
    };
    shell.run(MoveJob { id, step }, |moved| format!("{}\n\n{}", moved.step, show::job(&moved.job)))
}
