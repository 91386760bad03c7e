//! The verbs that look at the ledger as a whole, and those for people and money.

use std::path::PathBuf;
use std::process::ExitCode;

use chrono::NaiveDate;
use clap::{Subcommand, ValueEnum};
use qilife_app::{Failure, Page, Settlement, TimelineTab, commands};
use qilife_domain::Currency;

use crate::shell::Shell;
use crate::show;

const SEARCH_RESULTS: u32 = 100;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum LedgerVerb {
    /// Show what is overdue, due, waited for and coming up, and what happened today
    Today,
    /// Show who owes whom
    Balances,
    /// Print what has passed between you and one person since you were last square, to send to them
    Statement { person: String },
    /// Record that your balance with one person was paid
    #[command(
        after_help = "Examples:\n  qilife settle Ana\n  qilife settle Ana --forgive --currency EUR\n  qilife settle Ana --in GBP --rate EUR=0.86"
    )]
    Settle {
        person: String,
        /// It was let go, and no money moved
        #[arg(long)]
        forgive: bool,
        /// Only set what each of you owes against the other's, and leave the difference open
        #[arg(long, conflicts_with = "forgive")]
        net: bool,
        /// Only in this currency
        #[arg(long, value_name = "CODE", value_parser = currency)]
        currency: Option<Currency>,
        /// Settle every currency with one payment in this one
        #[arg(long = "in", value_name = "CODE", value_parser = currency, conflicts_with_all = ["forgive", "net", "currency"])]
        paid_in: Option<Currency>,
        /// What one unit of another currency is worth in it, such as EUR=0.86 [default: each debt's rate, its thread's, or today's]
        #[arg(long, value_name = "CODE=RATE", requires = "paid_in")]
        rate: Vec<String>,
    },
    /// Split an expense between you and some people or a group
    #[command(
        after_help = "Examples:\n  qilife split 9c1e Ana Raj\n  qilife split 9c1e 'me 60%, Ana 40%'\n  qilife split 9c1e 'the flat except Dev'"
    )]
    Split {
        id: String,
        #[arg(required = true)]
        with: Vec<String>,
    },
    /// Show a thread's tab: what it cost, each member's net, and who should pay whom
    #[command(
        after_help = "Examples:\n  qilife tab Lisbon\n  qilife tab Lisbon --in GBP --rate EUR=0.86\n  qilife tab Lisbon --paid Dev Ana\n  qilife tab Lisbon --out lisbon.html --me Robin"
    )]
    Tab {
        thread: String,
        /// Make one plan in this currency, and not one for each
        #[arg(long = "in", value_name = "CODE", value_parser = currency)]
        plan_in: Option<Currency>,
        /// What one unit of another currency is worth in it [default: the bills' rate, the thread's, or today's]
        #[arg(long, value_name = "CODE=RATE", requires = "plan_in")]
        rate: Vec<String>,
        /// Record that one member paid another what the plan says. You are `me`
        #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set)]
        paid: Vec<String>,
        /// Save it as one page, to send to the others
        #[arg(long, value_name = "PATH", conflicts_with = "paid")]
        out: Option<PathBuf>,
        /// What the page calls you
        #[arg(long, value_name = "NAME", requires = "out")]
        me: Option<String>,
    },
    /// Fetch the European Central Bank's reference rates, if they are turned on
    Rates,
    /// Show spending and income by month and category
    Spending {
        /// Such as 2026-03 [default: this month]
        #[arg(long, value_parser = month)]
        month: Option<NaiveDate>,
        /// Only this thread or bucket, even if it is kept apart
        #[arg(long = "in", value_name = "NAME")]
        within: Option<String>,
        /// Print every row, of all time, as CSV
        #[arg(long, conflicts_with = "month")]
        csv: bool,
    },
    /// Make one person, or one account, of two. Undo parts them again
    #[command(after_help = "Example:\n  qilife merge Sammy 'Sam Ortiz'")]
    Merge { from: String, into: String },
    /// List your captures and decisions, newest first
    Timeline {
        #[arg(default_value = "everything")]
        tab: Tab,
        #[arg(long, default_value_t = 50)]
        limit: u32,
    },
    /// Find captures and records by the starts of their words
    Search {
        #[arg(required = true, allow_negative_numbers = true)]
        words: Vec<String>,
    },
    /// Ask the ledger a question
    #[command(
        after_help = "Examples:\n  qilife ask 'who owes me money'\n  qilife ask 'what did I spend on gas this month'"
    )]
    Ask {
        #[arg(required = true)]
        question: Vec<String>,
        /// Never send it to a model, even when the ledger cannot answer it
        #[arg(long)]
        no_model: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Tab {
    Everything,
    Decisions,
    Rejected,
    Snoozed,
    Deleted,
}

pub(crate) fn run(shell: &Shell, verb: LedgerVerb) -> Result<ExitCode, Failure> {
    match verb {
        LedgerVerb::Today => shell.run(commands::Today {}, |rows| show::today(rows)),
        LedgerVerb::Balances => shell.run(commands::Balances {}, |balances| show::balances(balances)),
        LedgerVerb::Statement { person } => shell.run(commands::Statement { person }, String::clone),
        LedgerVerb::Settle { person, paid_in: Some(currency), rate, .. } => {
            shell.step(commands::SettleIn { person, currency, rates: rate.join(";") })
        }
        LedgerVerb::Rates => shell.run(commands::FetchRates {}, |fetched| {
            fetched.until.map(|day| format!("You have the reference rates up to {day}.")).unwrap_or_default()
        }),
        LedgerVerb::Settle { person, forgive, net, currency, .. } => {
            let how = match (forgive, net) {
                (true, _) => Settlement::Forgiven,
                (_, true) => Settlement::Netted,
                _ => Settlement::Paid,
            };
            shell.step(commands::Settle { person, currency, how })
        }
        LedgerVerb::Split { id, with } => {
            let with = with.join(commands::BETWEEN_ARGUMENTS);
            shell.run(commands::Split { id, with }, |split| {
                format!("{}:\n{}", split.step, show::list(&split.shares, show::share))
            })
        }
        LedgerVerb::Tab { thread, plan_in, rate, paid, out, me } => {
            let tab = commands::Tab { thread, plan_in, rates: Some(rate.join(";")) };
            match (<[String; 2]>::try_from(paid), out) {
                (Ok([from, to]), _) => shell.step(commands::PayInTab { tab, from, to, seen: None }),
                (_, out @ Some(_)) => shell.run(commands::SaveTab { tab, me, out }, |saved| {
                    format!("Wrote {}.", saved.path.display())
                }),
                _ => shell.run(tab, show::tab),
            }
        }
        LedgerVerb::Spending { within, csv: true, .. } => {
            shell.run(commands::ExportReport { within, save: false }, String::clone)
        }
        LedgerVerb::Spending { month, within, .. } => {
            shell.run(commands::Report { month, within }, |report| show::report(report))
        }
        LedgerVerb::Merge { from, into } => shell.step(commands::Merge { from, into }),
        LedgerVerb::Timeline { tab, limit } => {
            let tab = match tab {
                Tab::Everything => TimelineTab::Everything,
                Tab::Decisions => TimelineTab::Decisions,
                Tab::Rejected => TimelineTab::Rejected,
                Tab::Snoozed => TimelineTab::Snoozed,
                Tab::Deleted => TimelineTab::Deleted,
            };
            shell.run(commands::Timeline { tab, page: Page::first(limit) }, |all| {
                show::list(all, show::timeline_row)
            })
        }
        LedgerVerb::Search { words } => shell
            .run(commands::Search { words: words.join(" "), limit: SEARCH_RESULTS }, |hits| {
                show::list(hits, show::hit)
            }),
        LedgerVerb::Ask { question, no_model } => crate::models::ask(shell, question.join(" "), no_model),
    }
}

fn currency(code: &str) -> Result<Currency, &'static str> {
    Currency::from_code(&code.to_uppercase()).ok_or("write it as a code, such as EUR")
}

pub(crate) fn month(text: &str) -> Result<NaiveDate, &'static str> {
    NaiveDate::parse_from_str(&format!("{text}-1"), "%Y-%m-%d").map_err(|_| "write it like 2026-03")
}
