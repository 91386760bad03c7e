//! The verbs for accounts, budgets, categories and reports.

use std::process::ExitCode;

use chrono::{Datelike, NaiveDate};
use clap::{Args, Subcommand};
use qilife_app::commands::{self, By};
use qilife_app::{Failure, FlowKind, Page};

use crate::ledger::month;
use crate::shell::Shell;
use crate::show;
use crate::variant::variant;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum MoneyVerb {
    /// List your accounts with their balances
    #[command(after_help = "Example:\n  qilife add account title=Visa type=card digits=4471 opening=-250")]
    Accounts,
    /// List what moved in an account, with the balance after each payment
    Register {
        account: String,
        #[arg(long, default_value_t = 50)]
        limit: u32,
    },
    /// Compare an account's balance with the bank's, and list what could explain a difference
    #[command(
        after_help = "Examples:\n  qilife reconcile Current\n  qilife reconcile Visa --balance -412.30 --on 2026-03-31"
    )]
    Reconcile {
        account: String,
        /// The bank's, negative for what you owe [default: the latest statement's]
        #[arg(long, allow_hyphen_values = true)]
        balance: Option<String>,
        /// The day that it is of [default: today]
        #[arg(long, value_name = "DAY")]
        on: Option<String>,
    },
    /// Show what your accounts come to, with what you owe and are owed
    Worth,
    /// Show what is left of each budget
    #[command(
        after_help = "Examples:\n  qilife add budget category=Groceries amount=400 carries=yes\n  qilife add budget thread=Lisbon amount=900"
    )]
    Budgets {
        /// Such as 2026-03 [default: this month]
        #[arg(long, value_parser = month)]
        month: Option<NaiveDate>,
    },
    /// List the categories, or rename, merge or group them
    Categories {
        #[command(subcommand)]
        verb: Option<CategoryVerb>,
    },
    /// Show spending or income in a period, beside the same period a year before
    #[command(
        after_help = "Examples:\n  qilife report --year 2026 --by payee\n  qilife report --from 2026-03-01 --to 2026-05-31 --records Groceries"
    )]
    Report(Reporting),
    /// List the money that is due in the next 60 days, and what it leaves in each account
    Upcoming {
        /// Make a suggested subscription a repeating payment
        #[arg(long, value_name = "ID")]
        keep: Option<String>,
        /// Stop suggesting a subscription
        #[arg(long, value_name = "ID", conflicts_with = "keep")]
        dismiss: Option<String>,
    },
    /// Make one payment of a bank's row and another record
    Join { one: String, other: String },
    /// Make the bank's row that joined a record a payment of its own again
    Unjoin { id: String },
}

#[derive(Subcommand)]
pub(crate) enum CategoryVerb {
    /// Rename a category or a group. Onto the name of another category, this merges the two
    #[command(visible_alias = "merge")]
    Rename { name: String, to: String },
    /// Put a category in a group or, with no group, take it out of its own
    Group { name: String, group: Option<String> },
}

#[derive(Args)]
pub(crate) struct Reporting {
    /// [default: this year]
    #[arg(long, value_parser = clap::value_parser!(i32).range(1900..=2200), conflicts_with_all = ["from", "to"])]
    year: Option<i32>,
    #[arg(long, value_name = "DAY")]
    from: Option<NaiveDate>,
    /// [default: today]
    #[arg(long, value_name = "DAY")]
    to: Option<NaiveDate>,
    #[arg(long, value_parser = variant::<By>(), default_value = "category")]
    by: By,
    /// Report on income, and not on spending
    #[arg(long)]
    income: bool,
    /// Only this thread or bucket, even if it is kept apart
    #[arg(long = "in", value_name = "NAME")]
    within: Option<String>,
    /// List the records behind the row of this name
    #[arg(long, value_name = "NAME")]
    records: Option<String>,
}

pub(crate) fn run(shell: &Shell, verb: MoneyVerb) -> Result<ExitCode, Failure> {
    match verb {
        MoneyVerb::Accounts => shell.run(commands::Accounts {}, |all| show::list(all, show::account)),
        MoneyVerb::Register { account, limit } => shell
            .run(commands::Register { account, page: Page::first(limit) }, |rows| {
                show::list(rows, show::register_row)
            }),
        MoneyVerb::Reconcile { account, balance, on } => {
            shell.run(commands::Reconcile { account, balance, day: on }, show::reconciliation)
        }
        MoneyVerb::Worth => shell.run(commands::NetWorth {}, show::net_worth),
        MoneyVerb::Budgets { month } => {
            let mut engine = shell.engine()?;
            let day = month.unwrap_or(engine.here()?.now.date_naive());
            let (from, to) =
                (day.with_day(1).unwrap_or(day), day.with_day(day.num_days_in_month().into()).unwrap_or(day));
            let moved = engine.run(commands::NotItemised { from, to })?;
            shell.show(&engine.run(commands::Budgets { month })?, |all| {
                show::list(all, show::budget) + &show::not_itemised(&moved)
            })
        }
        MoneyVerb::Categories { verb: None } => {
            shell.run(commands::Categories {}, |all| show::list(all, show::category))
        }
        MoneyVerb::Categories { verb: Some(CategoryVerb::Rename { name, to }) } => {
            shell.step(commands::RenameCategory { name, to })
        }
        MoneyVerb::Categories { verb: Some(CategoryVerb::Group { name, group }) } => {
            shell.step(commands::GroupCategory { name, group })
        }
        MoneyVerb::Report(args) => report(shell, args),
        MoneyVerb::Upcoming { keep: None, dismiss: None } => {
            shell.run(commands::ComingUp {}, show::coming_up)
        }
        MoneyVerb::Upcoming { keep, dismiss } => shell.step(commands::DecideSubscription {
            keep: keep.is_some(),
            id: keep.or(dismiss).unwrap_or_default(),
        }),
        MoneyVerb::Join { one, other } => shell.step(commands::Join { one, other }),
        MoneyVerb::Unjoin { id } => shell.step(commands::Unjoin { id }),
    }
}

fn report(
    shell: &Shell,
    Reporting { year, from, to, by, income, within, records }: Reporting,
) -> Result<ExitCode, Failure> {
    let today = shell.engine()?.here()?.now.date_naive();
    let to = to.or(year.and_then(|year| NaiveDate::from_ymd_opt(year, 12, 31))).unwrap_or(today);
    let from = from.unwrap_or(to.with_ordinal(1).unwrap_or(to));
    let of = commands::Breakdown {
        currency: None,
        from,
        to,
        by,
        kind: if income { FlowKind::Income } else { FlowKind::Spending },
        within,
    };
    match records {
        None => shell.run(of, |view| format!("{from} to {to}\n{}", show::breakdown(view))),
        name => shell.run(commands::BreakdownRecords { of, name, year_before: false }, |rows| {
            show::list(rows, show::report_row)
        }),
    }
}
