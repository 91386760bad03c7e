//! The verbs for filters, and for the calendars that are subscribed to.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use qilife_app::{Failure, Page, SortBy, commands};
use qilife_domain::SavedFilter;

use crate::shell::Shell;
use crate::show;
use crate::variant::variant;

const FILTERS: &str = "\
Examples:
  qilife find label:phone due:today
  qilife find category:Groceries in:2026 over:50
  qilife find 'Noor tyres'
  qilife find 'kind:spending in:nov..dec not (account:Visa or person:Sam)'

Keys: in, due, kind, is, person, thread, label, category, account, over, under, amount, priority, bucket, section,
since, until, before, after.";

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum FindVerb {
    /// List the records that fit a filter, with their count and totals
    #[command(after_help = FILTERS)]
    Find {
        #[arg(required_unless_present = "saved", allow_negative_numbers = true)]
        filter: Vec<String>,
        /// Look within a saved filter
        #[arg(long, value_name = "NAME")]
        saved: Option<String>,
        #[command(flatten)]
        paging: Paging,
    },
    /// List the saved filters, or save or remove one
    Filters {
        #[command(subcommand)]
        verb: Option<FilterVerb>,
    },
    /// List the calendars that you subscribe to, or add, refresh or remove one
    Calendars {
        #[command(subcommand)]
        verb: Option<CalendarVerb>,
    },
}

#[derive(Args)]
pub(crate) struct Paging {
    #[arg(long, value_parser = variant::<SortBy>())]
    sort: Option<SortBy>,
    /// Put the oldest or the smallest first
    #[arg(long)]
    rising: bool,
    /// [default: all]
    #[arg(long)]
    limit: Option<u32>,
}

#[derive(Subcommand)]
pub(crate) enum FilterVerb {
    /// Save a filter under a name, in place of any that has it
    Save {
        name: String,
        #[arg(required = true)]
        filter: Vec<String>,
        /// Show it in the window's sidebar
        #[arg(long)]
        pin: bool,
    },
    Remove {
        name: String,
    },
}

#[derive(Subcommand)]
pub(crate) enum CalendarVerb {
    /// Subscribe to an iCalendar address or file. Its events show in the window, and never enter the ledger
    Add {
        address: String,
        #[arg(long)]
        name: Option<String>,
    },
    /// Read every calendar again
    Refresh,
    Remove {
        name: String,
    },
}

pub(crate) fn run(shell: &Shell, verb: FindVerb) -> Result<ExitCode, Failure> {
    let calendars = |all: &Vec<_>| show::list(all, show::subscription);
    match verb {
        FindVerb::Find { filter, saved, paging } => {
            let within = saved.map(|name| Ok::<_, Failure>(shell.engine()?.saved_filter(&name)?.filter));
            list(shell, filter.join(" "), within.transpose()?, paging)
        }
        FindVerb::Filters { verb: None } => {
            shell.run(commands::SavedFilters {}, |all| show::list(all, show::saved_filter))
        }
        FindVerb::Filters { verb: Some(FilterVerb::Save { name, filter, pin }) } => {
            shell.step(commands::SaveFilter(SavedFilter { name, filter: filter.join(" "), pinned: pin }))
        }
        FindVerb::Filters { verb: Some(FilterVerb::Remove { name }) } => {
            shell.step(commands::RemoveFilter { name })
        }
        FindVerb::Calendars { verb } => match verb {
            None => shell.run(commands::Subscriptions {}, calendars),
            Some(CalendarVerb::Add { address, name }) => {
                shell.run(commands::Subscribe { address, name }, calendars)
            }
            Some(CalendarVerb::Refresh) => shell.run(commands::RefreshCalendars {}, calendars),
            Some(CalendarVerb::Remove { name }) => shell.run(commands::Unsubscribe { name }, calendars),
        },
    }
}

fn list(shell: &Shell, filter: String, within: Option<String>, paging: Paging) -> Result<ExitCode, Failure> {
    let (mut engine, Paging { sort, rising, limit }) = (shell.engine()?, paging);
    let sums = engine.run(commands::FindTotals {
        filter: filter.clone(),
        within: within.clone(),
        with_ids: None,
    })?;
    let rows = engine.run(commands::Find {
        filter,
        within,
        sort,
        rising: Some(rising),
        page: Page { offset: None, limit },
    })?;
    shell.show(&rows, |rows| show::found(rows, &sums))
}
