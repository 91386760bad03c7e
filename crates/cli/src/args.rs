use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use qilife_app::commands::Preference;
use qilife_app::{Options, Typed};
use qilife_domain::{Field, ItemKey, Locale, RecordKind, Source};

use crate::data::DataVerb;
use crate::flags::FlagVerb;
use crate::job::JobVerb;
use crate::ledger::LedgerVerb;
use crate::models::{ProfileVerb, RunVerb};
use crate::sync::SyncVerb;
use crate::variant::variant;

const EXAMPLES: &str = "\
Examples:
  qilife capture 'groceries 42.10; dentist fri 3pm; Ana owes me 12.50 for lunch'
  qilife inbox
  qilife accept 3f2a --set 1.amount=45
  qilife list actions
  qilife why 9c1e

An id may be shortened to any part of it that is unique.";

const FIELDS: &str = "\
Fields: kind, title, amount, currency, direction, people, thing, date, time, end_date, end_time, zone, rrule,
after_done, start, remind, waiting, someday, done, steps, notes, duration, place, priority, category, shared,
thread, bucket, nature, incurred, remainder, write_debt, aliases, groups, stage, apart, target, job, scope,
proof, rate, paid, shares, my_share, due, from, to, drafts_itself, account, other_account, parts, type, digits,
opening, carries, section, labels, pinned.
A value is read as you would type it (date='fri 3pm', amount=12,50), and an empty one clears the field.";

/// Type what happened, review the drafts, and keep a ledger of your life.
#[derive(Parser)]
#[command(name = "qilife", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
    #[command(flatten)]
    pub place: Place,
    /// Print one JSON value
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Args)]
pub struct Place {
    /// The vault's folder [default: qilife in your data folder]
    #[arg(long, global = true, env = "QILIFE_VAULT", value_name = "DIR")]
    vault: Option<PathBuf>,
    /// How dates and money are read, such as en-GB [default: the setting, or the system's]
    #[arg(long, global = true)]
    locale: Option<Locale>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// Save what happened to the inbox, with a draft of what it means
    #[command(
        after_help = "Examples:\n  qilife capture 'paid Sam back 20'\n  qilife capture --lines - < notes.txt"
    )]
    Capture {
        /// The words, or - to read standard input
        #[arg(required_unless_present = "attach", allow_negative_numbers = true)]
        text: Vec<String>,
        /// Make one capture of each line
        #[arg(long)]
        lines: bool,
        /// When it was written, such as 2026-03-10T09:00:00
        #[arg(long, value_name = "TIME")]
        at: Option<String>,
        /// Keep a file with it, of up to 25 MB. A receipt or an invoice is read, and needs no words
        #[arg(long, value_name = "FILE", conflicts_with = "lines")]
        attach: Vec<PathBuf>,
        /// Never show it to a model or an agent
        #[arg(long)]
        private: bool,
        /// Suggest this thread for what it says
        #[arg(long, value_name = "NAME")]
        thread: Option<String>,
    },
    /// List the captures that wait for your decision
    Inbox {
        /// List the snoozed ones instead
        #[arg(long)]
        snoozed: bool,
    },
    /// Read a capture again, keeping your edits. A rejected one returns to the inbox. With a
    /// model for triage, that is asked too
    Reread { id: String },
    /// Write a draft into the ledger
    #[command(after_help = FIELDS)]
    Accept(AcceptArgs),
    /// Answer a question on a draft or a job, with one of its options or in your own words
    #[command(after_help = "Example:\n  qilife answer 7be0 'next tues'")]
    Answer {
        question_id: String,
        #[arg(required = true, allow_negative_numbers = true)]
        answer: Vec<String>,
    },
    /// Hand work to someone else: settle its terms, set money aside, and release it on proof
    #[command(subcommand)]
    Job(JobVerb),
    /// Write an attached file to standard output
    Attachment {
        /// Any unique part of its hash
        sha256: String,
    },
    /// Turn a draft down. Its capture is kept
    Reject { id: String },
    /// Put a capture out of the inbox for a while
    Snooze {
        id: String,
        /// Such as "tomorrow" or "fri 3pm". Without it, the capture comes back now
        until: Vec<String>,
    },
    /// Take back your last decision or edit
    Undo {
        /// Take back the accept of this capture or import, or of this record's capture, instead
        id: Option<String>,
        /// For an import, take back the records that you have changed since too
        #[arg(long, requires = "id")]
        even_changed: bool,
    },
    /// Do again what was last undone
    Redo,
    /// List every live record of one kind
    List { kind: Listing },
    /// Make a record by hand
    #[command(after_help = format!("Examples:\n  qilife add bill title=dinner amount=90 paid=Ana shares='me, Ana and Raj' thread=Lisbon\n  qilife add obligation from=Dev to=Ana amount=25\n\n{FIELDS}"))]
    Add {
        #[arg(value_parser = ["action", "transaction", "obligation", "repayment", "bill", "note", "person", "thread", "bucket", "account", "budget"])]
        kind: String,
        #[arg(required = true, value_name = "FIELD=VALUE", value_parser = typed)]
        fields: Vec<Typed>,
    },
    /// Keep a capture's words as a note, beside whatever else is made of them
    Keep { id: String },
    /// Change a record, or several at once
    #[command(after_help = FIELDS)]
    Edit {
        /// Several ids go with commas between them
        id: String,
        #[arg(required = true, value_name = "FIELD=VALUE", value_parser = typed)]
        fields: Vec<Typed>,
        /// Move every later day of a repeat too. Without this, a new date or time is for this day only
        #[arg(long)]
        series: bool,
    },
    /// Mark an action done. One that repeats comes back on its next day
    Done { id: String },
    /// Move a repeating action on to its next day without doing it
    Skip { id: String },
    /// Delete a record
    Delete { id: String },
    /// Bring back a deleted record. `timeline deleted` lists them
    Undelete { id: String },
    /// Erase a capture or a record for good, on every device and in the backups
    #[command(
        after_help = "Examples:\n  qilife erase 9c1e\n  qilife erase 9c1e --yes\n  qilife erase 9c1e --keep-records --title 4b07=dinner --yes"
    )]
    Erase(crate::erase::EraseArgs),
    /// Show the words that a record came from, and its history
    Why { id: String },
    #[command(flatten)]
    Ledger(LedgerVerb),
    #[command(flatten)]
    Find(crate::find::FindVerb),
    #[command(flatten)]
    Money(crate::money::MoneyVerb),
    #[command(flatten)]
    Import(crate::import::ImportVerb),
    #[command(flatten)]
    Data(DataVerb),
    /// List what looks duplicated, contradictory or forgotten
    Flags {
        #[command(subcommand)]
        verb: Option<FlagVerb>,
    },
    /// List what your corrections have taught
    Lessons {
        /// Forget what was learned about these words
        #[arg(long, value_name = "WORDS")]
        forget: Option<String>,
    },
    /// Show the settings of this device, or change one. An empty value resets it
    #[command(after_help = "Examples:\n  qilife settings currency EUR\n  qilife settings reminder_hour 8am")]
    Settings {
        #[arg(value_parser = variant::<Preference>(), requires = "value")]
        name: Option<Preference>,
        value: Option<String>,
    },
    /// List and set the profiles, and the models that they use
    #[command(subcommand)]
    Profile(ProfileVerb),
    /// Give a model some work, or look at or steer a run
    #[command(subcommand)]
    Run(RunVerb),
    /// Give each model run that is due, or was offline, one turn. An open window does this by itself
    Process,
    /// Keep a capture and its records from models and agents
    Private {
        id: String,
        /// Make it not private
        #[arg(long)]
        off: bool,
    },
    /// Show how often suggestions were accepted as they were, and how jobs went
    Insights,
    /// Serve MCP on standard input and output, for an agent to file into the inbox
    Mcp,
    /// Send this device's changes and take in the others'. An open window does this by itself
    #[command(
        after_help = "Examples:\n  qilife sync init ~/Dropbox/QiLife\n  qilife sync join https://me@dav.example/qilife\n  qilife sync"
    )]
    Sync {
        #[command(subcommand)]
        verb: Option<SyncVerb>,
    },
    /// Serve the phone's page and the encrypted store, until stopped
    #[command(
        after_help = "Example:\n  qilife serve --listen 127.0.0.1:7419 --origin https://desk.example.ts.net"
    )]
    Serve(crate::phone::ServeArgs),
    /// List, pair and revoke phones
    #[command(after_help = "Example:\n  qilife phone pair")]
    Phone {
        #[command(subcommand)]
        verb: Option<crate::phone::PhoneVerb>,
    },
    /// Fill a new vault with a sample life
    #[command(after_help = "Example:\n  qilife --vault /tmp/sample demo --captures 2000")]
    Demo {
        /// How many captures to type, up to a million
        #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
        captures: u32,
    },
    /// Check the file, the provenance, and the tables against their documents
    Check,
    /// Derive the tables afresh from the documents
    Rebuild,
    /// Read JSON lines of captures from standard input, and print the reading of each. Opens no vault
    #[command(after_help = "Example:\n  echo '{\"text\": \"dentist fri 3pm\"}' | qilife interpret")]
    Interpret,
    /// Print a completion script for your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct AcceptArgs {
    /// A capture, a draft or an import
    #[arg(required_unless_present = "ready")]
    pub id: Option<String>,
    /// Accept every draft that is complete and has no flag
    #[arg(long, conflicts_with_all = ["id", "set", "as_is", "only", "add"])]
    pub ready: bool,
    /// Edit an item first, such as 1.amount=45
    #[arg(long, value_name = "N.FIELD=VALUE", value_parser = item_typed)]
    pub set: Vec<(ItemKey, Typed)>,
    /// Save it even though something is in doubt
    #[arg(long)]
    pub as_is: bool,
    /// Accept only these items, or these lines of an import, such as 1,3. The others stay in the inbox
    #[arg(long, value_name = "N", value_delimiter = ',')]
    pub only: Vec<u32>,
    /// Add an item by hand, one field at a time: --add kind=action --add title='call Noor'
    #[arg(long, value_name = "FIELD=VALUE", value_parser = typed)]
    pub add: Vec<Typed>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Listing {
    Captures,
    Actions,
    Obligations,
    Repayments,
    Transactions,
    Bills,
    People,
    Threads,
    Buckets,
    Notes,
    Accounts,
    Budgets,
}

impl Place {
    pub fn options(self, source: Source) -> Options {
        Options {
            vault: self.vault,
            locale: self.locale,
            source,
            clock: None,
            platform: &qilife_host::Computer,
        }
    }
}

impl Listing {
    pub fn kind(self) -> Option<RecordKind> {
        Some(match self {
            Self::Captures => return None,
            Self::Actions => RecordKind::Action,
            Self::Obligations => RecordKind::Obligation,
            Self::Repayments => RecordKind::Repayment,
            Self::Transactions => RecordKind::Transaction,
            Self::Bills => RecordKind::Bill,
            Self::People => RecordKind::Person,
            Self::Threads => RecordKind::Thread,
            Self::Buckets => RecordKind::Bucket,
            Self::Notes => RecordKind::Note,
            Self::Accounts => RecordKind::Account,
            Self::Budgets => RecordKind::Budget,
        })
    }
}

fn typed(argument: &str) -> Result<Typed, String> {
    let (name, value) = argument.split_once('=').ok_or("write it as FIELD=VALUE")?;
    let field = match name.trim().to_lowercase().as_str() {
        "name" | "text" => Field::Title,
        "person" => Field::People,
        "repeat" => Field::Rrule,
        "price" => Field::Amount,
        "purpose" => Field::Notes,
        "deadline" | "month" => Field::Date,
        name => name.parse().map_err(|_| FIELDS)?,
    };
    Ok(Typed { field, value: value.into() })
}

fn item_typed(argument: &str) -> Result<(ItemKey, Typed), String> {
    let numbered = argument.split_once('.').and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
    let (number, rest) = numbered.ok_or("start with the item's number, as in 1.amount=45")?;
    Ok((ItemKey(number), typed(rest)?))
}
